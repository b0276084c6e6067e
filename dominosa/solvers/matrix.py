"""What is left open on a board, as numpy arrays."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dominosa._kernel.board import Board
from dominosa._kernel.codes import OPEN


class Matrix(NamedTuple):
    """The open slots, and the items that they touch, which are numbered afresh in their order."""

    slots: NDArray[np.intp]
    items: NDArray[np.intp]
    """Three rows: each slot's two cells, and its tile."""
    board_items: NDArray[np.intp]
    """The board's number of each item."""
    needs: NDArray[np.int64]
    cells: int
    primary: int


def matrix_of(board: Board) -> Matrix:
    """The board must be settled."""
    slots = np.flatnonzero(np.asarray(board.state) == OPEN)
    is_live = np.asarray(board.open) > 0
    live, renumbered = np.flatnonzero(is_live), is_live.cumsum() - 1
    items = renumbered[[np.asarray(ends)[slots] for ends in (board.near, board.far, board.tile)]]
    needs = np.asarray(board.need)[live].astype(np.int64)
    cells, primary = live.searchsorted([board.cells, board.primary]).tolist()
    return Matrix(slots, items, live, needs, cells, primary)
