"""Every figure that the 0-6 set can fill, up to turning and mirroring."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Mapping
from contextlib import closing
from functools import cache

from dominosa._kernel.census import WIDTH, Census, Found
from dominosa.core.cells import Cell, enclosed_holes, take_region
from dominosa.core.deadline import Deadline
from dominosa.core.errors import InputError
from dominosa.core.words import listing
from dominosa.core.workers import ordered_map
from dominosa.squares.count import Counts, tally
from dominosa.squares.figure import Figure, figure_of, square_count
from dominosa.squares.named import NAMED, atlas_entries, atlas_name
from dominosa.squares.puzzles import NO_CONDITIONS, Layout
from dominosa.squares.symmetry import MOTIONS, shape

ORDER = 6
SYMMETRIES = ("mirror", "half-turn", "none")
"""No figure of the atlas has a diagonal mirror or a quarter-turn."""
SHARES = 100
"""The census is cut into so many tasks."""

Track = Callable[[Iterable[list[Found]]], Iterable[list[Found]]]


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
        take_region(gaps, min(gaps))
        holes += 1
    return holes


def _fits(figure: Figure, rows: int, columns: int) -> bool:
    return figure.height <= rows and figure.width <= columns


def recompute(
    jobs: int = 1, time_limit: float | None = None, track: Track = iter
) -> dict[Figure, Counts]:
    """The atlas, found by the kernel's census. The results of the `SHARES` pass through `track`."""
    deadline = Deadline(time_limit)
    layouts: defaultdict[Figure, list[Layout]] = defaultdict(list)
    with closing(ordered_map(_search, range(SHARES), jobs)) as shares:
        for share in track(shares):
            deadline.check()
            for layout in map(as_layout, share):
                layouts[layout.figure].append(layout)
    counts = {_upright(each): tally(each, NO_CONDITIONS, layouts[each]) for each in layouts}

    def rank(figure: Figure) -> tuple[object, ...]:
        """Names follow from this order, so it must never change."""
        return -counts[figure].solutions, figure.height * figure.width, figure.outline

    return {
        Figure(figure.outline, atlas_name(number)): counts[figure]
        for number, figure in enumerate(sorted(counts, key=rank), 1)
    }


def as_layout(found: Found) -> Layout:
    """Moved to the origin, with its numbers first appearing in rising order."""
    corners, families, dominoes = found
    top, left = min(corners) // WIDTH, min(corner % WIDTH for corner in corners)

    def cell(place: int) -> Cell:
        return place // WIDTH - top, place % WIDTH - left

    in_order = [family for _, family in sorted(zip(corners, families, strict=True))]
    numbers = tuple(map(list(dict.fromkeys(in_order)).index, in_order))
    slots = sorted((cell(one), cell(other)) for one, other in dominoes)
    return Layout(figure_of(map(cell, corners)), numbers, tuple(slots))


def _search(share: int) -> list[Found]:
    """Each figure turns up in all its orientations, and one of them is kept."""
    census = Census(square_count(ORDER), ORDER + 1, SHARES, True)
    return [found for found in census.run(share) if _is_kept(tuple(sorted(found[0])))]


@cache
def _is_kept(corners: tuple[int, ...]) -> bool:
    top, left = divmod(corners[0], WIDTH)
    cells = tuple((corner // WIDTH - top, corner % WIDTH - left) for corner in corners)
    return cells == shape(cells)


def _upright(figure: Figure) -> Figure:
    """The image to show: as it is named, or mirrored left to right, or lying on its long side."""

    def merit(image: Figure) -> tuple[object, ...]:
        is_mirrored = "mirror" in symmetry_names(image)
        return image in NAMED.values(), is_mirrored, image.width, image.outline

    return max((figure_of(map(motion.move, figure.squares)) for motion in MOTIONS), key=merit)
