"""Between puzzles and the kernel's boards, where all is numbered."""

from array import array
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain

from dominosa._kernel.board import Board
from dominosa._kernel.codes import LAID, NOTHING, OPEN, STRUCK
from dominosa.core.cells import Cell, Grid, Slot, Solution
from dominosa.core.puzzle import Puzzle
from dominosa.core.tiles import TileSet

LARGE_BOARD = 2_000
"""With fewer open slots, searching is mostly quicker than importing numpy."""


def make_board(grid: Grid, tiles: TileSet) -> Board:
    numbers = [NOTHING if number is None else number for number in chain.from_iterable(grid)]
    table, copies = _tile_arrays(tiles)
    return Board(len(grid[0]), array("i", numbers), tiles.order, table, copies, tiles.partial)


def board_of(puzzle: Puzzle) -> Board:
    return make_board(puzzle.grid, puzzle.tiles)


def board_with(puzzle: Puzzle, placed: Iterable[Slot], walls: Iterable[Slot]) -> Board | None:
    """The board with these moves made and nothing deduced; None if they clash outright."""
    board = board_of(puzzle)
    for slots, move, outcome in ((placed, board.lay, LAID), (walls, board.strike, STRUCK)):
        for slot in (slot_id(board, slot) for slot in slots):
            if board.state[slot] == OPEN:
                move(slot, NOTHING)
            elif board.state[slot] != outcome:
                return None
    return board


def board_at_position(puzzle: Puzzle) -> Board | None:
    return board_with(puzzle, puzzle.placed, puzzle.walls)


def grid_of(board: Board) -> Grid:
    numbers: Sequence[int | None] = memoryview(board.numbers).tolist()
    if NOTHING in numbers:
        numbers = [None if number == NOTHING else number for number in numbers]
    return tuple(zip(*[iter(numbers)] * board.width, strict=True))


def cell_id(board: Board, cell: Cell) -> int:
    return cell[0] * board.width + cell[1]


def slot_id(board: Board, slot: Slot) -> int:
    return 2 * cell_id(board, slot[0]) + slot[1][0] - slot[0][0]


def slots_from(board: Board, ids: Iterable[int]) -> tuple[Slot, ...]:
    return tuple(map(_slot_table(board.cells, board.width).__getitem__, ids))


def laid_slots(board: Board) -> Solution:
    return slots_from(board, board.slots_in(LAID))


@lru_cache(maxsize=8)
def _slot_table(cells: int, width: int) -> list[Slot]:
    places = (divmod(cell, width) for cell in range(cells))
    return [
        ((row, column), far)
        for row, column in places
        for far in ((row, column + 1), (row + 1, column))
    ]


@lru_cache(maxsize=32)
def _tile_arrays(tiles: TileSet) -> tuple["array[int]", "array[int]"]:
    stride = tiles.order + 1
    table = array("i", [NOTHING]) * stride**2
    for index, (low, high) in enumerate(tiles.copies):
        table[low * stride + high] = table[high * stride + low] = index
    return table, array("i", tiles.copies.values())
