"""CSV and TSV as spreadsheets save them."""

import csv
import re
from collections.abc import Iterator
from itertools import islice

from dominosa.core.errors import InputError
from dominosa.core.limits import MAX_CELLS
from dominosa.core.phrases import Phrase
from dominosa.formats import text
from dominosa.formats.base import EntryOrError, ReadOptions, Source, WriteContext
from dominosa.formats.guess.labels import without_labels
from dominosa.formats.guess.lines import KEY_LINE, MAX_IDLE_LINES
from dominosa.formats.guess.row import Row, packed_rows, plain_cells, sheet_row
from dominosa.formats.guess.search import or_searched
from dominosa.formats.guess.sections import plain_grids, scan_lines
from dominosa.grids.kind import notes_above, notes_below
from dominosa.kinds import Entry

_DELIMITERS = "\t;,"
_SAMPLE_LINES = 100
_NUMBER = re.compile(r"\s*'?[0-9]+(?:[.,][0-9]*)?(?:[eE][-+]?[0-9]+)?\s*")
_ROW_LABEL = re.compile(r"r(?:ow)? ?[0-9]+", re.IGNORECASE)
_STARTS_AS_ROW = re.compile(
    r"(?!\s*+(?:#[^,;\t]|%|//))[^\w\[(]*+(?:[xn_]\W++|r(?:ow)? ?)*+[0-9]", re.IGNORECASE
)
_COMMENT = re.compile(r"%|//|#(?![A-Z/0]++[!?]|N/A).")  # but not an error such as #REF!
_BRACKET = re.compile(r"[\[({]\s*+[0-9]++\s*+[,;]|[,;]\s*+[0-9]++\s*+[\])}]")
_EXCEL_HINT = re.compile(r"sep=.")
_QUOTED_CELL = re.compile(r'"(?<![^\n,;\t ]")(?:[^"]|""){0,2000}+"(?= *+(?:[\n,;\t]|\Z))')


def write(entry: Entry, context: WriteContext) -> str:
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
    head = islice(_records(content, 0, _DELIMITERS), MAX_IDLE_LINES)
    numeric = (line for _, line in head if _STARTS_AS_ROW.match(line))
    lines = list(islice(numeric, _SAMPLE_LINES))
    votes = {mark: sum(_is_row(line, mark) for line in lines) for mark in _DELIMITERS}
    best = max(votes, key=votes.__getitem__)
    return best if votes[best] and 2 * votes[best] >= len(lines) else None


def _is_row(line: str, delimiter: str) -> bool:
    fields = _fields(line, delimiter)
    numbers = sum(bool(_NUMBER.fullmatch(field)) for field in fields)
    is_indented = delimiter == "\t" and "\t" not in line.strip()
    is_split = not any(len(field.split()) > 1 and field[0].isdecimal() for field in fields)
    return (
        len(fields) > 1 and numbers > 0 and is_split and not (is_indented or packed_rows(line, 0))
    )


def _fields(line: str, delimiter: str) -> list[str]:
    if '"' not in line:
        return [field.strip() for field in line.split(delimiter, MAX_CELLS)]
    try:
        [fields] = csv.reader([line], delimiter=delimiter, skipinitialspace=True)
    except csv.Error as error:
        raise InputError(Phrase("workbook.not_csv", reason=str(error))) from None
    return [field.strip() for field in fields]


def read(source: Source, stated: ReadOptions) -> Iterator[EntryOrError]:
    return or_searched(scan(source.text, delimiter_of(source.text) or ",", stated), source, stated)


def scan(content: str, delimiter: str, stated: ReadOptions) -> Iterator[EntryOrError]:
    start = yield from plain_grids(content, delimiter, stated)
    lines = (
        (number, _read_line(line, delimiter, number))
        for number, line in without_labels(_records(content, start, delimiter))
    )
    yield from scan_lines(lines, stated)


def _records(content: str, start: int, delimiters: str) -> Iterator[tuple[int, str]]:
    """The lines, joined where a line break stands in a quoted cell."""
    joined = _QUOTED_CELL.sub(lambda cell: _on_one_line(cell[0], delimiters), content)
    breaks = 0
    for number, line in text.bounded_lines(joined, start, f" \t{delimiters}"):
        yield number + breaks, line.replace("\r", " ")
        breaks += line.count("\r")


def _on_one_line(cell: str, delimiters: str) -> str:
    """Quotes round whole rows of numbers are stray ones, or those of a program's string."""
    if "\n" not in cell:
        return cell
    inner_lines = cell.split("\n")[1:-1]
    holds_rows = any(plain_cells(re.split(f"[ {delimiters}]+", line)) for line in inner_lines)
    return cell if holds_rows else cell.replace("\n", "\r")


def _read_line(line: str, delimiter: str, number: int) -> str | Row:
    """A row of cells; or the text of a note, a blank or a comment, as the columns' names are."""
    fields = _fields(line, delimiter)
    if cells := plain_cells(fields):
        return Row(number, 0, line.strip(), cells)
    filled = list(filter(None, fields))
    if not filled or _EXCEL_HINT.fullmatch(line):
        return ""
    first = filled[0]
    if KEY_LINE.match(first):  # a hand-typed line may hold the delimiter without quotes
        return first if len(filled) == 1 else line.strip(f"{delimiter} ")
    if _BRACKET.search(line):  # it is code, whose first and last cells would pass for remarks
        return line
    if _COMMENT.match(first):
        return "%"
    if _ROW_LABEL.fullmatch(first) and filled[1:]:
        fields[fields.index(first)] = ""
    row = sheet_row(fields, number)
    if len(filled) == 1 and (row is None or row.fault or len(fields) == 1):
        return first
    return row or "%"
