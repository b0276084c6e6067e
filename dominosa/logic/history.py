"""Reading a board as it was after any number of its moves."""

from collections.abc import Iterable

from dominosa._kernel.board import Board
from dominosa._kernel.codes import OPEN
from dominosa.core.cells import Cell
from dominosa.core.puzzle import Puzzle
from dominosa.core.tiles import Tile


class History:
    """Cells, tiles and slots are the kernel's numbers, and `when` is a count of moves."""

    def __init__(self, puzzle: Puzzle, board: Board) -> None:
        self.board = board
        self.state = memoryview(board.state)
        self.cause = memoryview(board.cause)
        self.position = memoryview(board.position)
        self.trail = memoryview(board.trail)
        self.tile = memoryview(board.tile)
        self._first = memoryview(board.first)
        self._members = memoryview(board.members)
        self._tiles = list(puzzle.tiles.copies)

    def cell_at(self, cell: int) -> Cell:
        return divmod(cell, self.board.width)

    def tile_at(self, tile: int) -> Tile:
        return self._tiles[tile - self.board.cells]

    def ends(self, slot: int) -> tuple[int, int]:
        return slot >> 1, self.board.across(slot, slot >> 1)

    def open_slots(self, item: int, when: int) -> list[int]:
        return [slot for slot in self._slots(item) if not self._was_closed(slot, when)]

    def closed_slots(self, items: Iterable[int], when: int) -> list[int]:
        return [
            slot for item in items for slot in self._slots(item) if self._was_closed(slot, when)
        ]

    def _slots(self, item: int) -> list[int]:
        return sorted(self._members[self._first[item] : self._first[item + 1]])

    def _was_closed(self, slot: int, when: int) -> bool:
        return self.state[slot] != OPEN and self.position[slot] < when

    def tiles_of(self, cells: Iterable[int], when: int) -> list[int]:
        """The tiles that these cells could still make."""
        return sorted({self.tile[slot] for cell in cells for slot in self.open_slots(cell, when)})

    def region(self, cell: int, bridge: int, when: int) -> list[int]:
        """The cells on one side of a bridge."""
        region = {cell}
        pending = [cell]
        while pending:
            for slot in self.open_slots(pending.pop(), when):
                if slot != bridge:
                    pending += set(self.ends(slot)) - region
                    region.update(self.ends(slot))
        return sorted(region)

    def chain(self, slot: int, when: int) -> dict[int, tuple[int, ...]]:
        """The slots chained to this one, nearest first, each with the cells that link it.

        Those an even number of links away are its own team.
        """
        links: dict[int, tuple[int, ...]] = {slot: ()}
        pending = [slot]
        for near in pending:
            for cell in self.ends(near):
                rivals = self.open_slots(cell, when)
                if len(rivals) == 2 and (rival := sum(rivals) - near) not in links:
                    links[rival] = (*links[near], cell)
                    pending.append(rival)
        return links
