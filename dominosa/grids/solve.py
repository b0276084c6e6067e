"""One interface to all solvers."""

import importlib
from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass
from functools import cache
from typing import Protocol

from dominosa.core.cells import Solution
from dominosa.core.deadline import Deadline
from dominosa.core.errors import TimeLimitError
from dominosa.core.notebook import AboutPuzzle
from dominosa.core.progress import report
from dominosa.core.puzzle import Puzzle, PuzzleLike, as_puzzle, is_plausible, without_progress
from dominosa.core.verdicts import Verdict, verdict_for
from dominosa.kinds.problem import check_solver

SOLVERS = ("cpsat", "native")
"""Each is the module of that name in this package, which is a `Solver`."""
VARIANTS = ("cpsat-plain",)
"""Solvers too, but only of use for comparing."""
COUNTERS = ("auto", *SOLVERS)


class Solver(Protocol):
    """Both functions keep to the puzzle's `placed` and `walls`, and raise TimeLimitError."""

    def solutions(self, puzzle: Puzzle, deadline: Deadline) -> Generator[Solution, None, None]: ...

    def count(self, puzzle: Puzzle, deadline: Deadline) -> int: ...


@dataclass(frozen=True)
class Result(AboutPuzzle):
    """A verdict, a solution if one was found, and for MULTIPLE a second one."""

    verdict: Verdict
    solution: Solution | None = None
    other: Solution | None = None

    def _repr_svg_(self) -> str | None:
        from dominosa.render.notebook import result_svg

        return result_svg(self)


def solve(puzzle: PuzzleLike, solver: str = "cpsat", *, time_limit: float | None = None) -> Result:
    """Find a solution and tell whether it is the only one. Out of time, the verdict is UNKNOWN."""
    puzzle = as_puzzle(puzzle)
    first = None
    with closing(solutions(puzzle, solver, time_limit=time_limit)) as found:
        try:
            report("looking for a solution")
            first = next(found, None)
            report("looking for a second solution")
            other = next(found, None)
        except TimeLimitError:
            return Result(Verdict.UNKNOWN, first).about(puzzle)
    return Result(verdict_for(bool(first) + bool(other)), first, other).about(puzzle)


def solutions(
    puzzle: PuzzleLike, solver: str = "cpsat", *, time_limit: float | None = None
) -> Generator[Solution, None, None]:
    """Every solution, as it is found. Out of time, it raises TimeLimitError."""
    puzzle = without_progress(as_puzzle(puzzle))
    search = solver_named(solver).solutions
    return (search if is_plausible(puzzle) else _no_solutions)(puzzle, Deadline(time_limit))


def _no_solutions(puzzle: Puzzle, deadline: Deadline) -> Generator[Solution, None, None]:
    yield from ()


@cache
def solver_named(name: str) -> Solver:
    check_solver(name, (*SOLVERS, *VARIANTS))
    solver: Solver = importlib.import_module(f"dominosa.grids.solvers.{name.replace('-', '_')}")
    return solver
