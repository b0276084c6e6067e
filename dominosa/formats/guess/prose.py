"""Rows among words or in comments. A line's row is its longest stretch of cells and punctuation."""

import re
from collections.abc import Iterator

from dominosa.core.errors import InputError, LimitError
from dominosa.formats import links
from dominosa.formats.base import ReadOptions, numbered_lines
from dominosa.formats.guess import columns, splitting
from dominosa.formats.guess.brackets import line_finder
from dominosa.formats.guess.choosing import Candidate, of_rows
from dominosa.formats.guess.labels import without_labels
from dominosa.formats.guess.row import Row, packed_rows, plain_text, read_row
from dominosa.formats.guess.segments import LEAST_CELLS, opens_grid
from dominosa.kinds import Entry

_CELLS = re.compile(
    r"(?<![\w.])(?:(?<![0-9-])-1(?![0-9])|\.*+[0-9][0-9.]*+(?![^\W_])|[.x_](?![\w.])|(?<!\?)\?(?!\w)"
    r"|(?<= )#(?![\w#]| *+[^\W\d]{2}))"
)
_GAP = r"(?:(?!\[\[)[^\w\"'`=(){}?]){1,12}?"
_STRETCH = re.compile(rf"{_CELLS.pattern}(?:(?:=|{_GAP}){_CELLS.pattern})*+")
_QUOTED_CELL = re.compile(r"([\"'])(-?[0-9]{1,3}|[.x_])\1")
_LINE_BREAK = re.compile(r"(?:\\r)?\\n|<br ?/?>|</(?:row|line|p|div|li)>|\\\\|[\"'] ?[,+] ?[\"']")
_SPACE = re.compile(r"&nbsp;|\\t")
_WORD = re.compile(r"[^\W\d_]{2,}")
_BARE_ROW = re.compile(r"(?!\s*+#[^#]*+$)[\s,;|]*+(?:(?:-?[\w.#?]++|-)(?:[\s,;|]++|$))++")
_TILE = r"[0-9]{1,3}+[^\w\s,;|.?][0-9]{1,3}+"
_TILE_ROW = rf"^[ \t]*+{_TILE}(?:[ \t,;|]++{_TILE})++[ \t]*+"
TILE_ROWS = re.compile(rf"(?<![0-9]\n){_TILE_ROW}(?:\n{_TILE_ROW})++$(?!\n[0-9])", re.MULTILINE)
_LABEL = re.compile(r"\s*+[A-Za-z][0-9]")
_LEAST_WIDTH = 3
_MOST_ROWS = 20_000


def candidates(text: str, stated: ReadOptions, is_wrapper: bool) -> Iterator[Candidate]:
    """Outside a wrapper, rows with nothing round them are what was meant, and have been judged."""
    runs = list(_runs(_without_tile_rows(text)))
    if not is_wrapper and any(2 * sum(bare for _, bare in run) > len(run) > 1 for run in runs):
        return
    for run in runs:
        rows = [row for row, _ in run]
        noted = stated.for_rows(row.cells for row in rows)
        for part in columns.laid_out(rows, noted):
            for segment in splitting.split(part, noted):
                if len(segment.rows) > 1 or (segment.is_exact and rows[0].width >= LEAST_CELLS):
                    yield of_rows(_below_header(segment.rows), noted)
    line_at = line_finder(text)
    for link in links.IN_TEXT.finditer(text):
        try:
            puzzle = links.read_link(link[0], stated)
            yield Candidate(line_at(link.start()), puzzle.grid, Entry(puzzle))
        except InputError as error:
            digits = tuple(map(int, re.findall("[0-9]", link[0])))
            yield Candidate(line_at(link.start()), (digits,), error)


def _without_tile_rows(text: str) -> str:
    """Rows in which a mark joins each two numbers hold tiles, and not cells."""
    return TILE_ROWS.sub(lambda rows: "\n" * rows[0].count("\n"), text)


def _below_header(rows: list[Row]) -> list[Row]:
    """A size above the rows is not one of them."""
    return rows[1:] if opens_grid(rows, 0, 0) else rows


def _runs(text: str) -> Iterator[list[tuple[Row, bool]]]:
    """Rows with no sentence between them, each with whether it stands bare on its line."""
    run: list[tuple[Row, bool]] = []
    gap = count = 0
    for number, line, is_whole in _lines(text):
        rows = _rows_in(line, number)
        is_bare = is_whole and len(rows) == 1 and _BARE_ROW.fullmatch(line) is not None
        words = _WORD.findall(line)
        is_bare = is_bare and not words
        if not rows and len(words) < 2 and not any(map(str.isdecimal, line)):
            gap += 1
            continue
        is_unlike = bool(rows and run) and abs(rows[0].width - run[-1][0].width) > 1
        if run and (not rows or len(rows) > 1 or (is_unlike and not (is_bare and run[-1][1]))):
            yield run
            run = []
        run += [(row._replace(gap=gap * (len(rows) == 1)), is_bare) for row in rows]
        gap, count = 0, count + len(rows)
        if len(rows) > 1:
            yield run
            run = []
        if count > _MOST_ROWS:
            raise LimitError(f"the search for grids is past its limit of {_MOST_ROWS:,} rows")
    if run:
        yield run


def _lines(text: str) -> Iterator[tuple[int, str, bool]]:
    """A line may hold several, in a string or in markup."""
    for number, line in without_labels(numbered_lines(text)):
        parts = _LINE_BREAK.split(_QUOTED_CELL.sub(r"\2", _SPACE.sub(" ", plain_text(line))))
        yield from ((number, part, len(parts) == 1) for part in parts if part or len(parts) == 1)


def _rows_in(line: str, number: int) -> list[Row]:
    stretch = max(_STRETCH.findall(line.lstrip()), key=len, default="")
    if not stretch:
        typed = read_row(line, number) if line.lstrip()[:1].isdecimal() else None
        return [typed] if typed and typed.width > _LEAST_WIDTH else []
    if rows := packed_rows(stretch.replace("/", " "), number):
        return list(rows)
    for mark in ";|/":
        parts = [_CELLS.findall(part) for part in stretch.split(mark)]
        if len(set(map(len, parts))) == 1 and len(parts[0]) >= _LEAST_WIDTH:
            is_square = abs(len(parts) - len(parts[0])) == 1
            if is_square:
                return [row for part in parts if (row := read_row(" ".join(part), number))]
    # A bare row keeps its indentation, and a mistyped one its mistake.
    typed = read_row(line, number) if not _WORD.search(line) and _BARE_ROW.fullmatch(line) else None
    row = read_row(" ".join(_CELLS.findall(f" {stretch}")), number)
    if typed and not (row and _LABEL.match(line)):
        return [typed]
    return [row] if row and row.width >= _LEAST_WIDTH else []
