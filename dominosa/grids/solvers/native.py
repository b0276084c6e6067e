"""The native solver: the kernel's search, with beliefs and prices to help it when it stalls."""

from collections.abc import Generator, Iterable

from dominosa._kernel.board import Board
from dominosa._kernel.codes import LAID, NOTHING, OPEN
from dominosa._kernel.search import Search
from dominosa.core.cells import Slot, Solution
from dominosa.core.deadline import Deadline
from dominosa.core.progress import report
from dominosa.core.puzzle import Puzzle
from dominosa.core.search_counts import tell_search
from dominosa.grids.solvers.boards import (
    LARGE_BOARD,
    board_at_position,
    laid_slots,
    slots_from,
)

# How many conflicts a search has before it gets help. A puzzle made for people seldom has so many
# at any order. A small board waits longer, since the help has to import numpy.
_CONFLICTS_BEFORE_BELIEFS = 128
_SMALL_BOARD_PATIENCE = 8
_CONFLICTS_BEFORE_PRICES = 5_000


def solutions(puzzle: Puzzle, deadline: Deadline) -> Generator[Solution, None, None]:
    if (board := board_at_position(puzzle)) is not None:
        yield from completions(board, deadline)


def completions(board: Board, deadline: Deadline) -> Generator[Solution, None, None]:
    """The solutions that extend the moves made on a board. The board is used up."""
    deadline.check()
    tell_search(conflicts=0, branches=0)  # if propagation leaves nothing to search
    if not board.settle():
        return
    if not board.undecided:
        yield laid_slots(board)
        return
    search = _aided_search(board, deadline)
    try:
        while search.next_solution():
            yield laid_slots(board)
            deadline.check()
    finally:
        tell_search(conflicts=search.all_conflicts, branches=search.all_decisions)


def undecided_slots(puzzle: Puzzle, deadline: Deadline) -> tuple[Slot, ...]:
    """The slots that some solutions use and others do not, of those that keep to the position."""
    board = board_at_position(puzzle)
    if board is None:
        return ()
    is_solvable = strike_unusable(board, board.slots_in(OPEN), deadline)
    return slots_from(board, board.slots_in(OPEN)) if is_solvable else ()


def strike_unusable(board: Board, slots: Iterable[int], deadline: Deadline) -> bool:
    """Strike at least those of the slots that no solution uses. False if there is no solution.

    What is proved on the way stays on the board, and makes the later proofs easier.
    """
    if board.settle() and board.undecided >= LARGE_BOARD:
        _strike_by_prices(board, deadline)
    search = _aided_search(board, deadline)
    is_solvable = search.solution_with(NOTHING)
    search.back_to(0)
    if not is_solvable:
        return False
    state, trail = memoryview(board.state), memoryview(board.trail)
    unproved = dict.fromkeys(slot for slot in slots if state[slot] == OPEN)
    while unproved:
        slot, _ = unproved.popitem()
        if state[slot] == OPEN:
            report(f"trying slots, {len(unproved) + 1:,} to go")
            moves = board.moves
            if search.solution_with(slot):
                for moved in trail[moves : board.moves]:
                    if state[moved] == LAID:
                        unproved.pop(moved, None)
            search.back_to(0)
    tell_search(conflicts=search.all_conflicts, branches=search.all_decisions)
    return True


def _aided_search(board: Board, deadline: Deadline) -> Search:
    """A search that turns to beliefs when it gets nowhere, and after that to prices."""
    patience = _SMALL_BOARD_PATIENCE if board.undecided < LARGE_BOARD else 1
    has_guessed, prices_due = False, _CONFLICTS_BEFORE_PRICES

    def aid(conflicts: int) -> list[int]:
        nonlocal has_guessed, prices_due
        if conflicts >= prices_due:
            prices_due = 8 * conflicts
            _strike_by_prices(board, deadline)
            report("searching")
        elif conflicts >= patience * _CONFLICTS_BEFORE_BELIEFS and not has_guessed:
            from dominosa.grids.solvers.beliefs import likely_slots

            has_guessed = True
            return likely_slots(board, deadline)
        return []

    return Search(board, deadline.check, aid)


def _strike_by_prices(board: Board, deadline: Deadline) -> None:
    from dominosa.grids.solvers.certificate import strike_by_prices

    strike_by_prices(board, deadline)
