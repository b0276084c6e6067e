"""Proving slots unusable by putting prices on the cells: a Farkas certificate.

A slot costs its two cells. A solution covers each cell once, so all solutions cost the same. No
tile costs less than its cheapest slot, which leaves some *slack* to spend. A slot that exceeds its
tile's cheapest by more than the slack is therefore in no solution.

That holds for any prices, and is checked in integers. `relaxation.py` only has to find good ones.
"""

import numpy as np
from numpy.typing import NDArray

from dominosa._kernel.board import Board
from dominosa._kernel.codes import NOTHING, OPEN
from dominosa.core.deadline import Deadline
from dominosa.solvers.matrix import Matrix, matrix_of
from dominosa.solvers.progress import report
from dominosa.solvers.relaxation import Relaxation

_DEAREST = 2**40  # so that the sums over any board fit in 64 bits
_PRICE_UNIT = 2**20
_MOST_IDLE_ROUNDS = 16


def unusable_slots(matrix: Matrix, prices: NDArray[np.int64]) -> list[int]:
    """The slots that these prices rule out: all of them, if they show that there is no solution."""
    prices = prices.clip(-_DEAREST, _DEAREST)
    near, far, tile = matrix.items
    costs = prices[near] + prices[far]
    cheapest = np.full(len(matrix.needs), 2 * _DEAREST)
    cheapest[matrix.primary :] = 0  # a tile that may be left out never has to cost anything
    np.minimum.at(cheapest, tile, costs)
    cells = matrix.cells
    slack = prices[:cells].sum() - matrix.needs[cells:] @ cheapest[cells:]
    unusable: list[int] = matrix.slots[costs - cheapest[tile] > slack].tolist()
    return unusable


def strike_by_prices(board: Board, deadline: Deadline) -> None:
    """Strike what prices can be found to rule out, and settle. It may end in a conflict."""
    relaxation = Relaxation(board)
    state = memoryview(board.state)
    idle = 0
    while board.settle() and board.undecided:
        if idle == _MOST_IDLE_ROUNDS or relaxation.is_interior:
            return
        report(f"ruling out slots, {board.undecided:,} left")
        matrix = matrix_of(board)
        prices = relaxation.improve(matrix, deadline) * _PRICE_UNIT
        unusable = unusable_slots(matrix, prices.astype(np.int64))
        for slot in unusable:
            if state[slot] == OPEN:
                board.strike(slot, NOTHING)
        idle = 0 if unusable else idle + 1
