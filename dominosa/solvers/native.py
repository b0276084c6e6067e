"""The native solver: the kernel's search behind the solvers' interface."""

from collections.abc import Generator, Iterable

from dominosa._kernel.board import Board
from dominosa._kernel.codes import LAID, NOTHING, OPEN
from dominosa._kernel.search import Search
from dominosa.core.cells import Slot, Solution
from dominosa.core.deadline import Deadline
from dominosa.core.puzzle import Puzzle
from dominosa.solvers.beliefs import likely_slots
from dominosa.solvers.boards import board_of, laid_slots, slots_from


def solutions(puzzle: Puzzle, deadline: Deadline) -> Generator[Solution, None, None]:
    return completions(board_of(puzzle), deadline)


def completions(board: Board, deadline: Deadline) -> Generator[Solution, None, None]:
    """The solutions that extend the moves made on a board. The board is used up."""
    deadline.check()
    if not board.settle():
        return
    if not board.undecided:
        yield laid_slots(board)
        return
    search = _search(board, deadline)
    while search.next_solution():
        yield laid_slots(board)
        deadline.check()


def _search(board: Board, deadline: Deadline) -> Search:
    search = Search(board, deadline.check)
    search.prefer(likely_slots(board, deadline))
    return search


def undecided_slots(puzzle: Puzzle, deadline: Deadline) -> tuple[Slot, ...]:
    """The slots that some solutions use and others do not."""
    board = board_of(puzzle)
    return slots_from(board, board.slots_in(OPEN)) if keep_usable(board, deadline) else ()


def keep_usable(board: Board, deadline: Deadline) -> bool:
    """Leave open only the slots on which solutions differ. False if there is no solution."""
    prober = Prober(board, deadline)
    if prober.solution() is None:
        return False
    prober.strike_unusable(board.slots_in(OPEN))
    return True


class Prober:
    """Questions about the solutions that extend the moves made on a board.

    What is proved on the way stays on the board, and makes later questions easier.
    """

    def __init__(self, board: Board, deadline: Deadline) -> None:
        self._board = board
        self._search = _search(board, deadline)

    def solution(self, laying: int = NOTHING) -> list[int] | None:
        """The slots of any solution, or of one that lays the given slot."""
        try:
            return self._board.slots_in(LAID) if self._search.solution_with(laying) else None
        finally:
            self._search.back_to(0)

    def strike_unusable(self, slots: Iterable[int]) -> None:
        """Strike those of the slots that no solution uses."""
        unproved = dict.fromkeys(slots)
        state = self._board.state
        while unproved:
            slot, _ = unproved.popitem()
            if state[slot] == OPEN:
                for used in self.solution(slot) or ():
                    unproved.pop(used, None)
