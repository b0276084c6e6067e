"""Workbooks: xlsx, ods and xls. Each sheet is read as its CSV would be."""

import datetime
import io
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from dominosa.core.errors import GaveUpError, InputError, LimitError, TimeLimitError, error_at
from dominosa.core.limits import MAX_FILE_BYTES
from dominosa.formats.base import EntryOrError, ReadOptions, Source
from dominosa.kinds import Entry

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

MAX_USED_CELLS = 2_000_000
"""In the rectangles round the filled cells of all the sheets."""
MAX_DECODER_BYTES = 500_000_000
MAX_DECODER_SECONDS = 60

_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_MERGED = "(merged)"
_ADVICE = "delete what stands far from the grids"
_LEAST_NUMBERS = 6
_LONGEST_CELL = 1000
_CELL_PART = re.compile(r".*\.(?:xml|rels)|xl/(?:worksheets/)?\w+\.bin", re.IGNORECASE)


class Sheet(NamedTuple):
    name: str
    top: int
    """The empty rows above `rows`."""
    rows: list[list[str]]
    merged: list[list[int]]
    """The first row and column of each merged range, and the last, as places in `rows`."""
    has_dates: bool


def sniff(source: Source) -> bool:
    return source.data.startswith((_ZIP, _OLE))


def read(source: Source, stated: ReadOptions) -> Iterator[EntryOrError]:
    sheets, is_empty = _sheets_of(source.data), True
    for sheet in sheets:
        # A year or a page number on a sheet of notes is not a bad puzzle.
        has_grid = sum(cell.isdecimal() for row in sheet.rows for cell in row) >= _LEAST_NUMBERS
        for found in _read_sheet(sheet, stated):
            if isinstance(found, Entry) or has_grid or len(sheets) == 1:
                is_empty = False
                place = f"sheet {sheet.name[:40]!r}"
                yield found if isinstance(found, Entry) else error_at(place, found)
    if is_empty and any(sheet.has_dates for sheet in sheets):
        raise InputError(
            "there is no grid in it, but there are dates, which a spreadsheet makes of 1-2; "
            "put one number in each cell"
        )


def _read_sheet(sheet: Sheet, stated: ReadOptions) -> Iterator[EntryOrError]:
    import csv

    from dominosa.formats import spreadsheet

    _mark_merged(sheet)
    lines = io.StringIO("\n" * sheet.top)
    lines.seek(sheet.top)
    csv.writer(lines, lineterminator="\n").writerows(
        [" ".join(cell.split()) for cell in row] for row in sheet.rows
    )
    try:
        yield from spreadsheet.scan(lines.getvalue(), ",", stated)
    except InputError as error:
        yield error


def _mark_merged(sheet: Sheet) -> None:
    """A number that is merged over a place of the grid must not leave a hole there."""
    rows = sheet.rows
    numbers = {
        (r, c) for r, row in enumerate(rows) for c, cell in enumerate(row) if cell.isdecimal()
    }
    for top, left, bottom, right in sheet.merged:
        if (top, left) not in numbers:
            continue
        # The numbers beside it show whether the next column or row is one of the grid's.
        if right > left and {(top - 1, left + 1), (bottom + 1, left + 1)} & numbers:
            is_in_row = {(top, left - 1), (top, right + 1)} & numbers
            rows[top][left + 1] = _MERGED if is_in_row else ""
        if bottom > top and {(top + 1, left - 1), (top + 1, right + 1)} & numbers:
            rows[top + 1][left] = _MERGED


def _sheets_of(data: bytes) -> list[Sheet]:
    """Calamine fills memory with a sheet's whole used range, and ends its process if it cannot."""
    from dominosa.core.workers import call_capped

    try:
        return call_capped(
            _decode, data, seconds=MAX_DECODER_SECONDS, memory_bytes=MAX_DECODER_BYTES
        )
    except TimeLimitError:
        raise LimitError(f"the workbook is past the limit of {MAX_DECODER_SECONDS} s") from None
    except GaveUpError:
        raise LimitError(
            f"the workbook is damaged, or past the limit of {MAX_DECODER_BYTES // 10**6} MB of "
            f"memory; {_ADVICE}"
        ) from None


def _decode(data: bytes) -> list[Sheet]:
    from python_calamine import CalamineWorkbook, PasswordError

    try:
        if data.startswith(_ZIP):
            _check_archive(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = list(map(book.get_sheet_by_name, book.sheet_names))
    except PasswordError:
        raise InputError("this workbook has a password; save it without one") from None
    except (LimitError, MemoryError):
        raise
    except Exception as error:  # a damaged archive raises errors of half a dozen kinds
        if "limit exceeded" in str(error):  # calamine's own, which is far above ours
            raise _range_error() from None
        raise InputError(
            "this is not a workbook, or it is damaged, cut short or too large"
        ) from None
    if sum(sheet.height * sheet.width for sheet in sheets) > MAX_USED_CELLS:
        raise _range_error()
    return [_as_text(sheet, *sheet.start) for sheet in sheets if sheet.start]


def _range_error() -> LimitError:
    return LimitError(f"the used range is past the limit of {MAX_USED_CELLS:,} cells; {_ADVICE}")


def _check_archive(data: bytes) -> None:
    from zipfile import ZipFile

    archive = ZipFile(io.BytesIO(data))
    parts = [part for part in archive.infolist() if _CELL_PART.fullmatch(part.filename)]
    if sum(part.file_size for part in parts) > MAX_FILE_BYTES:
        megabytes = MAX_FILE_BYTES // 10**6
        raise LimitError(f"unpacked, the workbook is past the limit of {megabytes} MB")
    for part in parts:
        archive.read(part)  # for its checksum: calamine would take damaged numbers as they are


def _as_text(sheet: "CalamineSheet", top: int, left: int) -> Sheet:
    values = sheet.to_python()
    merged = [
        [first[0] - top, first[1] - left, last[0] - top, last[1] - left]
        for first, last in sheet.merged_cell_ranges or ()
    ]
    has_dates = any(isinstance(value, datetime.date) for row in values for value in row)
    return Sheet(sheet.name, top, [list(map(_text, row)) for row in values], merged, has_dates)


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value)[:_LONGEST_CELL].strip()
