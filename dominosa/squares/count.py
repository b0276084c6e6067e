"""The four counts of a figure."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from math import ceil, factorial
from random import Random
from typing import TYPE_CHECKING, TypeVar

from dominosa.core.cells import Solution
from dominosa.core.deadline import Deadline
from dominosa.core.errors import InputError, TimeLimitError
from dominosa.core.files import PathLike
from dominosa.core.position import PairsOfCells, Position
from dominosa.core.workers import ordered_map
from dominosa.kinds.problem import check_solver
from dominosa.squares.figure import Figure
from dominosa.squares.named import FigureLike, as_figure
from dominosa.squares.puzzles import (
    NO_CONDITIONS,
    Conditions,
    Layout,
    check_conditions,
    check_progress,
)
from dominosa.squares.solvers import LISTABLE_ORDER, SOLVERS, native, solver_named
from dominosa.squares.solvers.tilings import Orbit
from dominosa.squares.sums import Estimate, StateFile, Sums
from dominosa.squares.symmetry import SymmetryGroup

if TYPE_CHECKING:
    from concurrent.futures import Executor

Result = TypeVar("Result")

COUNTERS = ("auto", *SOLVERS)
COUNTABLE_ORDER = 10
"""Up to here, all the tilings of a figure can be listed, and each counted in a moment."""

_MOST_LAYOUTS_FOR_PATTERNS = 5_000_000  # each pattern is held in memory
_FEWEST_ORBITS_PER_TASK = 8
_TASKS_TO_SEND = 400  # sending one costs more than counting an orbit under many pins
_ORBITS_WORTH_A_WORKER = 40
_SECONDS_PER_REPORT = 0.5


@dataclass(frozen=True)
class Counts:
    """How many ways there are to fill a figure. Unless `exact`, each is only a lower bound."""

    solutions: int
    """Arrangements, counting once those that differ by turning the figure round."""
    arrangements: int
    """Ways to lay the tiles with the figure held still."""
    patterns: int | None
    """Ways to number the squares, whatever the tiles' outlines. None if too many to compare."""
    distinct: int | None
    """Arrangements up to renumbering, turning and mirroring. None under conditions."""
    exact: bool
    estimate: Estimate | None = None
    """Of the arrangements, when a count was stopped after it had seen enough."""


@dataclass(frozen=True)
class CountProgress:
    """The `share` of a count that is done, from 0 to 1, and the `counts` so far."""

    share: float
    seconds_left: float
    counts: Counts


def count(
    figure: FigureLike = "classic",
    conditions: Conditions = NO_CONDITIONS,
    *,
    walls: PairsOfCells = (),
    solver: str = "auto",
    time_limit: float | None = None,
    jobs: int = 1,
    executor: "Executor | None" = None,
    state: PathLike | None = None,
    progress: Callable[[CountProgress], object] | None = None,
) -> Counts:
    """Count a figure's layouts in which no domino crosses one of the `walls`.

    If the time runs out, or `progress` raises TimeLimitError, the result is what was found so far.
    The native count, up to the 0-10 set, runs on `jobs` processes or on the `executor`, and saves
    to and resumes from the file or folder `state`.
    """
    figure, must_be_native = as_figure(figure), executor is not None or state is not None
    check_solver(solver, COUNTERS)
    search = solver_named(auto_solver(figure) if solver == "auto" else solver)
    deadline = Deadline(time_limit)
    check_conditions(figure, conditions)
    check_progress(figure, drawn := Position(walls=walls))
    if search is native and figure.order <= COUNTABLE_ORDER:
        saved = StateFile(state, figure, conditions, drawn.walls)
        problem = _Problem(figure, conditions, drawn.walls)
        return _ByTilings(problem, deadline, jobs, executor, saved, progress).count()
    if must_be_native:
        raise InputError(
            f"only the native count, up to the 0-{COUNTABLE_ORDER} set, "
            "can save its state or run on a cluster"
        )
    return tally(figure, conditions, search.layouts(figure, conditions, deadline), drawn.walls)


def auto_solver(figure: Figure) -> str:
    return "native" if figure.order <= native.HIGHEST_ORDER else "cpsat"


class _Problem:
    """What is counted. A worker is sent this, and some orbits of tilings."""

    def __init__(self, figure: Figure, conditions: Conditions, walls: Solution) -> None:
        self.figure, self.conditions, self.walls = figure, conditions, walls
        self.group, self.is_bare = (
            SymmetryGroup(figure, conditions, walls),
            not (conditions or walls),
        )
        self.renumberings = factorial(len(self.group.free))

    def search(self, deadline: Deadline) -> native.NativeSearch:
        return native.NativeSearch(self.figure, self.conditions, deadline, self.walls)

    def layouts_in(self, deadline: Deadline, orbits: Sequence[Orbit]) -> list[tuple[int, int]]:
        """For each orbit, the layouts of one of its tilings, and how many are distinct."""
        search, found = self.search(deadline), []
        for orbit in orbits:
            images = zip(self.group.symmetries, orbit, strict=True)
            found.append(search.count(orbit[0], [each for each, to in images if to == orbit[0]]))
        return found

    def patterns_in(self, deadline: Deadline, orbits: Sequence[Orbit]) -> list[set[bytes]]:
        search = self.search(deadline)
        return [set(chain(*map(search.patterns, set(orbit)))) for orbit in orbits]

    def counts(self, layouts: int, patterns: int | None, distinct: int, exact: bool) -> Counts:
        """From those of the standard layouts."""
        # No turn leaves an arrangement as it was, since it moves some tile and no two are alike.
        turns = sum(symmetry.motion.is_turn for symmetry in self.group.symmetries)
        return Counts(
            solutions=layouts * self.renumberings // turns,
            arrangements=layouts * self.renumberings,
            patterns=patterns and patterns * self.renumberings,
            distinct=distinct if self.is_bare else None,
            exact=exact,
        )


