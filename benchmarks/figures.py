"""Speed of the square figures: counting, inventing, clue puzzles and a large layout."""

from collections.abc import Iterator

from benchmarks.timing import Row, median_seconds, seconds, time_row
from dominosa import squares

_BATCH = 20


def measure() -> Iterator[Row]:
    squares.count("tiny")  # imports OR-Tools, which is not what is timed
    yield time_row("count the classic figure, CP-SAT", median_seconds(squares.count, 5), 0.5)
    native = median_seconds(lambda: squares.count(solver="native"), 25)
    yield time_row("count the classic figure, native", native, 0.02)
    invent = seconds(lambda: list(squares.invent(_BATCH, seed=1)))
    yield time_row(f"invent a solvable figure, mean of {_BATCH}", invent / _BATCH, 1)
    generate = seconds(lambda: list(squares.clue_puzzles(count=_BATCH, seed=1)))
    yield time_row(f"make a clue puzzle and confirm it, mean of {_BATCH}", generate / _BATCH, 1)
    for solver, name in (("native", "native"), ("cpsat", "CP-SAT")):
        slowest = max(_lay_out_seconds(solver, seed) for seed in range(3))
        yield time_row(f"lay out 7,6,7,6,7 with the 0-10 set, {name}, slowest of 3", slowest, 30)
    yield time_row("census of 7 rows of up to 7 squares", seconds(lambda: list(squares.census())))


def _lay_out_seconds(solver: str, seed: int) -> float:
    return seconds(lambda: squares.lay_out("grand", seed=seed, solver=solver))
