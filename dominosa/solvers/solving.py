"""One interface to all solvers."""

import importlib
from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import cache
from typing import Protocol

from dominosa.core.answers import AboutPuzzle
from dominosa.core.cells import Solution
from dominosa.core.deadline import Deadline
from dominosa.core.errors import InputError, TimeLimitError
from dominosa.core.puzzle import Puzzle, PuzzleLike, afresh, as_puzzle, is_plausible
from dominosa.core.verdicts import Verdict, verdict_for
from dominosa.core.words import listing
from dominosa.solvers.progress import report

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
    puzzle = afresh(as_puzzle(puzzle))
    search = solver_named(solver).solutions
    return (search if is_plausible(puzzle) else _no_solutions)(puzzle, Deadline(time_limit))


def count(
    puzzle: PuzzleLike,
    solver: str = "auto",
    *,
    from_position: bool = False,
    time_limit: float | None = None,
) -> int:
    """The exact number of solutions; `from_position`, of those that keep to the player's moves.

    Out of time, it raises TimeLimitError, whose `at_least` is a proved lower bound. The solver
    "cpsat" lists the solutions one by one, which is slow but makes an independent check.
    """
    puzzle = as_puzzle(puzzle)
    check_solver(solver, (*COUNTERS, *VARIANTS))
    counter = solver_named("native" if solver == "auto" else solver)  # before the clock starts
    deadline = Deadline(time_limit)
    deadline.check()
    if not is_plausible(puzzle):
        return 0
    return counter.count(puzzle if from_position else afresh(puzzle), deadline)


def _no_solutions(puzzle: Puzzle, deadline: Deadline) -> Generator[Solution, None, None]:
    yield from ()


def check_solver(name: str, choices: Sequence[str] = (*SOLVERS, *VARIANTS)) -> None:
    if name not in choices:
        raise InputError(f"{name!r} is not a solver; choose {listing(choices, 'or')}")


@cache
def solver_named(name: str) -> Solver:
    check_solver(name)
    solver: Solver = importlib.import_module(f"dominosa.solvers.{name.replace('-', '_')}")
    return solver
