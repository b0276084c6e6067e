"""Domino dla początkujących: privileged doubles, and two tiles drawn at a time."""

from typing import ClassVar

from dominosa.core.phrases import Phrase
from dominosa.games.moves import pips
from dominosa.games.rules.base import lowest, numbered, pip_count
from dominosa.games.rules.line import LineRules, Taste
from dominosa.games.state import Outcome, Table


class Beginners(LineRules):
    name = "beginners"
    hand_sizes: ClassVar = {2: 8, 3: 7, 4: 5}
    default_target = 100
    default_deals = None
    privileged_doubles = True
    draw_size = 2
    taste = Taste(double=-100, own_match=8, unseen_match=-10)  # a double is saved for need
    text = numbered("beginners.rule")
    rulings = numbered("beginners.ruling")
    picture = (
        *((1, 1, (1, 4)), (3, 1, (4, 6)), (5, 1, (6, 2)), (6.5, 1, (3, 3)), (8, 1, (3, 5))),
        *((2, 0.15, "4 = 4"), (4, 0.15, "6 = 6"), (6.5, 2.4, Phrase("beginners.picture"))),
    )

    def outcome(self, table: Table) -> Outcome | None:
        blocked = all(table.hands)
        if blocked and not self.is_stuck(table):
            return None
        held = [pips(hand) for hand in table.hands]
        winners = lowest(list(zip(map(len, table.hands), held, strict=True)))
        scores = [sum(held) - own if winners == (seat,) else 0 for seat, own in enumerate(held)]
        return Outcome(winners, tuple(scores), blocked)

    def why_won(self, table: Table, outcome: Outcome) -> str:
        if not outcome.blocked:
            return super().why_won(table, outcome)
        hand = table.hands[outcome.winners[0]]
        reason = Phrase("reason.least", amount=Phrase("match.tiles", count=len(hand)))
        if list(map(len, table.hands)).count(len(hand)) > 1:
            return Phrase("reason.lightest", reason=reason, pips=pip_count(pips(hand)))
        return reason
