"""Domino francuskie: a pile for two, with one tile drawn at a time and two kept back."""

from typing import ClassVar

from dominosa.games.moves import pips
from dominosa.games.rules.base import numbered, one_point
from dominosa.games.rules.line import LineRules
from dominosa.games.state import Outcome, Table


class French(LineRules):
    name = "french"
    hand_sizes: ClassVar = {2: 8}
    highest_opens = False
    draw_size = 1
    kept_back = 2
    text = numbered("french.rule")
    rulings = numbered("french.ruling")

    def outcome(self, table: Table) -> Outcome | None:
        if not all(table.hands):
            return one_point(list(map(len, table.hands)), blocked=False)
        if self.is_stuck(table):
            return one_point(list(map(pips, table.hands)), blocked=True)
        return None
