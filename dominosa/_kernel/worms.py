"""Even odds for the tilings of any shape, holes and all.

A *worm* lifts a domino, whose cells are its tail and head. The head pairs with a neighbour, whose
old partner is the new head, until that neighbour is the tail. Each worm is as likely as the one
that undoes it, so worms favour no tiling; and unlike turns of two dominoes, they go round holes.

Where a shape freezes the dominoes, as in the corners of a diamond, a worm may all but never find
its tail. So each has a most length, and is taken back if it grows longer, which keeps the balance.
"""

from dominosa._kernel.codes import NOTHING, zeros
from dominosa._kernel.planting import Planting

# Many short worms mix every part of the shape, and a few long ones the shape as a whole.
_SHORTEST_LIMIT = 8
_LONGEST_LIMIT_PER_CELL = 8
_STEPS_PER_CELL = 8  # for the worms of one limit in one round
_FEWEST_WORMS = 4
_ROUNDS = 12


class WormTiler:
    def __init__(self, planting: Planting) -> None:
        self.planting = planting
        cells = self.planting.board.cells
        self.moved = zeros(cells)  # the cells that the worm in hand has given a new partner
        self.moved_count = 0
        self.old_partner = zeros(cells)  # of those, and NOTHING for the others
        for cell in range(cells):
            self.old_partner[cell] = NOTHING

    def mix(self) -> None:
        """The planting has a tiling already."""
        size = self.planting.size
        for _ in range(_ROUNDS):
            limit = _LONGEST_LIMIT_PER_CELL * size
            while limit >= _SHORTEST_LIMIT:
                worms = max(_FEWEST_WORMS, _STEPS_PER_CELL * size // limit)
                # On a ring one cell wide, each worm swaps the only two tilings.
                worms += self.planting.rng.below(2)
                for _ in range(worms):
                    self._crawl(limit)
                limit //= 4

    def _crawl(self, limit: int) -> None:
        planting = self.planting
        tail = planting.random_cell()
        head = planting.partner[tail]
        taken = tail
        self._remember(tail)
        for _ in range(limit):
            taken = self._next_partner(head, taken)
            if taken == tail:
                planting.pair(head, tail)
                self._finish(False)
                return
            released = planting.partner[taken]
            self._remember(taken)
            planting.pair(head, taken)
            head = released
        self._finish(True)

    def _next_partner(self, head: int, last: int) -> int:
        """Any neighbour but the last partner, unless there is no other."""
        planting = self.planting
        others = 0
        for side in range(4):
            other = planting.beside[4 * head + side]
            others += other != NOTHING and other != last
        if others == 0:
            return last
        chosen = planting.rng.below(others)
        for side in range(4):
            other = planting.beside[4 * head + side]
            if other != NOTHING and other != last:
                if chosen == 0:
                    return other
                chosen -= 1
        return last

    def _remember(self, cell: int) -> None:
        if self.old_partner[cell] == NOTHING:
            self.old_partner[cell] = self.planting.partner[cell]
            self.moved[self.moved_count] = cell
            self.moved_count += 1

    def _finish(self, takes_back: bool) -> None:
        for index in range(self.moved_count):
            cell = self.moved[index]
            if takes_back:
                self.planting.pair(cell, self.old_partner[cell])
            self.old_partner[cell] = NOTHING
        self.moved_count = 0
