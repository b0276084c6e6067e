"""The first half of the native search: where the dominoes can lie, whatever their numbers."""

from collections import Counter
from collections.abc import Iterator
from operator import itemgetter
from random import Random
from typing import NamedTuple

from dominosa.core.cells import Slot, Solution
from dominosa.core.deadline import Deadline
from dominosa.squares.figure import Figure, Link, links

_CHECK_EVERY = 1024
_MOST_DEAD_ENDS = 1_000_000


class Tiling(NamedTuple):
    dominoes: Solution
    links: tuple[Link, ...]


class _Move(NamedTuple):
    """Laying one domino. Its mask has a bit for each of its cells and one for its link."""

    mask: int
    doubles: int
    """How many of the spare doubles it takes: 0 or 1."""
    slot: Slot
    link: Link


def tilings(
    figure: Figure, laid: tuple[Slot, ...], deadline: Deadline, rng: Random | None = None
) -> Iterator[Tiling]:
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

    def extend(taken: int, doubles_left: int) -> Iterator[Tiling]:
        nonlocal found
        if len(path) * 2 == len(moves):
            found += 1
            _, _, dominoes, used_links = zip(*path, strict=True)
            yield Tiling(tuple(sorted(dominoes)), used_links)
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
