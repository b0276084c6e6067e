"""JSON, JSON Lines and nested lists. Our own collections are JSON Lines."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice, pairwise
from typing import Any

from dominosa.core.cells import cell_name
from dominosa.core.errors import InputError, LimitError, TileSetError, error_at
from dominosa.core.limits import MAX_CELLS, MAX_NESTING, MAX_ORDER, check_version
from dominosa.core.messages import Line, at
from dominosa.core.phrases import Number, Phrase
from dominosa.core.puzzle import as_grid
from dominosa.core.tiles import as_tile_set
from dominosa.formats.advice import with_advice
from dominosa.formats.base import (
    EntryOrError,
    ReadOptions,
    Source,
    WriteContext,
    numbered_lines,
)
from dominosa.formats.guess.row import read_cell, read_row
from dominosa.formats.guess.search import NoGridError, or_searched
from dominosa.grids.kind import VERSION, Grid
from dominosa.kinds import Entry, kind_of_record

_GRID_KEYS = ("grid", "board")
_HOLDING_KEYS = (*_GRID_KEYS, "grids", "puzzle", "puzzles", "data")
_PLAIN_CELLS = frozenset([None, *range(MAX_ORDER + 1)])
_ENCODER = json.JSONEncoder(separators=(",", ":"), check_circular=False)
_COMMENT = r"(?:#|%|//)[^\n]*+|/\*(?s:.*?)(?:\*/|\Z)"
_STRING = r'"(?:[^"\\\n]++|\\.)*+"'
_GAP = rf"(?:\s++|{_COMMENT})*+"
# Comments and our own notes are matched too, so that a bracket in one of them is passed over.
_OPENING = re.compile(
    rf"(?P<value>\[{_GAP}[\[({{]|(?<!\w)\({_GAP}[\[(]|\{{{_GAP}(?:[{{}}\"']|\w++\s*+:)|\[\s*+\])"
    rf"|^[^\w\n\[({{]*+(?i:title)\s*+:[^\n]*+|{_COMMENT}",
    re.MULTILINE,
)
_BARE_NUMBERS = re.compile(r"^[ \t,;\[]*+[0-9][0-9 \t,;\]]*+$", re.MULTILINE)
_STRAY_LINE = re.compile(r"(?!\s*+(?:[#%{]|//))(?:.*[\]}]|[\s,]*+[0-9][0-9\s,]*+)\s*+$")
_ONLY_BRACKETS = (bytes.maketrans(b"{}", b"[]"), bytes(set(range(256)) - set(b"[]{}")))
_GRID_END = re.compile(r"[\])]\s*+,?\s*+[\])]|[{}]")
_LONGEST_GRID = 30 * MAX_CELLS
_TOKEN = re.compile(
    rf"(?:[\s,\ufeff\u200b]++|{_COMMENT})*+(?:'(?P<text>[^'\n]*+)'|np\.\w++\((?P<scalar>[\w.]++)\)"
    rf"|(?P<word>{_STRING}|[\w.+-]++)|(?P<sign>.|\Z))"
)
_CLOSERS = {"[": "]", "(": ")", "{": "}"}
_PYTHON_WORDS = {"None": "null", "True": "true", "False": "false"}


def write(entry: Entry, context: WriteContext) -> str:
    return _ENCODER.encode(entry.to_json()) + "\n"


def sniff(source: Source) -> bool:
    head = source.head
    start = _next_opening(head, 0) if any(bracket in head for bracket in "[({") else None
    return start is not None and not _has_rows(head[:start])


def read(source: Source, stated: ReadOptions) -> Iterator[EntryOrError]:
    return or_searched(scan(source.text, stated), source, stated, after=NoGridError)


def scan(text: str, stated: ReadOptions) -> Iterator[EntryOrError]:
    for value in _json_values(text):
        yield from _entries(value, stated)


def _entries(value: Any, stated: ReadOptions) -> Iterator[EntryOrError]:
    record = value if isinstance(value, dict) else {"grid": value}
    try:
        if isinstance(value, InputError):
            raise value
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
        raise (error if key in _GRID_KEYS else NoGridError(error.message)) from None
    if key is None:
        raise NoGridError(Phrase("data.no_grid"))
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
        raise with_advice(error, as_grid(rows), tiles) from None


def _rows(grid: Any) -> list[Any]:
    """The rows, with quoted numbers, -1 for a hole, and rows that are one string, made plain."""
    if not isinstance(grid, list) or not set(map(type, grid)) <= {list, str}:
        raise NoGridError(Phrase("data.not_rows"))
    with suppress(TypeError):  # a cell is a list, which Puzzle will name
        if _PLAIN_CELLS.issuperset(chain.from_iterable(grid)):
            return grid
    return [_row(row, index) for index, row in enumerate(grid)]


def _row(row: list[Any] | str, index: int) -> list[Any]:
    if isinstance(row, str):
        found = read_row(row.strip())
        if not found or found.fault:
            raise InputError(Phrase("data.not_row", number=index + 1, text=repr(row[:40])))
        return list(found.cells)
    cells = []
    for column, cell in enumerate(row):
        try:
            cells.append(read_cell(str(cell)) if isinstance(cell, str) or cell == -1 else cell)
            if isinstance(cell, str) and cells[-1] and cell.strip().isalpha():
                raise InputError(Phrase("rows.not_number", word=repr(cell)))
        except InputError as error:
            raise error_at(cell_name((index, column)), error) from None
    return cells


def _json_values(text: str) -> Iterator[Any]:
    """Each value in the text. An InputError stands in for a bad one."""
    is_line_by_line = _is_line_by_line(text)
    for line, part in _filled_lines(text, 0) if is_line_by_line else [(1, text)]:
        try:
            if is_line_by_line and _STRAY_LINE.match(part) and _next_opening(part, 0) is None:
                raise InputError(at(Line(line), Phrase("data.not_whole")))
            yield from _values(part, line)
        except InputError as error:
            yield error


def _values(text: str, first_line: int) -> Iterator[Any]:
    """What stands between values is a name or a title."""
    _check_list_lengths(text)
    position = 0
    is_json = True
    while True:
        start = _next_opening(text, position)
        if _has_rows(text[position:start]):
            raise InputError(Phrase("data.mixed"))
        if start is None:
            return
        if is_json:
            try:
                value, position = _DECODER.raw_decode(text, start)
                _check_nesting(text[start:position])
            except (ValueError, RecursionError):  # it is read loosely, which also tells the fault
                is_json = False
        if not is_json:
            value, position = _read_loosely(text, start, first_line)
        yield value


def _read_loosely(text: str, start: int, first_line: int) -> tuple[Any, int]:
    """The list or object that opens at `start`, as Python, numpy or Prolog print it, and its end.

    Commas are optional, strings may have single quotes or none, and there may be comments. Braces
    hold `key: value` pairs or, as in C and Mathematica, a list.
    """
    stack: list[tuple[str, list[str], list[Any]]] = []
    for token in _TOKEN.finditer(text, start):
        sign = token["sign"]
        closer, keys, items = stack[-1] if stack else ("", [], [])
        if sign is None:
            items.append(token["text"] or _scalar(token["scalar"] or token["word"] or '""'))
            if len(items) > 3 * MAX_CELLS:
                raise _size_error()
        elif sign in _CLOSERS:
            stack.append((_CLOSERS[sign], [], []))
            if len(stack) > MAX_NESTING:
                raise _nesting_error()
        elif sign == ":" and closer == "}" and len(items) == len(keys) + 1:
            keys.append(str(items.pop()))
        elif sign == closer and len(keys) in (0, len(items)):
            is_object = closer == "}" and len(keys) == len(items)
            value = _json_object(list(zip(keys, items, strict=True))) if is_object else items
            del stack[-1]
            if not stack:
                return value, token.end()
            stack[-1][2].append(value)
        else:
            break
    position = token.start("sign") if sign else token.start()
    line = first_line + text.count("\n", 0, position)
    place = Phrase("where.column", line=line, column=position - text.rfind("\n", 0, position))
    if sign:
        raise InputError(at(place, Phrase("data.bad_sign", sign=repr(sign), closer=repr(closer))))
    raise InputError(at(place, Phrase("data.cut_short", closer=repr(closer))))


def _scalar(word: str) -> Any:
    try:
        return json.loads(_PYTHON_WORDS.get(word, word), strict=False)
    except ValueError:
        return word.strip('"')


def _is_line_by_line(text: str) -> bool:
    """Whether each line stands alone, so that one bad line need not spoil the rest."""
    start = _next_opening(text, 0) or 0
    first, *others = [line for _, line in islice(_filled_lines(text, start), 3)] or ["["]
    if first[0] == "[":
        return all(_is_whole(line.strip()) for line in [first, *others[:1]])
    is_cut_off = not first.rstrip().endswith(("[", "{")) and any(map(_is_whole, others))
    return is_cut_off or _is_whole(first.rstrip())


def _filled_lines(text: str, start: int) -> Iterator[tuple[int, str]]:
    return ((number, line) for number, line in numbered_lines(text, start) if line.strip())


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


def _json_object(pairs: list[tuple[Any, Any]]) -> dict[str, Any]:
    record = dict(pairs)
    if len(record) < len(pairs):
        keys = sorted(key for key, _ in pairs)
        twice = next(key for key, after in pairwise(keys) if key == after)
        raise InputError(Phrase("data.key_twice", key=repr(twice[:40])))
    return record


_DECODER = json.JSONDecoder(object_pairs_hook=_json_object)


def _check_list_lengths(text: str) -> None:
    """Refuse a list of rows with far too many cells before any memory is spent on it."""
    if text.count(",") <= 2 * MAX_CELLS:
        return
    start = 0
    while start < len(text):
        match = _GRID_END.search(text, start, start + _LONGEST_GRID)
        end = match.end() if match else start + _LONGEST_GRID
        if text.count(",", start, end) > 2 * MAX_CELLS:
            raise _size_error()
        start = end


def _check_nesting(document: str) -> None:
    if document.count("[") + document.count("{") <= MAX_NESTING:
        return
    brackets = re.sub(_STRING, "", document).encode(errors="replace").translate(*_ONLY_BRACKETS)
    for _ in range(MAX_NESTING):
        if not (brackets := brackets.replace(b"[]", b"")):
            return
    raise _nesting_error()


def _size_error() -> LimitError:
    return LimitError(Phrase("data.large", most=Number(MAX_CELLS)))


def _nesting_error() -> LimitError:
    return LimitError(Phrase("data.deep", most=MAX_NESTING))
