"""Speed of the square figures: counting, inventing, clue puzzles and a large layout."""

import statistics
import time
from collections.abc import Callable, Iterator

from dominosa import squares

Row = tuple[str, str, str, bool | None]

_BATCH = 20


def measure() -> Iterator[Row]:
    squares.count("tiny")  # imports OR-Tools, which is not what is timed
    yield _row("count the classic figure, CP-SAT", _median(squares.count, 5), 0.5)
    native = _median(lambda: squares.count(solver="native"), 25)
    yield _row("count the classic figure, native", native, 0.02)
    invent = _seconds(lambda: list(squares.invent(_BATCH, seed=1)))
    yield _row(f"invent a solvable figure, mean of {_BATCH}", invent / _BATCH, 1)
    generate = _seconds(lambda: list(squares.clue_puzzles(count=_BATCH, seed=1)))
    yield _row(f"make a clue puzzle and confirm it, mean of {_BATCH}", generate / _BATCH, 1)
    for solver, name in (("native", "native"), ("cpsat", "CP-SAT")):
        slowest = max(_lay_out_seconds(solver, seed) for seed in range(3))
        yield _row(f"lay out 7,6,7,6,7 with the 0-10 set, {name}, slowest of 3", slowest, 30)
    yield _row("census of 7 rows of up to 7 squares", _seconds(lambda: list(squares.census())))


def _lay_out_seconds(solver: str, seed: int) -> float:
    return _seconds(lambda: squares.lay_out("grand", seed=seed, solver=solver))


def _seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def _median(work: Callable[[], object], runs: int) -> float:
    return statistics.median(_seconds(work) for _ in range(runs))


def _row(what: str, seconds: float, target: float | None = None) -> Row:
    if target is None:
        return what, _duration(seconds), "", None
    return what, _duration(seconds), f"under {_duration(target)}", seconds < target


def _duration(seconds: float) -> str:
    return f"{seconds * 1000:.3g} ms" if seconds < 0.1 else f"{seconds:.2g} s"


if __name__ == "__main__":
    for what, measured, target, met in measure():
        verdict = "" if met is None else "met" if met else "MISSED"
        print(f"{what:<60} {measured:>8}  {target:<12} {verdict}", flush=True)
