"""The figures that have names."""

from functools import cache
from pathlib import Path

from dominosa.core.errors import InputError
from dominosa.core.phrases import Phrase
from dominosa.squares.figure import Figure

_ROWS = {
    "classic": (4, 3, 3, 4),  # Édouard Lucas's quadrille
    "bobbin": (5, 4, 5),
    "tiny": (1, 2),
    "grand": (7, 6, 7, 6, 7),
}
NAMED = {name: Figure.from_rows(rows, name) for name, rows in _ROWS.items()}

ATLAS_FILE = Path(__file__).with_name("atlas.txt")
"""The result of `atlas.recompute`: a name, its counts and its outline for each figure."""
_PREFIX = "atlas-"

FigureLike = Figure | str
"""A figure, or the name of one."""


def as_figure(figure: FigureLike) -> Figure:
    if isinstance(figure, Figure):
        return figure
    if not isinstance(figure, str) or not (named := figure_named(figure)):
        raise InputError(Phrase("figure_fault.unknown", text=f"{figure!r:.40}", names=all_names()))
    return named


def figure_named(name: str) -> Figure | None:
    name = name.lower()
    if name.startswith(_PREFIX) and name in atlas_entries():
        return Figure(atlas_entries()[name][1], name)
    return NAMED.get(name)


def all_names() -> str:
    return Phrase(
        "figure_fault.names",
        named=", ".join(NAMED),
        first=atlas_name(1),
        last=atlas_name(len(atlas_entries())),
    )


def atlas_name(number: int) -> str:
    return f"{_PREFIX}{number}"


@cache
def atlas_entries() -> dict[str, tuple[tuple[int, int, int, int], list[str]]]:
    """The four counts and the outline of each name."""
    entries = {}
    for block in ATLAS_FILE.read_text("utf-8").split("\n\n"):
        name, tally, *outline = block.splitlines()
        solutions, arrangements, patterns, distinct = map(int, tally.replace(",", "").split()[::2])
        entries[name] = (solutions, arrangements, patterns, distinct), outline
    return entries
