"""A book of 500 puzzles, from the command to the finished files."""

import statistics
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.timing import DOMINOSA, Row, Usage, memory_row, run, time_row

MOST_SECONDS = 15
MOST_MEGABYTES = 300
RUNS = 3
RECIPE = "".join(
    f'[[section]]\ncount = 125\nlevel = "{level}"\n'
    for level in ("easy", "medium", "hard", "expert")
)


def make_book(recipe: Path, book: Path) -> Usage:
    return run([*DOMINOSA, "book", recipe, "-o", book, "--cover", "--jobs", 2])


def measure() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (recipe := folder / "recipe.toml").write_text(RECIPE)
        runs = [make_book(recipe, folder / f"{index}.pdf") for index in range(RUNS)]
        reprint = make_book(folder / "0.resolved.toml", folder / "reprint.pdf")
        same = len({path.read_bytes() for path in folder.glob("*.pdf")}) == 2  # book and cover
    taken = statistics.median(usage.seconds for usage in runs)
    yield time_row(
        "500 7x8 puzzles, easy to expert, and a cover: made, verified, written", taken, MOST_SECONDS
    )
    yield memory_row("its largest process", max(usage.megabytes for usage in runs), MOST_MEGABYTES)
    yield time_row("reprinted from its resolved recipe", reprint.seconds)
    yield "the bytes of all runs", "equal" if same else "different", "equal", same
