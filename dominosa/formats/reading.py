"""Reading puzzles. The format is told by the content, never by the file's name."""

import re
from collections.abc import Iterator
from itertools import chain, islice

from dominosa.core.blame import placed_at
from dominosa.core.errors import InputError
from dominosa.core.files import PathLike, read_text
from dominosa.core.puzzle import Puzzle
from dominosa.core.tiles import TileSetLike, as_tile_set
from dominosa.formats import jsonl, minizinc, spreadsheet, tatham, uva
from dominosa.formats import text as text_format
from dominosa.formats.entries import Entry, Found, Size, Stated, parse_size

_HEAD_LENGTH = 1 << 16
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
_TITLE_LINE = re.compile(r'^[ \t"]*+title:.*', re.IGNORECASE | re.MULTILINE)


def read(path: PathLike, *, tiles: TileSetLike | None = None, size: Size | None = None) -> Puzzle:
    """The one puzzle in a file of any known format.

    `tiles` states the tile set and `size` the rows and columns, where the file leaves them open.
    """
    return _only(_puzzles(read_text(path), str(path), tiles, size), str(path))


def read_all(
    path: PathLike, *, tiles: TileSetLike | None = None, size: Size | None = None
) -> list[Puzzle]:
    """Every puzzle in a file. The first bad one raises an error."""
    return list(_puzzles(read_text(path), str(path), tiles, size))


def parse(text: str, *, tiles: TileSetLike | None = None, size: Size | None = None) -> Puzzle:
    """The one puzzle in a text, such as rows of numbers or a game ID."""
    if not isinstance(text, str):
        raise InputError(f"parse() takes text, not {type(text).__name__}")
    return _only(_puzzles(text, "", tiles, size), "")


def scan(text: str, name: str, stated: Stated) -> Iterator[tuple[str, Found]]:
    """Each puzzle or error in a text, with its name: `name`, or `name #3` among several."""
    found = _scan(text, stated)
    head = list(islice(found, 2))
    if len(head) < 2:
        yield name, head[0] if head else InputError("there is no grid in it")
        return
    for number, item in enumerate(chain(head, found), 1):
        yield f"{name or 'puzzle'} #{number}", item


def _scan(text: str, stated: Stated) -> Iterator[Found]:
    text = _COLOUR_CODE.sub("", text) if "\x1b" in text else text
    text = text.lstrip("\ufeff").rstrip("\x1a")  # the marks of a start and an end, on Windows
    try:
        yield from _reader_for(text.replace("\r\n", "\n").replace("\r", "\n"), stated)
    except InputError as error:  # one after which the rest cannot be read
        yield error


def _reader_for(text: str, stated: Stated) -> Iterator[Found]:
    head = _TITLE_LINE.sub("", text[:_HEAD_LENGTH])
    if tatham.is_save(head):
        return tatham.scan_save(text, stated)
    if tatham.is_id(text.strip()):
        return iter([Entry(tatham.read_id(text.strip(), stated))])
    if minizinc.is_minizinc(head):
        return minizinc.scan(text, stated)
    if jsonl.is_nested(head):
        return jsonl.scan(text, stated)
    if delimiter := spreadsheet.delimiter_of(text):
        return spreadsheet.scan(text, delimiter, stated)
    return text_format.scan(uva.without_maps(text), stated)


def _puzzles(
    text: str, name: str, tiles: TileSetLike | None, size: Size | None
) -> Iterator[Puzzle]:
    stated = Stated(
        None if tiles is None else as_tile_set(tiles),
        None
        if size is None
        else parse_size(size if isinstance(size, str) else "x".join(map(str, size))),
    )
    for place, found in scan(text, name, stated):
        if isinstance(found, InputError):
            raise placed_at(place, found)
        yield found.puzzle


def _only(puzzles: Iterator[Puzzle], name: str) -> Puzzle:
    first, *others = islice(puzzles, 2)
    if others:
        raise InputError(f"{name or 'the text'} holds more than one puzzle; use read_all()")
    return first
