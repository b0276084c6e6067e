"""A player's position, and the mistakes in it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dominosa._kernel.board import Board
from dominosa.core.cells import Slot, Solution, slot_name
from dominosa.core.deadline import Deadline
from dominosa.core.phrases import Phrase
from dominosa.core.puzzle import Puzzle, domino_count, is_plausible
from dominosa.core.tiles import tile_name
from dominosa.grids.solvers.boards import board_with
from dominosa.grids.solvers.native import completions
from dominosa.kinds.reasoning import Mistake, MoveKind, faulty_moves


class Move(NamedTuple):
    kind: MoveKind
    slot: Slot

    def suits(self, solution: set[Slot]) -> bool:
        return (self.slot in solution) == (self.kind == "placed")


def moves_of(puzzle: Puzzle) -> list[Move]:
    dominoes = [Move("placed", slot) for slot in puzzle.placed]
    return dominoes + [Move("wall", slot) for slot in puzzle.walls]


def board_after(puzzle: Puzzle, moves: Sequence[Move]) -> Board | None:
    placed, walls = ([slot for kind, slot in moves if kind == one] for one in ("placed", "wall"))
    return board_with(puzzle, placed, walls)


def solutions_after(
    puzzle: Puzzle, moves: Sequence[Move], deadline: Deadline
) -> Iterator[Solution]:
    board = board_after(puzzle, moves) if is_plausible(puzzle) else None
    return iter(()) if board is None else completions(board, deadline)


def is_walled_in(puzzle: Puzzle) -> bool:
    """Whether the walls alone leave just one tiling, whatever the numbers."""
    if not puzzle.walls:
        return False
    blank = [[None if number is None else 0 for number in row] for row in puzzle.grid]
    board = board_with(Puzzle(blank, [(0, 0)] * domino_count(puzzle)), (), puzzle.walls)
    # A lone tiling always has a cell with one partner, and so has what is left of it.
    return board is not None and board.settle() and not board.undecided


def find_mistakes(puzzle: Puzzle, deadline: Deadline) -> tuple[Mistake, ...]:
    def solution_after(moves: Sequence[Move]) -> set[Slot] | None:
        solution = next(solutions_after(puzzle, moves, deadline), None)
        return None if solution is None else set(solution)

    faults = faulty_moves(moves_of(puzzle), solution_after, Move.suits)
    return tuple(_mistake(puzzle, move, fault) for move, fault in faults)


def _mistake(puzzle: Puzzle, move: Move, fault: str) -> Mistake:
    tile, slot = tile_name(puzzle.tile_at(move.slot)), slot_name(move.slot)
    text = Phrase(f"mistake.{move.kind}_{fault}", tile=tile, slot=slot)
    return Mistake(move.kind, move.slot, text)
