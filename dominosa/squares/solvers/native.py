"""The native search: cover the figure with dominoes, then share its squares among the numbers.

The second part is in the kernel. The numbers themselves play no part in it, so no renumbering is
ever searched.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from itertools import count, islice
from random import Random

from dominosa._kernel.codes import NOTHING
from dominosa._kernel.cuts import Cuts
from dominosa._kernel.families import Families
from dominosa.core.cells import Slot
from dominosa.core.deadline import Deadline, in_time
from dominosa.core.errors import LimitError
from dominosa.squares.figure import Figure, links, rim_squares
from dominosa.squares.puzzles import Conditions, Layout, free_numbers
from dominosa.squares.solvers.tilings import Orbit, Tilings
from dominosa.squares.symmetry import Symmetry

HIGHEST_ORDER = 14
"""At the next order, the possible families of one tiling no longer fit in memory."""


def layouts(
    figure: Figure, conditions: Conditions, deadline: Deadline, walls: Collection[Slot] = ()
) -> Iterator[Layout]:
    """Every layout in which the free numbers first appear in rising order."""
    search = NativeSearch(figure, conditions, deadline, walls)
    for tiling in search.tilings():
        yield from search.layouts(tiling)


def any_layout(
    figure: Figure,
    conditions: Conditions,
    deadline: Deadline,
    rng: Random,
    walls: Collection[Slot] = (),
    attempts: int | None = None,
) -> Layout | None:
    """One of `layouts`, or None if there is none or the attempts run out.

    Tilings that follow each other are alike, so each attempt starts anew, with more patience.
    """
    search = NativeSearch(figure, conditions, deadline, walls)
    for attempt in islice(count(), attempts):
        shuffled = search.tilings(rng)
        for tiling in islice(shuffled, 2 ** (attempt // 4)):
            for layout in search.layouts(tiling):
                return layout
        if next(shuffled, None) is None:
            break
    return None


class NativeSearch:
    """The tilings of a figure, and the standard layouts of each that meet the conditions."""

    def __init__(
        self,
        figure: Figure,
        conditions: Conditions,
        deadline: Deadline,
        walls: Collection[Slot] = (),
    ) -> None:
        if figure.order > HIGHEST_ORDER:
            raise LimitError(f"the native search goes up to order {HIGHEST_ORDER}; use cpsat")
        deadline.check()
        self._figure, self._conditions, self._walls = figure, conditions, walls
        self._families, self._deadline = _families(figure, conditions), deadline

    @cached_property
    def _tilings(self) -> Tilings:
        return Tilings(self._figure, self._conditions, self._walls)

    @cached_property
    def _cuts(self) -> Cuts:
        return self._tilings.cuts()

    def tilings(self, rng: Random | None = None) -> Iterator[int]:
        return self._tilings.each(self._deadline, rng) if self._families else iter(())

    def orbits(self, symmetries: Sequence[Symmetry]) -> list[Orbit]:
        return self._tilings.orbits(symmetries, self._deadline) if self._families else []

    def layouts(self, tiling: int) -> Iterator[Layout]:
        dominoes = None
        for numbers in self.patterns(tiling):
            dominoes = dominoes or self._tilings.dominoes(tiling)
            yield Layout(self._figure, tuple(numbers), dominoes)

    def patterns(self, tiling: int) -> Iterator[bytes]:
        """The number on each square, for each layout."""
        found: list[bytes] = []
        for _ in self._search(tiling, (), found):
            yield from found
            found.clear()

    def layouts_by_cuts(self, tiling: int) -> Counter[int]:
        """How many of its layouts have a pattern that lies on one tiling in all, on two, etc."""
        return Counter(map(self._cuts.count, self.patterns(tiling)))

    def count(self, tiling: int, symmetries: Sequence[Symmetry]) -> tuple[int, int]:
        """Its layouts, and how many of them differ by more than the tiling's own `symmetries`."""
        assert self._families
        for _ in self._search(tiling, [at for each in symmetries[1:] for at in each.squares], None):
            pass
        found, fixed = self._families.layouts, self._families.fixed
        return found, (found + fixed) // len(symmetries)  # Burnside's lemma

    def _search(
        self, tiling: int, images: Sequence[int], found: list[bytes] | None
    ) -> Iterator[None]:
        assert self._families
        bits = tiling.to_bytes(len(self._figure.squares), "little")  # 8 slots a square at most
        return in_time(self._families.search(bits, images, found), self._deadline)


def _families(figure: Figure, conditions: Conditions) -> Families | None:
    """None if the conditions clash on any tiling. A large figure has too many to try each."""
    size, squares, off_rim = (figure.order + 2) // 4, range(len(figure.squares)), conditions.off_rim
    rim = rim_squares(figure) if off_rim else set()
    pinned = {(figure.square_at(cell), number) for cell, number in conditions.pins}
    pins = dict(pinned)
    numbers = list(pins.values())
    if (
        len(pins) < len(pinned)
        or any(numbers.count(number) > size for number in numbers)
        or any(square in rim and number in off_rim for square, number in pinned)
        or len(off_rim) * size > len(squares) - len(rim)
    ):
        return None
    apart = [0] * len(squares)
    for square, number in pinned:
        others = {other for other in pins if pins[other] != number}
        for other in others | rim if number in off_rim else others:
            apart[square] |= 1 << other
            apart[other] |= 1 << square
    # A number that is kept off the rim but pinned nowhere may take any inner family.
    roaming = [number for number in off_rim if number not in numbers]
    return Families(
        size,
        list(links(figure).values()),
        [pins.get(square, NOTHING) for square in squares],
        apart,
        [*roaming, *free_numbers(figure, conditions)],
        len(roaming),
        barred=sum(1 << square for square in rim.union(pins)),
    )
