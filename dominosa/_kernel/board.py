"""A puzzle as an exact cover problem, with moves that can be taken back.

Cells are numbered in reading order. Slot `2 * cell` joins a cell to its right-hand neighbour, and
slot `2 * cell + 1` to the one below. The *items* are the cells and then the tiles: each still needs
exactly `need[item]` of its `open[item]` open slots. Only the first `primary` items must be filled:
the tiles of a partial set are *secondary*, and take at most so many.

    0 0 1    cells 0 1 2    tiles 0-0, 0-1 and 1-1 are the items 6, 7 and 8
    1 1 0          3 4 5

Slot 0 joins the cells 0 and 1, and is the only slot of item 6, so `settle` lays it. That strikes
their other slots, 1, 2 and 3. Cell 3 is then left with slot 6, and cell 2 with slot 5.
"""

from array import array

from dominosa._kernel.codes import LAID, NOTHING, OPEN, STRUCK, zeros


class Board:
    def __init__(
        self,
        width: int,
        numbers: "array[int]",
        order: int,
        tile_table: "array[int]",
        copies: "array[int]",
        is_partial: bool,
    ) -> None:
        """A hole's number is NOTHING. `tile_table[a * (order + 1) + b]` indexes `copies`."""
        self.width = width
        self.numbers = numbers
        self.order = order
        self.tile_table = tile_table
        self.copies = copies
        self.cells = len(numbers)
        self.slots = 2 * self.cells
        self.items = self.cells + len(copies)
        self.primary = self.cells if is_partial else self.items

        self.near = zeros(self.slots)  # a slot's upper or left cell
        self.far = zeros(self.slots)
        self.tile = zeros(self.slots)  # as an item
        self.state = zeros(self.slots)
        self.cause = zeros(self.slots)
        self.position = zeros(self.slots)  # in the trail
        self.trail = zeros(self.slots)  # the moves made, in order

        self.need = zeros(self.items)
        self.open = zeros(self.items)
        # An item's open slots are members[first[item] : end[item]]. Its other slots follow, up to
        # the next item's, latest first: so taking a move back only moves `end`.
        self.first = zeros(self.items + 1)
        self.end = zeros(self.items)
        self.members = zeros(3 * self.slots)
        self.place = zeros(3 * self.slots)  # where a slot is among its cells' and tile's members
        self.forced = zeros(self.items)  # a queue of the items that need all their open slots

        for cell in range(self.cells):
            self._join(2 * cell, cell + 1 if (cell + 1) % self.width else self.cells)
            self._join(2 * cell + 1, cell + self.width)
        self.reset()

    def _join(self, slot: int, far: int) -> None:
        near = slot >> 1
        self.near[slot] = near
        self.far[slot] = NOTHING
        if far < self.cells and self.numbers[near] >= 0 and self.numbers[far] >= 0:
            self.far[slot] = far

    def reset(self) -> None:
        """Start afresh from `numbers`, which may have changed in all but the holes."""
        self.moves = 0
        self.undecided = 0
        self.head = 0
        self.tail = 0
        self.conflict = NOTHING  # an item with too few slots left
        for item in range(self.items):
            self.open[item] = 0
        for slot in range(self.slots):
            self._open_slot(slot)
        used = 0
        for item in range(self.items):
            self.first[item] = used
            self.end[item] = used
            used += self.open[item]
            if item < self.cells:
                self.need[item] = 1 if self.numbers[item] >= 0 else 0
            else:
                self.need[item] = self.copies[item - self.cells]
            self._review(item)
        self.first[self.items] = used
        for slot in range(self.slots):
            if self.state[slot] == OPEN:
                self._enrol(self.near[slot], slot, 0)
                self._enrol(self.far[slot], slot, 1)
                self._enrol(self.tile[slot], slot, 2)

    def _open_slot(self, slot: int) -> None:
        self.state[slot] = STRUCK
        self.position[slot] = NOTHING
        if self.far[slot] == NOTHING:
            return
        tile = self.tile_of(self.numbers[self.near[slot]], self.numbers[self.far[slot]])
        self.tile[slot] = tile
        if tile != NOTHING:
            self.state[slot] = OPEN
            self.undecided += 1
            self.open[self.near[slot]] += 1
            self.open[self.far[slot]] += 1
            self.open[tile] += 1

    def _enrol(self, item: int, slot: int, role: int) -> None:
        self.members[self.end[item]] = slot
        self.place[3 * slot + role] = self.end[item]
        self.end[item] += 1

    def tile_of(self, one: int, other: int) -> int:
        """The item of the tile with these numbers, or NOTHING if the set lacks it."""
        if one > self.order or other > self.order:
            return NOTHING
        index = self.tile_table[one * (self.order + 1) + other]
        return NOTHING if index == NOTHING else self.cells + index

    def across(self, slot: int, cell: int) -> int:
        """The slot's other cell."""
        return self.near[slot] + self.far[slot] - cell

    def covers(self, slot: int, cell: int) -> bool:
        return self.near[slot] == cell or self.far[slot] == cell

    def first_open(self, item: int) -> int:
        return self.members[self.first[item]]

    def lay(self, slot: int, cause: int) -> None:
        """Lay an open slot, and strike those that it leaves no room or tile for."""
        self._record(slot, LAID, cause)
        self._add_need(slot, -1)
        self._strike_surplus(self.near[slot])
        self._strike_surplus(self.far[slot])
        self._strike_surplus(self.tile[slot])

    def strike(self, slot: int, cause: int) -> None:
        """Rule out an open slot."""
        self._record(slot, STRUCK, cause)
        self._review(self.near[slot])
        self._review(self.far[slot])
        self._review(self.tile[slot])

    def _record(self, slot: int, state: int, cause: int) -> None:
        self.state[slot] = state
        self.cause[slot] = cause
        self.position[slot] = self.moves
        self.trail[self.moves] = slot
        self.moves += 1
        self.undecided -= 1
        self._close(self.near[slot], slot, 0)
        self._close(self.far[slot], slot, 1)
        self._close(self.tile[slot], slot, 2)

    def _close(self, item: int, slot: int, role: int) -> None:
        self.open[item] -= 1
        self.end[item] -= 1
        place, last = self.place[3 * slot + role], self.end[item]
        moved = self.members[last]
        self.members[place] = moved
        self.members[last] = slot
        self.place[3 * moved + (2 if role == 2 else 0 if self.near[moved] == item else 1)] = place
        self.place[3 * slot + role] = last

    def _reopen(self, item: int) -> None:
        self.open[item] += 1
        self.end[item] += 1

    def _add_need(self, slot: int, change: int) -> None:
        self.need[self.near[slot]] += change
        self.need[self.far[slot]] += change
        self.need[self.tile[slot]] += change

    def _strike_surplus(self, item: int) -> None:
        while self.need[item] == 0 and self.open[item]:
            self.strike(self.members[self.end[item] - 1], item)

    def _review(self, item: int) -> None:
        if item >= self.primary:
            return
        spare = self.open[item] - self.need[item]
        if spare == 0 and self.need[item] > 0:
            self.forced[self.tail] = item
            self.tail += 1
        elif spare < 0 and self.conflict == NOTHING:
            self.conflict = item

    def is_unsettled(self) -> bool:
        return self.head < self.tail and self.conflict == NOTHING

    def lay_forced(self) -> int:
        """Lay the slots that are forced now, but not those that this forces. Gives how many."""
        laid = 0
        tail = self.tail
        while self.head < tail and self.conflict == NOTHING:
            item = self.forced[self.head]
            self.head += 1
            while self.need[item] and self.conflict == NOTHING:
                self.lay(self.first_open(item), item)
                laid += 1
        return laid

    def settle(self) -> bool:
        """Lay all that is forced. False if that ends in a conflict."""
        while self.is_unsettled():
            self.lay_forced()
        return self.conflict == NOTHING

    def undo(self, moves: int) -> None:
        """Go back to when the board was settled after so many moves."""
        while self.moves > moves:
            self.moves -= 1
            self.undecided += 1
            slot = self.trail[self.moves]
            self._reopen(self.near[slot])
            self._reopen(self.far[slot])
            self._reopen(self.tile[slot])
            if self.state[slot] == LAID:
                self._add_need(slot, 1)
            self.state[slot] = OPEN
        self.head = 0
        self.tail = 0
        self.conflict = NOTHING

    def slots_in(self, state: int) -> list[int]:
        found = []
        for slot in range(self.slots):
            if self.state[slot] == state:
                found.append(slot)
        return found
