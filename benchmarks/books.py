"""A book of 500 puzzles, from the command to the finished files: python benchmarks/books.py"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

MOST_SECONDS = 10
MOST_MEGABYTES = 300
RUNS = 3
RECIPE = "".join(
    f'[[section]]\ncount = 125\nlevel = "{level}"\n'
    for level in ("easy", "medium", "hard", "expert")
)


def make_book(recipe: Path, book: Path) -> tuple[float, float]:
    """Seconds, and the peak megabytes of the largest process, workers included."""
    command = [sys.executable, "-m", "dominosa", "book", recipe, "-o", book, "--jobs", "2"]
    start = time.perf_counter()
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(f"dominosa book {recipe} failed")
    bytes_per_unit = 1 if sys.platform == "darwin" else 1024
    return time.perf_counter() - start, usage.ru_maxrss * bytes_per_unit / 1e6


def measure() -> Iterator[tuple[str, str, str, bool | None]]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (recipe := folder / "recipe.toml").write_text(RECIPE)
        runs = [make_book(recipe, folder / f"{run}.pdf") for run in range(RUNS)]
        reprint, _ = make_book(folder / "0.resolved.toml", folder / "reprint.pdf")
        books = {path.read_bytes() for path in folder.glob("*.pdf")}
    seconds = sorted(seconds for seconds, _ in runs)[RUNS // 2]
    megabytes = max(megabytes for _, megabytes in runs)
    what = "book of 500 7x8 puzzles, easy to expert"
    yield (
        f"{what}: made, verified and written (median of {RUNS})",
        f"{seconds:.1f} s",
        f"under {MOST_SECONDS} s",
        seconds < MOST_SECONDS,
    )
    yield (
        f"{what}: largest process",
        f"{megabytes:.0f} MB",
        f"under {MOST_MEGABYTES} MB",
        megabytes < MOST_MEGABYTES,
    )
    yield f"{what}: reprinted from its resolved recipe", f"{reprint:.1f} s", "", None
    same = len(books) == 1
    yield f"{what}: bytes of all runs", "equal" if same else "different", "equal", same


if __name__ == "__main__":
    for what, measured, target, met in measure():
        verdict = "" if met is None else f" ({target}: {'met' if met else 'missed'})"
        print(f"{what}: {measured}{verdict}")
