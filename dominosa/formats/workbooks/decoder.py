"""A program that turns the workbook on its standard input into JSON. `opening` runs it.

Its arguments are the most cells and the most bytes of memory. It imports nothing of the package.
"""

import datetime
import io
import json
import sys
from contextlib import suppress

from python_calamine import CalamineSheet, CalamineWorkbook

_LONGEST_CELL = 1000


def main(most_cells: int, most_bytes: int) -> None:
    _cap_memory(most_bytes)
    book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    sheets, cells = [], 0
    for name in book.sheet_names:
        sheet = book.get_sheet_by_name(name)
        cells += sheet.height * sheet.width
        if cells > most_cells:
            break
        if sheet.start:
            sheets.append(_fields(sheet, *sheet.start))
    print(json.dumps({"cells": cells, "sheets": sheets}))


def _cap_memory(most_bytes: int) -> None:
    """It fails on Windows, and where there is a lower cap already."""
    with suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (most_bytes, most_bytes))


def _fields(sheet: CalamineSheet, top: int, left: int) -> list[object]:
    values = sheet.to_python()
    merged = [
        [first[0] - top, first[1] - left, last[0] - top, last[1] - left]
        for first, last in sheet.merged_cell_ranges or ()
    ]
    has_dates = any(isinstance(value, datetime.date) for row in values for value in row)
    return [sheet.name, top, [list(map(_text, row)) for row in values], merged, has_dates]


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value)[:_LONGEST_CELL].strip()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
