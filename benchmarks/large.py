"""Large grids, beside a general model counter and a SAT solver that are given our own DIMACS."""

import statistics
from collections.abc import Iterator
from functools import partial

import dominosa
from benchmarks.counting import published
from benchmarks.peers import Ask, peers
from benchmarks.samples import grid, grids
from benchmarks.tables import Cells, Table
from benchmarks.timing import median_seconds, peer_text, times_faster
from dominosa import bench
from dominosa.bench.entrants import Function
from dominosa.bench.reporting import duration
from dominosa.bench.rivals import cadical
from dominosa.core.verdicts import judge_solutions
from dominosa.formats.models import Cnf
from dominosa.kinds.problem import problem_of

COUNTS = Table("large-counts", ("grids", "Ganak", "stopped on", "ours", "times faster"))
UNIQUENESS = Table(
    "large-uniqueness",
    ("order", "a shuffle: CaDiCaL", "`native`", "a medium puzzle: CaDiCaL", "`native`"),
)
GANAK_SECONDS = 4
CADICAL_SECONDS = 1
UNIQUENESS_ORDERS = (6, 12, 20, 30, 40, 50, 70, 100)
RUNS = 3


def measure() -> Iterator[Table | Cells]:
    yield COUNTS
    with peers() as ask:
        shuffles = [grid(order, None) for order in range(40, 51)]
        yield from _counts("shuffles of orders 40 to 50", shuffles, ask)
        if large := [puzzle for puzzle in published() if puzzle.order >= 35]:
            yield from _counts("published grids from order 35", large, ask)
    yield UNIQUENESS
    for order in UNIQUENESS_ORDERS:
        shuffles = _uniqueness(grids(RUNS, order, None))
        yield str(order), *shuffles, *_uniqueness(grids(RUNS, order, "medium"))


def _counts(name: str, puzzles: list[dominosa.Puzzle], ask: Ask) -> Iterator[Cells]:
    ours, theirs = [], []
    stopped = 0
    for puzzle in puzzles:
        if reply := ask("Ganak", Cnf(problem_of(puzzle)).clauses, GANAK_SECONDS):
            taken, count = reply
            assert count in (None, dominosa.count(puzzle)), "Ganak disagrees"
            theirs.append(taken)
            stopped += count is None
        ours.append(median_seconds(partial(dominosa.count, puzzle), RUNS))
    what = f"{len(puzzles)} {name}, in total"
    yield _count_row(what, sum(ours), sum(theirs) or None, str(stopped))
    if theirs:
        closest = max(zip(ours, theirs, strict=True), key=lambda pair: pair[0] / pair[1])
        yield _count_row("the closest of them", *closest)


def _count_row(what: str, ours: float, theirs: float | None, stopped: str = "") -> Cells:
    return what, peer_text(theirs), stopped, duration(ours), times_faster(ours, theirs)


def _uniqueness(puzzles: list[dominosa.Puzzle]) -> list[str]:
    """The median times of CaDiCaL and of our own search."""
    ours, theirs = [], []
    for puzzle in puzzles:
        native, rival = bench.measure(
            [bench.Case("grid", puzzle, "grids")],
            ["native"],
            {"CaDiCaL": _with_clauses_ready(puzzle)},
            tasks=["unique"],
            repeats=RUNS,
            time_limit=CADICAL_SECONDS,
        )
        assert rival.outcome in ("ok", "timeout"), rival.detail
        ours.append(native.seconds or CADICAL_SECONDS)
        theirs.append(rival.seconds or CADICAL_SECONDS)
    medians = map(statistics.median, (theirs, ours))
    return [duration(one) if one < CADICAL_SECONDS else f"over {duration(one)}" for one in medians]


def _with_clauses_ready(puzzle: dominosa.Puzzle) -> Function:
    """`bench --solver cadical` also times our writing of the clauses, which would flatter us."""
    problem = problem_of(puzzle)
    clauses = Cnf(problem).clauses
    return lambda *_: judge_solutions(cadical.models(clauses, len(problem.slots)))[0]
