"""Reading puzzles. The format is told by the content, never by the file's name."""

from collections.abc import Iterator
from itertools import chain, islice

from dominosa.core.errors import InputError
from dominosa.core.files import PathLike, read_text
from dominosa.core.puzzle import Puzzle
from dominosa.core.tiles import TileSetLike, as_tile_set
from dominosa.formats import jsonl
from dominosa.formats.entries import Entry, Found, Size, Stated, parse_size, placed_at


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
    if text.startswith("{"):
        yield from jsonl.scan(text, stated)
        return
    for block in filter(str.strip, text.split("\n\n")):
        try:
            rows = [
                [None if word == "." else int(word) for word in line.split()]
                for line in block.strip().splitlines()
                if line[0] != "#" and ":" not in line
            ]
            yield Entry(Puzzle(rows, stated.tiles))
        except ValueError as error:
            yield InputError(str(error))


def _puzzles(
    text: str, name: str, tiles: TileSetLike | None, size: Size | None
) -> Iterator[Puzzle]:
    stated = Stated(
        None if tiles is None else as_tile_set(tiles),
        None if size is None else parse_size("x".join(map(str, size))),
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
