"""Rows of numbers, and our text format, which is those rows with notes around them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import takewhile

from dominosa.core.blame import placed_at
from dominosa.core.decoding import lines_of
from dominosa.core.errors import InputError, LimitError
from dominosa.core.limits import MAX_CELLS
from dominosa.core.puzzle import Puzzle
from dominosa.core.versions import check_version
from dominosa.formats import grids, notes, plain, splitting, tatham, uva
from dominosa.formats.base import Found, Source, Stated, Turn
from dominosa.formats.lines import OneLine, read_lines
from dominosa.formats.notes import Note
from dominosa.formats.pieces import read_piece
from dominosa.formats.rows import Row
from dominosa.kinds import Entry
from dominosa.kinds.grid import PROGRESS_KEYS

_LONGEST_LINE = 30 * MAX_CELLS
_WINDOW_CELLS = 3 * MAX_CELLS + 1000
"""Rows are held until they could be three of the largest grids; then most of them are read."""


@dataclass
class _Section:
    """Rows with no note between them, or a puzzle on one line, and the notes above and below."""

    above: list[Note] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    one_line: OneLine | None = None
    below: list[Note] = field(default_factory=list)
    cells: int = 0


def write(entry: Entry, turn: Turn) -> str:
    return entry.to_text()


def sniff(source: Source) -> bool:
    """Whatever no other format has claimed is read as rows."""
    return True


def read(source: Source, stated: Stated) -> Iterator[Found]:
    return scan(uva.without_maps(source.text), stated)


def scan(text: str, stated: Stated) -> Iterator[Found]:
    start = yield from plain.scan(text, None, stated)
    yield from scan_lines(numbered_lines(text, start), stated)


def numbered_lines(text: str, start: int) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(lines_of(text, start), text.count("\n", 0, start) + 1):
        if len(line) > _LONGEST_LINE:
            raise LimitError(f"line {number} is too long for the limit of {MAX_CELLS:,} cells")
        yield number, line


def scan_lines(lines: Iterable[tuple[int, str | Row]], stated: Stated) -> Iterator[Found]:
    section = _Section()
    for item in read_lines(lines):
        if isinstance(item, Note):
            if item.key == "version":
                check_version(item.value, notes.VERSION)
            (section.below if section.rows or section.one_line else section.above).append(item)
            continue
        if section.below or section.one_line or (section.rows and isinstance(item, OneLine)):
            if _is_lone_header(section):
                section = _Section(section.above + section.below)
            else:
                section.below, above_next = _share(section.below, item.gap)
                yield from _read_section(section, stated)
                section = _Section(above_next)
        if isinstance(item, OneLine):
            section.one_line = item
            continue
        section.rows.append(item)
        section.cells += len(item.cells)
        if section.cells > _WINDOW_CELLS:
            yield from _read_window(section, stated)
    section.below = [note for note in section.below if note.key]
    yield from _read_section(section, stated)


def _is_lone_header(section: _Section) -> bool:
    """Whether all that there is between two notes is a size, a year or a count of puzzles."""
    if len(section.rows) != 1 or any(note.key == "size" for note in section.above):
        return False
    row = section.rows[0]
    return grids.header_of(row) is not None and not grids.usual_size(len(row.cells))


def _share(between: list[Note], last_gap: int) -> tuple[list[Note], list[Note]]:
    """The notes between two grids, parted into those of the first and those of the second."""
    blanks = [index for index, note in enumerate(between) if note.gap] + [len(between)] * last_gap

    def is_of_first(index: int) -> bool:
        if between[index].key in (*PROGRESS_KEYS, "unknown"):
            return not blanks or index < blanks[-1]
        return bool(blanks) and index < blanks[0] and between[index].key != "title"

    count = len(list(takewhile(is_of_first, range(len(between)))))
    return [note for note in between[:count] if note.key], between[count:]


def _read_section(section: _Section, stated: Stated) -> Iterator[Found]:
    if section.one_line:
        around = section.above + section.below
        yield _with_notes(_read_one_line(section.one_line, around, stated), around)
    elif section.rows:
        if _ends_with_page_number(section.rows):
            section.rows.pop()
        yield from (found for _, found in _read_rows(section, stated, is_cut_short=False))


def _ends_with_page_number(rows: list[Row]) -> bool:
    last = rows[-1]
    stands_apart = len(rows) > 1 and last.gap > 0 and last.width < rows[-2].width - 1
    return stands_apart and grids.header_of(last) is not None


def _read_window(section: _Section, stated: Stated) -> Iterator[Found]:
    """Read a long run of rows up to its last two pieces, which the next rows may still change."""
    pieces = list(_read_rows(section, stated, is_cut_short=True))[:-2]
    if not pieces:
        raise LimitError(
            f"line {section.rows[0].line}: no grid ends within the limit of {MAX_CELLS:,} cells"
        )
    section.above = []
    del section.rows[: sum(count for count, _ in pieces)]
    section.cells = sum(len(row.cells) for row in section.rows)
    yield from (found for _, found in pieces)


def _read_rows(
    section: _Section, stated: Stated, is_cut_short: bool
) -> Iterator[tuple[int, Found]]:
    """Each puzzle with its count of rows. Notes above are for the first, below for the last."""
    rows, above, below = section.rows, section.above, section.below
    error = None
    try:
        noted = notes.stated_in(above + below, stated)
    except InputError as bad_note:
        noted, error = stated, bad_note
    pieces = splitting.split(rows, noted, is_cut_short)
    first = next(pieces)
    left = len(rows) - len(first.rows)
    yield (
        len(first.rows),
        _with_notes(error or first.puzzle(noted), above + ([] if left else below)),
    )
    if left and noted != stated and not any(note.key in notes.STATING_KEYS for note in below):
        noted, pieces = stated, splitting.split(rows[-left:], stated, is_cut_short)
    for piece in pieces:
        left -= len(piece.rows)
        yield len(piece.rows), _with_notes(piece.puzzle(noted), [] if left else below)


def _read_one_line(item: OneLine, around: list[Note], stated: Stated) -> Puzzle | InputError:
    try:
        noted = notes.stated_in(around, stated)
    except InputError as error:
        return error
    if item.rows:
        return read_piece(list(item.rows), noted).puzzle(noted)
    try:
        return tatham.read_id(item.game_id, noted)
    except InputError as error:
        return placed_at(f"line {item.line}", error)


def _with_notes(puzzle: Puzzle | InputError, around: list[Note]) -> Found:
    if isinstance(puzzle, InputError):
        return puzzle
    try:
        return Entry(notes.with_notes(puzzle, around) if around else puzzle)
    except InputError as error:
        return error
