"""Every figure that the 0-6 set can fill, up to turning and mirroring."""

from collections.abc import Container, Mapping

from dominosa.core.errors import InputError
from dominosa.core.outlines import enclosed_holes, neighbours
from dominosa.core.words import listing
from dominosa.squares.counting import Counts
from dominosa.squares.figure import Figure
from dominosa.squares.named import atlas_entries

ORDER = 6
SYMMETRIES = ("mirror", "half-turn", "none")
"""No figure of the atlas has a diagonal mirror or a quarter-turn."""


def all_figures(
    *,
    symmetry: str | None = None,
    holes: Container[int] | None = None,
    within: tuple[int, int] | None = None,
    solutions: Container[int] | None = None,
    among: Mapping[Figure, Counts] | None = None,
) -> dict[Figure, Counts]:
    """The figures of the atlas, or those `among` others, with their counts: most solutions first.

    `holes` and `solutions` hold the numbers allowed, as a range does. A figure is `within` so many
    rows and columns of cells if it fits either way round.
    """
    if symmetry is not None and symmetry not in SYMMETRIES:
        raise InputError(f"{symmetry!r} is not a symmetry; choose {listing(SYMMETRIES, 'or')}")
    if among is None:
        among = {
            Figure(outline, name): Counts(*counts, exact=True)
            for name, (counts, outline) in atlas_entries().items()
        }
    return {
        figure: counts
        for figure, counts in among.items()
        if (solutions is None or counts.solutions in solutions)
        and (within is None or _fits(figure, *within) or _fits(figure, *within[::-1]))
        and (symmetry is None or symmetry in symmetry_names(figure))
        and (holes is None or count_holes(figure) in holes)
    }


def symmetry_names(figure: Figure) -> list[str]:
    """Those of `SYMMETRIES` that it has as it lies. A mirror is one from left to right."""
    mirrored = tuple(row[::-1] for row in figure.outline)
    images = {"mirror": mirrored, "half-turn": mirrored[::-1]}
    return [name for name, image in images.items() if image == figure.outline] or ["none"]


def count_holes(figure: Figure) -> int:
    """Gaps that share a side are one hole."""
    gaps, holes = enclosed_holes(figure.cells, figure.height, figure.width), 0
    while gaps:
        pending, holes = [gaps.pop()], holes + 1
        while pending:
            pending += (reached := gaps.intersection(neighbours(pending.pop())))
            gaps -= reached
    return holes


def _fits(figure: Figure, rows: int, columns: int) -> bool:
    return figure.height <= rows and figure.width <= columns
