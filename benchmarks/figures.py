"""Speed of the square figures: counting, the census, clue puzzles and a large layout."""

from collections.abc import Iterator

from benchmarks.timing import DOMINOSA, Row, median_seconds, memory_row, run, seconds, time_row
from dominosa import squares
from dominosa.squares.generate import LEVELS

_BATCH = 20


def measure() -> Iterator[Row]:
    squares.count("tiny")  # imports OR-Tools, which is not what is timed
    yield time_row("count the classic figure, CP-SAT", median_seconds(squares.count, 5), 0.5)
    native = median_seconds(lambda: squares.count(solver="native"), 25)
    yield time_row("count the classic figure, native", native, 0.02)
    census = run([*DOMINOSA, "squares", "figures", "--recompute", "--jobs", 1])
    yield time_row("find all 760 figures on one core, whole command", census.seconds, 30)
    yield memory_row("the same, peak memory", census.megabytes, 200)
    drawn = run([*DOMINOSA, "squares", "figures", "--count", _BATCH, "--seed", 1])
    yield time_row(f"draw {_BATCH} new figures from the atlas, whole command", drawn.seconds, 1)
    yield time_row(f"make a clue puzzle and confirm it, mean of {_BATCH}", _mean_seconds(None), 1)
    for level in LEVELS:
        yield time_row(f"the same, {level}", _mean_seconds(level), 0.5)
    for solver, name in (("native", "native"), ("cpsat", "CP-SAT")):
        slowest = max(_lay_out_seconds(solver, seed) for seed in range(3))
        yield time_row(f"lay out 7,6,7,6,7 with the 0-10 set, {name}, slowest of 3", slowest, 30)
    yield time_row("census of 7 rows of up to 7 squares", seconds(lambda: list(squares.census())))


def _mean_seconds(level: str | None) -> float:
    return seconds(lambda: list(squares.clue_puzzles(count=_BATCH, seed=1, level=level))) / _BATCH


def _lay_out_seconds(solver: str, seed: int) -> float:
    return seconds(lambda: squares.lay_out("grand", seed=seed, solver=solver))
