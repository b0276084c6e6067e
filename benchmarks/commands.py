"""Whole commands, from start to exit."""

import statistics
import tempfile
from collections.abc import Iterator
from pathlib import Path

import dominosa
from benchmarks.timing import DOMINOSA, PUZZLES, Row, memory_row, run, time_row

GAVE_UP = 3


def measure() -> Iterator[Row]:
    classic = PUZZLES / "classic.txt"
    yield time_row("`--help`", _median(9, "--help"), 0.2)
    yield time_row("solve one 7x8, `cpsat`", _median(5, "solve", classic), 1)
    yield time_row("solve one 7x8, `native`", _median(9, "solve", classic, "--solver=native"), 0.3)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "puzzles.txt"
        _write(path, 10_000)
        for name, flags in (("JSON", ["--json"]), ("drawn", [])):
            taken = _median(5, "solve", path, "--solver=native", *flags)
            yield time_row(f"solve 10,000 7x8, `native`, {name}", taken, 3)
        _write(path, 1, order=199, level=None)
        for solver in ("cpsat", "native"):
            usage = run([*DOMINOSA, "solve", path, "--json", "--solver", solver])
            yield time_row(f"solve a shuffle of order 199, `{solver}`", usage.seconds, 5)
            yield memory_row("its memory", usage.megabytes, 1000)
        for name, asked in (("order 300", {"order": 300}), ("`0..2 x12`", {"tiles": "0..2 x12"})):
            _write(path, 1, level=None, **asked)
            usage = run([*DOMINOSA, "count", path, "--time-limit", 40], (0, GAVE_UP))
            yield memory_row(f"count a shuffle of {name} for up to 40 s", usage.megabytes, 1000)
    yield time_row("`bench`", run([*DOMINOSA, "bench"]).seconds, 60)


def _write(path: Path, count: int, **asked: object) -> None:
    batch = dominosa.generate_batch(count, seed=1, verify=False, **asked)
    dominosa.write((made.puzzle for made in batch), path)


def _median(runs: int, *arguments: object) -> float:
    return statistics.median(run([*DOMINOSA, *arguments]).seconds for _ in range(runs))
