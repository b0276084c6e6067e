"""Checking uniqueness beside two other CP-SAT solvers, and finding typing mistakes."""

import random
import statistics
from collections import defaultdict
from collections.abc import Iterator
from functools import partial

import dominosa
from benchmarks.peers import Ask, peers
from benchmarks.timing import Row, ratio_row, seconds, time_row

PEERS = ("puzzlekit", "multi-puzzle-solver")
ORDERS = (6, 9, 12)
PUZZLES_PER_LEVEL = 10
ROUNDS = 3
MISTAKES = 200


def measure() -> Iterator[Row]:
    with peers() as ask:
        for order in ORDERS:
            yield from _uniqueness(order, ask)
    yield from _corrections()


def _uniqueness(order: int, ask: Ask) -> Iterator[Row]:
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
    for peer in PEERS:
        what = f"order {order}, {peer}"
        yield (
            time_row(what, medians[peer]) if peer in medians else (what, "not installed", "", None)
        )
    best = min((medians[peer] for peer in PEERS if peer in medians), default=None)
    for solver, least in (("native", 30), ("cpsat", 1)):
        what = f"order {order}, `{solver}` against the faster peer"
        yield ratio_row(what, medians[solver], "a peer", best, least)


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
    what = f"{MISTAKES} one-cell mistakes in 7x8 grids"
    yield f"{what}: true correction offered", str(offered), "all", offered == MISTAKES
    yield time_row(f"{what}: slowest diagnosis", max(times), 1)
