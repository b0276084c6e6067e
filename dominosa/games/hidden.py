"""Guessing the tiles that a player cannot see, in agreement with all that they have seen.

An opponent's hand is followed through the deal as a row of places, oldest first, each with the
tiles that could be in it. A pass strikes the fitting tiles from every place; a draw adds a place
that could hold anything.
"""

import random
from collections.abc import Iterator
from itertools import takewhile

from dominosa.core.errors import InputError
from dominosa.core.tiles import Tile
from dominosa.games.moves import TILES, Action, shuffled
from dominosa.games.rules.base import Rules
from dominosa.games.state import Table, View

_MOST_REJECTIONS = 100_000
_IMPOSSIBLE = "no deal agrees with this view"


def possible_tables(rules: Rules, view: View, rng: random.Random) -> Iterator[Table]:
    """Endless random tables that the player to move cannot tell from the true one."""
    unseen = [tile for tile in TILES if tile not in view.hand and tile not in view.laid]
    rows = _places(rules, view)
    seats = [seat for seat, row in rows.items() for _ in row]
    places = [place.intersection(unseen) for row in rows.values() for place in row]
    known = _known_part(view, rng)
    rejections = 0
    while rejections < _MOST_REJECTIONS:
        table = known.copy()
        held = _fill(places, shuffled(unseen, rng))
        for seat, tile in zip(seats, held, strict=True):
            table.hands[seat].append(tile)
        table.stock = shuffled([tile for tile in unseen if tile not in held], rng)
        if rules.agrees(table, view) and rules.outcome(table) is None:
            rejections = 0
            yield table
        else:
            rejections += 1
    raise InputError(_IMPOSSIBLE)


def _known_part(view: View, rng: random.Random) -> Table:
    since_laying = takewhile(lambda event: event.move.action != Action.LAY, reversed(view.history))
    return Table(
        hands=[list(view.hand) if seat == view.seat else [] for seat in range(len(view.tallies))],
        stock=[],
        turn=view.turn,
        chance=rng.randrange,
        laid=list(view.laid),
        tallies=list(view.tallies),
        ends=view.ends,
        midturn=bool(view.history) and view.history[-1].seat == view.turn,
        idle=sum(event.move.action != Action.DRAW for event in since_laying),
    )


def _places(rules: Rules, view: View) -> dict[int, list[set[Tile]]]:
    dealt = set(TILES)
    if rules.highest_opens:
        opening = view.laid[0] if view.laid else rules.opening_tile(view.hand)
        highest = rules.opening_rank(opening)
        dealt = {tile for tile in TILES if rules.opening_rank(tile) <= highest}
    rows = {
        seat: [set(dealt) for _ in range(rules.hand_sizes[rules.players])]
        for seat in range(rules.players)
        if seat != view.seat
    }
    for index, event in enumerate(view.history):
        if event.seat == view.seat:
            for row in rows.values():
                for place in row:
                    place.difference_update(event.move.tiles)
            continue
        row = rows[event.seat]
        # Older places allow less, so emptying the oldest that fits rules out no possible hand.
        for tile in event.move.tiles:
            row.remove(next(place for place in row if tile in place))
        if event.move.action == Action.RETURN:
            del row[0]
        ruled_out = rules.ruled_out(view.history, index)
        for place in row:
            place.difference_update(ruled_out)
        row += [set(TILES) for _ in range(event.draw_count)]
    return rows


def _fill(places: list[set[Tile]], tiles: list[Tile]) -> list[Tile]:
    """A different tile for each place: a bipartite matching, fussiest place first."""
    holder: dict[Tile, int] = {}

    def find_tile(index: int, tried: set[Tile]) -> bool:
        allowed = places[index]
        for tile in tiles:
            if tile in allowed and tile not in holder:
                holder[tile] = index
                return True
        for tile in tiles:
            if tile in allowed and tile not in tried:
                tried.add(tile)
                if find_tile(holder[tile], tried):
                    holder[tile] = index
                    return True
        return False

    for index in sorted(range(len(places)), key=lambda index: len(places[index])):
        if not find_tile(index, set()):
            raise InputError(_IMPOSSIBLE)
    return sorted(holder, key=holder.__getitem__)
