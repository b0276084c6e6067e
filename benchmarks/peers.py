"""Other people's Python programs, run in an environment of their own.

As a script it is that environment's end: it answers one JSON request a line with the seconds taken
and the answer, or with null for a solver that is not installed. It imports nothing of ours.
"""

import json
import os
import random
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any

Grid = Sequence[Sequence[int | None]]
Clauses = Sequence[Sequence[int]]
Ask = Callable[..., tuple[float, Any] | None]


@contextmanager
def peers() -> Iterator[Ask]:
    """A function that times a peer on a grid, clauses or deals. PEERS_PYTHON names their Python.

    A peer that takes longer than `most_seconds` is stopped, and its answer is None.
    """
    command = [os.environ.get("PEERS_PYTHON", sys.executable), "-I", __file__]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with ExitStack() as children:
        child = children.enter_context(subprocess.Popen(command, **pipes))

        def ask(peer: str, given: object, most_seconds: int = 0) -> tuple[float, Any] | None:
            nonlocal child
            print(json.dumps([peer, given, most_seconds]), file=child.stdin, flush=True)
            if reply := child.stdout.readline():
                return json.loads(reply)
            assert child.wait() == -signal.SIGALRM, f"{peer} crashed"
            child = children.enter_context(subprocess.Popen(command, **pipes))
            return most_seconds, None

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


def _ganak(clauses: Clauses) -> Callable[[], Any]:
    """The number of models. Loading the clauses is not timed."""
    import pyganak

    counter = pyganak.Counter()
    counter.add_clauses(clauses)
    return counter.count


def _open_spiel(deals: int) -> Callable[[], Any]:
    """Random deals of the block game. Dealing from one shuffle is its quickest way."""
    import pyspiel
    from open_spiel.python.games import block_dominoes  # noqa: F401 (it registers the game)

    game = pyspiel.load_game("python_block_dominoes")
    rng = random.Random(1)

    def play() -> None:
        for _ in range(deals):
            state = game.new_initial_state()
            for tile in rng.sample(range(28), 14):
                state.apply_action(tile)
            while not state.is_terminal():
                state.apply_action(rng.choice(state.legal_actions()))
            state.returns()

    return play


_PEERS = {
    "OpenSpiel": _open_spiel,
    "Ganak": _ganak,
    "puzzlekit": _puzzlekit,
    "multi-puzzle-solver": _multi_puzzle_solver,
    "exact-cover": _exact_cover,
}


def _serve() -> None:
    replies, sys.stdout = sys.stdout, sys.stderr
    for peer, given, most_seconds in map(json.loads, sys.stdin):
        try:
            work = _PEERS[peer](given)
        except ImportError:
            reply = None
        else:
            signal.alarm(most_seconds)  # which ends this process, even within a peer's C code
            start = time.perf_counter()
            answer = work()
            reply = time.perf_counter() - start, answer
            signal.alarm(0)
        print(json.dumps(reply), file=replies, flush=True)


if __name__ == "__main__":
    _serve()
