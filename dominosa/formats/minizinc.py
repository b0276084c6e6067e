"""MiniZinc data: each two-dimensional array in it is a grid, or plainly something else."""

import re
from collections.abc import Iterator
from itertools import chain, islice

from dominosa.core.cells import Grid
from dominosa.core.errors import InputError, TileSetError, error_at
from dominosa.core.limits import MAX_CELLS, check_cells
from dominosa.core.messages import NamedOption
from dominosa.core.phrases import Phrase
from dominosa.core.puzzle import Puzzle, as_grid, tally_numbers
from dominosa.core.tiles import TileSet, full_set_size
from dominosa.formats.advice import with_advice
from dominosa.formats.base import EntryOrError, ReadOptions, Source
from dominosa.formats.guess.choosing import Candidate, are_plain, chosen, merged
from dominosa.formats.guess.row import plain_text, read_cell
from dominosa.formats.guess.segments import fit_of, reshaped
from dominosa.kinds import Entry

_COMMENT_OR_STRING = re.compile(r'%[^\n]*|/\*.*?(?:\*/|\Z)|"(?:[^"\\\n]|\\.)*+"', re.DOTALL)
_START = re.compile(
    r"(?:^|;)[^\S\n]*+(?:array\b[^=\n;]*+|\w++\s*+)=\s*+(?:array2d\b|\[\s*+\|)", re.MULTILINE
)
_MODEL = re.compile(
    r"^[ \t]*+(?:(?:int|set of int) *+: *+\w++ *+[=;]|solve\b[^\n]*(?:satisfy|m[ai][xn]imize))",
    re.MULTILINE,
)
_VALUE = re.compile(r"\b(\w++)\s*+=\s*+([-+\w.<\s]{1,80}+|\{[\w,\s]*+\}\s*+)(?:;|\Z)")
_ARRAY = re.compile(r"\b(\w++)\s*+=\s*+(array2d\b[^;]*+|\[\s*+\|[^;]*+)")
_ARRAY2D = re.compile(r"array2d\s*+\((?:([^,\[]*+),([^,\[]*+),)?\s*+(\[[^\]]*+\])[\s,]*+\)\s*+")
_TABLE = re.compile(r"\[\s*+\|([^\]]*)\|\s*+\]\s*+")
_INDEX = re.compile(r"\b\w++\s*+:")
_RANGE = re.compile(r"([-+\w]++)(<?)\.\.(<?)([-+\w]++)")
_TERM = re.compile(r"([-+]?)(\w+)")
_DEEPEST_NAME = 3
_MOST_ARRAYS = 1000

_Values = dict[str, str]


def sniff(source: Source) -> bool:
    return "=" in source.head and _START.search(_code(source.head)) is not None


def read(source: Source, stated: ReadOptions) -> Iterator[EntryOrError]:
    arrays = _arrays(_code(source.text), stated)
    first = list(islice(arrays, _MOST_ARRAYS))
    found = [array.found for array in first]
    if not are_plain(found) and is_model(source.head):  # it has arrays of its own to work with
        found = merged(found, chosen(first)) or [InputError(Phrase("data.model"))]
    elif not are_plain(found) and len(first) > 1:
        puzzles = merged(found, chosen(first))
        found = puzzles if any(isinstance(one, Entry) for one in puzzles) else found
    return chain(found, (array.found for array in arrays))


def is_model(text: str) -> bool:
    """Data only gives values. A model declares their types, or has constraints."""
    return _MODEL.search(_code(text)) is not None


def _code(text: str) -> str:
    return _COMMENT_OR_STRING.sub(
        lambda match: "_" if match[0][0] == '"' else " ", plain_text(text)
    )


