"""Large grids, beside a general model counter and a SAT solver that are given our own DIMACS."""

import statistics
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import dominosa
from benchmarks.counting import published
from benchmarks.peers import Ask, peers
from benchmarks.timing import (
    DOMINOSA,
    Row,
    median_seconds,
    memory_row,
    ratio_row,
    run,
    time_row,
)
from dominosa import bench
from dominosa.bench.entrants import Function
from dominosa.bench.rivals import cadical
from dominosa.core.verdicts import judge_solutions
from dominosa.formats.models import Cnf
from dominosa.kinds.problem import problem_of

GANAK_SECONDS, CADICAL_SECONDS = 4, 1
UNIQUENESS_ORDERS = (6, 12, 20, 30, 35, 40, 50, 70, 100)
RUNS = 3


def measure() -> Iterator[Row]:
    with peers() as ask:
        shuffles = [_made(1, order, None)[0] for order in range(40, 51)]
        yield from _counts("shuffles of orders 40 to 50", shuffles, ask)
        if large := [puzzle for puzzle in published() if puzzle.order >= 35]:
            yield from _counts("published grids from order 35", large, ask)
    for name, level in (("shuffles", None), ("medium puzzles", "medium")):
        for order in UNIQUENESS_ORDERS:
            yield _uniqueness(f"{name} of order {order}", _made(RUNS, order, level))
    yield from _largest(199, 10)
    yield from _largest(300, 60)


def _made(count: int, order: int, level: str | None) -> list[dominosa.Puzzle]:
    batch = dominosa.generate_batch(count, order=order, level=level, seed=1, verify=False)
    return [made.puzzle for made in batch]


def _clauses(puzzle: dominosa.Puzzle) -> list[list[int]]:
    return Cnf(problem_of(puzzle)).clauses


def _stopped(stopped: int, limit: int) -> str:
    return f" (stopped at {limit} s on {stopped})" if stopped else ""


def _counts(name: str, puzzles: list[dominosa.Puzzle], ask: Ask) -> Iterator[Row]:
    ours, replies = [], []
    for puzzle in puzzles:
        if reply := ask("Ganak", _clauses(puzzle), GANAK_SECONDS):
            assert reply[1] in (None, dominosa.count(puzzle)), "Ganak disagrees"
            replies.append(reply)
        ours.append(median_seconds(partial(dominosa.count, puzzle), RUNS))
    theirs = [taken for taken, _ in replies]
    stopped = _stopped(sum(answer is None for _, answer in replies), GANAK_SECONDS)
    what = f"count {len(puzzles)} {name}, against Ganak{stopped}"
    yield ratio_row(what, sum(ours), "Ganak", sum(theirs) or None, 10)
    if theirs:
        closest = max(zip(ours, theirs, strict=True), key=lambda pair: pair[0] / pair[1])
        yield ratio_row("the closest of them", closest[0], "Ganak", closest[1], 1)


def _uniqueness(name: str, puzzles: list[dominosa.Puzzle]) -> Row:
    ours, theirs = [], []
    for puzzle in puzzles:
        native, rival = bench.measure(
            [bench.Case(name, puzzle, name)],
            ["native"],
            {"CaDiCaL": _with_clauses_ready(puzzle)},
            tasks=["unique"],
            repeats=RUNS,
            time_limit=CADICAL_SECONDS,
        )
        assert rival.outcome in ("ok", "timeout"), rival.detail
        ours.append(native.seconds or CADICAL_SECONDS)
        theirs.append(rival.seconds or CADICAL_SECONDS)
    stopped = _stopped(theirs.count(CADICAL_SECONDS), CADICAL_SECONDS)
    what = f"uniqueness, {name}, against CaDiCaL{stopped}"
    return ratio_row(what, statistics.median(ours), "CaDiCaL", statistics.median(theirs), 1)


def _with_clauses_ready(puzzle: dominosa.Puzzle) -> Function:
    """`bench --solver cadical` also times our writing of the clauses, which would flatter us."""
    problem = problem_of(puzzle)
    clauses = Cnf(problem).clauses
    return lambda *_: judge_solutions(cadical.models(clauses, len(problem.slots)))[0]


def _largest(order: int, most_seconds: int) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "shuffle.txt"
        dominosa.write(_made(1, order, None), path)
        usage = run([*DOMINOSA, "count", path])
    what = f"`count` of a shuffle of order {order}, whole command"
    yield time_row(what, usage.seconds, most_seconds)
    yield memory_row(what, usage.megabytes, 1000)
