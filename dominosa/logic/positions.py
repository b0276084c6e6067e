"""A player's position, and the mistakes in it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from dominosa._kernel.board import Board
from dominosa._kernel.codes import LAID, NOTHING, OPEN, STRUCK
from dominosa.core.cells import Slot, slot_name
from dominosa.core.deadline import Deadline
from dominosa.core.errors import NoSolutionError
from dominosa.core.phrases import Phrase
from dominosa.core.puzzle import Puzzle, numbers_add_up
from dominosa.core.tiles import tile_name
from dominosa.solvers.boards import board_of, slot_id
from dominosa.solvers.native import completions

MoveKind = Literal["placed", "wall"]


class Move(NamedTuple):
    kind: MoveKind
    slot: Slot

    def suits(self, solution: set[Slot]) -> bool:
        return (self.slot in solution) == (self.kind == "placed")


@dataclass(frozen=True)
class Mistake:
    """A domino (`kind` is "placed") or a wall ("wall") that has to be taken back."""

    kind: MoveKind
    slot: Slot
    text: str

    def __str__(self) -> str:
        return self.text


def moves_of(puzzle: Puzzle) -> list[Move]:
    dominoes = [Move("placed", slot) for slot in puzzle.placed]
    return dominoes + [Move("wall", slot) for slot in puzzle.walls]


def board_after(puzzle: Puzzle, moves: Iterable[Move]) -> Board | None:
    """The board with the moves made and nothing deduced; None if the moves clash outright."""
    board = board_of(puzzle)
    state = memoryview(board.state)
    for kind, place in moves:
        slot = slot_id(board, place)
        if state[slot] == OPEN:
            (board.lay if kind == "placed" else board.strike)(slot, NOTHING)
        elif state[slot] != (LAID if kind == "placed" else STRUCK):
            return None
    return board


def find_mistakes(puzzle: Puzzle, deadline: Deadline) -> tuple[Mistake, ...]:
    """The moves that no solution has, and then those that spoil the earlier ones."""

    def solution_after(moves: Iterable[Move]) -> set[Slot] | None:
        board = board_after(puzzle, moves) if numbers_add_up(puzzle) else None
        solution = None if board is None else next(completions(board, deadline), None)
        return None if solution is None else set(solution)

    moves = moves_of(puzzle)
    if moves and solution_after(moves) is not None:
        return ()
    if (solution := solution_after([])) is None:
        raise NoSolutionError("the puzzle has no solution; `dominosa solve` suggests corrections")
    mistakes = []
    kept: list[Move] = []
    for move in moves:
        if move.suits(solution):
            kept.append(move)
        elif solution_after([move]) is None:
            mistakes.append(_mistake(puzzle, move, "wrong"))
        elif (other := solution_after([*kept, move])) is None:
            mistakes.append(_mistake(puzzle, move, "clash"))
        else:
            solution = other
            kept.append(move)
    return tuple(mistakes)


def _mistake(puzzle: Puzzle, move: Move, fault: str) -> Mistake:
    tile, slot = tile_name(puzzle.tile_at(move.slot)), slot_name(move.slot)
    text = Phrase(f"mistake.{move.kind}_{fault}", tile=tile, slot=slot)
    return Mistake(move.kind, move.slot, text)
