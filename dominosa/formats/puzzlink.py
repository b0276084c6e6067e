"""Reading links in the style of puzz.link, which end in COLUMNS/ROWS/CELLS."""

import re

from dominosa.core.errors import InputError
from dominosa.core.limits import check_cells
from dominosa.core.phrases import Phrase
from dominosa.core.puzzle import Puzzle
from dominosa.formats.base import ReadOptions
from dominosa.formats.guess.segments import reshaped

LINK = r"(?:[\w:./-]{0,200}\?(?:type=\w{1,9}&)?)?domino-search(?:_edit|_play)?/"

_PARTS = re.compile(rf"{LINK}(?:[a-z]:?/)?([0-9]{{1,9}})/([0-9]{{1,9}})/([^/]*+)/?", re.IGNORECASE)
_CELL = re.compile(r"(?P<number>[0-9a-f]|-[0-9a-f]{2}|\+[0-9a-f]{3})|(?P<holes>[g-z])|.", re.DOTALL)
_RUNS = " ghijklmnopqrstuvwxyz"
"""The letter for so many holes in a row."""


def read_link(link: str, stated: ReadOptions) -> Puzzle:
    parts = _PARTS.fullmatch(link)
    if not parts or not (width := int(parts[1])):
        raise InputError(Phrase("link.puzzlink_form"))
    height = int(parts[2])
    check_cells(max(height * width, len(parts[3]) // 4))
    cells: list[int | None] = []
    for cell in _CELL.finditer(parts[3].lower()):
        if not cell.lastgroup:
            raise InputError(Phrase("link.bad_cell", place=len(cells) + 1, word=repr(cell[0])))
        cells += [None] * _RUNS.index(cell[0]) if cell["holes"] else [abs(int(cell[0], 16))]
    if len(cells) != height * width:
        size = f"{height}x{width}"
        raise InputError(
            Phrase("link.other_size", cells=len(cells), size=size, wanted=height * width)
        )
    return Puzzle(reshaped(tuple(cells), width), stated.tiles)
