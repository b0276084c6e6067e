"""JSON, JSON Lines and nested lists. Our own collections are JSON Lines."""

import json
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from typing import Any

from dominosa.core.cells import cell_name
from dominosa.core.errors import InputError, TileSetError, error_at
from dominosa.core.limits import MAX_ORDER, check_version
from dominosa.core.puzzle import as_grid
from dominosa.core.tiles import as_tile_set
from dominosa.formats.base import EntryOrError, ReadOptions, Source, WriteContext, few_holes
from dominosa.formats.guess.row import read_cell, read_row
from dominosa.formats.guess.search import NoGridError, searching
from dominosa.formats.json_values import is_nested, json_values
from dominosa.grids.kind import VERSION, Grid
from dominosa.kinds import Entry, kind_of_record

_GRID_KEYS = ("grid", "board")
_HOLDING_KEYS = (*_GRID_KEYS, "grids", "puzzle", "puzzles", "data")
_PLAIN_CELLS = frozenset([None, *range(MAX_ORDER + 1)])
_ENCODER = json.JSONEncoder(separators=(",", ":"), check_circular=False)


def write(entry: Entry, context: WriteContext) -> str:
    return _ENCODER.encode(entry.to_json()) + "\n"


def sniff(source: Source) -> bool:
    return is_nested(source.head)


@searching(after=NoGridError)
def read(source: Source, stated: ReadOptions) -> Iterator[EntryOrError]:
    for _, value in json_values(source.text):
        yield from [value] if isinstance(value, InputError) else _entries(value, stated)


def _entries(value: Any, stated: ReadOptions) -> Iterator[EntryOrError]:
    record = value if isinstance(value, dict) else {"grid": value}
    try:
        if not isinstance(kind := kind_of_record(record), Grid):
            yield kind.from_json(record)
            return
        grid = _grid_in(record)
        if not _is_collection(grid):
            yield _grid_entry(kind, record, grid, stated)
            return
        if stated.tiles is None and record.get("tiles") is not None:
            stated = stated._replace(tiles=as_tile_set(record["tiles"]))
    except InputError as error:
        yield error
        return
    for item in grid:
        yield from _entries(item, stated)


def _grid_in(record: dict[str, Any]) -> Any:
    """The grid, or whatever in the object holds its grids."""
    key = next((key for key in _HOLDING_KEYS if record.get(key) is not None), None)
    try:
        if "version" in record:
            check_version(record["version"], VERSION)
    except InputError as error:  # without a grid, it may be the version of another program's file
        raise (error if key in _GRID_KEYS else NoGridError(str(error))) from None
    if key is None:
        raise NoGridError('the JSON object has no "grid"')
    return [record[key]] if isinstance(record[key], dict) else record[key]


def _is_collection(value: Any) -> bool:
    first = value[0] if isinstance(value, list) and value else None
    is_grid = isinstance(first, list) and first != [] and isinstance(first[0], list)
    return is_grid or isinstance(first, dict)


def _grid_entry(kind: Grid, record: dict[str, Any], grid: Any, stated: ReadOptions) -> Entry:
    others = {
        key: value for key, value in record.items() if key not in _GRID_KEYS and value is not grid
    }
    rows = _rows(grid)
    tiles = stated.for_rows(rows).tiles
    try:
        return kind.from_json({"grid": rows, **others}, tiles)
    except TileSetError as error:
        raise error_at(few_holes(as_grid(rows)), error) from None


def _rows(grid: Any) -> list[Any]:
    """The rows, with quoted numbers, -1 for a hole, and rows that are one string, made plain."""
    if not isinstance(grid, list) or not set(map(type, grid)) <= {list, str}:
        raise NoGridError("a grid is a list of rows, and each row a list of numbers")
    with suppress(TypeError):  # a cell is a list, which Puzzle will name
        if _PLAIN_CELLS.issuperset(chain.from_iterable(grid)):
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
            cells.append(read_cell(str(cell)) if isinstance(cell, str) or cell == -1 else cell)
            if isinstance(cell, str) and cells[-1] and cell.strip().isalpha():
                raise InputError(f"{cell!r} is not a number")
        except InputError as error:
            raise error_at(cell_name((index, column)), error) from None
    return cells