def _arrays(code: str, stated: ReadOptions) -> Iterator[Candidate]:
    values = dict(reversed(_VALUE.findall(code)))  # one may be set after the array that uses it
    position = 0
    for array in _ARRAY.finditer(code):
        values.update(_VALUE.findall(code, position, array.start()))
        position = array.end()
        grid: Grid = ()
        try:
            grid = _read_array(array[2], values)
            tiles = stated.for_rows(grid).tiles or _tile_set(grid, values)
            yield Candidate(position, grid, Entry(Puzzle(grid, tiles)))
        except InputError as error:
            if isinstance(error, TileSetError) and grid:
                error = with_advice(error, grid, stated.tiles)
            numbers = re.findall("[0-9]{1,9}", array[2].rpartition("[")[2][:MAX_CELLS])
            cells = grid or (tuple(map(int, numbers)),)
            yield Candidate(
                position, cells, error_at(Phrase("where.array", name=repr(array[1][:40])), error)
            )


def _tile_set(grid: Grid, values: _Values) -> TileSet | None:
    """The set that `high` names, for a grid with too many mistakes to tell by itself."""
    order = _integer("high", values)
    if order is None or fit_of(grid, ReadOptions()):
        return None
    cells = tally_numbers(grid).total()
    if cells != 2 * full_set_size(order + 1, doubles=True):
        option = NamedOption("tiles")
        raise TileSetError(Phrase("data.not_high", cells=cells, order=order, tiles=option))
    return TileSet.full(order)


def _read_array(code: str, values: _Values) -> Grid:
    if table := _TABLE.fullmatch(code):
        check_cells(code.count(",") + code.count("|") // 2 - code.count(",|"))
        rows = _INDEX.sub("", table[1]).split("|")
        has_names = ":" in table[1] and not rows[0].strip()
        return as_grid([_read_cells(row) for row in rows[has_names:]])
    array = _ARRAY2D.fullmatch(code)
    if array and not array[1]:
        return _read_array(array[3], values)
    if not array:
        raise InputError(Phrase("data.not_array"))
    height, width = _length(array[1], values), _length(array[2], values)
    check_cells(max(height * width, array[3].count(",")))
    if "|" in array[3]:
        cells = tuple(chain.from_iterable(_read_array(array[3], values)))
    else:
        cells = _read_cells(array[3][1:-1])
    if len(cells) != height * width:
        size = f"{height}x{width}"
        fault = Phrase("data.array_size", cells=len(cells), size=size, wanted=height * width)
        raise InputError(fault)
    return reshaped(cells, width)


def _read_cells(code: str) -> tuple[int | None, ...]:
    words = [word.strip() for word in code.strip().removesuffix(",").split(",")]
    for place, word in enumerate(words, 1):
        if not word or word.isalpha():
            raise InputError(Phrase("data.array_item", place=place, word=repr(word[:20])))
    return tuple(None if word == "<>" else read_cell(word) for word in words)


def _length(code: str, values: _Values) -> int:
    """The size of an index set such as `1..7`, `0..r-1` or `0..<r`, or of one with a name."""
    meant = "".join(values.get(code.strip(), code).split())
    if meant.startswith("{"):
        return meant.strip("{,}").count(",") + 1
    if match := _RANGE.fullmatch(meant):
        low, high = _integer(match[1], values), _integer(match[4], values)
        if low is not None and high is not None and high - low >= len(match[2] + match[3]):
            return high - low + 1 - len(match[2] + match[3])
    raise InputError(Phrase("data.array_range", text=repr(code.strip()[:40])))


def _integer(code: str, values: _Values, depth: int = _DEEPEST_NAME) -> int | None:
    """The value of a short sum of numbers and names."""
    terms = _TERM.findall(code := "".join(code.split()))
    if not 0 < len(terms) <= _DEEPEST_NAME or "".join(map("".join, terms)) != code:
        return None
    total = 0
    for sign, word in terms:
        if re.fullmatch("[0-9]{1,9}", word):
            total += int(sign + word)
        elif depth and (value := _integer(values.get(word, ""), values, depth - 1)) is not None:
            total += -value if sign == "-" else value
        else:
            return None
    return total
