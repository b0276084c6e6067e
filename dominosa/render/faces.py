"""A number as it shows on half a domino: in digits or in pips."""

from functools import lru_cache

from dominosa.render.shapes import BLACK, Drawing, Shape, dot
from dominosa.render.style import Style

# Rows of pips, as on real sets up to double-fifteen.
_PIPS = (
    "",
    ".../.o./...",
    "..o/.../o..",
    "..o/.o./o..",
    "o.o/.../o.o",
    "o.o/.o./o.o",
    "o.o/o.o/o.o",
    "o.o/ooo/o.o",
    "ooo/o.o/ooo",
    "ooo/ooo/ooo",
    "ooo/o.o/o.o/ooo",
    "ooo/o.o/.o./o.o/ooo",
    "ooo/ooo/ooo/ooo",
    "oooo/o..o/o/o..o/oooo",
    "oooo/ooo/ooo/oooo",
    "oooo/oooo/ooo/oooo",
)
MOST_PIPS = len(_PIPS) - 1


def digit_scale(highest: int, style: Style) -> float:
    """The size of the digits in a cell of size 1."""
    return min(0.58, 0.62 / (len(str(highest)) * style.typeface.digit_width))


def smallest_cell(highest: int, style: Style) -> float:
    """The least cell in which numbers up to `highest` can be read."""
    if style.pips:
        return (12 if highest <= 9 else 16) * (2 if style.large_print else 1)
    return style.smallest_text / digit_scale(highest, style)


def face(
    number: int, x: float, y: float, cell: float, size: float, style: Style, grey: float = BLACK
) -> Shape:
    """A number with its middle at a point: pips that suit the cell, or digits of this size."""
    if style.pips:
        return pips(number, cell, grey).at(x - cell / 2, y - cell / 2)
    return style.centred(x, y, str(number), style.size(size), grey=grey)


@lru_cache(maxsize=256)
def pips(number: int, cell: float, grey: float = BLACK) -> Drawing:
    rows = _PIPS[number].split("/")
    radius, spread = (0.082, 0.46) if number <= 9 else (0.058, 0.52)

    def place(index: int, count: int, pitch: float) -> float:
        return cell * (0.5 + (index - (count - 1) / 2) * pitch)

    across = spread / max(1, len(rows[0]) - 1)
    dots = [
        dot(
            place(column, len(row), across),
            _level(index, len(rows), spread) * cell,
            radius * cell,
            grey,
        )
        for index, row in enumerate(rows)
        for column, mark in enumerate(row)
        if mark == "o"
    ]
    return Drawing(cell, cell, tuple(dots))


def _level(row: int, rows: int, spread: float) -> float:
    """How far down a row of pips lies. A fifth row is a centre pip between the other four."""
    shares = (0, 1 / 3, 1 / 2, 2 / 3, 1) if rows == 5 else [at / (rows - 1) for at in range(rows)]
    return 0.5 + (shares[row] - 0.5) * spread
