"""Workbooks: xlsx, ods and xls. Each sheet is read as its CSV would be."""

import datetime
import io
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from dominosa.core.errors import GaveUpError, InputError, LimitError, TimeLimitError, error_at
from dominosa.core.phrases import Number, Phrase
from dominosa.formats.base import EntryOrError, ReadOptions, Source, ending_in_error
from dominosa.kinds import Entry

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

MAX_USED_CELLS = 2_000_000
"""In the rectangles round the filled cells of all the sheets."""
MAX_DECODER_BYTES = 500_000_000
MAX_DECODER_SECONDS = 60

_ZIP = b"PK\x03\x04"
_OLE = b"\xd0\xcf\x11\xe0"
_MERGED = "(merged)"
_LEAST_NUMBERS = 6
_LONGEST_CELL = 1000


class Sheet(NamedTuple):
    name: str
    csv: str
    numbers: int
    has_dates: bool
    is_hidden: bool


def sniff(source: Source) -> bool:
    return source.data.startswith((_ZIP, _OLE))


def read(source: Source, stated: ReadOptions) -> Iterator[EntryOrError]:
    from dominosa.formats import spreadsheet

    sheets = _sheets_of(source.data)
    is_empty = True
    for sheet in sheets:
        name = repr(sheet.name[:40])
        for found in ending_in_error(spreadsheet.scan(sheet.csv, ",", stated)):
            if isinstance(found, Entry) and sheet.is_hidden:
                yield replace(found, doubts=(*found.doubts, Phrase("workbook.hidden", name=name)))
            elif isinstance(found, Entry):
                yield found
            elif sheet.numbers >= _LEAST_NUMBERS or len(sheets) == 1:
                place = "where.hidden_sheet" if sheet.is_hidden else "where.sheet"
                yield error_at(Phrase(place, name=name), found)
            else:  # a year or a page number on a sheet of notes is not a bad puzzle
                continue
            is_empty = False
    if is_empty and any(sheet.has_dates for sheet in sheets):
        raise InputError(Phrase("workbook.dates"))


def _sheets_of(data: bytes) -> list[Sheet]:
    """Calamine fills memory with a sheet's whole used range, and ends its process if it cannot."""
    from dominosa.core.workers import call_capped

    try:
        return call_capped(
            _decode, data, seconds=MAX_DECODER_SECONDS, memory_bytes=MAX_DECODER_BYTES
        )
    except TimeLimitError:
        raise LimitError(Phrase("workbook.slow", seconds=MAX_DECODER_SECONDS)) from None
    except GaveUpError:
        megabytes = MAX_DECODER_BYTES // 10**6
        raise LimitError(Phrase("workbook.memory", megabytes=megabytes)) from None


def _decode(data: bytes) -> list[Sheet]:
    from zipfile import BadZipFile, ZipFile

    from python_calamine import CalamineWorkbook, PasswordError, SheetVisibleEnum

    try:
        is_ods = False
        if data.startswith(_ZIP):
            archive = ZipFile(io.BytesIO(data))
            if archive.testzip():
                raise BadZipFile  # calamine would take damaged numbers as they are
            is_ods = "content.xml" in archive.namelist()
        tells_merges = not is_ods  # calamine does not read those of ODS
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [
            book.get_sheet_by_name(name, load_merged_cells=tells_merges)
            for name in book.sheet_names
        ]
    except PasswordError:
        raise InputError(Phrase("workbook.password")) from None
    except MemoryError:
        raise
    except Exception as error:  # a damaged archive raises errors of half a dozen kinds
        if "limit exceeded" in str(error):  # calamine's own, which is far above ours
            raise _range_error() from None
        raise InputError(Phrase("workbook.damaged")) from None
    if sum(sheet.height * sheet.width for sheet in sheets) > MAX_USED_CELLS:
        raise _range_error()
    shown = [one.name for one in book.sheets_metadata if one.visible == SheetVisibleEnum.Visible]
    return [
        _as_csv(sheet, *sheet.start, tells_merges, is_hidden=sheet.name not in shown)
        for sheet in sheets
        if sheet.start
    ]


def _range_error() -> LimitError:
    return LimitError(Phrase("workbook.range", most=Number(MAX_USED_CELLS)))


def _as_csv(
    sheet: "CalamineSheet", top: int, left: int, tells_merges: bool, is_hidden: bool
) -> Sheet:
    import csv

    values = sheet.to_python()
    rows = [list(map(_text, row)) for row in values]
    numbers = {(r, c) for r, row in enumerate(rows) for c, n in enumerate(row) if n.isdecimal()}
    for first, last in sheet.merged_cell_ranges if tells_merges else ():
        r, c = first[0] - top, first[1] - left
        bottom, right = last[0] - top, last[1] - left
        # A number that is merged over a place of the grid must not leave a hole there. The numbers
        # beside it show whether the next column or row is one of the grid's.
        if (r, c) in numbers and right > c and {(r - 1, c + 1), (bottom + 1, c + 1)} & numbers:
            rows[r][c + 1] = _MERGED if {(r, c - 1), (r, right + 1)} & numbers else ""
        if (r, c) in numbers and bottom > r and {(r + 1, c - 1), (r + 1, right + 1)} & numbers:
            rows[r + 1][c] = _MERGED
    lines = io.StringIO()
    csv.writer(lines, lineterminator="\n").writerows(rows)
    has_dates = any(isinstance(value, datetime.date) for row in values for value in row)
    return Sheet(sheet.name, "\n" * top + lines.getvalue(), len(numbers), has_dates, is_hidden)


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return " ".join(str(value)[:_LONGEST_CELL].split())
