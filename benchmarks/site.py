"""A site with practice puzzles: its size, and a night's run after five years."""

import gzip
import tempfile
from collections.abc import Iterable, Iterator
from datetime import date, timedelta
from pathlib import Path

from benchmarks.timing import DOMINOSA, Row, run, time_row

MOST_FIRST_KILOBYTES = 200
MOST_KILOBYTES = 2000
MOST_SECONDS = 3
FIRST_DAY = date(2021, 1, 1)
FIVE_YEARS = 1826


def measure() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        index = Path(folder, "index.html")
        run(_job(index, 30))
        what = "a site with 30 days and `--practice 50`: its first load, which is the index"
        yield _size_row(what, index.stat().st_size, MOST_FIRST_KILOBYTES)
        yield _size_row(
            "all its files, each gzipped", _gzipped(index.parent.iterdir()), MOST_KILOBYTES
        )

        run([*_job(index, FIVE_YEARS), "--no-verify"])
        night = run(_job(index, FIVE_YEARS + 1))
        yield time_row("a night's run on it after five years", night.seconds, MOST_SECONDS)
        yield _size_row("its first load then, gzipped", _gzipped([index]), MOST_FIRST_KILOBYTES)
        stored = [index, *index.parent.glob("*.js")]
        yield _size_row("all that a visitor stores then, gzipped", _gzipped(stored))


def _job(index: Path, days: int) -> list[object]:
    dates = ["--start-date", FIRST_DAY, "--until", FIRST_DAY + timedelta(days - 1)]
    return [*DOMINOSA, "generate", "-o", index, "--split", *dates, "--practice", 50, "--seed", 1]


def _gzipped(paths: Iterable[Path]) -> int:
    return sum(len(gzip.compress(path.read_bytes(), 6)) for path in paths)


def _size_row(what: str, size: int, most_kilobytes: int | None = None) -> Row:
    measured = f"{size / 1000:,.0f} kB"
    if most_kilobytes is None:
        return what, measured, "", None
    return what, measured, f"under {most_kilobytes:,} kB", size < most_kilobytes * 1000
