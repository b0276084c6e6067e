"""The figures that have names."""

from dominosa.core.errors import InputError
from dominosa.core.words import listing
from dominosa.squares.figure import Figure

_ROWS = {
    "classic": (4, 3, 3, 4),  # Édouard Lucas's quadrille
    "bobbin": (5, 4, 5),
    "tiny": (1, 2),
    "grand": (7, 6, 7, 6, 7),
}
NAMED = {name: Figure.from_rows(rows, name) for name, rows in _ROWS.items()}

FigureLike = Figure | str
"""A figure, or the name of one."""


def as_figure(figure: FigureLike) -> Figure:
    if isinstance(figure, Figure):
        return figure
    if not isinstance(figure, str) or figure.lower() not in NAMED:
        raise InputError(f"{figure!r:.40} is not a figure; the named ones are {listing(NAMED)}")
    return NAMED[figure.lower()]
