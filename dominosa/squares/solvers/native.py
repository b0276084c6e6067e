"""The native search: cover the figure with dominoes, then share its squares among the numbers.

The squares that show one number are a *family*. Given the dominoes, a layout is a split of the
squares into families such that each holds one double and any two are joined by one domino. The
numbers themselves play no part, so no renumbering is ever searched. Sets of families are bit masks.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import count, islice
from operator import itemgetter
from random import Random
from typing import NamedTuple

from dominosa.core.cells import Slot, Solution
from dominosa.core.deadline import Deadline
from dominosa.core.errors import LimitError
from dominosa.squares.figure import Figure, Link, links, rim_squares
from dominosa.squares.puzzles import Conditions, Layout, free_numbers

HIGHEST_ORDER = 14
"""At the next order, the possible families of one tiling no longer fit in memory."""
_CHECK_EVERY = 1024
_MOST_DEAD_ENDS = 1_000_000

Family = tuple[int, ...]
"""Squares, in rising order."""
Split = tuple[Family, ...]


def layouts(figure: Figure, conditions: Conditions, deadline: Deadline) -> Iterator[Layout]:
    """Every layout in which the free numbers first appear in rising order."""
    search = _Search(figure, conditions, deadline)
    for tiling in search.tilings():
        yield from search.layouts(tiling)


def any_layout(
    figure: Figure,
    conditions: Conditions,
    deadline: Deadline,
    rng: Random,
    attempts: int | None = None,
) -> Layout | None:
    """One of `layouts`, or None if there is none or the attempts run out.

    Tilings that follow each other are alike, so each attempt starts anew, with more patience.
    """
    search = _Search(figure, conditions, deadline)
    for attempt in islice(count(), attempts):
        shuffled = search.tilings(rng)
        for tiling in islice(shuffled, 2 ** (attempt // 4)):
            for layout in search.layouts(tiling):
                return layout
        if next(shuffled, None) is None:
            break
    return None


class _Tiling(NamedTuple):
    dominoes: Solution
    links: tuple[Link, ...]


class _Move(NamedTuple):
    """Laying one domino. Its mask has a bit for each of its cells and one for its link."""

    mask: int
    doubles: int
    """How many of the spare doubles it takes: 0 or 1."""
    slot: Slot
    link: Link


class _Search:
    """The layouts of each tiling that meet the conditions."""

    def __init__(self, figure: Figure, conditions: Conditions, deadline: Deadline) -> None:
        if figure.order > HIGHEST_ORDER:
            raise LimitError(f"the native search goes up to order {HIGHEST_ORDER}; use cpsat")
        deadline.check()
        self.figure, self.laid, self.deadline = figure, conditions.dominoes, deadline
        self.family_size = (figure.order + 2) // 4
        self.free = free_numbers(figure, conditions)
        self.pinned: dict[int, set[int]] = {}
        for cell, number in conditions.pins:
            self.pinned.setdefault(number, set()).add(figure.square_at(cell))
        self.off_rim = conditions.off_rim
        self.rim = rim_squares(figure) if self.off_rim else set()
        # A number that is kept off the rim but pinned nowhere may take any inner family.
        self.roaming = [number for number in self.off_rim if number not in self.pinned]

    def tilings(self, rng: Random | None = None) -> Iterator[_Tiling]:
        return (
            iter(())
            if self._is_hopeless()
            else _tilings(self.figure, self.laid, self.deadline, rng)
        )

    def layouts(self, tiling: _Tiling) -> Iterator[Layout]:
        joined: list[list[int]] = [[] for _ in self.figure.squares]
        for one, other in tiling.links:
            joined[one].append(other)
            if one != other:
                joined[other].append(one)
        families = _families(tiling, joined, self.family_size)
        if self.pinned:
            families = list(filter(self._may_use, families))
        inner = self._inner(families) if self.roaming else 0
        for split in _splits(families, joined, inner, len(self.roaming), self.deadline):
            yield Layout(self.figure, self._numbers(split), tiling.dominoes)

    def _is_hopeless(self) -> bool:
        """Whether the conditions clash on any tiling. A large figure has too many to try each."""
        pins = list(self.pinned.values())
        inner_squares = len(self.figure.squares) - len(self.rim)
        return (
            sum(map(len, pins)) > len(set().union(*pins))
            or any(len(squares) > self.family_size for squares in pins)
            or any(not self.rim.isdisjoint(self.pinned.get(number, ())) for number in self.off_rim)
            or len(self.off_rim) * self.family_size > inner_squares
        )

    def _may_use(self, family: Family) -> bool:
        """A family takes all the squares pinned to one number, or no pinned square at all."""
        numbers = [number for number, pins in self.pinned.items() if not pins.isdisjoint(family)]
        if len(numbers) != 1:
            return not numbers
        [number] = numbers
        may_lie_here = number not in self.off_rim or self.rim.isdisjoint(family)
        return may_lie_here and self.pinned[number].issubset(family)

    def _inner(self, families: list[Family]) -> int:
        """The families that a roaming number may take."""
        barred = self.rim.union(*self.pinned.values())
        return sum(1 << at for at, family in enumerate(families) if barred.isdisjoint(family))

    def _numbers(self, split: Split) -> tuple[int, ...]:
        named = dict(zip(split, self.roaming, strict=False))
        for number, pins in self.pinned.items():
            named[next(filter(pins.issubset, split))] = number
        named.update(zip(sorted(set(split).difference(named)), self.free, strict=True))
        numbers = [0] * len(self.figure.squares)
        for family, number in named.items():
            for square in family:
                numbers[square] = number
        return tuple(numbers)


def _tilings(
    figure: Figure, laid: tuple[Slot, ...], deadline: Deadline, rng: Random | None = None
) -> Iterator[_Tiling]:
    """The coverings that include `laid` and could still show each tile once.

    Two dominoes on the same link would show the same tile. A domino inside a square is a double,
    and there are only order + 1 of those. With `rng`, the coverings come in a shuffled order.
    """
    joined = links(figure)
    # A square with fewer than four neighbours is sure to hold a double, so set those aside.
    neighbours = Counter(end for link in set(joined.values()) if link[0] != link[1] for end in link)
    optional_doubles = {(square, square) for square, count in neighbours.items() if count >= 4}
    spare_doubles = figure.order + 1 - (len(figure.squares) - len(optional_doubles))
    moves = _moves(figure, _allowed(joined, laid), optional_doubles)
    if rng:
        for choices in moves:
            rng.shuffle(choices)
    still_matters = [0] * (len(moves) + 1)
    for cell in reversed(range(len(moves))):
        still_matters[cell] = still_matters[cell + 1] | 1 << cell
        for move in moves[cell]:
            still_matters[cell] |= move.mask
    path: list[_Move] = []
    dead_ends: set[tuple[int, int]] = set()
    found = 0

    def extend(taken: int, doubles_left: int) -> Iterator[_Tiling]:
        nonlocal found
        if len(path) * 2 == len(moves):
            found += 1
            _, _, dominoes, used_links = zip(*path, strict=True)
            yield _Tiling(tuple(sorted(dominoes)), used_links)
            return
        cell = (~taken & taken + 1).bit_length() - 1
        state = taken & still_matters[cell] | (1 << cell) - 1, doubles_left
        if state in dead_ends:
            return
        found_before = found
        for move in moves[cell]:
            if not move.mask & taken and move.doubles <= doubles_left:
                path.append(move)
                yield from extend(taken | move.mask, doubles_left - move.doubles)
                path.pop()
        if found == found_before:
            dead_ends.add(state)
            if len(dead_ends) % _CHECK_EVERY == 0:
                deadline.check()
                if len(dead_ends) >= _MOST_DEAD_ENDS:
                    dead_ends.clear()

    return extend(0, spare_doubles)


def _allowed(joined: dict[Slot, Link], laid: tuple[Slot, ...]) -> dict[Slot, Link]:
    """Without the slots that overlap a domino already laid."""
    for given in laid:
        joined = {
            slot: link
            for slot, link in joined.items()
            if slot == given or (slot[0] not in given and slot[1] not in given)
        }
    return joined


def _moves(figure: Figure, joined: dict[Slot, Link], doubles: set[Link]) -> list[list[_Move]]:
    """For each cell, the dominoes that start there."""
    # Sweeping along the longer side keeps the frontier short, so that dead ends recur.
    cells = (
        sorted(figure.cells, key=itemgetter(1)) if figure.width > figure.height else figure.cells
    )
    places = {cell: place for place, cell in enumerate(cells)}
    link_bits = {link: 1 << bit for bit, link in enumerate(set(joined.values()), len(places))}
    moves: list[list[_Move]] = [[] for _ in places]
    for slot, link in joined.items():
        first, second = places[slot[0]], places[slot[1]]
        mask = 1 << first | 1 << second | link_bits[link]
        moves[first].append(_Move(mask, link in doubles, slot, link))
    return moves


def _families(tiling: _Tiling, joined: list[list[int]], size: int) -> list[Family]:
    """The sets of squares that hold one double and whose dominoes lead to different squares."""
    reach = [sum([1 << other for other in others]) for others in joined]
    without_double = [square for square, others in enumerate(joined) if square not in others]
    families = []

    def grow(members: tuple[int, ...], reached: int, start: int) -> None:
        if len(members) == size:
            families.append(tuple(sorted(members)))
        elif len(members) < size:
            for after, square in enumerate(without_double[start:], start + 1):
                if not reach[square] & reached and not reached >> square & 1:
                    grow((*members, square), reached | reach[square], after)

    for one, other in tiling.links:  # the double, inside one square or across two
        if one == other:
            grow((one,), reach[one], 0)
        elif not reach[one] & reach[other]:
            grow((one, other), reach[one] | reach[other], 0)
    return families


def _splits(
    families: list[Family], joined: list[list[int]], inner: int, leading: int, deadline: Deadline
) -> Iterator[Split]:
    """The exact covers of the squares by families, any two of which are joined by one domino.

    The first `leading` families of each come from `inner`, in every order.
    """
    holding = [0] * len(joined)
    for at, family in enumerate(families):
        for square in family:
            holding[square] |= 1 << at
    # No family has two dominoes to one square, so these sums never carry.
    beside = [sum([holding[other] for other in others]) for others in joined]

    def extend(chosen: Split, alive: int, uncovered: list[int]) -> Iterator[Split]:
        deadline.check()
        if len(chosen) < leading:
            choices = alive & inner
        else:
            choices = min([alive & holders for holders in uncovered], key=int.bit_count)
        while choices:
            choice = choices & -choices
            choices ^= choice
            family = families[choice.bit_length() - 1]
            if len(family) == len(uncovered):
                yield *chosen, family
                continue
            once = barred = 0
            for square in family:
                barred |= holding[square] | once & beside[square]
                once |= beside[square]
            if partners := alive & once & ~barred:
                rest = [holders for holders in uncovered if not holders & choice]
                yield from extend((*chosen, family), partners, rest)

    return extend((), -1, holding)
