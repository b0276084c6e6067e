"""HTML and SVG: an element whose children are rows of cells, or cells with coordinates."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from html.parser import HTMLParser

from dominosa.formats.base import ReadOptions
from dominosa.formats.guess.brackets import placed
from dominosa.formats.guess.choosing import Candidate, of_rows
from dominosa.formats.guess.row import Row, row_of
from dominosa.formats.guess.segments import LEAST_CELLS

_TAG = re.compile(r"<(?:td|div|span|text|input|button|li)\b", re.IGNORECASE)
_OFFSET = re.compile(r"(?<![\w-])(top|left)\s*+:\s*+([0-9]{1,6})")
_COORDINATE = re.compile(r"-?[0-9]{1,6}")
_COORDINATE_NAMES = (("top", "left"), ("y", "x"), ("data-row", "data-col"), ("data-y", "data-x"))
_VOID = frozenset(["br", "col", "hr", "img", "input", "link", "meta"])
_ENDED_BY = {"td": ("td", "th"), "th": ("td", "th"), "tr": ("td", "th", "tr"), "li": ("li",)}
_DEEPEST = 200
_LONGEST_CELL = 8


@dataclass
class _Element:
    tag: str
    line: int
    place: tuple[int, int] | None = None
    text: str = ""
    """The start of all the text in it."""
    cells: list["_Element"] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)


def candidates(text: str, stated: ReadOptions) -> Iterator[Candidate]:
    if not _TAG.search(text):
        return
    parser = _Parser()
    with suppress(AssertionError):  # the parser's word for a declaration that it does not know
        parser.feed(text)
    parser.close_to(0)
    for rows in parser.grids:
        yield of_rows(rows, stated)


class _Parser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self._open = [_Element("", 1)]
        self.grids: list[list[Row]] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        while self._open[-1].tag in _ENDED_BY.get(tag, ()) or len(self._open) > _DEEPEST:
            self.close_to(len(self._open) - 1)
        given = {name: value or "" for name, value in attrs}
        text = given.get("value", "") if tag == "input" else ""
        self._open.append(_Element(tag, self.getpos()[0], _place_of(given), text))
        if tag in _VOID:
            self.close_to(len(self._open) - 1)

    def handle_endtag(self, tag: str) -> None:
        depths = [depth for depth, element in enumerate(self._open) if element.tag == tag]
        if depths and depths[-1]:
            self.close_to(depths[-1])

    def handle_data(self, data: str) -> None:
        _extend(self._open[-1], data.strip())

    def close_to(self, depth: int) -> None:
        while len(self._open) > depth:
            element = self._open.pop()
            row = self._read(element)
            if self._open:
                parent = self._open[-1]
                _extend(parent, element.text)
                if row:
                    parent.rows.append(row)
                elif element.text or element.tag not in _VOID - {"input"}:
                    parent.cells.append(element)

    def _read(self, element: _Element) -> Row | None:
        """Note the grids in an element, and give its row if it is one."""
        if len(element.rows) > 1:
            self.grids.append([row._replace(line=element.line) for row in element.rows])
        numbers = [cell for cell in element.cells if cell.text.isdecimal()]
        triples = [(*cell.place, int(cell.text)) for cell in numbers if cell.place]
        if len(triples) >= LEAST_CELLS and (grid := placed([*triples])):
            self.grids.append([Row(element.line, 0, "", cells) for cells in grid])
        elif len(element.cells) > 1 and any(cell.text.isalnum() for cell in element.cells):
            cells = [cell for cell in element.cells if cell.tag != "th"] or element.cells
            row = row_of([cell.text for cell in cells], "", element.line, 0)
            if row and (row.has_unknown or not row.fault):
                if row.width >= LEAST_CELLS and element.tag != "tr":
                    self.grids.append([row])
                return row
        element.place = element.place or (numbers[0].place if len(numbers) == 1 else None)
        return None


def _extend(element: _Element, text: str) -> None:
    if text:
        element.text = f"{element.text} {text}".lstrip()[:_LONGEST_CELL]


def _place_of(attributes: dict[str, str]) -> tuple[int, int] | None:
    given = attributes | dict(_OFFSET.findall(attributes.get("style", "")))
    for names in _COORDINATE_NAMES:
        down, across = (_COORDINATE.match(given.get(name, "")) for name in names)
        if down and across:
            return int(down[0]), int(across[0])
    return None
