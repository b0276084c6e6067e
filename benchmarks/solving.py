"""Checking uniqueness beside two other CP-SAT solvers, and finding typing mistakes."""

import random
import statistics
from collections import defaultdict
from collections.abc import Iterator
from functools import partial

import dominosa
from benchmarks.peers import Ask, peers
from benchmarks.tables import Cells, Table
from benchmarks.timing import Row, peer_text, seconds, time_row, times_faster
from dominosa.bench.reporting import duration

PEERS = ("puzzlekit", "multi-puzzle-solver")
UNIQUENESS = Table(
    "uniqueness", ("order", *PEERS, "`cpsat`", "times faster", "`native`", "times faster")
)
CORRECTIONS = Table("corrections")
ORDERS = (6, 9, 12)
PUZZLES_PER_LEVEL = 10
ROUNDS = 2
MISTAKES = 200


def measure() -> Iterator[Table | Cells]:
    yield UNIQUENESS
    with peers() as ask:
        for order in ORDERS:
            yield _uniqueness(order, ask)
    yield CORRECTIONS
    yield from _corrections()


def _uniqueness(order: int, ask: Ask) -> Cells:
    grids = [
        [list(row) for row in made.puzzle.grid]
        for level in dominosa.Level
        for made in dominosa.generate_batch(PUZZLES_PER_LEVEL, order=order, level=level, seed=1)
    ]
    times = defaultdict(list)
    for _ in range(ROUNDS):  # in turns, so that a slow spell of the machine hits all
        for solver in ("native", "cpsat"):
            times[solver] += [seconds(partial(_confirm, grid, solver)) for grid in grids]
        for peer in PEERS:
            for reply in filter(None, map(partial(ask, peer), grids)):
                assert reply[1] == 1, f"{peer} disagrees"
                times[peer].append(reply[0])
    medians = {name: statistics.median(taken) for name, taken in times.items()}
    best = min((medians[peer] for peer in PEERS if peer in medians), default=None)
    cells = [str(order), *(peer_text(medians.get(peer)) for peer in PEERS)]
    for solver in ("cpsat", "native"):
        cells += duration(medians[solver]), times_faster(medians[solver], best)
    return cells


def _confirm(grid: list[list[int | None]], solver: str) -> None:
    assert dominosa.solve(grid, solver).verdict == "unique"


def _corrections() -> Iterator[Row]:
    rng = random.Random(1)
    times, offered = [], 0
    for made in dominosa.generate_batch(MISTAKES, seed=1):
        grid = [list(row) for row in made.puzzle.grid]
        row, column = rng.randrange(7), rng.randrange(8)
        right = grid[row][column]
        grid[row][column] = wrong = (right + rng.randint(1, 6)) % 7
        found = dominosa.diagnose(grid).corrections
        offered += any(one.changes == (((row, column), wrong, right),) for one in found)
        times.append(seconds(partial(dominosa.diagnose, grid)))
    what = f"of {MISTAKES} one-cell mistakes in 7x8 grids, the true correction is offered for"
    yield what, str(offered), "all", offered == MISTAKES
    yield time_row("the slowest diagnosis", max(times), 1)
