"""`dominosa replay` and `dominosa simulate`: matches that nobody at the keyboard plays."""

import click

from dominosa.cli.console import Status, note, progress, say, say_json, say_table
from dominosa.cli.inputs import argument_bytes, encoding_option
from dominosa.cli.options import (
    chosen_seed,
    flags,
    jobs_option,
    json_option,
    seed_option,
    time_limit_option,
)
from dominosa.cli.table import Screen, pips_option
from dominosa.core.decoding import decode
from dominosa.core.errors import located
from dominosa.core.phrases import Phrase
from dominosa.core.progress import Listener
from dominosa.core.wording import load_language
from dominosa.core.words import listing, plural
from dominosa.games import Rate, Simulation, narration, simulate
from dominosa.games.players import split_players
from dominosa.games.records import parse_match
from dominosa.games.rules import RULES
from dominosa.render.options import Sheet


@click.command("replay")
@click.argument("record")
@pips_option
@flags(Sheet, "lang")
@encoding_option
def replay_command(record: str, pips: bool, lang: str, encoding: str | None) -> None:
    """Check every move of a saved match, and show it.

    The hands of a deal that is still in play stay hidden. RECORD may be - for standard input.

    \b
    Example:
      dominosa replay beginners-1.json
    """
    name, data = argument_bytes(record)
    with located(name):
        text = decode(data, encoding)
    match = parse_match(text, name)
    screen, narrator = Screen(match, load_language(lang), pips), narration.Narrator(match)
    screen.tell(narrator.terms())
    for number, deal in enumerate(match.deals, 1):
        screen.tell("", Phrase("prompt.deal", number=number), *narrator.review(deal))
        screen.show_deal(deal)
        if not deal.outcome:
            screen.tell(Phrase("match.to_move", name=narrator.names[deal.turn]))
    if match.over:
        screen.tell("", narrator.match_result(), Phrase("prompt.legal"))
    else:
        screen.tell("", Phrase("prompt.legal_so_far"))


@click.command("simulate", epilog=f"GAME is {listing(RULES, 'or')}.")
@click.argument("game", type=click.Choice(list(RULES), case_sensitive=False), metavar="GAME")
@click.option(
    "--players", required=True, metavar="A,B,...", help="Each is random, greedy or montecarlo."
)
@click.option(
    "--deals",
    type=click.IntRange(min=1),
    default=1000,
    show_default=True,
    metavar="N",
    help="Deals to play.",
)
@click.option(
    "--target", type=click.IntRange(min=1), metavar="N", help="The total to hit in italian (50)."
)
@seed_option
@jobs_option
@time_limit_option
@json_option
def simulate_command(
    game: str,
    players: str,
    deals: int,
    target: int | None,
    seed: int | None,
    jobs: int,
    time_limit: float | None,
    as_json: bool,
) -> Status:
    """Let computer players play deals of a game.

    Each shuffle is played once from every seat, which cancels much of the luck. Brackets hold
    95% confidence intervals.

    \b
    Examples:
      dominosa simulate french --players greedy,random --deals 10000
      dominosa simulate hungarian --players montecarlo,greedy --deals 40 --seed 1
    """
    names = split_players(players)
    seed = chosen_seed(seed)
    simulation = simulate(
        game,
        names,
        deals,
        seed=seed,
        target=target,
        jobs=jobs,
        time_limit=time_limit,
        listener=Listener(track=progress),
    )
    if as_json:
        say_json({"game": game, "players": names, "seed": seed, **_as_json(simulation)})
    else:
        say(f"{game}: {plural(simulation.deals, 'deal')}, seats rotated\n")
        _show(simulation, narration.seat_names(names))
    if simulation.deals < deals:
        note(f"the time limit ran out after {simulation.deals:,} of the {deals:,} deals")
        return Status.GAVE_UP
    return Status.DONE


def _as_json(simulation: Simulation) -> dict[str, object]:
    return {
        "deals": simulation.deals,
        "wins": simulation.wins,
        "draws": simulation.draws,
        "win_rates": [rate._asdict() for rate in simulation.win_rates],
        "win_shares": [rate._asdict() for rate in simulation.win_shares],
        "mean_scores": simulation.mean_scores,
        "first_player": simulation.first_player._asdict(),
        "first_player_edge": simulation.first_player_edge,
        "blocked": simulation.blocked._asdict(),
    }


def _show(simulation: Simulation, names: list[str]) -> None:
    columns = [
        ["player", *names],
        ["wins", *(f"{wins:,}" for wins in simulation.wins)],
        ["win rate", *map(_percent, simulation.win_rates)],
        ["with draws split", *map(_percent, simulation.win_shares)],
        ["mean score", *(f"{score:.2f}" for score in simulation.mean_scores)],
    ]
    say_table(list(zip(*columns, strict=True)), numeric=range(1, len(columns)))
    say(f"\nDraws: {simulation.draws:,}")
    say(f"Blocked: {_percent(simulation.blocked)}")
    say(
        f"The first player won {_percent(simulation.first_player)}: "
        f"{100 * simulation.first_player_edge:+.1f} points against the average player."
    )


def _percent(rate: Rate) -> str:
    return f"{rate.share:.1%} ({100 * rate.low:.1f}-{100 * rate.high:.1f})"
