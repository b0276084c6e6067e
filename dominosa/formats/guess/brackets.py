"""Lists and facts in any language. The unit is a pair of brackets with nothing but cells in it."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from operator import itemgetter
from typing import NamedTuple

from dominosa.core.cells import Grid
from dominosa.core.limits import MAX_CELLS
from dominosa.formats.base import ReadOptions
from dominosa.formats.guess.choosing import Candidate, of_grid, of_rows
from dominosa.formats.guess.row import Row, letter_error, row_of
from dominosa.formats.guess.segments import LEAST_CELLS, fit_of, reshaped

_COMMENT = r"(?:#|%|//|--)[ A-Za-z][^\n]*+|/\*[^*]*+\*/"
_LIST = re.compile(r"[\[({]([^\[\](){}]*+)[\])}]")
_WORD = re.compile(rf"{_COMMENT}|([^\s,;|\"']++)")
# Between two rows there may be a comment, and the name of a type or of a constructor.
_BETWEEN_ROWS = re.compile(
    rf"[\s,;|)]*+(?:(?:{_COMMENT})[\s,]*+)*+(?:new |&)?(?!\.)[\w.:!<>']{{0,30}}+(?:\[\])?\s*+\(?"
)
_OPENING = re.compile(rf"[\[({{]{_BETWEEN_ROWS.pattern}\Z")
_CLOSING = re.compile(rf"[\s,;|]*+(?:(?:{_COMMENT})\s*+)*+[\])}}]")
_NUMBER = r"\s*+\"?(-?[0-9]{1,6})\"?\s*+"
_FACT = re.compile(
    rf"\b([A-Za-z]\w*+)(?:\((?:\w*+\()?{_NUMBER},{_NUMBER}\)?,{_NUMBER}\)"
    rf"|\[{_NUMBER}(?:\]\[|,){_NUMBER}\]\s*+:?={_NUMBER})|\({_NUMBER},{_NUMBER}\)\s*+:{_NUMBER}"
)
_KEYED = re.compile(rf"\b([A-Za-z_]++)\"?\s*+[:=]{_NUMBER}")
_ROW_KEYS, _COLUMN_KEYS = ("row", "r", "y", "i"), ("col", "column", "c", "x", "j")
_VALUE_KEYS = ("value", "val", "v", "number", "num", "n", "pips")
_HEIGHT = re.compile(r"(?:n|num)?_?(?:rows|height|r|h)", re.IGNORECASE)
_WIDTH = re.compile(r"(?:n|num)?_?(?:cols|columns|width|c|w)", re.IGNORECASE)
_RESHAPE = re.compile(rf"\)?\.(?:reshape|view)\(\(?{_NUMBER},{_NUMBER}\)")
_FLAT_STRING = re.compile(r"[\"']([0-9.#x]{12,}+|[0-9](?:[ ,]++[0-9]++){11,}+)[\"']")
_LONGEST_LEAD = 200
_NEARBY = 2000

_Triple = tuple[int | None, ...]


class _List(NamedTuple):
    start: int
    end: int
    cells: tuple[int | None, ...]


def candidates(text: str, stated: ReadOptions) -> Iterator[Candidate]:
    line_at = line_finder(text)
    grids: list[tuple[int, Grid]] = []
    for run in _runs(text):
        widths = {len(one.cells) for one in run}
        if len(run) >= LEAST_CELLS and widths == {3}:
            grids += [(run[0].start, grid) for grid in _from_triples([one.cells for one in run])]
        elif len(run) == 1 or min(widths) >= max(LEAST_CELLS, 2 * len(run) + 2):
            grids += [(one.start, _folded(one, text, stated)) for one in run]
        elif _is_enclosed(run, text):
            rows = (_row(text[one.start + 1 : one.end - 1], line_at(one.start)) for one in run)
            yield of_rows(list(filter(None, rows)), stated)
    for match in _FLAT_STRING.finditer(text):
        cells = _cells(match[1] if re.search("[ ,]", match[1]) else " ".join(match[1]))
        grids.append((match.start(), _folded(_List(*match.span(), cells), text, stated)))
    grids += [(start, grid) for start, triples in _facts(text) for grid in _from_triples(triples)]
    yield from (
        of_grid(line_at(start), grid, stated)
        for start, grid in sorted(grids, key=itemgetter(0))
        if grid
    )


def line_finder(text: str) -> Callable[[int], int]:
    """A function from a position in the text to its line."""
    starts = [match.end() for match in re.finditer("\n", text)]
    return lambda position: bisect_right(starts, position) + 1


def placed(triples: list[_Triple]) -> Grid:
    """The grid of cells given as row, column and number, however these are counted; or none."""
    cells = {(r or 0, c or 0): None if number == -1 else number for r, c, number in triples}
    rows, columns = (sorted(set(axis)) for axis in zip(*cells, strict=True))
    if len(cells) < len(triples) or len(rows) * len(columns) > min(4 * len(cells), MAX_CELLS):
        return ()
    return tuple(tuple(cells.get((row, column)) for column in columns) for row in rows)


def _row(code: str, line: int) -> Row | None:
    """The row that a list holds, perhaps with a fault. A letter is a variable, and no number."""
    words = ["." if word == "nil" else word for word in _WORD.findall(code) if word]
    row = row_of(words, "", line, 0) if len(words) > 1 else None
    if not row or not row.letter:
        return row
    fault = letter_error(row)
    return row._replace(fault=fault) if 2 * sum(map(str.isalpha, words)) < len(words) else None


def _cells(code: str) -> tuple[int | None, ...]:
    row = _row(code, 0)
    return row.cells if row and not row.fault else ()


def _runs(text: str) -> Iterator[list[_List]]:
    """Lists that follow each other as the rows of an array do."""
    run: list[_List] = []
    for match in _LIST.finditer(text):
        if not (row := _row(match[1], 0)):
            continue
        if run and not _BETWEEN_ROWS.fullmatch(text, run[-1].end, match.start()):
            yield run
            run = []
        run.append(_List(*match.span(), row.cells))
    if run:
        yield run


def _is_enclosed(run: list[_List], text: str) -> bool:
    """Whether the lists are all of an array, and not what is left of a broken one."""
    before = text[max(0, run[0].start - _LONGEST_LEAD) : run[0].start]
    return bool(_OPENING.search(before) and _CLOSING.match(text, run[-1].end))


def _folded(flat: _List, text: str, stated: ReadOptions) -> Grid:
    """A flat list in rows: by a size that is named near it, or else as it is laid out."""
    count = len(flat.cells)
    is_list = text[flat.start] in "[({"  # a string is left to be read as a line
    if count < LEAST_CELLS // 2 or (is_list and not _cells(text[flat.start + 1 : flat.end - 1])):
        return ()
    fit = fit_of((flat.cells,), stated) if count >= LEAST_CELLS else None
    if stated.size and count == stated.size[0] * stated.size[1]:
        return (flat.cells,)
    if count >= LEAST_CELLS and (width := _named_width(flat, text)):
        return reshaped(flat.cells, width)
    for mark in "|;\n":
        rows = tuple(filter(None, map(_cells, text[flat.start + 1 : flat.end - 1].split(mark))))
        if len(rows) > 1 and len(set(map(len, rows))) == 1 and len(rows[0]) > 2:
            return rows
    return (flat.cells,) if is_list and fit and not fit.mistakes else ()


def _named_width(flat: _List, text: str) -> int | None:
    """Keys such as `rows` and `cols` in the same object, or else the last ones before the list."""
    before, after = (
        text[max(0, flat.start - _NEARBY) : flat.start],
        text[flat.end : flat.end + _NEARBY],
    )
    if shape := _RESHAPE.match(after):
        before, after = f"rows={shape[1]} cols={shape[2]}", ""
    own = before.rpartition("{")[2] + " " + after.partition("}")[0]
    for scope in (_KEYED.findall(own) if "{" in before else [], _KEYED.findall(before)[::-1]):
        height, width = (
            next((int(value) for key, value in scope if name.fullmatch(key)), 0)
            for name in (_HEIGHT, _WIDTH)
        )
        count = len(flat.cells)
        width = width or (count // height if height > 0 else 0)
        if 1 < width < count and count % width == 0 and height in (0, count // width):
            return width
    return None


def _facts(text: str) -> Iterator[tuple[int, list[_Triple]]]:
    """Triples, gathered by the name of their predicate or array, or as objects with keys."""
    named: dict[str | None, tuple[int, list[_Triple]]] = {}
    for match in _FACT.finditer(text):
        triple = tuple(int(number) for number in match.groups()[1:] if number)
        named.setdefault(match[1], (match.start(), []))[1].append(triple)
    for match in _LIST.finditer(text):
        keys = {key.lower(): int(number) for key, number in _KEYED.findall(match[1])}
        found = [
            next((keys[key] for key in names if key in keys), None)
            for names in (_ROW_KEYS, _COLUMN_KEYS, _VALUE_KEYS)
        ]
        if None not in found:
            named.setdefault("", (match.start(), []))[1].append(tuple(found))
    return iter(named.values())


def _from_triples(triples: list[_Triple]) -> Iterator[Grid]:
    """The number comes last, or else first. A cell that is given again starts the next grid."""
    if len(triples) < LEAST_CELLS // 2:
        return
    if grid := placed(triples) or placed([(*cell, number) for number, *cell in triples]):
        yield grid
        return
    groups: list[dict[_Triple, _Triple]] = [{}]
    for triple in triples:
        if triple[:2] in groups[-1]:
            groups.append({})
        groups[-1][triple[:2]] = triple
    yield from filter(None, (placed([*one.values()]) for one in groups if len(one) >= LEAST_CELLS))
