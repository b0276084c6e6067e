"""Cells whose numbers are fixed: bringing a planting to show them, and keeping it so.

A pinned cell is *at fault* if it shows another number. So it is if it lies across a square from a
cell that is pinned alike, and two dominoes fill that square: turned, they are a second solution.
"""

from array import array
from collections.abc import Callable

from dominosa._kernel.codes import NOTHING, zeros
from dominosa._kernel.planting import Planting

_PATIENCE_PER_PIN = 40
_MOST_DRAWS = 2_000
_LONGEST_STROLL = 4
_PINS_PER_POLL = 1_000_000


class Pins:
    def __init__(self, planting: Planting, wanted: "array[int]", poll: Callable[[], None]) -> None:
        """`wanted` holds each cell's number, or NOTHING. `poll` stops a long fit by raising."""
        self.poll = poll
        self.planting = planting
        self.board = self.planting.board
        self.rng = self.planting.rng
        self.wanted = wanted
        self.cells = zeros(self.board.cells)
        self.count = 0
        for cell in range(self.board.cells):
            if self.wanted[cell] != NOTHING:
                self.cells[self.count] = cell
                self.count += 1
        self.faulty = zeros(self.count)

    def allows(self, one: int, other: int) -> bool:
        """Whether `Planting.exchange` would leave every pinned cell its number."""
        if self.count == 0:
            return True
        partner = self.planting.partner
        return self._may_swap(one, other) and self._may_swap(partner[one], partner[other])

    def _may_swap(self, one: int, other: int) -> bool:
        is_free = self.wanted[one] == NOTHING and self.wanted[other] == NOTHING
        return is_free or self.board.numbers[one] == self.board.numbers[other]

    def fit(self) -> bool:
        """Move dominoes until no cell is at fault. False if that stalls."""
        faults = self._list_faults()
        stalled = 0
        work = 0
        while faults and stalled < _PATIENCE_PER_PIN * self.count:
            work += self.count
            if work >= _PINS_PER_POLL:
                work = 0
                self.poll()
            cell = self.faulty[self.rng.below(faults)]
            if self.rng.below(2):
                self._turn_near(cell, faults)
            elif self.planting.spare_count and self.rng.below(2):
                self._take_spare(cell, faults)
            else:
                self._fetch_number(cell, faults)
            left = self._list_faults()
            stalled = 0 if left < faults else stalled + 1
            faults = left
        return faults == 0

    def _fetch_number(self, cell: int, faults: int) -> None:
        for _ in range(_MOST_DRAWS):
            other = self.planting.random_cell()
            if self.board.numbers[other] == self.wanted[cell]:
                self.planting.exchange(cell, other)
                if self._list_faults() > faults:
                    self.planting.exchange(cell, other)
                return

    def _take_spare(self, cell: int, faults: int) -> None:
        half = self.rng.below(self.planting.spare_count)
        self.planting.exchange_spare(cell, half)
        if self._list_faults() > faults:
            self.planting.exchange_spare(cell, half)

    def _turn_near(self, cell: int, faults: int) -> None:
        """The tiling itself may be in the way, as when two dominoes would have to show one tile."""
        corner = cell
        for _ in range(self.rng.below(_LONGEST_STROLL + 1)):
            step = self.planting.random_neighbour(corner)
            if step != NOTHING:
                corner = step
        if self.planting.starts_pair(corner):
            diagonal = self.rng.below(2)
            self.planting.turn_dealt_pair(corner, diagonal)
            if self._list_faults() > faults:
                self.planting.turn_dealt_pair(corner, diagonal)

    def _list_faults(self) -> int:
        faults = 0
        for index in range(self.count):
            cell = self.cells[index]
            if self.board.numbers[cell] != self.wanted[cell] or self._has_twin_below(cell):
                self.faulty[faults] = cell
                faults += 1
        return faults

    def _has_twin_below(self, cell: int) -> bool:
        planting = self.planting
        below = planting.beside[4 * cell + 1]
        if below == NOTHING:
            return False
        right, left = planting.beside[4 * below], planting.beside[4 * below + 2]
        if self._is_pinned_like(right, cell) and planting.starts_pair(cell):
            return True
        return self._is_pinned_like(left, cell) and planting.starts_pair(cell - 1)

    def _is_pinned_like(self, other: int, cell: int) -> bool:
        return other != NOTHING and self.wanted[other] == self.wanted[cell]
