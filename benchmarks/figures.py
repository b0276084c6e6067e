"""Square figures in process: the two solvers, and clue puzzles of each level."""

from collections.abc import Iterator
from functools import partial

from benchmarks.tables import Cells, Table
from benchmarks.timing import median_seconds, seconds, time_row
from dominosa import squares
from dominosa.bench.reporting import duration
from dominosa.squares.generate import LEVELS

SOLVERS = Table("figure-solvers", ("task", "`cpsat`", "`native`"))
CLUES = Table("clue-puzzles")
_SOLVERS = ("cpsat", "native")
_BATCH = 20
_ON_GRAND = 6


def measure() -> Iterator[Table | Cells]:
    squares.count("tiny", solver="cpsat")  # imports OR-Tools, which is not what is timed
    yield SOLVERS
    counts = (median_seconds(partial(squares.count, solver=solver), 5) for solver in _SOLVERS)
    yield "count `classic`", *map(duration, counts)
    layings = (max(_lay_out_seconds(solver, seed) for seed in range(3)) for solver in _SOLVERS)
    yield "lay out `grand`, the slowest of 3", *map(duration, layings)
    yield CLUES
    fewest = _mean_seconds("classic", _BATCH)
    yield time_row(f"a clue puzzle on `classic`, the mean of {_BATCH}", fewest, 1)
    for level in LEVELS:
        yield time_row(f"the same, {level}", _mean_seconds("classic", _BATCH, level), 0.5)
    yield time_row(f"one on `grand`, the mean of {_ON_GRAND}", _mean_seconds("grand", _ON_GRAND))


def _mean_seconds(figure: str, count: int, level: str | None = None) -> float:
    return seconds(lambda: list(squares.clue_puzzles(figure, count, seed=1, level=level))) / count


def _lay_out_seconds(solver: str, seed: int) -> float:
    return seconds(lambda: squares.lay_out("grand", seed=seed, solver=solver))
