"""The census of the 0-6 set, which finds every figure that the atlas lists."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import closing
from functools import cache

from dominosa._kernel.census import WIDTH, Census, Found
from dominosa.core.cells import Cell
from dominosa.core.deadline import Deadline
from dominosa.core.parallel import ordered_map
from dominosa.squares.atlas import ORDER, symmetry_names
from dominosa.squares.conditions import NO_CONDITIONS
from dominosa.squares.counting import Counts, tally
from dominosa.squares.figure import Figure, figure_of, square_count
from dominosa.squares.geometry import MOTIONS, shape
from dominosa.squares.layout import Layout
from dominosa.squares.named import NAMED, atlas_name

SHARES = 100

Track = Callable[[Iterable[list[Found]]], Iterable[list[Found]]]


def recompute(
    jobs: int = 1, time_limit: float | None = None, track: Track = iter
) -> dict[Figure, Counts]:
    """The atlas, made afresh. The results of the `SHARES` pass through `track`."""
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
