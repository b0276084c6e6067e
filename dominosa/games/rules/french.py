"""Domino francuskie: a pile for two, with one tile drawn at a time and two kept back."""

from typing import ClassVar

from dominosa.games.moves import pips
from dominosa.games.rules.base import one_point
from dominosa.games.rules.line import LineRules
from dominosa.games.state import Outcome, Table


class French(LineRules):
    name = "french"
    hand_sizes: ClassVar = {2: 8}
    highest_opens = False
    draw_size = 1
    kept_back = 2
    text = (
        "The younger player opens with a tile of their choice.",
        "A turn adds one tile above or below the pile. Equal halves overlap, and the new tile's "
        "other half juts out to be matched next.",
        "If you have nothing to lay, take one tile from the stock. Lay it if you can, or else "
        "pass.",
        "Two tiles always stay in the stock.",
        "Emptying your hand wins the deal. If both players are stuck with the stock down to two, "
        "the hand with fewer pips wins.",
    )
    rulings = (
        "The pile is played as a line, whose ends are its top and its bottom.",
        "Whoever is listed first counts as the younger.",
        "Winning a deal outright is worth 1 point.",
    )

    def outcome(self, table: Table) -> Outcome | None:
        if not all(table.hands):
            return one_point(list(map(len, table.hands)), blocked=False)
        if self.is_stuck(table):
            return one_point(list(map(pips, table.hands)), blocked=True)
        return None
