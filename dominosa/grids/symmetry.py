"""Telling when two grids are the same up to turning, mirroring and renumbering."""

from collections.abc import Iterator
from itertools import chain, count

from dominosa.core.cells import Grid

CanonicalForm = tuple[int, ...]


def canonical_form(grid: Grid) -> CanonicalForm:
    """A value that two grids share just when they are the same puzzle in disguise."""
    images = list(_wide_images(_trimmed(grid)))
    # The repeats in the top row mostly single one image out, which saves renumbering the rest.
    tops = [list(map(image[0].index, image[0])) for image in images]
    least = min(tops)
    return min(_renumbered(image) for image, top in zip(images, tops, strict=True) if top == least)


def _transposed(grid: Grid) -> Grid:
    return tuple(zip(*grid, strict=True))


def _trimmed(grid: Grid) -> Grid:
    """The grid without empty rows and columns around it."""
    if grid[0][0] is not None and grid[-1][-1] is not None:
        return grid
    for _ in range(2):
        used = [index for index, row in enumerate(grid) if row.count(None) < len(row)]
        grid = _transposed(grid[used[0] : used[-1] + 1])
    return grid


def _wide_images(grid: Grid) -> Iterator[Grid]:
    """The turned and mirrored copies that are at least as wide as they are high."""
    if len(grid) > len(grid[0]):
        grid = _transposed(grid)
    for image in (grid, _transposed(grid)) if len(grid) == len(grid[0]) else (grid,):
        mirrored = tuple([row[::-1] for row in image])
        yield from (image, image[::-1], mirrored, mirrored[::-1])


def _renumbered(grid: Grid) -> CanonicalForm:
    """The width, then the numbers renamed from 1 in order of first appearance; a hole is 0."""
    numbers = list(chain.from_iterable(grid))
    names = dict(zip(dict.fromkeys([None, *numbers]), count()))
    return (len(grid[0]), *map(names.__getitem__, numbers))
