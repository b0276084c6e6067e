"""JSON, JSON Lines and nested lists. Our own collections are JSON Lines."""

import json
import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from dominosa.core.blame import placed_at
from dominosa.core.cells import cell_name
from dominosa.core.errors import InputError, TileSetError
from dominosa.core.puzzle import Puzzle, as_grid
from dominosa.core.tiles import TileSet, as_tile_set
from dominosa.core.versions import check_version
from dominosa.formats import literals
from dominosa.formats.entries import Entry, Found, Stated, few_holes, is_set_inferred, lines_of
from dominosa.formats.rows import read_cell, read_row

VERSION = 1

_GRID_KEYS = ("grid", "board")
_OWN_KEYS = frozenset([*_GRID_KEYS, "version", "tiles", "title", "placed", "walls"])
_GAP = rf"(?:\s++|{literals.COMMENT})*+"
# Comments and our own notes are matched too, so that a bracket in one of them is passed over.
_OPENING = re.compile(
    rf"(?P<value>\[{_GAP}[\[({{]|(?<!\w)\({_GAP}[\[(]|\{{{_GAP}(?:[{{}}\"']|\w++\s*+:)|\[\s*+\])"
    rf"|^[^\w\n\[({{]*+(?i:title)\s*+:[^\n]*+|{literals.COMMENT}",
    re.MULTILINE,
)
_BARE_NUMBERS = re.compile(r"^[ \t,;\[]*+[0-9][0-9 \t,;\]]*+$", re.MULTILINE)
_STRAY_LINE = re.compile(r"(?!\s*+(?:[#%{]|//))(?:.*[\]}]|[\s,]*+[0-9][0-9\s,]*+)\s*+$")


def json_fields(puzzle: Puzzle) -> dict[str, object]:
    """The JSON keys that read back as the puzzle: `grid`, and the others only where needed."""
    fields: dict[str, object] = {"grid": puzzle.grid}
    if not is_set_inferred(puzzle):
        fields["tiles"] = str(puzzle.tiles)
    optional = {"title": puzzle.title, "placed": puzzle.placed, "walls": puzzle.walls}
    return fields | {key: value for key, value in optional.items() if value}


def write_entry(entry: Entry) -> str:
    record = {"version": VERSION, **json_fields(entry.puzzle), **entry.extras}
    return json.dumps(record, separators=(",", ":")) + "\n"


def is_nested(head: str) -> bool:
    start = _next_opening(head, 0)
    return start is not None and not _has_rows(head[:start])


def scan(text: str, stated: Stated) -> Iterator[Found]:
    if not _is_line_by_line(text):
        yield from _scan_values(text, 1, stated)
        return
    for number, line in enumerate(lines_of(text), 1):
        try:
            if _STRAY_LINE.match(line) and _next_opening(line, 0) is None:
                raise InputError(f"line {number} is not a whole JSON object or list of rows")
            yield from _scan_values(line, number, stated)
        except InputError as error:
            yield error


def _is_line_by_line(text: str) -> bool:
    """Whether each line stands alone, so that one bad line need not spoil the rest."""
    start = _next_opening(text, 0) or 0
    first, *others = islice(filter(str.strip, lines_of(text[start:])), 3)
    if first[0] == "[":
        return all(_is_whole(line.strip()) for line in [first, *others[:1]])
    is_cut_off = not first.rstrip().endswith(("[", "{")) and any(map(_is_whole, others))
    return is_cut_off or _is_whole(first.rstrip())


def _is_whole(line: str) -> bool:
    is_list = line.endswith("]]") and line.count("[") == line.count("]")
    return is_list or (line.startswith("{") and line.endswith("}"))


def _next_opening(text: str, position: int) -> int | None:
    while match := _OPENING.search(text, position):
        if match["value"]:
            return match.start()
        position = match.end()
    return None


def _has_rows(text: str) -> bool:
    """Whether the text has more lines of bare numbers than a header would."""
    return "\n" in text and len(list(islice(_BARE_NUMBERS.finditer(text), 2))) == 2


def _scan_values(text: str, first_line: int, stated: Stated) -> Iterator[Found]:
    """The puzzles in each value of the text. What stands between values is a name or a title."""
    literals.check_list_lengths(text)
    position, is_json = 0, True
    while True:
        start = _next_opening(text, position)
        if _has_rows(text[position:start]):
            raise InputError(
                "rows of numbers stand outside the brackets; keep to one format a file"
            )
        if start is None:
            return
        value, position, is_json = literals.read_value(text, start, first_line, is_json)
        yield from _entries(value, stated)


def _entries(value: Any, stated: Stated) -> Iterator[Found]:
    record = value if isinstance(value, dict) else {"grid": value}
    try:
        if "version" in record:
            check_version(record["version"], VERSION)
        grid = _grid_in(record)
        if not _is_collection(grid):
            yield _entry(record, grid, stated)
            return
        shared = Stated(stated.tiles or _tiles_in(record), stated.size)
    except InputError as error:
        yield error
        return
    for item in grid:
        yield from _entries(item, shared)


def _grid_in(record: dict[str, Any]) -> Any:
    """The grid, or whatever in the object holds its grids."""
    for key in (*_GRID_KEYS, "grids", "puzzle", "puzzles", "data"):
        if record.get(key) is not None:
            return [record[key]] if isinstance(record[key], dict) else record[key]
    raise InputError('the JSON object has no "grid"')


def _is_collection(value: Any) -> bool:
    first = value[0] if isinstance(value, list) and value else None
    is_grid = isinstance(first, list) and first != [] and isinstance(first[0], list)
    return is_grid or isinstance(first, dict)


def _tiles_in(record: dict[str, Any]) -> TileSet | None:
    tiles = record.get("tiles")
    return None if tiles is None else as_tile_set(tiles)


def _entry(record: dict[str, Any], grid: Any, stated: Stated) -> Entry:
    title = record.get("title")
    if isinstance(title, list | dict):
        raise InputError('"title" must be text')
    rows, tiles = _rows(grid), stated.tiles or _tiles_in(record)
    placed, walls = record.get("placed") or (), record.get("walls") or ()
    try:
        puzzle = Puzzle(rows, tiles, title=str(title or ""), placed=placed, walls=walls)
    except TileSetError as error:
        raise placed_at(few_holes(as_grid(rows)), error) from None
    extras = {
        key: value for key, value in record.items() if key not in _OWN_KEYS and value is not grid
    }
    return Entry(puzzle, extras)


def _rows(grid: Any) -> list[Any]:
    """The rows, with quoted numbers, and rows that are one string, made plain."""
    if not isinstance(grid, list) or not set(map(type, grid)) <= {list, str}:
        raise InputError("a grid is a list of rows, and each row a list of numbers")
    if str not in set(map(type, chain.from_iterable(grid))):
        return grid
    return [_row(row, index) for index, row in enumerate(grid)]


def _row(row: list[Any] | str, index: int) -> list[Any]:
    if isinstance(row, str):
        found = read_row(row.strip())
        if not found or found.fault:
            raise InputError(f"row {index + 1} is {row[:40]!r}, which is not a row of numbers")
        return list(found.cells)
    cells = []
    for column, cell in enumerate(row):
        try:
            cells.append(read_cell(cell) if isinstance(cell, str) else cell)
            if isinstance(cell, str) and cells[-1] and cell.strip().isalpha():
                raise InputError(f"{cell!r} is not a number")
        except InputError as error:
            raise placed_at(cell_name((index, column)), error) from None
    return cells
