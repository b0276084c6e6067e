"""MiniZinc data: each two-dimensional array in it is a grid."""

import re
from collections.abc import Iterator

from dominosa.core.blame import placed_at
from dominosa.core.cells import Grid
from dominosa.core.errors import InputError, TileSetError
from dominosa.core.limits import check_cells
from dominosa.core.puzzle import Puzzle, as_grid, tally_numbers
from dominosa.core.tiles import TileSet, full_set_size
from dominosa.formats.base import Found, Source, Stated
from dominosa.formats.rows.grids import fit_of, reshaped
from dominosa.formats.rows.row import plain_text, read_cell
from dominosa.kinds import Entry

_COMMENT = re.compile(r"%[^\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL)
_START = re.compile(
    r"(?:^|;)[^\S\n]*+(?:array\b[^=\n;]*+|\w++\s*+)=\s*+(?:array2d\b|\[\s*+\|)", re.MULTILINE
)
_INTEGER = re.compile(r"\b(\w++)\s*+=\s*+([0-9]{1,9})\s*+(?:;|\Z)")
_ARRAY = re.compile(r"\b(\w++)\s*+=\s*+(array2d\b[^;]*+|\[\s*+\|[^;]*+)")
_ARRAY2D = re.compile(r"array2d\s*+\(([^,]*+),([^,]*+),\s*+\[([^\]]*+)\]\s*+\)\s*+")
_TABLE = re.compile(r"\[\s*+\|([^\]]*)\|\s*+\]\s*+")
_RANGE = re.compile(r"(\w++)([-+][0-9]{1,9})?\.\.(\w++)([-+][0-9]{1,9})?")


def sniff(source: Source) -> bool:
    return _START.search(_COMMENT.sub(" ", plain_text(source.head))) is not None


def read(source: Source, stated: Stated) -> Iterator[Found]:
    code = _COMMENT.sub(" ", plain_text(source.text))
    integers = dict(reversed(_INTEGER.findall(code)))  # one may be set after the array that uses it
    position = 0
    for array in _ARRAY.finditer(code):
        integers.update(_INTEGER.findall(code, position, array.start()))
        position = array.end()
        try:
            grid = _read_array(array[2], integers)
            yield Entry(Puzzle(grid, stated.tiles or _tile_set(grid, integers)))
        except InputError as error:
            yield placed_at(f"the array {array[1][:40]!r}", error)


def _tile_set(grid: Grid, integers: dict[str, str]) -> TileSet | None:
    """The set that `high` names, for a grid with too many mistakes to tell by itself."""
    if "high" not in integers or fit_of(grid, Stated()):
        return None
    order, cells = int(integers["high"]), tally_numbers(grid).total()
    if cells != 2 * full_set_size(order + 1, doubles=True):
        raise TileSetError(f"{cells} cells are not the set 0..{order}; state the set with --tiles")
    return TileSet.full(order)


def _read_array(code: str, integers: dict[str, str]) -> Grid:
    if table := _TABLE.fullmatch(code):
        check_cells(code.count(",") + code.count("|") // 2 - code.count(",|"))
        return as_grid([_read_cells(row) for row in table[1].split("|")])
    array = _ARRAY2D.fullmatch(code)
    if not array:
        raise InputError("write it as array2d(1..r, 1..c, [...]); or as [| ... | ... |];")
    height, width = _length(array[1], integers), _length(array[2], integers)
    check_cells(max(height * width, array[3].count(",")))
    cells = _read_cells(array[3])
    if len(cells) != height * width:
        raise InputError(f"it has {len(cells)} cells, but {height}x{width} makes {height * width}")
    return reshaped(cells, width)


def _read_cells(code: str) -> tuple[int | None, ...]:
    words = [word.strip() for word in code.strip().removesuffix(",").split(",")]
    for place, word in enumerate(words, 1):
        if not word or word.isalpha():
            raise InputError(f"item {place} is {word[:20]!r}, not a number")
    return tuple(None if word == "<>" else read_cell(word) for word in words)


def _length(code: str, integers: dict[str, str]) -> int:
    """The length of an index range such as `1..7`, `1..r` or `0..r-1`."""
    match = _RANGE.fullmatch("".join(code.split()))
    ends = [integers.get(name, name) for name in match.group(1, 3)] if match else []
    if match and all(re.fullmatch("[0-9]{1,9}", end) for end in ends):
        length = int(ends[1]) + int(match[4] or 0) - int(ends[0]) - int(match[2] or 0) + 1
        if length > 0:
            return length
    raise InputError(f"cannot work out the index range {code.strip()[:40]!r}")
