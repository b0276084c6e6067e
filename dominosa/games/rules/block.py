"""The block game: match an end or pass, and score the pips that the others are left with."""

from typing import ClassVar

from dominosa.core.phrases import Phrase
from dominosa.games.moves import pips
from dominosa.games.rules.base import Picture, lowest, numbered
from dominosa.games.rules.line import LineRules
from dominosa.games.state import Outcome, Table


class Block(LineRules):
    name = "block"
    hand_sizes: ClassVar = {2: 7, 3: 5, 4: 5}
    default_target = 100
    default_deals = None
    doubles_open_first = True
    text = numbered("block.rule")
    rulings = numbered("block.ruling")
    picture: ClassVar[Picture] = (
        (1, 1, (4, 6)),
        (2.5, 1, (6, 6)),
        (4, 1, (6, 3)),
        (6, 1, (3, 5)),
        (8, 1, (5, 1)),
        (4.5, 2.4, Phrase("block.picture")),
    )

    def outcome(self, table: Table) -> Outcome | None:
        blocked = all(table.hands)
        if blocked and not self.is_stuck(table):
            return None
        held = [pips(hand) for hand in table.hands]
        # Whoever is out wins, even against the 0-0 alone.
        winners = lowest(held if blocked else [len(hand) for hand in table.hands])
        scores = [0] * self.players
        if len(winners) == 1:
            own = held[winners[0]]
            others = sum(held) - own
            scores[winners[0]] = others - own
        return Outcome(winners, tuple(scores), blocked)
