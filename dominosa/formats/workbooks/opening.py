"""A workbook's cells as text, within limits.

The decoder fills memory with a sheet's whole used range, and ends its process if it cannot. So the
sizes are checked first, and it runs in a process of its own.
"""

import io
import json
import re
import subprocess
import sys
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from dominosa.core.errors import InputError, LimitError
from dominosa.core.limits import MAX_FILE_BYTES

MAX_USED_CELLS = 2_000_000
"""In the rectangles round the filled cells of all the sheets."""
MAX_DECODER_BYTES = 500_000_000
MAX_DECODER_SECONDS = 60

_DECODER = Path(__file__).with_name("decoder.py")
_MOST_PARTS = 10_000
_NEEDED_PART = re.compile(r"mimetype|.*\.(?:xml|rels)|xl/(?:worksheets/)?\w+\.bin", re.IGNORECASE)
_MAIN_PART = re.compile(r"mimetype|.*workbook\w*\.(?:xml|bin)", re.IGNORECASE)
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)
_DAMAGED = "this workbook is damaged or cut short, or the file is not a workbook"

_XLSX_CELL = re.compile(rb'<(?:\w++:)?c r="([A-Z]{1,3})([0-9]{1,9})"[^<>]*+(?<!/)><(?!/)')
_ODS_PART = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)(?=[\s/>])([^<>]*+)")
_ODS_REPEAT = re.compile(rb'-repeated="([0-9]{1,18})"')


class Sheet(NamedTuple):
    name: str
    top: int
    """The empty rows above `rows`."""
    rows: list[list[str]]
    merged: list[list[int]]
    """The first row and column of each merged range, and the last, as places in `rows`."""
    has_dates: bool


def sheets_of(data: bytes, is_zip: bool) -> list[Sheet]:
    command = [sys.executable, "-P", str(_DECODER), str(MAX_USED_CELLS), str(MAX_DECODER_BYTES)]
    data = _repacked(data) if is_zip else data
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=MAX_DECODER_SECONDS)
    except subprocess.TimeoutExpired:
        raise LimitError(
            f"decoding the workbook is past the limit of {MAX_DECODER_SECONDS} s"
        ) from None
    if b"memory allocation" in done.stderr or b"MemoryError" in done.stderr:
        raise LimitError(
            f"the workbook is past the limit of {MAX_DECODER_BYTES // 10**6} MB of memory: "
            "its used range is too large, or it is damaged"
        )
    if b"ModuleNotFoundError" in done.stderr:
        raise InputError("workbooks need python-calamine: pip install python-calamine")
    if b"PasswordError" in done.stderr:
        raise InputError("this workbook has a password; save it without one")
    if done.returncode:
        raise InputError(_DAMAGED)
    answer = json.loads(done.stdout)
    _check_used(answer["cells"])
    return [Sheet(*sheet) for sheet in answer["sheets"]]


def _check_used(cells: int) -> None:
    if cells > MAX_USED_CELLS:
        raise LimitError(
            f"the workbook's used range has {cells:,} cells, past the limit of "
            f"{MAX_USED_CELLS:,}; delete what stands far from the grids"
        )


def _repacked(data: bytes) -> bytes:
    """The parts that hold cells, checked and packed anew, so that the decoder sees no others."""
    packed, cells = io.BytesIO(), 0
    with zipfile.ZipFile(packed, "w") as target:
        for name, content in _parts(data).items():
            ranges = _ods_ranges(content) if name == "content.xml" else _xlsx_ranges(content)
            _check_used(cells := cells + sum(ranges))
            target.writestr(zipfile.ZipInfo(name), content)
    return packed.getvalue()


def _parts(data: bytes) -> dict[str, bytes]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = [part for part in archive.infolist() if _NEEDED_PART.fullmatch(part.filename)]
            is_small = sum(part.file_size for part in parts) <= MAX_FILE_BYTES
            is_workbook = any(_MAIN_PART.fullmatch(part.filename) for part in parts)
            is_usual = all(part.compress_type <= zipfile.ZIP_DEFLATED for part in parts)
            if is_small and is_workbook and is_usual and len(parts) <= _MOST_PARTS:
                # Asking for the stated size keeps a part that lies about it from being unpacked.
                return {part.filename: archive.open(part).read(part.file_size) for part in parts}
    except _ZIP_ERRORS:
        raise InputError(_DAMAGED) from None
    if not is_workbook:
        raise InputError("this is an archive or a document, but not a workbook")
    if not is_usual:
        raise InputError(_DAMAGED)
    raise LimitError(
        f"unpacked, the workbook is past the limit of {MAX_FILE_BYTES // 10**6} MB "
        f"in {_MOST_PARTS:,} parts"
    )


def _area(rows: set[int], columns: set[int]) -> int:
    return (max(rows) - min(rows) + 1) * (max(columns) - min(columns) + 1) if rows else 0


def _xlsx_ranges(content: bytes) -> Iterator[int]:
    rows, names = set(), set()
    for cell in _XLSX_CELL.finditer(content):
        names.add(cell[1])
        rows.add(cell[2])
    columns = {
        sum((letter - ord("@")) * 26**power for power, letter in enumerate(reversed(name)))
        for name in names
    }
    yield _area(set(map(int, rows)), columns)


def _ods_ranges(content: bytes) -> Iterator[int]:
    """One element may stand for a million equal rows or cells."""
    rows, columns = set[int](), set[int]()
    row = next_row = column = 0
    for element in _ODS_PART.finditer(content):
        tag, attributes = element.groups()
        times = int(repeat[1]) if (repeat := _ODS_REPEAT.search(attributes)) else 1
        if tag == b"table":
            yield _area(rows, columns)
            rows, columns = set(), set()
        elif tag == b"table-row":
            row, next_row, column = next_row, next_row + times, 0
        else:
            if b"value-type" in attributes:
                rows |= {row, next_row - 1}
                columns |= {column, column + times - 1}
            column += times
    yield _area(rows, columns)
