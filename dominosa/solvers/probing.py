"""Finding the slots that no solution uses."""

from collections.abc import Iterable

from dominosa._kernel.board import Board
from dominosa._kernel.codes import LAID, NOTHING, OPEN
from dominosa._kernel.search import Search
from dominosa.core.deadline import Deadline
from dominosa.solvers.beliefs import likely_slots


def new_search(board: Board, deadline: Deadline) -> Search:
    search = Search(board, deadline.check, lambda conflicts: None)
    search.prefer(likely_slots(board, deadline))
    return search


class Prober:
    """Questions about the solutions that extend the moves made on a board.

    What is proved on the way stays on the board, and makes later questions easier.
    """

    def __init__(self, board: Board, deadline: Deadline) -> None:
        self._board = board
        self._search = new_search(board, deadline)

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
