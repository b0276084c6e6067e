"""What the readers and writers of all formats have in common."""

import re
from collections.abc import Iterator, Mapping
from types import MappingProxyType
from typing import NamedTuple

from dominosa.core.cells import Grid, cell_name
from dominosa.core.errors import InputError
from dominosa.core.inference import nearest_usual_set
from dominosa.core.limits import check_cells
from dominosa.core.puzzle import Puzzle, tally_of
from dominosa.core.tiles import TileSet
from dominosa.core.words import listing

Size = tuple[int, int]
"""Rows and columns."""

SIZE_TEXT = re.compile(r"([0-9]{1,9})\s*(?:[xX\u00d7*]|by)\s*([0-9]{1,9})")
_FEW_HOLES = 3
_CHUNK = 1 << 16


class Entry(NamedTuple):
    """A puzzle in a file, with any other keys of its JSON object, such as `solution`."""

    puzzle: Puzzle
    extras: Mapping[str, object] = MappingProxyType({})


Found = Entry | InputError
"""A reader yields an error in place of a bad puzzle, so that the next ones can still be read."""


class Stated(NamedTuple):
    """What the user says of every grid. It overrules what the file says or suggests."""

    tiles: TileSet | None = None
    size: Size | None = None


def parse_size(text: str) -> Size:
    match = SIZE_TEXT.fullmatch(text.strip())
    size = (int(match[1]), int(match[2])) if match else (0, 0)
    if not all(size):
        raise InputError(f"{text[:40]!r} is not a size; write rows and columns, like 7x8")
    check_cells(size[0] * size[1])
    return size


def few_holes(grid: Grid) -> str:
    """`no number at r3c4`, if the holes are so few that they may be cells left out by mistake."""
    if not 0 < sum(row.count(None) for row in grid) <= _FEW_HOLES:
        return ""
    holes = [(r, c) for r, row in enumerate(grid) for c, cell in enumerate(row) if cell is None]
    return f"no number at {listing(map(cell_name, holes))}"


def has_copies(tiles: TileSet) -> bool:
    return len(tiles.copies) < len(tiles)


def is_set_inferred(puzzle: Puzzle) -> bool:
    """Whether the grid alone gives the puzzle's tile set."""
    fit = nearest_usual_set(tally_of(puzzle))
    return fit is not None and (fit.tiles is puzzle.tiles or fit.tiles == puzzle.tiles)


def why_not_classic(puzzle: Puzzle, may_be_tall: bool) -> str:
    """What keeps the puzzle from being a full set from 0 on the usual rectangle, if anything."""
    order = puzzle.order
    if any(None in row for row in puzzle.grid):
        return "it has holes"
    if order < 1:
        return "its order is 0"
    if str(puzzle.tiles) != f"0..{order}":
        return f"its tile set is not the full set 0..{order}"
    if order + 2 not in (puzzle.width, puzzle.height * may_be_tall):
        return f"its size is {puzzle.height}x{puzzle.width}, not {order + 1}x{order + 2}"
    return ""


def lines_of(text: str, start: int = 0) -> Iterator[str]:
    """Like `text.split("\\n")`, without holding all the lines at once."""
    while (end := text.find("\n", start + _CHUNK)) >= 0:
        yield from text[start:end].split("\n")
        start = end + 1
    yield from text[start:].split("\n")
