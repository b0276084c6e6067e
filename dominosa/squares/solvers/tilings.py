"""The ways to cover a figure with dominoes that could still show each tile once.

Two dominoes on the same link would show the same tile. A domino inside a square is a double, and
there are only order + 1 of those. A tiling is a bit mask over the slots, in reading order.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from operator import itemgetter
from random import Random
from typing import NamedTuple

from dominosa._kernel.cuts import Cuts
from dominosa.core.cells import Slot, Solution
from dominosa.core.deadline import Deadline
from dominosa.squares.figure import Figure, links
from dominosa.squares.puzzles import Conditions
from dominosa.squares.symmetry import Symmetry

_CHECK_EVERY = 1024
_MOST_DEAD_ENDS = 1_000_000

Orbit = tuple[int, ...]
"""A tiling's image under each symmetry. The first is the tiling itself, and none is less."""
_Ways = list[tuple[int, "_Ways"]]
"""Each way to go on: some dominoes, and the ways after those. It is empty at the end."""


class _Move(NamedTuple):
    """Laying one domino. Its mask has a bit for each of its cells and one for its tile."""

    mask: int
    doubles: int
    """How many of the spare doubles it takes: 0 or 1."""
    slot: Slot


class Tilings:
    """Those that suit the pins and dominoes of the `conditions`, and cross none of the `walls`."""

    def __init__(self, figure: Figure, conditions: Conditions, walls: Collection[Slot]) -> None:
        joined, laid = links(figure), conditions.dominoes
        self._bits = {slot: 1 << at for at, slot in enumerate(joined)}
        # A square with fewer than four neighbours is sure to hold a double, so set those aside.
        degrees = Counter(
            end for link in set(joined.values()) if link[0] != link[1] for end in link
        )
        optional_doubles = {(square, square) for square, degree in degrees.items() if degree >= 4}
        self._spare_doubles = figure.order + 1 - (len(figure.squares) - len(optional_doubles))
        # Sweeping along the longer side keeps the frontier short, so that states recur.
        cells = sorted(figure.cells, key=itemgetter(figure.width > figure.height))
        places = {cell: place for place, cell in enumerate(cells)}
        self._figure = figure
        self._places = places
        # A pinned square goes by its number, so links that must show the same tile share a bit.
        pins = {figure.square_at(cell): ~number for cell, number in conditions.pins}
        tiles = {link: frozenset(map(pins.get, link, link)) for link in joined.values()}
        tile_bits = {tile: 1 << bit for bit, tile in enumerate(set(tiles.values()), len(cells))}
        under = Counter(cell for slot in laid for cell in slot)
        self._moves: list[list[_Move]] = [[] for _ in cells]
        for slot, link in joined.items():
            if slot not in walls and under[slot[0]] == under[slot[1]] == (slot in laid):
                first, second = places[slot[0]], places[slot[1]]
                mask = 1 << first | 1 << second | tile_bits[tiles[link]]
                self._moves[first].append(_Move(mask, link in optional_doubles, slot))
        self._all_cells = (1 << len(cells)) - 1
        self._still_matters = [self._all_cells] * (len(cells) + 1)
        for cell in reversed(range(len(cells))):
            self._still_matters[cell] = self._still_matters[cell + 1]
            for move in self._moves[cell]:
                self._still_matters[cell] |= move.mask

    def dominoes(self, tiling: int) -> Solution:
        return tuple([slot for slot, bit in self._bits.items() if tiling & bit])

    def cuts(self) -> Cuts:
        """It counts the tilings on which a pattern is a layout."""
        squares = [self._figure.square_at(cell) for cell in self._places]
        partners = [[self._places[move.slot[1]] for move in moves] for moves in self._moves]
        return Cuts(self._figure.order, squares, partners)

    def each(self, deadline: Deadline, rng: Random | None = None) -> Iterator[int]:
        """One at a time, however many there are. With `rng`, they come in a shuffled order."""
        moves = [list(choices) for choices in self._moves]
        if rng:
            for choices in moves:
                rng.shuffle(choices)
        dead_ends: set[tuple[int, int]] = set()

        def extend(taken: int, doubles: int, tiling: int) -> Iterator[int]:
            if taken == self._all_cells:
                yield tiling
            elif (taken, doubles) not in dead_ends:
                found = None
                for after, left, slot in self._steps(moves, taken, doubles):
                    for found in extend(after, left, tiling | self._bits[slot]):
                        yield found
                if found is None:
                    dead_ends.add((taken, doubles))
                    if len(dead_ends) % _CHECK_EVERY == 0:
                        deadline.check()
                        if len(dead_ends) >= _MOST_DEAD_ENDS:
                            dead_ends.clear()

        return extend(0, self._spare_doubles, 0)

    def orbits(self, symmetries: Sequence[Symmetry], deadline: Deadline) -> list[Orbit]:
        """All at once, which is far quicker: the endings that tilings share are found once."""
        shifts = range(0, len(symmetries) * len(self._bits), len(self._bits))
        with_images = {
            slot: sum(
                self._bits[s.slot(slot)] << at for s, at in zip(symmetries, shifts, strict=True)
            )
            for slot in self._bits
        }

        @cache
        def ways_on(taken: int, doubles: int) -> _Ways | None:
            deadline.check()
            if taken == self._all_cells:
                return []
            ways = []
            for after, left, slot in self._steps(self._moves, taken, doubles):
                if (rest := ways_on(after, left)) is not None:
                    forced, rest = rest[0] if len(rest) == 1 else (0, rest)
                    ways.append((with_images[slot] | forced, rest))
            return ways or None

        orbits, one_image = [], (1 << len(self._bits)) - 1
        stack = list(ways_on(0, self._spare_doubles) or ())
        ways_on.cache_clear()
        while stack:
            laid, ways = stack.pop()
            if ways:
                stack += [(laid | more, rest) for more, rest in ways]
            elif min(images := [laid >> shift & one_image for shift in shifts]) == images[0]:
                deadline.check()
                orbits.append(tuple(images))
        return sorted(orbits)

    def _steps(
        self, moves: list[list[_Move]], taken: int, doubles: int
    ) -> Iterator[tuple[int, int, Slot]]:
        """Each domino on the first open cell, after what is then taken and the doubles left."""
        for move in moves[self._first_open(taken)]:
            if not move.mask & taken and move.doubles <= doubles:
                after = taken | move.mask
                after &= self._still_matters[self._first_open(after)]
                yield after, doubles - move.doubles, move.slot

    def _first_open(self, taken: int) -> int:
        cells = taken & self._all_cells
        return (~cells & cells + 1).bit_length() - 1
