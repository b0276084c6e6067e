"""Other people's Python solvers, run in an environment of their own.

As a script it is that environment's end: it answers one JSON request a line with the seconds taken
and the answer, or with null for a solver that is not installed. It imports nothing of ours.
"""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

Grid = Sequence[Sequence[int | None]]
Ask = Callable[[str, Grid], tuple[float, Any] | None]


@contextmanager
def peers() -> Iterator[Ask]:
    """A function that times a peer on a grid. PEERS_PYTHON names the Python that has them."""
    command = [os.environ.get("PEERS_PYTHON", sys.executable), "-I", __file__]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as child:

        def ask(peer: str, grid: Grid) -> tuple[float, Any] | None:
            print(json.dumps([peer, grid]), file=child.stdin, flush=True)
            return json.loads(child.stdout.readline())

        yield ask


def _puzzlekit(grid: Grid) -> Callable[[], Any]:
    """Whether there is a solution. It does not look for a second."""
    import puzzlekit

    rows = [f"{len(grid)} {len(grid[0])}", *(" ".join(map(str, row)) for row in grid)]
    return lambda: puzzlekit.solve("\n".join(rows), "dominos").is_solved


def _multi_puzzle_solver(grid: Grid) -> Callable[[], Any]:
    """The number of solutions."""
    import numpy as np
    from puzzle_solver import dominosa_solver

    array = np.array(grid)
    return lambda: len(dominosa_solver.Board(board=array).solve_and_print(verbose=False))


def _exact_cover(grid: Grid) -> Callable[[], Any]:
    """The number of solutions. Building the matrix is not timed."""
    import numpy as np
    from exact_cover import get_solution_count

    numbers = {
        (row, column): n for row, values in enumerate(grid) for column, n in enumerate(values)
    }
    options = [
        {cell, other, frozenset([number, numbers[other]])}
        for cell, number in numbers.items()
        for other in ((cell[0], cell[1] + 1), (cell[0] + 1, cell[1]))
        if other in numbers
    ]
    items = [*numbers, *{item for option in options for item in option} - set(numbers)]
    matrix = np.array([[item in option for item in items] for option in options])
    return lambda: int(get_solution_count(matrix))


_PEERS = {
    "puzzlekit": _puzzlekit,
    "multi-puzzle-solver": _multi_puzzle_solver,
    "exact-cover": _exact_cover,
}


def _serve() -> None:
    replies, sys.stdout = sys.stdout, sys.stderr
    for peer, grid in map(json.loads, sys.stdin):
        try:
            work = _PEERS[peer](grid)
        except ImportError:
            reply = None
        else:
            start = time.perf_counter()
            answer = work()
            reply = time.perf_counter() - start, answer
        print(json.dumps(reply), file=replies, flush=True)


if __name__ == "__main__":
    _serve()
