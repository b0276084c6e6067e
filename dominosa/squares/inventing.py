"""Finding solvable figures: new ones at random, or all those of centred rows."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from random import Random

from dominosa.core.cells import Cell, take_region
from dominosa.core.deadline import Deadline
from dominosa.core.errors import GaveUpError, InputError
from dominosa.core.words import listing, plural
from dominosa.squares import atlas
from dominosa.squares.figure import Figure, figure_of, square_count
from dominosa.squares.named import NAMED
from dominosa.squares.puzzles import NO_CONDITIONS
from dominosa.squares.solvers import native
from dominosa.squares.symmetry import shape

GROWN_SYMMETRIES = ("mirror", "half-turn")
_MOST_FRUITLESS_ATTEMPTS = 30_000
# Solvable figures are compact: a place is so many times likelier for each square that it touches.
# Symmetric ones are few, and a weaker pull reaches more of them.
_PULL = 14
_SYMMETRIC_PULL = 6

_Twin = Callable[[Cell], Cell]
"""Takes a square's corner to that of its image under the wanted symmetry."""


def invent(
    count: int = 1,
    *,
    seed: int,
    order: int = 6,
    symmetry: str | None = None,
    time_limit: float | None = None,
) -> Iterator[Figure]:
    """Connected, solvable figures that differ from each other and from classic, bobbin and so on.

    `symmetry` is "mirror" (left to right) or "half-turn". Those of order 6 are drawn from the
    atlas, and others are grown. GaveUpError is raised once there are no more, or none turn up.
    """
    if order == atlas.ORDER:
        return drawn_from(atlas.all_figures(symmetry=symmetry), count, seed, time_limit)
    if symmetry is not None and symmetry not in GROWN_SYMMETRIES:
        choices = listing(GROWN_SYMMETRIES, "or")
        raise InputError(f"{symmetry!r} is not a symmetry for order {order}; choose {choices}")
    square_count(order)
    rng, sieve = Random(str(seed)), _Sieve(Deadline(time_limit))
    sieve.seen.update(shape(figure.squares) for figure in NAMED.values())

    def find(found: int) -> Figure:
        for _ in range(_MOST_FRUITLESS_ATTEMPTS):
            sieve.deadline.check()
            if (figure := _grow(order, symmetry, rng)) and sieve.passes(figure):
                return figure
        raise GaveUpError(f"found {plural(found, 'new figure')}, and no more are turning up")

    return map(find, range(count))


def drawn_from(
    figures: Iterable[Figure], count: int, seed: int, time_limit: float | None = None
) -> Iterator[Figure]:
    """Some of the atlas's figures in a shuffled order, leaving out classic and bobbin."""
    new, deadline = [each for each in figures if each not in NAMED.values()], Deadline(time_limit)
    Random(str(seed)).shuffle(new)
    for figure in new[: max(count, 0)]:
        deadline.check()
        yield figure
    if count > len(new):
        only = {0: "is no", 1: "is only 1"}.get(len(new), f"are only {len(new)}")
        raise GaveUpError(f"there {only} such new figure{'s' * (len(new) > 1)} for the 0-6 set")


def census(
    max_rows: int = 7, max_width: int = 7, *, order: int = 6, time_limit: float | None = None
) -> Iterator[Figure]:
    """Every solvable figure of up to `max_rows` centred rows of up to `max_width` squares.

    Figures that differ only by turning count once. Each has a name such as "rows 5,4,5".
    """
    if min(max_rows, max_width) < 1:
        raise InputError("a census needs at least one row of one square")
    squares = square_count(order)
    figures = (
        Figure.from_rows(rows, f"rows {','.join(map(str, rows))}")
        for height in range(1, min(max_rows, squares) + 1)
        for rows in _sums(squares, height, max_width)
        if rows <= rows[::-1]
    )
    return filter(_Sieve(Deadline(time_limit)).passes, figures)


class _Sieve:
    """Lets through each solvable shape once."""

    def __init__(self, deadline: Deadline) -> None:
        self.deadline = deadline
        self.seen: set[tuple[Cell, ...]] = set()

    def passes(self, figure: Figure) -> bool:
        if (key := shape(figure.squares)) in self.seen:
            return False
        self.seen.add(key)
        return native.any_layout(figure, NO_CONDITIONS, self.deadline, Random(0)) is not None


def _sums(total: int, terms: int, most: int) -> Iterator[tuple[int, ...]]:
    """The ways to write the total as so many terms from 1 to `most`."""
    if terms == 0:
        yield ()
        return
    for first in range(max(1, total - most * (terms - 1)), min(most, total - terms + 1) + 1):
        for rest in _sums(total - first, terms - 1, most):
            yield first, *rest


def _grow(order: int, symmetry: str | None, rng: Random) -> Figure | None:
    """A connected figure that may be solvable, or None if this attempt came to nothing."""
    squares, twin = square_count(order), _twin(symmetry, rng)
    pull = _SYMMETRIC_PULL if symmetry else _PULL
    corners: set[Cell] = set()
    blocked: set[Cell] = set()
    weights = {(0, 0): 1}
    while weights and len(corners) < squares:
        [corner] = rng.choices(list(weights), list(weights.values()))
        del weights[corner]
        pair = sorted({corner, image := twin(corner)})
        if len(corners) + len(pair) > squares or image in _overlapping(corner):
            continue
        for added in pair:
            corners.add(added)
            for place in (added, *_overlapping(added)):
                blocked.add(place)
                weights.pop(place, None)
            for place in _touching(added):
                if place not in blocked:
                    weights[place] = weights.get(place, 1) * pull
    if len(corners) == squares and _has_room_for_tiles(corners, order) and _is_connected(corners):
        return figure_of(corners)
    return None


def _twin(symmetry: str | None, rng: Random) -> _Twin:
    """The first square is at the origin. Its image may lie a gap away, which can leave a hole."""
    if symmetry == "mirror":
        across = rng.choice((0, 2, 4))
        return lambda corner: (corner[0], across - corner[1])
    if symmetry == "half-turn":
        down, right = rng.randrange(5), rng.randrange(2, 5)
        return lambda corner: (down - corner[0], right - corner[1])
    return lambda corner: corner


def _has_room_for_tiles(corners: set[Cell], order: int) -> bool:
    """A square sends dominoes to four different neighbours, or to two if it holds a double."""
    neighbours = [len(corners.intersection(_touching(corner))) for corner in corners]
    return min(neighbours) >= 2 and sum(count < 4 for count in neighbours) <= order + 1


def _is_connected(corners: set[Cell]) -> bool:
    return len(take_region(set(corners), min(corners), _touching)) == len(corners)


@cache
def _overlapping(corner: Cell) -> list[Cell]:
    """The corners of the other squares that would share a cell with this one."""
    row, column = corner
    steps = (-1, 0, 1)
    return [(row + down, column + right) for down in steps for right in steps if down or right]


@cache
def _touching(corner: Cell) -> list[Cell]:
    """The corners of the squares that would share a side, or half a side, with this one."""
    row, column = corner
    steps = [(far, aside) for far in (-2, 2) for aside in (-1, 0, 1)]
    return [(row + a, column + b) for a, b in steps] + [(row + b, column + a) for a, b in steps]
