"""Solving and counting."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from itertools import chain, islice
from typing import TYPE_CHECKING, NamedTuple, overload

from dominosa.actions.read import to_solve
from dominosa.core.cells import Solution
from dominosa.core.deadline import Deadline
from dominosa.core.errors import NoSolutionError, TimeLimitError
from dominosa.core.puzzle import Puzzle, PuzzleLike
from dominosa.core.verdicts import Verdict, verdict_for
from dominosa.grids.corrections import SECONDS_TO_DIAGNOSE, Diagnosis, diagnose
from dominosa.grids.proofs import proved_result
from dominosa.grids.solve import Result, solver_named
from dominosa.kinds import Counted, Differences, Entry, Search
from dominosa.kinds.reasoning import Mistake

if TYPE_CHECKING:
    from dominosa.squares.puzzles import AnyFigure, Layout
    from dominosa.squares.solve import Outcome

_SECONDS_TO_COMPARE = 1.0
_LARGEST_FRACTIONAL = 10**12


@overload
def solve(
    puzzle: "AnyFigure | str",
    solver: str | None = ...,
    *,
    from_position: bool = ...,
    time_limit: float | None = ...,
) -> "Outcome | Result": ...
@overload
def solve(
    puzzle: PuzzleLike,
    solver: str | None = ...,
    *,
    from_position: bool = ...,
    time_limit: float | None = ...,
) -> Result: ...
def solve(
    puzzle: "PuzzleLike | AnyFigure | str",
    solver: str | None = None,
    *,
    from_position: bool = False,
    time_limit: float | None = None,
) -> "Outcome | Result":
    """Find a solution and tell whether it is the only one. Out of time, the verdict is UNKNOWN.

    A grid gives a `Result`, and a square figure a `squares.Outcome`. `from_position` keeps to the
    player's moves. Without a `solver`, a puzzle is solved by CP-SAT.
    """
    entry = to_solve(puzzle)
    return entry.kind.solve(entry.subject, Search(solver, time_limit, from_position))


def count(
    puzzle: "PuzzleLike | AnyFigure | str",
    solver: str = "auto",
    *,
    from_position: bool = False,
    time_limit: float | None = None,
) -> int:
    """The exact number of solutions; `from_position`, of those that keep to the player's moves.

    Out of time, it raises TimeLimitError, whose `at_least` is a proved lower bound. The solver
    "cpsat" lists the solutions one by one, which is slow but makes an independent check.
    """
    found = count_entry(to_solve(puzzle), Search(solver, time_limit, from_position))
    if not found.exact:
        raise TimeLimitError(at_least=found.solutions)
    return found.solutions


def count_entry(entry: Entry, search: Search) -> Counted:
    solver = None if search.solver == "auto" else search.solver
    return entry.kind.count(entry.subject, search._replace(solver=solver))


class SolveReport(NamedTuple):
    """What `Kind.solve` has `found`, where its answers differ, and why there is none."""

    found: "Result | Outcome"
    differences: Differences | None = None
    diagnosis: Diagnosis | None = None
    mistakes: tuple[Mistake, ...] = ()
    """Of a position that cannot be finished, in a puzzle that has a solution."""


def solve_entry(entry: Entry, search: Search, compare: bool = True) -> SolveReport:
    """All of it shares the time limit."""
    if not search.from_position:
        entry = entry.without_moves()
    if entry.kind.is_grid:
        solver_named(search.solver or "cpsat")  # importing OR-Tools does not count against it
    deadline = Deadline(search.time_limit)
    found = proved_result(entry) or entry.kind.solve(entry.subject, search)
    if found.other and compare:
        briefly = Deadline(min(_SECONDS_TO_COMPARE, deadline.remaining))
        return SolveReport(found, entry.kind.differences(entry.subject, found, briefly))
    if found.verdict is not Verdict.NONE:
        return SolveReport(found)
    if entry.position:
        with suppress(NoSolutionError, TimeLimitError):
            return SolveReport(found, mistakes=entry.kind.mistakes(entry.subject, deadline))
    if isinstance(entry.subject, Puzzle):
        seconds = min(SECONDS_TO_DIAGNOSE, deadline.remaining)
        return SolveReport(found, diagnosis=diagnose(entry.subject, time_limit=seconds))
    return SolveReport(found)


def with_verdict(found: Generator[Solution, None, None]) -> Iterator[tuple[Solution, Verdict]]:
    """Each solution of a grid with the grid's verdict, for which the first waits for the second."""
    with closing(found):
        first: list[Solution] = []
        try:
            first.extend(islice(found, 2))
        except TimeLimitError:
            yield from ((solution, Verdict.UNKNOWN) for solution in first)
            raise
        for solution in chain(first, found):
            yield solution, verdict_for(len(first))


def answered(entry: Entry, search: Search, layout: "Layout | None", verdict: Verdict) -> Entry:
    """A figure's entry with what was found: a clue puzzle with its answer, or else the layout."""
    from dominosa.squares.kind import conditions_on
    from dominosa.squares.puzzles import CluePuzzle, figure_in

    subject: AnyFigure = layout or figure_in(entry.any_figure)
    if isinstance(entry.subject, CluePuzzle):
        clues = conditions_on(entry.subject, search._replace(from_position=False))
        subject = replace(entry.subject, clues=clues, answer=layout)
    return Entry(subject, verdict=verdict, extras={"grid": None, "solution": None})


class Summary(NamedTuple):
    """Of the counts of many grids. Unless `exact`, each figure is a lower bound."""

    grids: int
    mean: float
    median: float
    unique: int
    exact: bool


def summary_of(batch: Sequence[Counted]) -> Summary:
    counts, grids = sorted(one.solutions for one in batch), len(batch)
    median = _mean(counts[(grids - 1) // 2 : grids // 2 + 1])
    unique, exact = batch.count(Counted(1, exact=True)), all(one.exact for one in batch)
    return Summary(grids, _mean(counts), median, unique, exact)


def _mean(counts: list[int]) -> float:
    """Whole where a float would lose digits, or could not hold it at all."""
    whole, rest = divmod(sum(counts), len(counts))
    return whole + rest / len(counts) if rest and whole < _LARGEST_FRACTIONAL else whole
