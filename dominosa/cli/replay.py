"""`dominosa replay`: check a saved match and show it."""

from operator import add

import click

from dominosa.cli.console import say
from dominosa.cli.table import narration
from dominosa.cli.table.narration import tell
from dominosa.cli.table.options import pips_option
from dominosa.cli.table.pictures import draw_table
from dominosa.core.arguments import read_argument
from dominosa.games import Deal, Match
from dominosa.games.deal import masked
from dominosa.games.match import Luck
from dominosa.games.moves import names as tile_names
from dominosa.games.records import parse_match


@click.command("replay")
@click.argument("record")
@pips_option
def command(record: str, pips: bool) -> None:
    """Check every move of a saved match, and show it.

    The hands of a deal that is still in play stay hidden. RECORD may be - for standard input.

    \b
    Example:
      dominosa replay beginners-1.json
    """
    name, text = read_argument(record)
    match = parse_match(text, name)
    narration.tell_terms(match)
    totals = [0] * len(match.players)
    for number, (luck, deal) in enumerate(zip(match.lucks, match.deals, strict=True), 1):
        say(f"\n== Deal {number} ==")
        _show_moves(match, luck, deal)
        if deal.outcome:
            totals = list(map(add, totals, deal.outcome.scores))
            narration.tell_outcome(match, deal, deal.outcome, totals, pips)
        else:
            names = narration.seat_names(match.players)
            say(draw_table(deal.view(), names, pips))
            narration.tell_standing(match, deal.view())
            tell(f"Next to move: {names[deal.turn]}")
    if match.over:
        narration.tell_winners(match)
    tell("Every move is legal." if match.over else "\nEvery move is legal. The match is not over.")


def _show_moves(match: Match, luck: Luck, deal: Deal) -> None:
    if deal.outcome:
        for name, hand in zip(narration.seat_names(match.players), luck.hands, strict=True):
            tell(f"Dealt to {name}: {tile_names(hand)}")
    history = deal.history if deal.outcome else list(map(masked, deal.history))
    for number, line in enumerate(narration.moves_in_words(match, history), 1):
        tell(f"{number:>3}. {line}")
