"""The native search: cover the figure with dominoes, then share its squares among the numbers.

The squares that show one number are a *family*. Given the dominoes, a layout is a split of the
squares into families such that each holds one double and any two are joined by one domino. The
numbers themselves play no part, so no renumbering is ever searched. Sets of squares, and sets of
families, are bit masks.
"""

from collections.abc import Iterator
from itertools import count, islice
from random import Random
from typing import NamedTuple

from dominosa.core.deadline import Deadline
from dominosa.core.errors import LimitError
from dominosa.squares.conditions import Conditions, free_numbers
from dominosa.squares.figure import Figure
from dominosa.squares.geometry import rim_squares
from dominosa.squares.layout import Layout
from dominosa.squares.tilings import Tiling, tilings

HIGHEST_ORDER = 14
"""At the next order, the possible families of one tiling no longer fit in memory."""


def layouts(figure: Figure, conditions: Conditions, deadline: Deadline) -> Iterator[Layout]:
    """Every layout in which the free numbers first appear in rising order."""
    search = _Search(figure, conditions, deadline)
    for tiling in tilings(figure, conditions.dominoes, deadline):
        yield from search.layouts(tiling)


def any_layout(
    figure: Figure, conditions: Conditions, deadline: Deadline, rng: Random
) -> Layout | None:
    """One of `layouts`. Tilings that follow each other are alike, so start afresh now and then."""
    search = _Search(figure, conditions, deadline)
    for attempt in count():
        shuffled = tilings(figure, conditions.dominoes, deadline, rng)
        for tiling in islice(shuffled, 2 ** (attempt // 4)):
            for layout in search.layouts(tiling):
                return layout
        if next(shuffled, None) is None:
            break
    return None


class _Family(NamedTuple):
    members: int
    reach: int
    """The squares that share a domino with a member."""


class _Search:
    def __init__(self, figure: Figure, conditions: Conditions, deadline: Deadline) -> None:
        if figure.order > HIGHEST_ORDER:
            raise LimitError(f"the native search goes up to order {HIGHEST_ORDER}; use cpsat")
        deadline.check()
        self.figure, self.deadline = figure, deadline
        self.free = free_numbers(figure, conditions)
        self.pinned: dict[int, int] = {}
        for cell, number in conditions.pins:
            self.pinned[number] = self.pinned.get(number, 0) | 1 << figure.square_at(cell)
        self.off_rim = conditions.off_rim
        self.rim = sum(1 << square for square in rim_squares(figure)) if self.off_rim else 0

    def layouts(self, tiling: Tiling) -> Iterator[Layout]:
        families = [family for family in self._families(tiling) if self._may_use(family.members)]
        splitter = _Splitter(families, len(self.figure.squares), self.deadline)
        # A number that is kept off the rim but pinned nowhere may take any inner family.
        roaming = [number for number in self.off_rim if number not in self.pinned]
        barred = self.rim | sum(self.pinned.values()) if roaming else -1
        inner = sum(1 << at for at, family in enumerate(families) if not family.members & barred)
        for split in splitter.splits(inner, len(roaming)):
            yield Layout(self.figure, self._numbers(split, roaming), tiling.dominoes)

    def _families(self, tiling: Tiling) -> list[_Family]:
        """The sets of squares that hold one double and whose dominoes lead to different squares."""
        reach = [0] * len(self.figure.squares)
        for one, other in tiling.links:
            reach[one] |= 1 << other
            reach[other] |= 1 << one
        without_double = [square for square, near in enumerate(reach) if not near >> square & 1]
        size = (self.figure.order + 2) // 4
        families = []

        def grow(members: int, reached: int, start: int) -> None:
            if members.bit_count() >= size:
                if members.bit_count() == size:
                    families.append(_Family(members, reached))
                return
            for at in range(start, len(without_double)):
                square = without_double[at]
                if not reach[square] & (reached | members):
                    grow(members | 1 << square, reached | reach[square], at + 1)

        for one, other in tiling.links:  # the double, inside one square or across two
            if one == other or not reach[one] & reach[other]:
                grow(1 << one | 1 << other, reach[one] | reach[other], 0)
        return families

    def _may_use(self, members: int) -> bool:
        """A family takes all the squares pinned to one number, or no pinned square at all."""
        if not self.pinned:
            return True
        numbers = [number for number, squares in self.pinned.items() if squares & members]
        if len(numbers) != 1:
            return not numbers
        [number] = numbers
        on_rim = number in self.off_rim and members & self.rim
        return not on_rim and not self.pinned[number] & ~members

    def _numbers(self, split: tuple[int, ...], roaming: list[int]) -> tuple[int, ...]:
        named = dict(zip(split, roaming, strict=False))
        for number, squares in self.pinned.items():
            named |= {members: number for members in split if members & squares}
        others = sorted(set(split) - set(named), key=lambda members: members & -members)
        named.update(zip(others, self.free, strict=True))
        numbers = [0] * len(self.figure.squares)
        for members, number in named.items():
            for square in _bits(members):
                numbers[square] = number
        return tuple(numbers)


class _Splitter:
    """An exact cover of the squares by families, any two of which are joined by one domino."""

    def __init__(self, families: list[_Family], squares: int, deadline: Deadline) -> None:
        self.families, self.deadline = families, deadline
        self.holding = [0] * squares
        for at, family in enumerate(families):
            for square in _bits(family.members):
                self.holding[square] |= 1 << at
        self.partners: dict[int, int] = {}

    def splits(self, inner: int, leading: int) -> Iterator[tuple[int, ...]]:
        """Each split as its families' members. The first `leading` come from `inner`."""

        def extend(
            chosen: tuple[int, ...], alive: int, uncovered: list[int]
        ) -> Iterator[tuple[int, ...]]:
            self.deadline.check()
            if len(chosen) < leading:
                choices = alive & inner
            elif uncovered:
                choices = min([alive & holders for holders in uncovered], key=int.bit_count)
            else:
                yield chosen
                return
            for at in _bits(choices):
                yield from extend(
                    (*chosen, self.families[at].members),
                    alive & self._partners(at),
                    [holders for holders in uncovered if not holders >> at & 1],
                )

        return extend((), -1, self.holding)

    def _partners(self, at: int) -> int:
        """The families that share no square with this one, and exactly one domino."""
        if at not in self.partners:
            members, reach = self.families[at]
            once = barred = 0
            for square in _bits(reach | members):
                holders = self.holding[square]
                barred |= holders if members >> square & 1 else holders & once
                once |= holders
            self.partners[at] = once & ~barred
        return self.partners[at]


def _bits(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest
