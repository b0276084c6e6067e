"""A player's position, and the mistakes in it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeVar

from dominosa._kernel.board import Board
from dominosa.core.cells import Slot, Solution, slot_name
from dominosa.core.deadline import Deadline
from dominosa.core.errors import NoSolutionError
from dominosa.core.phrases import Phrase
from dominosa.core.puzzle import Puzzle, domino_count, is_plausible
from dominosa.core.tiles import tile_name
from dominosa.logic.steps import Writing
from dominosa.solvers.boards import board_with
from dominosa.solvers.native import completions

MoveKind = Literal["placed", "wall", "number"]
AnyMove = TypeVar("AnyMove")
Answer = TypeVar("Answer")


class Move(NamedTuple):
    kind: MoveKind
    slot: Slot

    def suits(self, solution: set[Slot]) -> bool:
        return (self.slot in solution) == (self.kind == "placed")


@dataclass(frozen=True)
class Mistake:
    """A domino (`kind` is "placed") or a wall ("wall") that has to be taken back.

    In a square figure it may be a "number", which is `written` and has no slot.
    """

    kind: MoveKind
    slot: Slot | None
    text: str
    written: Writing | None = None

    def __str__(self) -> str:
        return self.text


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


def faulty_moves(
    moves: Sequence[AnyMove],
    solution_after: Callable[[list[AnyMove]], Answer | None],
    suits: Callable[[AnyMove, Answer], bool],
    unsolvable: str = "the puzzle has no solution; `dominosa solve` suggests corrections",
) -> Iterator[tuple[AnyMove, str]]:
    """The moves that no solution has ("wrong"), and those that spoil earlier ones ("clash")."""
    if moves and solution_after([*moves]) is not None:
        return
    if (solution := solution_after([])) is None:
        raise NoSolutionError(unsolvable)
    kept: list[AnyMove] = []
    for move in moves:
        if suits(move, solution):
            kept.append(move)
        elif solution_after([move]) is None:
            yield move, "wrong"
        elif (other := solution_after([*kept, move])) is None:
            yield move, "clash"
        else:
            solution = other
            kept.append(move)


def _mistake(puzzle: Puzzle, move: Move, fault: str) -> Mistake:
    tile, slot = tile_name(puzzle.tile_at(move.slot)), slot_name(move.slot)
    text = Phrase(f"mistake.{move.kind}_{fault}", tile=tile, slot=slot)
    return Mistake(move.kind, move.slot, text)
