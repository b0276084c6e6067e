"""What the readers and writers of all formats have in common."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from dominosa.core.cells import has_holes
from dominosa.core.decoding import decode
from dominosa.core.errors import InputError
from dominosa.core.limits import check_cells
from dominosa.core.messages import NamedOption
from dominosa.core.phrases import Phrase
from dominosa.core.puzzle import Puzzle
from dominosa.core.tiles import TileSet
from dominosa.kinds import Entry

Size = tuple[int, int]
"""Rows and columns."""

_SIZE_TEXT = re.compile(r"([0-9]{1,9})\s*(?:[xX\u00d7*]|by)\s*([0-9]{1,9})")
_HEAD_LENGTH = 1 << 16
_CHUNK = 1 << 14
# A program that takes text from a PDF leaves a control byte for a sign that it cannot name.
_CONTROL_CHARACTERS = bytes([*range(0x01, 0x09), *range(0x0E, 0x1A)]).decode()
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
_TITLE_LINE = re.compile(r'^[ \t"]*+title:.*', re.IGNORECASE | re.MULTILINE)

EntryOrError = Entry | InputError
"""A reader yields an error in place of a bad puzzle, so that the next ones can still be read."""


class Source:
    """What is to be read. Its bytes are decoded only when a format of text is tried."""

    def __init__(self, content: bytes | str, encoding: str | None = None) -> None:
        self._content = content
        self._encoding = encoding
        self.data = content if isinstance(content, bytes) else b""

    @cached_property
    def text(self) -> str:
        """With plain line ends, and without colours or Windows' marks of a start and an end."""
        text = self._content
        if isinstance(text, bytes):
            text = decode(text, self._encoding)
        self._content = self.data = b""  # a long file is not held twice
        for control in _CONTROL_CHARACTERS:
            text = text.replace(control, " ")
        text = _COLOUR_CODE.sub("", text) if "\x1b" in text else text
        return text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")

    @cached_property
    def head(self) -> str:
        """The start of the text without its titles, which may look like anything."""
        head = self.text[:_HEAD_LENGTH]
        return _TITLE_LINE.sub("", head) if ":" in head else head


class WriteContext(NamedTuple):
    """An entry's place in what is written, from 1, and the time for a format that searches."""

    number: int = 1
    time_limit: float | None = None


class ReadOptions(NamedTuple):
    """What the user says of every grid. It overrules what the file says or suggests."""

    tiles: TileSet | None = None
    size: Size | None = None
    encoding: str | None = None

    @property
    def has_tiles_or_size(self) -> bool:
        return bool(self.tiles or self.size)

    def for_rows(self, rows: Iterable[Sequence[object]]) -> "ReadOptions":
        """For rows of more than two numbers, `0-6` is not one tile, but the set 0..6."""
        if not self.tiles or len(self.tiles) > 1:
            return self
        [(low, high)] = self.tiles
        if low > 1 or high <= low + 1 or all(sum(n is not None for n in row) <= 2 for row in rows):
            return self
        tiles = TileSet(TileSet.full(high, lowest=low), partial=self.tiles.partial)
        return self._replace(tiles=tiles)


def ending_in_error(found: Iterator[EntryOrError]) -> Iterator[EntryOrError]:
    """An error after which the rest cannot be read comes last, and is not raised."""
    try:
        yield from found
    except InputError as error:
        yield error


def parse_size(text: str) -> Size:
    match = _SIZE_TEXT.fullmatch(text.strip())
    size = (int(match[1]), int(match[2])) if match else (0, 0)
    if not all(size):
        raise InputError(Phrase("rows.not_size", text=repr(text[:40])))
    check_cells(size[0] * size[1])
    return size


def size_option(height: int, width: int) -> NamedOption:
    """For a message that advises a size."""
    return NamedOption("size", f"{height}x{width}")


def why_not_classic(puzzle: Puzzle, may_be_tall: bool) -> str:
    """What keeps the puzzle from being a full set from 0 on the usual rectangle, if anything."""
    order = puzzle.order
    if has_holes(puzzle.grid):
        return "it has holes"
    if order < 1:
        return "its order is 0"
    if str(puzzle.tiles) != f"0..{order}":
        return f"its tile set is not the full set 0..{order}"
    if order + 2 not in (puzzle.width, puzzle.height * may_be_tall):
        return f"its size is {puzzle.height}x{puzzle.width}, not {order + 1}x{order + 2}"
    return ""


def lines_of(text: str) -> Iterator[str]:
    """Like `text.split("\\n")`, without holding all the lines at once."""
    return chain.from_iterable(chunk.split("\n") for chunk in _chunks(text, 0))


def numbered_lines(text: str, start: int = 0, blanks: str = " \t") -> Iterator[tuple[int, str]]:
    """The lines, counted from 1. Of a very long run of `blanks`, most lines are left out."""
    number, is_blank = text.count("\n", 0, start) + 1, re.compile(f"[{blanks}\n]*+").fullmatch
    for chunk in _chunks(text, start):
        yield from enumerate([""] if is_blank(chunk) else chunk.split("\n"), number)
        number += chunk.count("\n") + 1


def _chunks(text: str, start: int) -> Iterator[str]:
    while (end := text.find("\n", start + _CHUNK)) >= 0:
        yield text[start:end]
        start = end + 1
    yield text[start:]
