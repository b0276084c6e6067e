"""Many moves for one try, on a large board where reasoning has come to a stop.

Reasoning takes the whole board, but a swap changes only a dozen slots. Counting those shows at once
whether it leaves some tile one place, without giving a laid tile a second.
"""

from dominosa._kernel.codes import NOTHING, zeros
from dominosa._kernel.pins import Pins

_HARM = 4


class LocalRepair:
    def __init__(self, pins: Pins, bans_openings: bool) -> None:
        self.pins = pins
        self.planting = self.pins.planting
        self.board = self.planting.board
        self.bans_openings = bans_openings
        self.need = zeros(self.board.items)  # as it was where reasoning stopped
        # By tile: its slots beyond those that it needs, there and on the empty board.
        self.decoys_left = zeros(self.board.items)
        self.decoys = zeros(self.board.items)
        self.gained = zeros(self.board.items)  # slots, since the survey
        self.merit = 0
        self.swapped = zeros(2 * self.board.cells)
        self.swaps = 0

    def turn_twins(self) -> None:
        """Undo the commonest second solution: two dominoes that show the same tiles if turned."""
        planting, numbers = self.planting, self.board.numbers
        for cell in range(self.board.cells):
            below = cell + self.board.width
            has_twins = planting.starts_pair(cell) and (
                numbers[cell] == numbers[below + 1] or numbers[cell + 1] == numbers[below]
            )
            if has_twins and self.pins.allows(cell, planting.partner[cell]):
                planting.exchange(cell, planting.partner[cell])

    def survey(self) -> None:
        """Take note of the board, on which reasoning has just stopped."""
        board = self.board
        for item in range(board.items):
            self.need[item] = board.need[item]
        for tile in range(board.cells, board.items):
            slots = board.first[tile + 1] - board.first[tile]
            self.decoys[tile] = slots - board.copies[tile - board.cells]
            self.decoys_left[tile] = board.open[tile] - board.need[tile]
            self.gained[tile] = 0

    def mend(self, most: int) -> bool:
        """Make up to so many swaps that each look like progress. False if none is found."""
        self.swaps = 0
        for _ in range(self.board.cells):
            one, other = self.planting.random_cell(), self.planting.random_cell()
            if not (self.need[one] and self.need[other] and self.pins.allows(one, other)):
                continue
            self.merit = 0
            self._exchange(one, other)
            if self.merit <= 0:
                self._exchange(one, other)
                continue
            self.swapped[2 * self.swaps] = one
            self.swapped[2 * self.swaps + 1] = other
            self.swaps += 1
            if self.swaps == most:
                break
        return self.swaps > 0

    def undo(self) -> None:
        while self.swaps:
            self.swaps -= 1
            self._exchange(self.swapped[2 * self.swaps], self.swapped[2 * self.swaps + 1])

    def _exchange(self, one: int, other: int) -> None:
        """As `Planting.exchange`, but keeping count."""
        self._count_around(one, other, -1)
        self.planting.exchange(one, other)
        self._count_around(one, other, 1)

    def _count_around(self, one: int, other: int, change: int) -> None:
        partner = self.planting.partner
        for end in range(4):
            cell = one if end < 2 else other
            if end & 1:
                cell = partner[cell]
            for side in range(4):
                beside = self.planting.beside[4 * cell + side]
                if beside != NOTHING and beside != partner[cell]:
                    self._count(cell, beside, change)

    def _count(self, cell: int, beside: int, change: int) -> None:
        tile = self.board.tile_of(self.board.numbers[cell], self.board.numbers[beside])
        if tile == NOTHING:
            return
        self.merit -= self._worth(tile)
        self.gained[tile] += change
        if self.need[beside]:
            self.decoys_left[tile] += change
        self.merit += self._worth(tile)

    def _worth(self, tile: int) -> int:
        if self.bans_openings and self.decoys[tile] + self.gained[tile] <= 0:
            return -_HARM
        if self.need[tile] == 0:
            return -_HARM * max(0, self.gained[tile])
        return self.decoys_left[tile] <= 0
