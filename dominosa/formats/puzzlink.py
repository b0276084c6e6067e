"""Links in the style of puzz.link, which does not itself open them: COLUMNS/ROWS/CELLS."""

import re
from itertools import chain, groupby

from dominosa.core.errors import InputError
from dominosa.core.limits import check_cells
from dominosa.core.puzzle import Puzzle
from dominosa.core.tiles import has_copies, has_doubles
from dominosa.formats.base import ReadOptions, WriteContext
from dominosa.formats.guess.segments import reshaped
from dominosa.grids.kind import is_set_inferred
from dominosa.kinds import Entry

LINK = r"(?:[\w:./-]{0,200}\?(?:type=\w{1,9}&)?)?domino-search(?:_edit|_play)?/"

_WEB_PAGE = "https://puzz.link/p?domino-search/"
_PARTS = re.compile(rf"{LINK}(?:[a-z]:?/)?([0-9]{{1,9}})/([0-9]{{1,9}})/([^/]*+)/?", re.IGNORECASE)
_CELL = re.compile(r"(?P<number>[0-9a-f]|-[0-9a-f]{2}|\+[0-9a-f]{3})|(?P<holes>[g-z])|.", re.DOTALL)
_RUNS = " ghijklmnopqrstuvwxyz"
"""The letter for so many holes in a row."""


def read_link(link: str, stated: ReadOptions) -> Puzzle:
    parts = _PARTS.fullmatch(link)
    if not parts or not (width := int(parts[1])):
        raise InputError("a puzz.link link ends in domino-search/COLUMNS/ROWS/CELLS")
    height = int(parts[2])
    check_cells(max(height * width, len(parts[3]) // 4))
    cells: list[int | None] = []
    for cell in _CELL.finditer(parts[3].lower()):
        if not cell.lastgroup:
            raise InputError(f"cell {len(cells) + 1} of the link is {cell[0]!r}, not a number")
        cells += [None] * _RUNS.index(cell[0]) if cell["holes"] else [abs(int(cell[0], 16))]
    if len(cells) != height * width:
        raise InputError(
            f"the link has {len(cells)} cells, but {height}x{width} makes {height * width}"
        )
    return Puzzle(reshaped(tuple(cells), width), stated.tiles)


def write(entry: Entry, context: WriteContext) -> str:
    puzzle = entry.puzzle
    tiles = puzzle.tiles
    if has_copies(tiles) or not has_doubles(tiles) or not is_set_inferred(puzzle):
        raise InputError(
            "a puzz.link link cannot hold this puzzle: it has no place for the tile set, and the "
            "grid does not show a full one"
        )
    runs = groupby(chain.from_iterable(puzzle.grid))
    cells = "".join(_encoded(cell, len(list(run))) for cell, run in runs)
    return f"{_WEB_PAGE}{puzzle.width}/{puzzle.height}/{cells}\n"


def _encoded(cell: int | None, times: int) -> str:
    if cell is None:
        full, rest = divmod(times, len(_RUNS) - 1)
        return _RUNS[-1] * full + _RUNS[rest].strip()
    return (f"{cell:x}" if cell < 16 else f"-{cell:02x}" if cell < 256 else f"+{cell:03x}") * times
