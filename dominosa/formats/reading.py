"""Reading entries. The format is told by the content, never by the file's name."""

import re
import warnings
from collections.abc import Iterator
from itertools import chain, islice
from typing import TYPE_CHECKING

from dominosa.core.errors import InputError, error_at
from dominosa.core.files import PathLike, read_bytes
from dominosa.core.messages import at
from dominosa.core.phrases import Phrase
from dominosa.core.puzzle import Puzzle
from dominosa.core.tiles import TileSetLike, as_tile_set
from dominosa.formats.base import (
    EntryOrError,
    ReadOptions,
    Size,
    Source,
    ending_in_error,
    parse_size,
)
from dominosa.formats.registry import FORMATS
from dominosa.kinds import Entry

if TYPE_CHECKING:
    from dominosa.squares.puzzles import AnyFigure

    Readable = Puzzle | AnyFigure

_BETWEEN_DIGITS = r"[\s/,;|.#x\[\](){}-]*+"


def read(
    path: PathLike,
    *,
    tiles: TileSetLike | None = None,
    size: Size | str | None = None,
    encoding: str | None = None,
) -> "Readable":
    """The one puzzle in a file of any known format: a Puzzle, or a square figure of any kind.

    `tiles` states the tile set, `size` the rows and columns and `encoding` how the text was saved,
    where the file leaves them open. A finished layout is read as the Puzzle of its numbers.
    """
    return _only(_puzzles(read_bytes(path), str(path), _stated(tiles, size, encoding)), str(path))


def read_all(
    path: PathLike,
    *,
    tiles: TileSetLike | None = None,
    size: Size | str | None = None,
    encoding: str | None = None,
) -> list["Readable"]:
    """Every puzzle in a file. The first bad one raises an error."""
    return list(_puzzles(read_bytes(path), str(path), _stated(tiles, size, encoding)))


def parse(
    text: str, *, tiles: TileSetLike | None = None, size: Size | str | None = None
) -> "Readable":
    """The one puzzle in a text, such as rows of numbers, a game ID or a typed figure."""
    if not isinstance(text, str):
        raise InputError(f"parse() takes text, not {type(text).__name__}")
    return _only(_puzzles(text, "", _stated(tiles, size)), "")


def read_entries(path: PathLike, tiles: TileSetLike | None = None) -> list[tuple[str, Entry]]:
    """All that a file holds, of any kind, each with its name. The first bad one raises an error."""
    return list(good_entries(read_bytes(path), str(path), _stated(tiles)))


def is_typed(argument: str) -> bool:
    """Whether an argument is meant as a puzzle itself, and not as the name of a file."""
    from dominosa.formats import links

    grid = f"(?:{_BETWEEN_DIGITS}[0-9]){{6,}}+{_BETWEEN_DIGITS}"
    return links.is_link(argument) or re.fullmatch(grid, argument) is not None


def scan(
    content: bytes | str, name: str, stated: ReadOptions
) -> Iterator[tuple[str, EntryOrError]]:
    """Each entry or error, with its name: `name`, or `name #3` among several."""
    found = ending_in_error(_scan(Source(content, stated.encoding), stated))
    del content  # so that the bytes are freed once they are decoded
    head = list(islice(found, 2))
    if len(head) < 2:
        yield name, head[0] if head else InputError(Phrase("unread.grid"))
        return
    for number, item in enumerate(chain(head, found), 1):
        yield f"{name or 'puzzle'} #{number}", item


def _scan(source: Source, stated: ReadOptions) -> Iterator[EntryOrError]:
    format = next(one for one in FORMATS if one.sniff(source))
    yield from format.read(source, stated)


def good_entries(
    content: bytes | str, name: str, stated: ReadOptions
) -> Iterator[tuple[str, Entry]]:
    """Like `scan`, but a bad entry raises its error."""
    for place, found in scan(content, name, stated):
        if isinstance(found, InputError):
            raise error_at(place, found)
        yield place, found


def _stated(
    tiles: TileSetLike | None, size: Size | str | None = None, encoding: str | None = None
) -> ReadOptions:
    if size is not None:
        size = parse_size(size if isinstance(size, str) else "x".join(map(str, size)))
    return ReadOptions(None if tiles is None else as_tile_set(tiles), size, encoding)


def _puzzles(content: bytes | str, name: str, stated: ReadOptions) -> Iterator["Readable"]:
    for place, entry in good_entries(content, name, stated):
        for doubt in entry.doubts:
            warnings.warn(at(place, doubt), stacklevel=2)
        is_layout = not isinstance(entry.subject, Puzzle) and entry.kind.is_grid
        yield entry.puzzle if is_layout else entry.subject


def _only(puzzles: Iterator["Readable"], name: str) -> "Readable":
    first, *others = islice(puzzles, 2)
    if others:
        raise InputError(f"{name or 'the text'} holds more than one puzzle; use read_all()")
    return first
