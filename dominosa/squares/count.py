"""The four counts of a figure."""

import time
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from functools import partial
from math import ceil, factorial
from random import Random
from typing import TYPE_CHECKING, TypeVar

from dominosa.core.cells import Solution
from dominosa.core.deadline import Deadline
from dominosa.core.errors import InputError, TimeLimitError
from dominosa.core.files import PathLike
from dominosa.core.position import PairsOfCells, Progress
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
from dominosa.squares.sums import DAMAGED, MOST_LAYOUTS_FOR_PATTERNS, Estimate, StateFile, Sums
from dominosa.squares.symmetry import SymmetryGroup

if TYPE_CHECKING:
    from concurrent.futures import Executor

Result = TypeVar("Result")
Work = Callable[[Deadline, Sequence[Orbit]], Generator[Result, None, None]]
"""Gives a result for each orbit, in order."""

COUNTERS = ("auto", *SOLVERS)
COUNTABLE_ORDER = 10
"""Up to here, all the tilings of a figure can be listed, and each counted in a moment."""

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
    patterns_pending: bool = False
    """Whether a count that is not `exact` lacks only `patterns`: the other three are final."""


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
    check_progress(figure, drawn := Progress(walls=walls))
    if search is native and figure.order <= COUNTABLE_ORDER:
        saved = StateFile(state, figure, conditions, drawn.walls)
        problem = _Problem(figure, conditions, drawn.walls)
        return _ByTilings(problem, deadline, jobs, executor, saved, progress).count()
    if must_be_native:
        raise InputError(
            f"only the native count, up to the 0-{COUNTABLE_ORDER} set, "
            "can save its state or run on a cluster"
        )
    layouts = search.layouts(figure, conditions, deadline, drawn.walls)
    return tally(figure, conditions, layouts, drawn.walls)


def auto_solver(figure: Figure) -> str:
    return "native" if figure.order <= native.HIGHEST_ORDER else "cpsat"


class _Problem:
    """What is counted. A worker is sent this, and some orbits of tilings."""

    def __init__(self, figure: Figure, conditions: Conditions, walls: Solution) -> None:
        self.figure = figure
        self.conditions = conditions
        self.walls = walls
        self.group = SymmetryGroup(figure, conditions, walls)
        self.is_bare = not (conditions or walls)
        self.renumberings = factorial(len(self.group.free))

    def search(self, deadline: Deadline) -> native.NativeSearch:
        return native.NativeSearch(self.figure, self.conditions, deadline, self.walls)

    def layouts_in(
        self, deadline: Deadline, orbits: Sequence[Orbit]
    ) -> Generator[tuple[int, int], None, None]:
        """For each orbit, the layouts of one of its tilings, and how many are distinct."""
        search = self.search(deadline)
        for orbit in orbits:
            images = zip(self.group.symmetries, orbit, strict=True)
            yield search.count(orbit[0], [each for each, to in images if to == orbit[0]])

    def cuts_in(
        self, deadline: Deadline, orbits: Sequence[Orbit]
    ) -> Generator[Counter[int], None, None]:
        """For each orbit, the layouts of one of its tilings by the ways to cut their patterns."""
        search = self.search(deadline)
        for orbit in orbits:
            yield search.layouts_by_cuts(orbit[0])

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
    problem = _Problem(figure, conditions, walls)
    layouts = distinct = 0
    patterns: set[bytes] = set()
    try:
        for layout in standard_layouts:
            layouts += 1
            distinct += problem.is_bare and problem.group.is_first(layout)
            if layouts <= MOST_LAYOUTS_FOR_PATTERNS:
                patterns.add(bytes(layout.numbers))
    except TimeLimitError:
        distinct = max(distinct, ceil(layouts / len(problem.group.symmetries)))
        return problem.counts(layouts, len(patterns), distinct, exact=False)
    has_all = layouts <= MOST_LAYOUTS_FOR_PATTERNS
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
        if sums and sums.is_finished:
            return self._counts(sums)
        with suppress(TimeLimitError):
            orbits = self.problem.search(self.deadline).orbits(self.problem.group.symmetries)
            rng = Random(0)  # a saved state relies on this order; `shuffle` may change with Python
            orbits.sort(key=lambda _: rng.random())
            sums = sums or Sums(len(orbits))
            if sums.orbits != len(orbits):
                raise InputError(f"{self.state.path}: {DAMAGED}")
            self.state.save(sums)
            with suppress(TimeLimitError):
                self._finish(sums, orbits)
            self.state.save(sums)
        return self._counts(sums) if sums else self.problem.counts(0, 0, 0, exact=False)

    def _finish(self, sums: Sums, orbits: list[Orbit]) -> None:
        uncounted = range(sums.done, sums.orbits)
        for place, found in self._pass(self.problem.layouts_in, orbits, uncounted, sums):
            sums.add(len(set(orbits[place])), *found)
        uncompared = sums.uncompared_orbits()
        for place, by_cuts in self._pass(self.problem.cuts_in, orbits, uncompared, sums):
            sums.add_compared(place, len(set(orbits[place])), by_cuts)

    def _pass(
        self, work: Work[Result], orbits: list[Orbit], places: Sequence[int], sums: Sums
    ) -> Iterator[tuple[int, Result]]:
        """The result for the orbit at each place. Every so often it saves and reports."""
        began = reported = time.monotonic()
        with closing(self._results(work, [orbits[place] for place in places])) as results:
            for done, pair in enumerate(zip(places, results, strict=True), 1):
                yield pair
                now = time.monotonic()
                if now > reported + _SECONDS_PER_REPORT:
                    reported = now
                    self._report(sums, seconds_left=(now - began) * (len(places) - done) / done)

    def _results(self, work: Work[Result], orbits: list[Orbit]) -> Generator[Result, None, None]:
        is_quick = self.problem.figure.order <= LISTABLE_ORDER
        jobs = 1 if is_quick else min(self.jobs, len(orbits) // _ORBITS_WORTH_A_WORKER)
        if not orbits:
            return
        if self.executor is None and jobs <= 1:
            yield from work(self.deadline, orbits)
            return
        size = max(_FEWEST_ORBITS_PER_TASK, len(orbits) // _TASKS_TO_SEND)
        batches = (orbits[start : start + size] for start in range(0, len(orbits), size))
        task = partial(_whole_batch, work)
        with closing(ordered_map(task, batches, jobs, self.executor, self.deadline)) as answers:
            for results in answers:
                yield from results

    def _report(self, sums: Sums, seconds_left: float) -> None:
        self.state.save(sums)
        if self.progress:
            self.progress(CountProgress(sums.done / sums.orbits, seconds_left, self._counts(sums)))

    def _counts(self, sums: Sums) -> Counts:
        counts = self.problem.counts(sums.layouts, sums.patterns, sums.distinct, sums.is_finished)
        return replace(
            counts,
            estimate=sums.estimate(self.problem.renumberings),
            patterns_pending=sums.done == sums.orbits and not sums.is_finished,
        )


def _whole_batch(work: Work[Result], orbits: Sequence[Orbit]) -> list[Result]:
    """In another process, where our clock means nothing."""
    return list(work(Deadline(), orbits))
