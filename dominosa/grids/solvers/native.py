"""The native solver: the kernel's search behind the solvers' interface."""

from collections.abc import Generator
from itertools import islice

from dominosa._kernel.board import Board
from dominosa._kernel.codes import OPEN
from dominosa.core.cells import Slot, Solution
from dominosa.core.deadline import Deadline
from dominosa.core.errors import TimeLimitError
from dominosa.core.puzzle import Puzzle
from dominosa.grids.count import count_by_parts
from dominosa.grids.solvers.boards import board_at_position, board_of, laid_slots, slots_from
from dominosa.grids.solvers.probing import new_search, strike_unusable

_FEW_SOLUTIONS = 32  # so few are listed sooner than they are counted


def solutions(puzzle: Puzzle, deadline: Deadline) -> Generator[Solution, None, None]:
    if (board := board_at_position(puzzle)) is not None:
        yield from completions(board, deadline)


def count(puzzle: Puzzle, deadline: Deadline) -> int:
    listed = 0
    try:
        for _ in islice(solutions(puzzle, deadline), _FEW_SOLUTIONS):
            listed += 1
        if listed < _FEW_SOLUTIONS or (board := board_at_position(puzzle)) is None:
            return listed
        return count_by_parts(board, deadline)
    except TimeLimitError as error:
        raise TimeLimitError(at_least=max(listed, error.at_least)) from None


def completions(board: Board, deadline: Deadline) -> Generator[Solution, None, None]:
    """The solutions that extend the moves made on a board. The board is used up."""
    deadline.check()
    if not board.settle():
        return
    if not board.undecided:
        yield laid_slots(board)
        return
    search = new_search(board, deadline)
    while search.next_solution():
        yield laid_slots(board)
        deadline.check()


def undecided_slots(puzzle: Puzzle, deadline: Deadline) -> tuple[Slot, ...]:
    """The slots that some solutions use and others do not."""
    board = board_of(puzzle)
    return slots_from(board, board.slots_in(OPEN)) if keep_usable(board, deadline) else ()


def keep_usable(board: Board, deadline: Deadline) -> bool:
    """Leave open only the slots on which solutions differ. False if there is no solution."""
    return strike_unusable(board, board.slots_in(OPEN), deadline)
