"""Telling what each line of a text is: a row, a whole puzzle, a note or a comment.

A note is free text or `key: value`, for the title, tile set, size and progress.
"""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import groupby
from typing import NamedTuple

from dominosa.core.cells import Slot, parse_slots
from dominosa.core.errors import InputError, LimitError, error_at, located
from dominosa.core.limits import MAX_CELLS
from dominosa.core.messages import Line, at
from dominosa.core.phrases import Number, Phrase
from dominosa.core.puzzle import Puzzle, as_slots
from dominosa.core.tiles import TileSet
from dominosa.formats.base import EntryOrError, ReadOptions, parse_size
from dominosa.formats.guess.row import (
    Row,
    is_hashed,
    packed_rows,
    plain_cells,
    plain_text,
    read_row,
)
from dominosa.kinds import Entry

VERSION = 1
STATING_KEYS = ("tiles", "size")
KEY_LINE = re.compile(r"(title|tiles?|size|placed|walls?|version)\s*:(.*)", re.IGNORECASE)

_SLOT_KEYS = ("placed", "walls", "unknown")
_SPELLINGS = {"tile": "tiles", "wall": "walls"}
_RANGE = re.compile(r"^([01]) ?(?:to|\u2013|-(?= ?[0-9]+ (?:x|no))) ?")
_SLOTS_ONLY = re.compile(r"(?:\w+:)?(?:[\s,]*+r[0-9]+c[0-9]+-r[0-9]+c[0-9]+)++", re.IGNORECASE)
MAX_IDLE_LINES = 100_000
"""Lines one after another that hold no part of a grid."""

_COMMENT_MARKS = ("#", "%", "//", ";")
_END_COMMENT = re.compile(r"//|%|(?<![\w#.])#(?=[^#]*?[^\W\d]{2})")  # a hole has no word after it
_RULE = re.compile(r"(?=.*(?:--|==|__|\*\*|~~|[|:+*=]))[-=_*~+|:`\s]++")
_MARKUP = re.compile(
    r"(?:```|~~~)[`~]*+ ?[\w{}.+#-]*+|[\"']{3}|\{\{\{|\}\}\}"
    r"|(?:\\[a-z]++(?:\{[^{}]*+\})*+|</?[a-z][^<>]*+>|\[/?(?:code|pre)\]|\s)++"
)
_TABLE_RULE = re.compile(r"[|+]|\\(?:hline|midrule)")
_LATEX = re.compile(r"\\\\(?![^&\\]*+&)|\\[a-z]*(?:line|rule)\b(?:\{[0-9-]*+\})?")
_CODE_END = re.compile(r"(?:[\[({=|]|<<\S{1,20}|[=(] *+\w?[\"'`]{1,3}\\?)$")
_DATE = re.compile(r"(?=.*[2-9])[0-9]{1,4}([-/.])[0-9]{1,2}\1[0-9]{2,4}|[0-9]{1,2}[/:][0-9]{2}")
_LINK_SIGN = re.compile("[:#/]")
_INDENT = re.compile(r"^[^\S\f]*+")
_SIZE_IN_WORDS = re.compile(r"[0-9]{1,3} by [0-9]{1,3}")
_MOST_DOUBTS = 1000


class Note(NamedTuple):
    """A line that is not a row. Free text has no key."""

    line: int
    gap: int
    key: str
    value: str


def read_note(text: str, line: int, gap: int) -> Note:
    if match := KEY_LINE.match(text):
        key = match[1].lower()
        return Note(line, gap, _SPELLINGS.get(key, key), match[2].strip())
    return Note(line, gap, "unknown" if _SLOTS_ONLY.fullmatch(text) else "", text)


def stated_in(notes: list[Note], stated: ReadOptions) -> ReadOptions:
    """The tile set and size: those that the user states, or else those that the notes do."""
    tiles, size = stated.tiles, stated.size
    for key in STATING_KEYS:
        if lines := [note for note in notes if note.key == key]:
            value = plain_text(" ".join(note.value for note in lines))
            with located(Line(lines[0].line)):
                if key == "tiles":
                    tiles = tiles or TileSet.parse(_RANGE.sub(r"\1..", value))
                else:
                    size = size or parse_size(value)
    return stated._replace(tiles=tiles, size=size)


def with_notes(found: EntryOrError, notes: list[Note]) -> EntryOrError:
    """The puzzle with the title and progress that the notes give it."""
    if isinstance(found, InputError) or not notes:
        return found
    puzzle = found.puzzle
    title = title_in(notes)
    if title == puzzle.title and all(note.key not in _SLOT_KEYS for note in notes):
        return found
    progress: dict[str, list[Slot]] = {"placed": [], "walls": []}
    for note in notes:
        try:
            if note.key in progress:
                progress[note.key] += as_slots(parse_slots(plain_text(note.value)), puzzle.grid)
            elif note.key == "unknown":
                raise InputError(Phrase("rows.bare_slots"))
        except InputError as error:
            return error_at(Line(note.line), error)
    noted = Puzzle(
        puzzle.grid, puzzle.tiles, title=title, placed=progress["placed"], walls=progress["walls"]
    )
    return Entry(noted, doubts=found.doubts)


def title_in(notes: list[Note]) -> str:
    """The stated title, or else the first line of the last paragraph, if that is not code."""
    if titles := [note.value for note in notes if note.key == "title"]:
        return _unquoted(titles[-1])
    free = [note for note in notes if not note.key]
    if not free or _CODE_END.search(free[-1].value):
        return ""
    return next(note.value for note in reversed(free) if note.gap or note is free[0])


