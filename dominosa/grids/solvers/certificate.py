"""Proving slots unusable by putting prices on the cells: a Farkas certificate.

A slot costs its two cells. A solution covers each cell once, so all solutions cost the same. No
tile costs less than its cheapest slot, which leaves some *slack* to spend. A slot that exceeds its
tile's cheapest by more than the slack is therefore in no solution.

That holds for any prices, and is checked in integers. `_Relaxation` only has to find good ones.
"""

import numpy as np
from numpy.typing import NDArray

from dominosa._kernel.board import Board
from dominosa._kernel.codes import NOTHING, OPEN
from dominosa.core.deadline import Deadline
from dominosa.core.progress import report
from dominosa.grids.solvers.beliefs import Matrix, matrix_of

_DEAREST = 2**40  # so that the sums over any board fit in 64 bits
_PRICE_UNIT = 2**20
_MOST_IDLE_ROUNDS = 16

# Measured on shuffles of orders 40 to 300. A high floor finds prices soonest, but only if all the
# usable slots can reach it together, so it sinks with each round.
_PRIMAL_WEIGHT = 0.3
_FIRST_FLOOR, _FLOOR_DECAY = 0.1, 0.85
_FEWEST_STEPS, _MOST_STEPS = 50, 1_000

_Floats = NDArray[np.floating]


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
    relaxation = _Relaxation(board)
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


class _Relaxation:
    """Finds prices from the LP relaxation, in which a slot may hold a *share* of a domino.

    The linear program meets every item's need, and maximises the sum of min(share, floor). Its dual
    prices are high around the slots whose share has to be 0. It is solved by the primal-dual hybrid
    gradient method, with reflected Halpern steps and restarts, and it keeps its place from round to
    round while the board loses slots.
    """

    def __init__(self, board: Board) -> None:
        self.is_interior = False  # every slot has a share, so no prices will rule any out
        self._shares: _Floats = np.full(board.slots, 0.25, np.float32)
        self._prices: _Floats = np.zeros(board.items, np.float32)
        self._floor = _FIRST_FLOOR
        self._steps = 0

    def improve(self, matrix: Matrix, deadline: Deadline) -> _Floats:
        """One round, from a restart. Gives a price for each item of the matrix."""
        near, far, tile = matrix.items
        secondary = slice(matrix.primary, None)
        needs = matrix.needs.astype(np.float32)
        share_step = _PRIMAL_WEIGHT / 3
        price_steps = 1 / (_PRIMAL_WEIGHT * np.bincount(matrix.items.ravel()).astype(np.float32))
        shares = first_shares = self._shares[matrix.slots]
        prices = first_prices = self._prices[matrix.board_items]
        steps = min(max(_FEWEST_STEPS, self._steps // 5), _MOST_STEPS)
        for step in range(1, steps + 1):
            deadline.check()
            pull = share_step * prices
            moved = shares - pull.take(near) - pull.take(far) - pull.take(tile)
            new_shares = np.maximum(moved, (moved + share_step).clip(0, self._floor))
            reflected = 2 * new_shares - shares
            excess = -needs
            for items in matrix.items:
                np.add.at(excess, items, reflected)
            new_prices = prices + price_steps * excess
            new_prices[secondary] = np.maximum(new_prices[secondary], 0)
            weight = step / (step + 1)
            shares = first_shares + weight * (reflected - first_shares)
            prices = first_prices + weight * (2 * new_prices - prices - first_prices)
        excess[secondary] = np.maximum(excess[secondary], 0)
        self.is_interior = bool(new_shares.min() > 10 * abs(excess).max())
        self._shares[matrix.slots], self._prices[matrix.board_items] = new_shares, new_prices
        self._floor *= _FLOOR_DECAY
        self._steps += steps
        return new_prices
