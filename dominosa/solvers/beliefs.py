"""Guessing the solution of a large grid by belief propagation.

On a large shuffled grid little is forced, and a search that guesses blindly never recovers from its
early mistakes. Passing odds between cells, tiles and slots finds nearly the whole solution in a few
dozen rounds. The guess only steers a search, so it cannot make an answer wrong.
"""

from dominosa._kernel.board import Board
from dominosa.core.deadline import Deadline

LARGE_BOARD = 2_000
"""With fewer open slots, searching is mostly quicker than importing numpy."""

_ROUNDS = 60
_SUREST = 1e6


def likely_slots(board: Board, deadline: Deadline) -> list[int]:
    """The open slots that are probably laid, the surest first."""
    if not board.settle() or not board.undecided:
        return []
    import numpy as np

    from dominosa.solvers.matrix import matrix_of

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
