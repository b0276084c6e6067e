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

from benchmarks.tables import Cells, Table
from benchmarks.timing import megabytes_text, time_row
from dominosa.bench.reporting import duration
from dominosa.core.errors import InputError
from dominosa.core.limits import MAX_FILE_BYTES
from dominosa.core.puzzle import Puzzle
from dominosa.core.tiles import TileSet
from dominosa.formats import read_all, to_text
from dominosa.formats.base import ReadOptions
from dominosa.formats.reading import scan

FEW, MANY = 1_000, 10_000
FORMATS = Table("formats", ("format", f"{FEW:,} 7x8", f"{MANY:,} 7x8", "their memory"))
REFUSALS = Table("refusals")
REFUSAL_SECONDS = 2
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


def measure() -> Iterator[Table | Cells]:
    puzzles = _shuffled_puzzles(MANY)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "puzzles"
        yield FORMATS
        for name, as_text in WRITERS.items():
            path.write_text(as_text(puzzles[:FEW]))
            read_all(path)  # imports the reader
            few = _seconds(partial(read_all, path))
            path.write_text(as_text(puzzles))
            many = _seconds(partial(read_all, path))
            megabytes = _peak_bytes(path.read_bytes()) / 10**6
            yield name, duration(few), duration(many), megabytes_text(megabytes)
        yield REFUSALS
        for name, make in REFUSED.items():
            content = make()
            path.write_bytes(content.encode() if isinstance(content, str) else content)
            yield time_row(f"refuse {name}", _seconds(partial(_refuse, path)), REFUSAL_SECONDS)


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
    start = _processor_time()
    work()
    return _processor_time() - start


def _processor_time() -> float:
    """With that of the process in which a workbook is decoded."""
    spent = os.times()
    return time.process_time() + spent.children_user + spent.children_system


def _peak_bytes(data: bytes) -> int:
    """From the bytes on: reading a file reserves room for the largest, and leaves it unused."""
    tracemalloc.start()
    try:
        list(scan(data, "", ReadOptions()))
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