def tally(
    figure: Figure, conditions: Conditions, standard_layouts: Iterable[Layout], walls: Solution = ()
) -> Counts:
    """Count by looking at each layout."""
    problem, layouts, distinct, patterns = _Problem(figure, conditions, walls), 0, 0, set()
    try:
        for layout in standard_layouts:
            if not any(wall in layout.dominoes for wall in walls):
                layouts += 1
                distinct += problem.is_bare and problem.group.is_first(layout)
                if layouts <= _MOST_LAYOUTS_FOR_PATTERNS:
                    patterns.add(bytes(layout.numbers))
    except TimeLimitError:
        distinct = max(distinct, ceil(layouts / len(problem.group.symmetries)))
        return problem.counts(layouts, len(patterns), distinct, exact=False)
    has_all = layouts <= _MOST_LAYOUTS_FOR_PATTERNS
    return problem.counts(layouts, len(patterns) if has_all else None, distinct, exact=True)


@dataclass
class _ByTilings:
    """Counts one tiling of each orbit. They are shuffled, so any start is a fair sample."""

    problem: _Problem
    deadline: Deadline
    jobs: int
    executor: "Executor | None"
    state: StateFile
    progress: Callable[[CountProgress], object] | None

    def count(self) -> Counts:
        sums = self.state.load()
        with suppress(TimeLimitError):
            orbits = self.problem.search(self.deadline).orbits(self.problem.group.symmetries)
            rng = Random(0)  # a saved state relies on this order; `shuffle` may change with Python
            orbits.sort(key=lambda _: rng.random())
            sums = sums or Sums(len(orbits))
            if not 0 <= sums.done <= sums.orbits == len(orbits):
                raise InputError(f"{self.state.path}: the saved state is damaged")
            with suppress(TimeLimitError):
                self._finish(sums, orbits)
            self.state.save(sums)
        return self._counts(sums) if sums else self.problem.counts(0, 0, 0, exact=False)

    def _finish(self, sums: Sums, orbits: list[Orbit]) -> None:
        self.state.save(sums)
        worth_listing = orbits[: sums.done]
        for orbit, found in self._map(self.problem.layouts_in, orbits[sums.done :], sums):
            sums.add(len(set(orbit)), *found)
            if any(found):
                worth_listing.append(orbit)
        # Several tilings may carry one pattern, so it takes a second pass that lists them.
        if sums.patterns is None and sums.layouts <= _MOST_LAYOUTS_FOR_PATTERNS:
            patterns: set[bytes] = set()
            for _, listed in self._map(self.problem.patterns_in, worth_listing, sums):
                patterns |= listed
            sums.patterns = len(patterns)

    def _map(
        self,
        work: Callable[[Deadline, Sequence[Orbit]], list[Result]],
        orbits: list[Orbit],
        sums: Sums,
    ) -> Iterator[tuple[Orbit, Result]]:
        """Each orbit with its result, in order. Every so often it saves and reports."""
        is_quick = self.problem.figure.order <= LISTABLE_ORDER
        jobs = 1 if is_quick else min(self.jobs, len(orbits) // _ORBITS_WORTH_A_WORKER)
        is_here = self.executor is None and jobs <= 1  # our clock means nothing elsewhere
        task = partial(work, self.deadline if is_here else Deadline())
        size = max(_FEWEST_ORBITS_PER_TASK, 0 if is_here else len(orbits) // _TASKS_TO_SEND)
        batches = (orbits[start : start + size] for start in range(0, len(orbits), size))
        began = reported = time.monotonic()
        with closing(ordered_map(task, batches, jobs, self.executor, self.deadline)) as results:
            for done, pair in enumerate(zip(orbits, chain.from_iterable(results), strict=True), 1):
                yield pair
                if done % size == 0 and (now := time.monotonic()) > reported + _SECONDS_PER_REPORT:
                    reported, left = now, (now - began) * (len(orbits) - done) / done
                    self.state.save(sums)
                    if self.progress:
                        share = sums.done / sums.orbits
                        self.progress(CountProgress(share, left, self._counts(sums)))

    def _counts(self, sums: Sums) -> Counts:
        exact = sums.done == sums.orbits
        patterns = sums.patterns if exact else sums.most  # one tiling never repeats a pattern
        counts = self.problem.counts(sums.layouts, patterns, sums.distinct, exact)
        return replace(counts, estimate=sums.estimate(self.problem.renumberings))
