"""How reading scales with the size of a file, and how quickly hopeless input is refused."""

import io
import os
import random
import tempfile
import time
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import openpyxl

from benchmarks.timing import Row
from dominosa.core.errors import InputError
from dominosa.core.limits import MAX_FILE_BYTES
from dominosa.core.puzzle import Puzzle
from dominosa.core.tiles import TileSet
from dominosa.formats import read_all, to_text

FEW, MANY = 1_000, 10_000
MOST_GROWTH = 15
REFUSAL_SECONDS = 2
REPEATS = 3
NEAR_LIMIT = MAX_FILE_BYTES - 1000

WRITERS: dict[str, Callable[[list[Puzzle]], str]] = {
    "text": to_text,
    "rows with nothing between grids": lambda puzzles: "".join(map(to_text, puzzles)),
    "CSV": partial(to_text, format="csv"),
    "JSON Lines": partial(to_text, format="jsonl"),
    "game IDs": partial(to_text, format="tatham"),
}
REFUSED: dict[str, Callable[[], str | bytes]] = {
    "a file over 50 MB": lambda: "0" * (MAX_FILE_BYTES + 1),
    "50 MB in one row": lambda: "0 " * (NEAR_LIMIT // 2),
    "50 MB in one CSV grid": lambda: ("0," * 999 + "0\n") * (NEAR_LIMIT // 2000),
    "50 MB in one JSON grid": lambda: "[" + "[0,0,0,0]," * (NEAR_LIMIT // 10) + "[0,0,0,0]]",
    "50 MB of opening brackets": lambda: "[" * NEAR_LIMIT,
    "50 MB of line ends": lambda: "\n" * NEAR_LIMIT,
    "200,000 lines of one number": lambda: "1\n" * 200_000,
    "a workbook with a cell in its far corner": lambda: _sparse_workbook(),
}


def measure() -> Iterator[Row]:
    puzzles = _shuffled_puzzles(MANY)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "puzzles"
        for name, as_text in WRITERS.items():
            yield from _growth(name, path, as_text(puzzles[:FEW]), as_text(puzzles))
        for name, make in REFUSED.items():
            path.write_bytes(made.encode() if isinstance(made := make(), str) else made)
            seconds = _seconds(partial(_refuse, path))
            target = f"under {REFUSAL_SECONDS} s"
            yield f"refuse {name}", f"{seconds:.2f} s", target, seconds < REFUSAL_SECONDS


def _growth(name: str, path: Path, few: str, many: str) -> Iterator[Row]:
    seconds, megabytes = [], []
    for text in (few, many):
        path.write_text(text)
        seconds.append(_seconds(partial(read_all, path)))
        megabytes.append(_peak_bytes(partial(read_all, path)) / 10**6)
    for what, unit, (small, large) in (("time", "s", seconds), ("memory", "MB", megabytes)):
        yield (
            f"read {FEW:,} and {MANY:,} 7x8 puzzles as {name}: {what}",
            f"{small:.2f} and {large:.2f} {unit} ({large / small:.1f} times)",
            f"at most {MOST_GROWTH} times",
            large / small <= MOST_GROWTH,
        )


def _shuffled_puzzles(count: int) -> list[Puzzle]:
    shuffle = random.Random(1).sample
    numbers = [number for tile in TileSet.full(6) for number in tile]
    deals = (shuffle(numbers, len(numbers)) for _ in range(count))
    return [Puzzle([deal[start : start + 8] for start in range(0, 56, 8)]) for deal in deals]


def _sparse_workbook() -> bytes:
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"] = book.active["XFD1048576"] = 0
    book.save(data)
    return data.getvalue()


def _refuse(path: Path) -> None:
    try:
        read_all(path)
    except InputError:
        return
    raise AssertionError("bad input was accepted")


def _seconds(work: Callable[[], object]) -> float:
    """The least processor time of a few runs."""
    times = []
    for _ in range(REPEATS):
        start = _processor_time()
        work()
        times.append(_processor_time() - start)
    return min(times)


def _processor_time() -> float:
    """With that of the process in which a workbook is decoded."""
    spent = os.times()
    return time.process_time() + spent.children_user + spent.children_system


def _peak_bytes(work: Callable[[], object]) -> int:
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
