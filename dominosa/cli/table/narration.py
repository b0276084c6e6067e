"""Rules, moves and results in words."""

from collections.abc import Iterator, Mapping, Sequence
from string import ascii_uppercase

from dominosa.cli.console import say, say_table
from dominosa.cli.table.pictures import draw_table, wrapped
from dominosa.core.words import listing, plural
from dominosa.games import Action, Deal, Event, Match, Outcome, View
from dominosa.games.moves import names as tile_names, pips
from dominosa.games.rules.base import COMMON_RULINGS, Rules


def tell(text: str) -> None:
    say("\n".join(map(wrapped, text.split("\n"))))


def seat_names(players: Sequence[str]) -> list[str]:
    """The players' names, lettered where they repeat: a number would pass for a score."""
    letters = iter(ascii_uppercase)
    return [f"{name} {next(letters)}" if players.count(name) > 1 else name for name in players]


def tell_rules(rules: Rules) -> None:
    dealt = f"Each of the {rules.players} players is dealt {rules.hand_sizes[rules.players]} tiles."
    for heading, sentences in (
        (f"The rules of {rules.name}:", (dealt, *rules.text)),
        ("Our rulings, where the rules are silent:", (*rules.rulings, *COMMON_RULINGS)),
    ):
        tell(heading)
        for sentence in sentences:
            say(wrapped(sentence, bullet="- "))


def tell_terms(match: Match) -> None:
    rules = match.rules
    if rules.deals is None:
        terms = f"first to {rules.target} points"
    else:
        terms = plural(rules.deals, "deal") + (f", target {rules.target}" if rules.target else "")
    if rules.lowest_total_wins:
        terms += ", lowest total wins"
    tell(f"{match.game}: {listing(seat_names(match.players))}; {terms}.")


def moves_in_words(match: Match, history: Sequence[Event], start: int = 0) -> Iterator[str]:
    """A line for each move from `start` on, saying no more than its event does."""
    names = seat_names(match.players)
    for index, event in enumerate(history[start:], start):
        line = f"{names[event.seat]} {_deed(event)}"
        if match.game == "italian":
            line += f" and called {sum(pips(past.move.tiles) for past in history[: index + 1])}"
        yield line


def tell_standing(match: Match, view: View) -> None:
    """How many tiles each player holds, and the score if a deal has been scored."""
    columns: dict[str, Sequence[int]] = {"tiles": view.hand_sizes}
    if match.game == "italian":
        columns["last call"] = view.tallies
    if len(match.deals) > 1:
        columns["score"] = match.totals
    _tell_by_player(match, columns)
    say(f"Face down: {plural(view.stock_size, 'tile')}")


def tell_outcome(
    match: Match, deal: Deal, outcome: Outcome, totals: Sequence[int], with_pips: bool
) -> None:
    names = seat_names(match.players)
    say(draw_table(deal.view(), names, with_pips))
    for name, hand in zip(names, deal.hands, strict=True):
        if hand and deal.view().ends:
            tell(f"{name} still held {tile_names(hand)} ({plural(pips(hand), 'pip')}).")
    tell(f"{_verdict(match, outcome.winners, 'deal')}: {deal.reason}.\n")
    _tell_by_player(match, {"this deal": outcome.scores, "score": totals})


def tell_winners(match: Match) -> None:
    best = plural(match.totals[match.winners[0]], "point")
    lowest = ", the fewest" if match.rules.lowest_total_wins else ""
    tell(f"\n{_verdict(match, match.winners, 'match')} with {best}{lowest}.")


def _tell_by_player(match: Match, columns: Mapping[str, Sequence[int]]) -> None:
    rows = zip(seat_names(match.players), *columns.values(), strict=True)
    say_table([["", *columns], *([*map(str, row)] for row in rows)], range(1, len(columns) + 1))


def _deed(event: Event) -> str:
    drew = f"drew {tile_names(event.drawn) or plural(event.draw_count, 'tile')}"
    match event.move.action:
        case Action.LAY:
            return f"laid {event.move}"
        case Action.DRAW:
            return drew
        case Action.PASS:
            return "passed"
        case Action.RETURN if event.drawn:
            return f"returned {tile_names(event.move.tiles)} and {drew}"
    return "returned a tile and drew another"


def _verdict(match: Match, seats: Sequence[int], what: str) -> str:
    winners = [seat_names(match.players)[seat] for seat in seats]
    return f"{listing(winners)} {'won' if len(winners) == 1 else 'tied for'} the {what}"
