"""Growing a random compact figure, a square at a time."""

from collections.abc import Callable
from functools import cache
from random import Random

from dominosa.core.cells import Cell
from dominosa.squares.figure import Figure, figure_of, square_count

Twin = Callable[[Cell], Cell]
"""Takes a square's corner to that of its image under the wanted symmetry."""

# Solvable figures are compact: a place is so many times likelier for each square that it touches.
# Symmetric ones are few, and a weaker pull reaches more of them.
_PULL = 14
_SYMMETRIC_PULL = 6


def grow(order: int, symmetry: str | None, rng: Random) -> Figure | None:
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


def _twin(symmetry: str | None, rng: Random) -> Twin:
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
    apart = set(corners)
    pending = [apart.pop()]
    while pending:
        reached = apart.intersection(_touching(pending.pop()))
        apart -= reached
        pending += reached
    return not apart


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
