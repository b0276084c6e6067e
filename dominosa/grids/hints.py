"""Help for a player: the mistakes in a position, the next step from it, and the whole solve."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Literal

from dominosa._kernel.codes import EXPERT, LAID, OPEN
from dominosa.core.cells import Slot, slot_name
from dominosa.core.deadline import Deadline
from dominosa.core.phrases import Phrase
from dominosa.core.position import Pin, Progress
from dominosa.core.puzzle import (
    Puzzle,
    domino_count,
    is_plausible,
    without_progress,
)
from dominosa.core.tiles import Tile, tile_name
from dominosa.core.verdicts import Level
from dominosa.grids.solvers.boards import board_at_position, board_with, slots_from
from dominosa.grids.solvers.native import completions, solutions, strike_unusable
from dominosa.grids.tracing import Tracer
from dominosa.kinds.reasoning import UNLIMITED_REACH, Hint, Mistake, Rule, Step, faulty_moves

_MOST_POLLS = 600
"""The engines poll after so much work, which makes this about half a second in all."""
_MOST_LINES = 30


def hint(puzzle: Puzzle, deadline: Deadline) -> Hint:
    """Where reasoning would take too long to find or to read, it offers a move from the solver."""
    if mistakes := find_mistakes(puzzle, deadline):
        return Hint(mistakes=mistakes)
    if len(puzzle.placed) == domino_count(puzzle) or _is_walled_in(puzzle):
        return Hint(solved=True)
    with suppress(_OutOfStepsError):
        guide = _Guide(puzzle, _StepLimit(deadline))
        if not (steps := guide.next_domino()):
            return Hint(choices=guide.choices())
        if len(str(found := Hint(steps=tuple(steps))).splitlines()) <= _MOST_LINES:
            return found
    slot = min(set(next(solutions(puzzle, deadline))).difference(puzzle.placed))
    tile = puzzle.tile_at(slot)
    text = Phrase("hint.from_solver", tile=tile_name(tile), slot=slot_name(slot))
    return Hint(steps=(Step(Offer.SOLVER, text, slot, (tile,), placed=(slot,)),))


class Offer(Rule):
    """A move that comes without its reasons."""

    SOLVER = "solver"

    @property
    def level(self) -> Level:
        return Level.FIENDISH


class _OutOfStepsError(Exception):
    pass


class _StepLimit(Deadline):
    """Counts work and not time, so that a hint is the same on every machine."""

    def __init__(self, deadline: Deadline) -> None:
        super().__init__(deadline.remaining)
        self._polls = 0

    def check(self) -> None:
        super().check()
        self._polls += 1
        if self._polls > _MOST_POLLS:
            raise _OutOfStepsError


def _is_walled_in(puzzle: Puzzle) -> bool:
    """Whether the walls alone leave just one tiling, whatever the numbers."""
    if not puzzle.walls:
        return False
    blank = [[None if number is None else 0 for number in row] for row in puzzle.grid]
    board = board_with(Puzzle(blank, [(0, 0)] * domino_count(puzzle)), (), puzzle.walls)
    # A lone tiling always has a cell with one partner, and so has what is left of it.
    return board is not None and board.settle() and not board.undecided


def solving_steps(puzzle: Puzzle, deadline: Deadline) -> Iterator[Step]:
    puzzle = without_progress(puzzle)
    find_mistakes(puzzle, deadline)  # there are none, but it refuses a puzzle without solutions
    yield from remaining_steps(puzzle, deadline)


def remaining_steps(puzzle: Puzzle, deadline: Deadline) -> Iterator[Step]:
    """From a position without mistakes."""
    guide = _Guide(puzzle, deadline)
    while way := guide.next_domino():
        yield from way[:-1] + guide.tracer.lay_all_forced()


def find_mistakes(puzzle: Puzzle, deadline: Deadline) -> tuple[Mistake, ...]:
    """The moves to take back. It raises NoSolutionError for a puzzle without solutions."""

    def solution_after(moves: Progress) -> set[Pin | Slot] | None:
        board = board_with(puzzle, moves.placed, moves.walls) if is_plausible(puzzle) else None
        solution = None if board is None else next(completions(board, deadline), None)
        return None if solution is None else set(solution)

    position = Progress(placed=puzzle.placed, walls=puzzle.walls)
    faults = faulty_moves(position, solution_after, "the puzzle has no solution")
    return tuple(_mistake(puzzle, move, fault) for move, fault in faults)


def _mistake(puzzle: Puzzle, move: Progress, fault: str) -> Mistake:
    [slot] = move.placed or move.walls
    kind: Literal["placed", "wall"] = "placed" if move.placed else "wall"
    tile = tile_name(puzzle.tile_at(slot))
    return Mistake(kind, slot, Phrase(f"mistake.{kind}_{fault}", tile=tile, slot=slot_name(slot)))


def places_left(puzzle: Puzzle, tile: Tile) -> tuple[Slot, ...]:
    """Where a tile can still go in a position without mistakes, as far as one sees at a glance."""
    board = board_at_position(puzzle)
    slots = () if board is None else slots_from(board, board.slots_in(OPEN))
    return tuple(slot for slot in slots if puzzle.tile_at(slot) == tile)


class _Guide:
    """Leads on from a position without mistakes."""

    def __init__(self, puzzle: Puzzle, deadline: Deadline) -> None:
        board, outlook = board_at_position(puzzle), board_at_position(puzzle)
        assert board is not None and outlook is not None
        self.tracer = Tracer(puzzle, board, deadline)
        self._board = board
        self._deadline = deadline
        self._outlook = outlook  # to show what the solutions have in common, if the rules stall
        self._has_outlook = False

    def next_domino(self) -> list[Step]:
        """Empty when no domino is forced."""
        if steps := self.tracer.next_domino(EXPERT):
            return steps
        # Trials would nest without end where nothing is forced, so first find out by searching.
        if not self._has_outlook:
            self._has_outlook = True
            strike_unusable(self._outlook, self._outlook.slots_in(OPEN), self._deadline)
            self.tracer.spare_from_trial(
                self._outlook.slots_in(OPEN) + self._outlook.slots_in(LAID)
            )
        if len(self._board.slots_in(LAID)) == len(self._outlook.slots_in(LAID)):
            return []
        return self.tracer.next_domino(UNLIMITED_REACH)

    def choices(self) -> tuple[Slot, ...]:
        slots = slots_from(self._outlook, self._outlook.slots_in(OPEN))
        return tuple(slot for slot in slots if slots[0][0] in slot)
