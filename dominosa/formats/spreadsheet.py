"""CSV and TSV as spreadsheets save them."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import chain, groupby, islice

from dominosa.core.errors import InputError
from dominosa.core.limits import MAX_CELLS
from dominosa.formats import text
from dominosa.formats.base import Found, Source, Stated, Turn
from dominosa.formats.rows import grids, notes, plain
from dominosa.formats.rows.row import Row, plain_cells, row_of
from dominosa.formats.rows.sections import scan_lines
from dominosa.kinds import Entry
from dominosa.kinds.grid import notes_above, notes_below

_DELIMITERS = "\t;,"
_SAMPLE_LINES = 100
_NUMBER = re.compile(r"\s*'?[0-9]+(?:[.,][0-9]*)?(?:[eE][-+]?[0-9]+)?\s*")
_ROW_LABEL = re.compile(r"r(?:ow)? ?[0-9]+", re.IGNORECASE)
_STARTS_AS_ROW = re.compile(
    r"(?!\s*+(?:#[^,;\t]|%|//))[^\w\[(]*+(?:[xn_]\W++|r(?:ow)? ?)*+[0-9]", re.IGNORECASE
)
_COMMENT = re.compile(r"%|//|#(?![A-Z/0]++[!?]|N/A).")  # but not an error such as #REF!
_EXCEL_HINT = re.compile(r"sep=.")
_TALLEST_BAND = 400

_Line = tuple[int, str | Row]


def write(entry: Entry, turn: Turn) -> str:
    """Notes start with their key and are quoted, so a spreadsheet never takes one as a formula."""
    puzzle = entry.puzzle
    lines = (*puzzle.grid, *zip(*puzzle.grid, strict=True))
    # A row or column of empty cells would be taken for the margin.
    hole = "." if any(line.count(None) == len(line) for line in lines) else ""
    rows = [",".join([hole if n is None else str(n) for n in row]) for row in puzzle.grid]
    if puzzle.width == 1:
        rows = [f"{row}," for row in rows]
    above, below = map(_quoted, notes_above(puzzle)), map(_quoted, notes_below(puzzle))
    return "\n".join([*above, *rows, *below]) + "\n"


def _quoted(note: str) -> str:
    return '"' + note.replace('"', '""') + '"'


def sniff(source: Source) -> bool:
    return delimiter_of(source.text) is not None


def delimiter_of(content: str) -> str | None:
    """The delimiter, if the text is a spreadsheet."""
    if not any(mark in content for mark in _DELIMITERS):
        return None
    numeric = (line for _, line in text.numbered_lines(content, 0) if _STARTS_AS_ROW.match(line))
    lines = list(islice(numeric, _SAMPLE_LINES))
    votes = {mark: sum(_is_row(line, mark) for line in lines) for mark in _DELIMITERS}
    best = max(votes, key=votes.__getitem__)
    return best if votes[best] and 2 * votes[best] >= len(lines) else None


def _is_row(line: str, delimiter: str) -> bool:
    fields = _fields(line, delimiter)
    numbers = sum(bool(_NUMBER.fullmatch(field)) for field in fields)
    is_indented = delimiter == "\t" and "\t" not in line.strip()
    is_split = not any(len(field.split()) > 1 and field[0].isdecimal() for field in fields)
    return len(fields) > 1 and numbers > 0 and is_split and not is_indented


def _fields(line: str, delimiter: str) -> list[str]:
    if '"' not in line:
        return [field.strip() for field in line.split(delimiter, MAX_CELLS)]
    try:
        [fields] = csv.reader([line], delimiter=delimiter, skipinitialspace=True)
    except csv.Error as error:
        raise InputError(f"this cannot be read as CSV: {error}") from None
    return [field.strip() for field in fields]


def read(source: Source, stated: Stated) -> Iterator[Found]:
    content = source.text
    delimiter = delimiter_of(content) or ","
    start = yield from plain.scan(content, delimiter, stated)
    lines = (
        (number, found)
        for number, line in text.numbered_lines(content, start)
        if (found := _read_line(line, delimiter, number)) is not None
    )
    yield from scan_lines(_side_by_side_apart(lines, stated), stated)


def _read_line(line: str, delimiter: str, number: int) -> str | Row | None:
    """A row of cells; the text of a note or a blank; None for a comment or the columns' names."""
    fields = _fields(line, delimiter)
    if cells := plain_cells(fields):
        return Row(number, 0, line.strip(), cells)
    filled = [index for index, field in enumerate(fields) if field]
    if not filled or _EXCEL_HINT.fullmatch(line):
        return ""
    first = fields[filled[0]]
    if _ROW_LABEL.fullmatch(first) and filled[1:]:
        del filled[0]
    indent, words = filled[0], [field or "." for field in fields[filled[0] : filled[-1] + 1]]
    if notes.KEY_LINE.match(first):  # a hand-typed line may hold the delimiter without quotes
        return first if len(filled) == 1 else line.strip(f"{delimiter} ")
    if _COMMENT.match(first):
        return None
    row = row_of(words, " ".join(words), number, 0)
    if len(words) == 1 and (row is None or row.fault or len(fields) == 1):
        return first
    if row is None:
        return None
    has_empties = len(filled) < len(fields)
    return row._replace(cells=(None,) * indent + row.cells, has_empties=has_empties, indent=indent)


def _side_by_side_apart(lines: Iterable[_Line], stated: Stated) -> Iterator[_Line]:
    """The lines, with grids that stand side by side put one below the other."""
    for _, group in groupby(lines, key=lambda line: isinstance(line[1], Row)):
        yield from _band_apart(group, stated)


def _band_apart(lines: Iterator[_Line], stated: Stated) -> Iterator[_Line]:
    band = list(islice(lines, _TALLEST_BAND))
    rows = [row for _, row in band if isinstance(row, Row) and row.has_empties and not row.fault]
    parts = _columns_apart(rows) if 1 < len(rows) == len(band) < _TALLEST_BAND else []
    if len(parts) > 1 and all(_fits(part, stated) for part in parts):
        for part in parts:
            yield from ((row.line, row) for row in part)
            yield part[-1].line, ""
    else:
        yield from chain(band, lines)


def _columns_apart(rows: list[Row]) -> list[list[Row]]:
    """The rows, parted at each column that is empty in all of them."""
    used = {index for row in rows for index, cell in enumerate(row.cells) if cell is not None}
    starts = sorted(index for index in used if index - 1 not in used)
    ends = sorted(index + 1 for index in used if index + 1 not in used)
    return [
        [
            row._replace(cells=cells, indent=0)
            for row in rows
            if (cells := row.cells[start:end]).count(None) < len(cells)
        ]
        for start, end in zip(starts, ends, strict=True)
    ]


def _fits(rows: list[Row], stated: Stated) -> bool:
    return grids.fit_of(tuple(row.cells for row in rows), stated) is not None
