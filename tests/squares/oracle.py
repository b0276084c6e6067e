"""The rules of square figures, written the slow and plain way. Shares nothing with the package."""

from collections import Counter
from functools import cache
from itertools import combinations_with_replacement, permutations

TINY = (".##.", ".##.", "####", "####")
TWIST = (
    ".####......",
    ".##########",
    ".##########",
    ".####.####.",
    "##########.",
    "##########.",
    "......####.",
)


def cells_of(outline):
    return [(r, c) for r, row in enumerate(outline) for c, mark in enumerate(row) if mark == "#"]


def sides(cell):
    r, c = cell
    return [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)]


def blocks(outline):
    left, found = set(cells_of(outline)), []
    while left:
        r, c = min(left)
        found.append([(r, c), (r, c + 1), (r + 1, c), (r + 1, c + 1)])
        assert left.issuperset(found[-1])
        left.difference_update(found[-1])
    return found


def flood(start, places):
    reached = {start}
    while more := {side for cell in reached for side in sides(cell)} & places - reached:
        reached |= more
    return reached


def rim(outline):
    cells = set(cells_of(outline))
    page = {(r, c) for r in range(-1, len(outline) + 1) for c in range(-1, len(outline[0]) + 1)}
    outside = flood((-1, -1), page - cells)
    return {cell for cell in cells if outside.intersection(sides(cell))}


def images(rows):
    """The four turns of a rectangle, then those of its mirror image."""
    found = []
    for image in (rows, rows[::-1]):
        for _ in range(4):
            image = tuple(zip(*image[::-1], strict=True))
            found.append(image)
    return found


def assert_right(outline, grid, dominoes, pins=(), off_rim=(), laid=()):
    numbers = {(r, c): n for r, row in enumerate(grid) for c, n in enumerate(row) if n is not None}
    dominoes = [tuple(map(tuple, domino)) for domino in dominoes]
    assert sorted(numbers) == cells_of(outline)
    assert all(len({numbers[cell] for cell in block}) == 1 for block in blocks(outline))
    assert sorted(cell for domino in dominoes for cell in domino) == cells_of(outline)
    assert all(other in sides(one) for one, other in dominoes)
    tiles = Counter(tuple(sorted(numbers[cell] for cell in domino)) for domino in dominoes)
    assert tiles == Counter(combinations_with_replacement(range(max(numbers.values()) + 1), 2))
    assert all(numbers[cell] == number for cell, number in pins)
    assert not any(numbers[cell] in off_rim for cell in rim(outline))
    assert set(laid) <= set(dominoes)


def assert_layout(layout, conditions=None):
    asked = (conditions.pins, conditions.off_rim, conditions.dominoes) if conditions else ()
    assert_right(layout.figure.outline, layout.grid, layout.dominoes, *asked)


@cache
def arrangements(outline, order):
    """Every (number of each block, dominoes), by laying one tile after another."""
    block_of = {cell: at for at, block in enumerate(blocks(outline)) for cell in block}
    found = []

    def lay(left, shown, tiles, dominoes):
        if not left:
            found.append(([shown[at] for at in range(len(shown))], dominoes))
            return
        cell = min(left)
        for other in left.intersection(sides(cell)):
            for first in numbered(shown, block_of[cell]):
                for both in numbered(first, block_of[other]):
                    tile = frozenset((both[block_of[cell]], both[block_of[other]]))
                    if tile not in tiles:
                        lay(left - {cell, other}, both, tiles | {tile}, (*dominoes, (cell, other)))

    def numbered(shown, block):
        """A new number is always the lowest unused one; the renumberings are added at the end."""
        if block in shown:
            return [shown]
        used = Counter(shown.values())
        choices = range(min(len(used), order) + 1)
        return [{**shown, block: n} for n in choices if 4 * used[n] < order + 2]

    lay(frozenset(block_of), {}, frozenset(), ())
    return [
        (tuple(names[number] for number in numbers), dominoes)
        for numbers, dominoes in found
        for names in permutations(range(order + 1))
    ]


def meeting(outline, order, pins=(), off_rim=(), laid=()):
    block_of = {cell: at for at, block in enumerate(blocks(outline)) for cell in block}
    found = arrangements(outline, order)
    for cell, number in pins:
        found = [each for each in found if each[0][block_of[cell]] == number]
    for at in {block_of[cell] for cell in rim(outline)} if off_rim else ():
        found = [each for each in found if each[0][at] not in off_rim]
    return [each for each in found if all(slot in each[1] for slot in laid)]
