"""Domino francuskie: a pile for two, with one tile drawn at a time and two kept back."""

from typing import ClassVar

from dominosa.core.phrases import Phrase
from dominosa.games.moves import pips
from dominosa.games.rules.base import numbered, one_point
from dominosa.games.rules.line import LineRules
from dominosa.games.state import Outcome, Table


class French(LineRules):
    name = "french"
    hand_sizes: ClassVar = {2: 8}
    highest_opens = False
    first_seat = Phrase("french.first_seat")
    draw_size = 1
    kept_back = 2
    text = numbered("french.rule")
    rulings = numbered("french.ruling")
    for_programs = (Phrase("french.ruling2"),)
    layout = "pile"
    picture = (
        *((5, 1.6, (2, 5)), (4, 1.4, (6, 2)), (3, 1.2, (3, 6)), (2, 1, (1, 3))),
        *((1.5, 2, Phrase("french.top")), (5.5, 2.5, Phrase("french.bottom"))),
    )

    def outcome(self, table: Table) -> Outcome | None:
        if not all(table.hands):
            return one_point(list(map(len, table.hands)), blocked=False)
        if self.is_stuck(table):
            return one_point(list(map(pips, table.hands)), blocked=True)
        return None
