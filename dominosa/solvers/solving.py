"""One interface to both solvers."""

import importlib
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import cache

from dominosa.core.cells import Solution
from dominosa.core.deadline import Deadline
from dominosa.core.errors import InputError, TimeLimitError
from dominosa.core.puzzle import Puzzle, PuzzleLike, as_puzzle, numbers_add_up
from dominosa.core.verdicts import Verdict
from dominosa.core.words import listing

SOLVERS = ("cpsat", "native")
"""Each is a module of this package with a function `solutions`."""

Solver = Callable[[Puzzle, Deadline], Generator[Solution, None, None]]


@dataclass(frozen=True)
class Result:
    """A verdict, a solution if one was found, and for MULTIPLE a second one."""

    verdict: Verdict
    solution: Solution | None = None
    other: Solution | None = None


def solve(puzzle: PuzzleLike, solver: str = "cpsat", *, time_limit: float | None = None) -> Result:
    """Find a solution and tell whether it is the only one. Out of time, the verdict is UNKNOWN."""
    first = None
    with closing(solutions(puzzle, solver, time_limit=time_limit)) as found:
        try:
            first = next(found, None)
            other = next(found, None)
        except TimeLimitError:
            return Result(Verdict.UNKNOWN, first)
    if first is None:
        return Result(Verdict.NONE)
    return Result(Verdict.UNIQUE if other is None else Verdict.MULTIPLE, first, other)


def solutions(
    puzzle: PuzzleLike, solver: str = "cpsat", *, time_limit: float | None = None
) -> Generator[Solution, None, None]:
    """Every solution, as it is found. Out of time, it raises TimeLimitError."""
    puzzle = as_puzzle(puzzle)
    search = solver_named(solver)
    return (search if numbers_add_up(puzzle) else _no_solutions)(puzzle, Deadline(time_limit))


def _no_solutions(puzzle: Puzzle, deadline: Deadline) -> Generator[Solution, None, None]:
    yield from ()


def check_solver(name: str, choices: Sequence[str] = SOLVERS) -> None:
    if name not in choices:
        raise InputError(f"{name!r} is not a solver; choose {listing(choices, 'or')}")


@cache
def solver_named(name: str) -> Solver:
    check_solver(name)
    solver: Solver = importlib.import_module(f"dominosa.solvers.{name}").solutions
    return solver
