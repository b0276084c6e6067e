"""Reading an outline: `#` is a cell, `.` is a hole, and a number among them is fixed."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from dominosa.core.cells import Grid
from dominosa.core.errors import InputError
from dominosa.core.limits import check_cells
from dominosa.core.position import Pin

Rows = Iterable[Iterable[object]]

_CELL = "#"
_HOLES = frozenset(". _\t")
_OUTLINE = re.compile(r"[#._0-9/\s]+")
_WORD = re.compile(r"[#._]|[0-9]{1,3}")
_NUMBER = re.compile(r"[0-9]{1,9}")


class Outline(NamedTuple):
    """`shape` is a grid with 0 in every cell that is not a hole."""

    shape: Grid
    pins: tuple[Pin, ...]


def is_outline(text: str) -> bool:
    return _CELL in text and _OUTLINE.fullmatch(text) is not None


def outline_of(given: str | Rows) -> Outline:
    """Of text, with its rows on lines or between slashes, or of rows of any kind.

    In a list a hole is also None or False. Without any `#`, numbers only show where the cells are.
    """
    rows = _text_rows(given) if isinstance(given, str) else _listed_rows(given)
    width = max(map(len, rows), default=0)
    check_cells(width * len(rows))
    padded = [[*row, *[None] * (width - len(row))] for row in rows]
    shape = tuple(tuple(None if _is_hole(value) else 0 for value in row) for row in padded)
    if not any(_CELL in row for row in padded):
        return Outline(shape, ())
    pins = tuple(
        ((row, column), int(str(value)))
        for row, values in enumerate(padded)
        for column, value in enumerate(values)
        if _NUMBER.fullmatch(str(value))
    )
    return Outline(shape, pins)


def _text_rows(text: str) -> list[Sequence[object]]:
    """Cells may have spaces between them all, as numbers from 10 up need."""
    lines = [line.rstrip() for line in text.replace("/", "\n").splitlines() if line.strip()]
    words = [line.split() for line in lines]
    is_spaced = all(_WORD.fullmatch(word) for row in words for word in row)
    return list(words if is_spaced else lines)


def _listed_rows(given: Rows) -> list[Sequence[object]]:
    try:
        return [list(row) for row in (given.tolist() if hasattr(given, "tolist") else given)]
    except TypeError:
        raise InputError("a shape is a list of rows, such as ['###.', '.###']") from None


def _is_hole(value: object) -> bool:
    return value is None or value is False or (isinstance(value, str) and value in _HOLES)
