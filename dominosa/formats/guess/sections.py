"""Lines gathered into runs of rows, each with the notes that belong to it."""

import re
from collections.abc import Generator, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import takewhile

from dominosa.core.errors import InputError, LimitError, located
from dominosa.core.limits import MAX_CELLS, MAX_ORDER, check_version
from dominosa.core.messages import Line, at
from dominosa.core.phrases import Number, Phrase
from dominosa.core.puzzle import Puzzle, numbers_add_up
from dominosa.core.tiles import has_copies
from dominosa.formats.base import EntryOrError, ReadOptions, lines_of
from dominosa.formats.guess import splitting
from dominosa.formats.guess.lines import (
    STATING_KEYS,
    VERSION,
    InlinePuzzle,
    Note,
    check_idle,
    read_lines,
    stated_in,
    title_in,
    with_notes,
)
from dominosa.formats.guess.row import Row, plain_cells
from dominosa.formats.guess.segments import (
    ends_with_page_number,
    is_lone_header,
    is_usual,
    read_segment,
)
from dominosa.grids.kind import PROGRESS_KEYS
from dominosa.kinds import Entry

_GUTTER = re.compile(r"\s{2,}|\t")
_NEAR_NOTES = 20
_WINDOW_CELLS = 3 * MAX_CELLS + 1000
"""Rows are held until they could be three of the largest grids; then most of them are read."""
_MOST_BLANKS = 100
_LEAST_WIDTH = 4  # a narrower row may be a header


@dataclass
class _Section:
    """Rows with no note between them, or a puzzle on one line, and the notes above and below."""

    above: list[Note] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    inline: InlinePuzzle | None = None
    below: list[Note] = field(default_factory=list)
    cells: int = 0


def scan_lines(
    lines: Iterable[tuple[int, str | Row]], stated: ReadOptions
) -> Iterator[EntryOrError]:
    section = _Section()
    for item in read_lines(lines):
        if isinstance(item, Note):
            if item.key == "version":
                check_version(item.value, VERSION)
            (section.below if section.rows or section.inline else section.above).append(item)
            continue
        if section.below or section.inline or (section.rows and isinstance(item, InlinePuzzle)):
            if is_lone_header(section.rows) and not _is_sized(section):
                section.above += section.below
                section = _Section(section.above)
                check_idle(len(section.above), item.line)
            else:
                section.below, above_next = _share(section.below, item.gap)
                yield from _read_section(section, stated)
                section = _Section(above_next)
        if isinstance(item, InlinePuzzle):
            section.inline = item
            continue
        section.rows.append(item)
        section.cells += len(item.cells)
        if section.cells > _WINDOW_CELLS:
            section = yield from _read_window(section, stated)
    section.below = [note for note in section.below if note.key]
    yield from _read_section(section, stated)


def _is_sized(section: _Section) -> bool:
    return any(note.key == "size" for note in section.above[-_NEAR_NOTES:])


def _share(between: list[Note], last_gap: int) -> tuple[list[Note], list[Note]]:
    """The notes between two grids, parted into those of the first and those of the second."""
    blanks = [index for index, note in enumerate(between) if note.gap] + [len(between)] * last_gap

    def is_of_first(index: int) -> bool:
        if between[index].key in (*PROGRESS_KEYS, "unknown"):
            return not blanks or index < blanks[-1]
        return bool(blanks) and index < blanks[0] and between[index].key != "title"

    count = len(list(takewhile(is_of_first, range(len(between)))))
    return [note for note in between[:count] if note.key], between[count:]


def _read_section(section: _Section, stated: ReadOptions) -> Iterator[EntryOrError]:
    if section.inline:
        around = section.above + section.below
        yield with_notes(_read_inline(section.inline, around, stated), around)
    elif section.rows:
        if ends_with_page_number(section.rows):
            section.rows.pop()
        for part in _parts(section, stated):
            yield from (found for _, found in _read_rows(part, stated))