def _unquoted(title: str) -> str:
    if title.startswith('"'):
        with suppress(ValueError):
            return str(json.loads(title))
    return title


class InlinePuzzle(NamedTuple):
    """A whole puzzle on a line: a game ID, a link, or all its rows."""

    line: int
    gap: int
    link: str = ""
    rows: tuple[Row, ...] = ()


Content = Row | Note | InlinePuzzle


def read_lines(lines: Iterable[tuple[int, str | Row]]) -> Iterator[Content]:
    """The numbered lines that mean something. Some may have been read as rows already."""
    doubts: list[Row] = []
    above: Content | None = None
    for item in _items(lines):
        if isinstance(item, Row) and item.is_doubtful:
            doubts.append(item)
            if len(doubts) == 2 * _MOST_DOUBTS:  # memory stays bounded
                yield from _settled(doubts[:_MOST_DOUBTS], above, None)
                del doubts[:_MOST_DOUBTS]
            continue
        if doubts:
            yield from _settled(doubts, above, item)
            doubts = []
        yield item
        above = item
    yield from _settled(doubts, above, None)


def _items(lines: Iterable[tuple[int, str | Row]]) -> Iterator[Content]:
    gap = idle = 0
    for number, line in lines:
        if isinstance(line, Row):
            yield line._replace(gap=gap) if gap else line
        elif cells := plain_cells(line.split(maxsplit=MAX_CELLS)):
            yield Row(number, gap, line, cells)
        elif line.isascii() and line.isdigit() and (row := read_row(line, number, gap)):
            yield row
        else:
            idle += 1
            check_idle(idle, number)
            if not (text := plain_text(line).strip()) or _is_markup(text):
                gap += idle > 1 or not _TABLE_RULE.search(text)  # one rule does not end a table
                continue
            items = _read_line(line, text, number, gap)
            yield from items
            if not items or isinstance(items[-1], Note):
                gap = 0 if items else gap
                continue
        gap = idle = 0


def check_idle(lines: int, line: int) -> None:
    if lines > MAX_IDLE_LINES:
        raise LimitError(at(Line(line), Phrase("rows.idle", most=Number(MAX_IDLE_LINES))))


def _is_markup(text: str) -> bool:
    """Whether the line is a rule, a code fence or a tag."""
    return bool(_RULE.fullmatch(text) or _MARKUP.fullmatch(text))


def _read_line(raw: str, text: str, line: int, gap: int) -> list[Content]:
    original = raw.strip().lstrip("\ufeff")
    if KEY_LINE.match(text):
        return [read_note(original if KEY_LINE.match(original) else text, line, gap)]
    is_comment = text.startswith(_COMMENT_MARKS)
    if not is_comment and _LINK_SIGN.search(text):
        from dominosa.formats.links import ending_in_link

        title, link = ending_in_link(text) or ("", "")
        if title:
            return [Note(line, gap, "title", title), InlinePuzzle(line, 0, link)]
        if link:
            return [InlinePuzzle(line, gap, link)]
    code = _END_COMMENT.split(_LATEX.sub("", text), maxsplit=1)[0].strip()
    if _SIZE_IN_WORDS.fullmatch(code):
        code = code.replace("by", "x")
    if _DATE.fullmatch(code):
        if set(code).isdisjoint("/:") and (row := read_row(code, line, gap)):
            return [row._replace(is_doubtful=True)]  # the marks may be holes
    elif code and text[0] != ";":
        if "/" in code:
            rows = [read_row(part.strip(), line) for part in code.strip("/").split("/", MAX_CELLS)]
            if all(rows) and not all(row.is_doubtful for row in rows if row):
                return [InlinePuzzle(line, gap, rows=tuple(filter(None, rows)))]
        elif words := packed_rows(code, line):
            return [InlinePuzzle(line, gap, rows=words)]
        elif row := read_row(_INDENT.findall(raw)[0] + code, line, gap):
            return [row]
    return [] if is_comment else [read_note(original, line, gap)]


def _settled(doubts: list[Row], above: Content | None, below: Content | None) -> Iterator[Content]:
    """A doubtful line is a row if it is as wide as the rows around it."""
    around = [row for row in (above, below) if isinstance(row, Row)]
    groups = [list(group) for _, group in groupby(doubts, key=lambda row: len(row.cells))]
    widths = {len(row.cells) for row in (*around, *(one[0] for one in groups if _is_grid(one)))}

    def is_row(row: Row) -> bool:
        width = len(row.cells)
        if _DATE.fullmatch(row.text):
            return width in widths and all(other.is_packed for other in around)
        # A slip of the finger may have changed the width too.
        is_long = width > (2 if row.letter and not row.is_packed else 4)
        near = {width - 1, width, width + 1} if is_long and not is_hashed(row.text) else {width}
        return bool(near & widths) or (row.width > 2 and any(other.has_empties for other in around))

    gap = 0
    for row in doubts:
        if is_row(row):
            yield row._replace(gap=row.gap + gap)
        elif is_hashed(row.text):
            gap += row.gap
            continue
        else:
            yield read_note(row.text.strip(), row.line, row.gap + gap)
        gap = 0


def _is_grid(rows: list[Row]) -> bool:
    """Whether doubtful lines of one width are a grid, rather than comments or one commented out."""
    if all(is_hashed(row.text) for row in rows):
        has_numbers = any(cell is not None for row in rows for cell in row.cells)
        return (
            len(rows) > 1
            and has_numbers
            and any("#" in row.text.lstrip().lstrip("#") for row in rows)
        )
    return len(rows) > 2 or (len(rows) > 1 and any(row.fault for row in rows))
