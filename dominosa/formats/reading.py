"""Reading entries. The format is told by the content, never by the file's name."""

import re
import warnings
from collections.abc import Iterator
from itertools import chain, islice

from dominosa.core.errors import InputError, error_at, located
from dominosa.core.files import PathLike, read_bytes
from dominosa.core.puzzle import Puzzle
from dominosa.core.tiles import TileSetLike, as_tile_set
from dominosa.formats.base import EntryOrError, ReadOptions, Size, Source, parse_size
from dominosa.formats.registry import FORMATS
from dominosa.kinds import Entry

_BETWEEN_DIGITS = r"[\s/,;|.#x\[\](){}-]*+"


def read(path: PathLike, *, tiles: TileSetLike | None = None, size: Size | None = None) -> Puzzle:
    """The one puzzle in a file of any known format.

    `tiles` states the tile set and `size` the rows and columns, where the file leaves them open.
    """
    return _only(_puzzles(read_bytes(path), str(path), tiles, size), str(path))


def read_all(
    path: PathLike, *, tiles: TileSetLike | None = None, size: Size | None = None
) -> list[Puzzle]:
    """Every puzzle in a file. The first bad one raises an error."""
    return list(_puzzles(read_bytes(path), str(path), tiles, size))


def parse(text: str, *, tiles: TileSetLike | None = None, size: Size | None = None) -> Puzzle:
    """The one puzzle in a text, such as rows of numbers or a game ID."""
    if not isinstance(text, str):
        raise InputError(f"parse() takes text, not {type(text).__name__}")
    return _only(_puzzles(text, "", tiles, size), "")


def read_entries(path: PathLike, tiles: TileSetLike | None = None) -> list[tuple[str, Entry]]:
    """All that a file holds, of any kind, each with its name. The first bad one raises an error."""
    return list(_entries(read_bytes(path), str(path), tiles, None))


def is_typed(argument: str) -> bool:
    """Whether an argument is meant as a puzzle itself, and not as the name of a file."""
    from dominosa.formats import links

    grid = f"(?:{_BETWEEN_DIGITS}[0-9]){{6,}}+{_BETWEEN_DIGITS}"
    return links.is_link(argument) or re.fullmatch(grid, argument) is not None


def scan(
    content: bytes | str, name: str, stated: ReadOptions
) -> Iterator[tuple[str, EntryOrError]]:
    """Each entry or error, with its name: `name`, or `name #3` among several."""
    found = _scan(Source(content), stated)
    del content  # so that the bytes are freed once they are decoded
    head = list(islice(found, 2))
    if len(head) < 2:
        yield name, head[0] if head else InputError("there is no grid in it")
        return
    for number, item in enumerate(chain(head, found), 1):
        yield f"{name or 'puzzle'} #{number}", item


def _scan(source: Source, stated: ReadOptions) -> Iterator[EntryOrError]:
    try:
        format = next(format for format in FORMATS if format.sniff(source))
        yield from format.read(source, stated)
    except InputError as error:  # one after which the rest cannot be read
        yield error


def _entries(
    content: bytes | str, name: str, tiles: TileSetLike | None, size: Size | None
) -> Iterator[tuple[str, Entry]]:
    stated = ReadOptions(
        None if tiles is None else as_tile_set(tiles),
        None
        if size is None
        else parse_size(size if isinstance(size, str) else "x".join(map(str, size))),
    )
    for place, found in scan(content, name, stated):
        if isinstance(found, InputError):
            raise error_at(place, found)
        yield place, found


def _puzzles(
    content: bytes | str, name: str, tiles: TileSetLike | None, size: Size | None
) -> Iterator[Puzzle]:
    for place, entry in _entries(content, name, tiles, size):
        for doubt in entry.doubts:
            warnings.warn(f"{place}: {doubt}" if place else doubt, stacklevel=2)
        if isinstance(entry.subject, Puzzle):
            yield entry.subject
            continue
        with located(place):
            puzzle = entry.puzzle
        yield puzzle


def _only(puzzles: Iterator[Puzzle], name: str) -> Puzzle:
    first, *others = islice(puzzles, 2)
    if others:
        raise InputError(f"{name or 'the text'} holds more than one puzzle; use read_all()")
    return first
