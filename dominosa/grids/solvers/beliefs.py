"""Guessing the solution of a large grid by belief propagation.

On a large shuffled grid little is forced, and a search that guesses blindly never recovers from its
early mistakes. Passing odds between cells, tiles and slots finds nearly the whole solution in a few
dozen rounds. The guess only steers a search, so it cannot make an answer wrong.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dominosa._kernel.board import Board
from dominosa._kernel.codes import OPEN
from dominosa.core.deadline import Deadline

_ROUNDS = 60
_SUREST = 1e6


class Matrix(NamedTuple):
    """The open slots and the items that they touch, as arrays. The items are renumbered from 0."""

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


def likely_slots(board: Board, deadline: Deadline) -> list[int]:
    """The open slots that are probably laid, the surest first."""
    if not board.settle() or not board.undecided:
        return []

    matrix = matrix_of(board)
    items, needs = matrix.items, matrix.needs[matrix.items]
    idle = items >= matrix.primary  # the odds that a tile is left out
    advice = np.full(items.shape, 1 / 3)  # the odds of a slot, as each of its items sees them
    for _ in range(_ROUNDS):
        deadline.check()
        claims = advice.prod(axis=0) / advice  # the odds that a slot's other two items give it
        rivals = np.bincount(items.ravel(), claims.ravel())[items] - claims + idle
        # Taken whole, the new advice would swing back and forth.
        advice = np.sqrt(advice * needs / np.clip(rivals, 1 / _SUREST, _SUREST))
    odds = advice.prod(axis=0)
    ranked = np.argsort(-odds, kind="stable")
    likely: list[int] = matrix.slots[ranked[odds[ranked] > 1]].tolist()
    return likely
