"""Workbooks: xlsx, ods and xls. Each sheet is read as its CSV would be."""

import csv
import io
from collections.abc import Iterator
from typing import TYPE_CHECKING

from dominosa.core.errors import InputError, error_at
from dominosa.formats import spreadsheet
from dominosa.formats.base import EntryOrError, ReadOptions, Source
from dominosa.kinds import Entry

if TYPE_CHECKING:
    from dominosa.formats.workbooks.opening import Sheet

_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_MERGED = "(merged)"
_LEAST_NUMBERS = 6


def sniff(source: Source) -> bool:
    return source.data.startswith((_ZIP, _OLE))


def read(source: Source, stated: ReadOptions) -> Iterator[EntryOrError]:
    from dominosa.formats.workbooks.opening import sheets_of

    sheets, is_empty = sheets_of(source.data, is_zip=source.data.startswith(_ZIP)), True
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


def _read_sheet(sheet: "Sheet", stated: ReadOptions) -> Iterator[EntryOrError]:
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


def _mark_merged(sheet: "Sheet") -> None:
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
