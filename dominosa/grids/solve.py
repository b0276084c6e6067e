"""Solving a grid, with any of the solvers."""

import importlib
from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import dataclass
from types import ModuleType

from dominosa.core.cells import Solution
from dominosa.core.deadline import Deadline
from dominosa.core.notebook import AboutPuzzle
from dominosa.core.puzzle import Puzzle, PuzzleLike, as_puzzle, is_plausible, without_progress
from dominosa.core.verdicts import Verdict, judge_solutions
from dominosa.kinds.problem import check_solver

SOLVERS = ("cpsat", "native")
VARIANTS = ("cpsat-plain",)
"""Solvers that are only of use for comparing."""
COUNTERS = ("auto", *SOLVERS)


Solver = Callable[[Puzzle, Deadline], Generator[Solution, None, None]]
"""Lists the solutions that keep to the puzzle's progress, and may raise TimeLimitError."""


@dataclass(frozen=True)
class Result(AboutPuzzle):
    """A verdict, a solution if one was found, and for MULTIPLE a second one."""

    verdict: Verdict
    solution: Solution | None = None
    other: Solution | None = None

    def _repr_svg_(self) -> str | None:
        from dominosa.render.notebook import result_svg

        return result_svg(self)


def solve(
    puzzle: PuzzleLike,
    solver: str = "cpsat",
    *,
    from_position: bool = False,
    time_limit: float | None = None,
) -> Result:
    """Find a solution and tell whether it is the only one. Out of time, the verdict is UNKNOWN."""
    puzzle = as_puzzle(puzzle)
    found = solutions(puzzle, solver, from_position=from_position, time_limit=time_limit)
    with closing(found):
        return Result(*judge_solutions(found)).about(puzzle)


def solutions(
    puzzle: PuzzleLike,
    solver: str = "cpsat",
    *,
    from_position: bool = False,
    time_limit: float | None = None,
) -> Generator[Solution, None, None]:
    """Every solution, as it is found; `from_position`, those that keep to the player's moves.

    Out of time, it raises TimeLimitError.
    """
    puzzle = as_puzzle(puzzle)
    if not from_position:
        puzzle = without_progress(puzzle)
    search = solver_named(solver)
    return (search if is_plausible(puzzle) else _no_solutions)(puzzle, Deadline(time_limit))


def _no_solutions(puzzle: Puzzle, deadline: Deadline) -> Generator[Solution, None, None]:
    yield from ()


def solver_named(name: str) -> Solver:
    """Call it before starting a clock, since it may have to import OR-Tools."""
    solver: Solver = solver_module(name).solutions
    return solver


def solver_module(name: str) -> ModuleType:
    """The module of that name in `grids/solvers`, with `_` for `-`."""
    check_solver(name, (*SOLVERS, *VARIANTS))
    return importlib.import_module(f"dominosa.grids.solvers.{name.replace('-', '_')}")
