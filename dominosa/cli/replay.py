"""`dominosa replay`: check a saved match and show it."""

import click

from dominosa.cli.console import say
from dominosa.cli.table import narration
from dominosa.cli.table.pictures import draw_table
from dominosa.core.arguments import read_argument
from dominosa.games import Deal, Match
from dominosa.games.deal import masked
from dominosa.games.match import Luck
from dominosa.games.moves import names as tile_names
from dominosa.games.records import parse_match


@click.command("replay")
@click.argument("record")
def command(record: str) -> None:
    """Check every move of a saved match, and show it.

    The hands of a deal that is still in play stay hidden. RECORD may be - for standard input.

    \b
    Example:
      dominosa replay beginners-1.json
    """
    name, text = read_argument(record)
    match = parse_match(text, name)
    say(narration.tell_terms(match))
    for number, (luck, deal) in enumerate(match._played, 1):
        say(f"\n== Deal {number} ==")
        _show(match, luck, deal)
    say(f"\n{narration.tell_score(match)}")
    say("Every move is legal." if match.over else "Every move is legal. The match is not over.")


def _show(match: Match, luck: Luck, deal: Deal) -> None:
    names = narration.seat_names(match.players)
    if deal.outcome:
        for name, hand in zip(names, luck.hands, strict=True):
            say(f"Dealt to {name}: {tile_names(hand)}")
    history = deal.history if deal.outcome else list(map(masked, deal.history))
    for number, line in enumerate(narration.tell_moves(match, history), 1):
        say(f"{number:>3}. {line}")
    if deal.outcome:
        say(narration.tell_outcome(match, deal, deal.outcome))
    else:
        say(f"{draw_table(deal.view(), names)}\nNext to move: {names[deal.turn]}")