def _read_window(section: _Section, stated: ReadOptions) -> Generator[EntryOrError, None, _Section]:
    """Read a long run of rows up to its last two segments, which the next rows may still change."""
    read = [one for part in _parts(section, stated) for one in _read_rows(part, stated)]
    starts = [line for line, _ in read]
    start = starts[0]
    cut = starts[-2] if len(starts) > 1 else start
    if cut == start:
        raise LimitError(at(Line(start), Phrase("rows.endless", most=Number(MAX_CELLS))))
    yield from (found for line, found in read if line < cut)
    rest = [row for row in section.rows if row.line >= cut]
    return _Section(rows=rest, cells=sum(len(row.cells) for row in rest))


def _parts(section: _Section, stated: ReadOptions) -> list[_Section]:
    """The section, parted round grids that stand side by side. Their titles may do so too."""
    if is_usual(section.rows):
        return [section]
    from dominosa.formats.guess import columns

    with suppress(InputError):  # it is reported with the grid
        stated = _stated_for(section, stated)
    parts = [_Section(rows=rows) for rows in columns.laid_out(section.rows, stated)]
    parts[0].above, parts[-1].below = list(section.above), section.below
    if len(parts) > 1 and section.above and not (last := section.above[-1]).key:
        titles = _GUTTER.split(last.value)
        if 1 < len(titles) <= len(parts):
            parts[0].above.pop()
            for part, title in zip(parts, titles, strict=False):
                part.above.append(last._replace(value=title))
    return parts


def _stated_for(section: _Section, stated: ReadOptions) -> ReadOptions:
    noted = stated_in(section.above + section.below, stated)
    return noted.for_rows(row.cells for row in section.rows)


def _read_rows(section: _Section, stated: ReadOptions) -> Iterator[tuple[int, EntryOrError]]:
    """Each puzzle with its first line. Notes above are for the first, below for the last."""
    rows, above, below = section.rows, section.above, section.below
    stated = stated.for_rows(row.cells for row in rows)
    error = None
    try:
        noted = _stated_for(section, stated)
    except InputError as bad_note:
        noted, error = stated, bad_note
    segments = splitting.split(rows, noted)
    first = next(segments)
    left = len(rows) - len(first.rows)
    found = error or first.entry(noted, title_in(above))
    yield rows[0].line, with_notes(found, above + ([] if left else below))
    if left and noted != stated and not any(note.key in STATING_KEYS for note in below):
        noted, segments = stated, splitting.split(rows[-left:], stated)
    for segment in segments:
        left -= len(segment.rows)
        yield segment.rows[0].line, with_notes(segment.entry(noted), [] if left else below)


def _read_inline(item: InlinePuzzle, around: list[Note], stated: ReadOptions) -> EntryOrError:
    try:
        noted = stated_in(around, stated)
        if item.rows:
            noted = noted.for_rows(row.cells for row in item.rows)
            return read_segment(list(item.rows), noted).entry(noted)
        from dominosa.formats import links

        with located(Line(item.line)):
            return Entry(links.read_link(item.link, noted))
    except InputError as error:
        return error


def plain_grids(
    text: str, delimiter: str | None, stated: ReadOptions
) -> Generator[Entry, None, int]:
    """A short cut through the commonest long file: bare, wide, faultless grids, one after another.

    It returns the position at which to go on reading. It leaves the last such grid unread, since
    what follows may belong to it.
    """
    held, held_start, start, end = None, 0, 0, 0
    rows: list[tuple[int, ...]] = []
    for line in () if stated.has_tiles_or_size else lines_of(text):
        end += len(line) + 1
        if not line and not rows and end < start + _MOST_BLANKS:
            continue
        rows.append(cells := plain_cells(line.split(delimiter, MAX_ORDER + 2)))
        if len(cells) < _LEAST_WIDTH or len(cells) != len(rows[0]):
            break
        if len(rows) == len(cells) - 1:
            try:
                puzzle = Puzzle(rows)
            except InputError:
                break
            if not numbers_add_up(puzzle) or has_copies(puzzle.tiles):
                break
            if held:
                yield held
            held, held_start, start, rows = Entry(puzzle), start, end, []
    return held_start
