"""What the games share in which tiles are matched to the two ends of a line."""

from collections import deque
from collections.abc import Collection, Mapping, Sequence
from functools import cache
from typing import ClassVar, NamedTuple

from dominosa.core.phrases import Listing, Phrase
from dominosa.core.tiles import Tile, tile_name
from dominosa.games.moves import DRAW, LAY_ALONE, PASS, TILES, Action, Move, pips
from dominosa.games.rules.base import Rules, Spread, pip_count
from dominosa.games.state import Board, Ends, Event, Hand, Table, View


class Taste(NamedTuple):
    """What `greedy` adds to a tile's pips to rate a move."""

    double: int
    own_match: int  # for each other tile in the hand that would match an end afterwards
    unseen_match: int  # for each such tile that an opponent might hold


class LineRules(Rules):
    """A turn lays one tile. A player who is stuck draws if they may, then lays or passes."""

    layout = "line"
    counts_hands = True
    privileged_doubles: ClassVar[bool] = False
    draw_size: ClassVar[int] = 0
    draws_until_fit: ClassVar[bool] = False  # otherwise a turn draws once
    kept_back: ClassVar[int] = 0
    lays_runs: ClassVar[bool] = False  # the turn goes on until the player passes
    taste: ClassVar[Taste] = Taste(double=100, own_match=10, unseen_match=-10)

    def moves(self, table: Table) -> list[Move]:
        hand = table.hands[table.turn]
        if table.ends is None and self.highest_opens:
            return [LAY_ALONE[self.opening_tile(hand)]]
        ways = ways_to_lay(table.ends, self.privileged_doubles)
        lays: list[Move] = []
        for tile in hand:
            if tile in ways:
                lays += ways[tile]
        if lays:
            return lays
        may_draw = self.draws_until_fit or not table.midturn
        return [DRAW if may_draw and self._drawable(table) else PASS]

    def apply(self, table: Table, move: Move) -> None:
        if move.tiles:
            table.lay(move.tiles[0])
            table.ends = ends_after(table.ends, move)
            table.midturn = False
            if not self.lays_runs:
                table.end_turn()
        elif move == DRAW:
            table.draw(self._drawable(table))
            table.midturn = True
        else:
            table.end_turn()
        while not table.hands[table.turn] and any(table.hands):
            table.end_turn()

    def is_stuck(self, table: Table) -> bool:
        """Whether nothing can be drawn and nobody can add a tile."""
        if self.draw_size and len(table.stock) > self.kept_back:
            return False
        lacks_a_fit = _fitting(table.ends, self.privileged_doubles).isdisjoint
        return lacks_a_fit(table.hands[table.turn]) and all(map(lacks_a_fit, table.hands))

    def face_up(self, view: View, names: Sequence[str]) -> list[Spread]:
        line = deque(view.laid[:1])
        for move in [event.move for event in view.history if event.move.action == Action.LAY][1:]:
            low, high = move.tiles[0]
            inner, outer = (low, high) if move.end == low else (high, low)
            if move.end == line[-1][1]:
                line.append((inner, outer))
            else:
                line.appendleft((outer, inner))
        caption = Phrase(f"match.{self.layout}", left=line[0][0], right=line[-1][1])
        return [Spread(caption, list(line), touching=None)]

    def objection(self, table: Table, move: Move) -> str:
        legal = self.moves(table)
        if table.ends is None and self.highest_opens:
            low, high = legal[0].tiles[0]
            is_as_double = self.doubles_open_first and low == high
            key = "illegal.opening_double" if is_as_double else "illegal.opening"
            return Phrase(key, tile=str(legal[0]))
        if move.action == Action.LAY:
            return self._misfit(table.ends, move)
        if move.action == Action.RETURN:
            return Phrase("illegal.no_returns", game=self.name)
        if legal[0].tiles:
            return Phrase("illegal.must_lay", tile=tile_name(legal[0].tiles[0]))
        if move == PASS:
            return Phrase("illegal.must_draw")
        if not self.draw_size:
            return Phrase("illegal.no_draws", game=self.name)
        if table.midturn and not self.draws_until_fit:
            return Phrase("illegal.drawn")
        if table.stock:
            return Phrase("illegal.kept_back", tiles=self.kept_back)
        return Phrase("illegal.no_stock")

    def rate(self, hand: Hand, board: Board, move: Move) -> float:
        low, high = tile = move.tiles[0]
        matching = _fitting(ends_after(board.ends, move), False) - {tile}
        return (
            low
            + high
            + self.taste.double * (low == high)
            + self.taste.own_match * len(matching.intersection(hand))
            + self.taste.unseen_match * len(matching.difference(hand, board.laid))
        )

    def merit(self, view: View, plan: Sequence[Move]) -> str:
        laid = [move.tiles[0] for move in plan]
        kept = set(view.hand).difference(laid)
        if len(plan) > 1:
            run = Listing(tuple(map(tile_name, laid[1:])))
            return Phrase("merit.run", tiles=run, pips=pip_count(pips(kept)))
        ends = ends_after(view.ends, plan[0])
        matching = _fitting(ends, False).difference(laid, view.laid)
        return Phrase(
            "merit.ends",
            pips=pip_count(pips(laid)),
            ends=Listing(ends),
            own=len(matching & kept),
            unseen=len(matching - kept),
        )

    def ruled_out(self, history: Sequence[Event], index: int) -> Collection[Tile]:
        event = history[index]
        return () if event.move.tiles else _fitting(event.ends, self.privileged_doubles)

    def _drawable(self, table: Table) -> int:
        return min(self.draw_size, len(table.stock) - self.kept_back)

    def _misfit(self, ends: Ends, move: Move) -> str:
        if len(move.tiles) != 1:
            return Phrase("illegal.one_at_a_time")
        if ends is None:
            return Phrase("illegal.no_ends_yet")
        shown = Listing(tuple(dict.fromkeys(ends)))
        if move.end is None:
            return Phrase("illegal.neither_end", ends=shown)
        if move.end not in ends:
            return Phrase("illegal.no_such_end", end=move.end, ends=shown)
        return Phrase("illegal.no_such_half", tile=tile_name(move.tiles[0]), end=move.end)


def ends_after(ends: Ends, move: Move) -> tuple[int, int]:
    """The left and right ends once a tile is laid. If both show its number, it goes right."""
    low, high = move.tiles[0]
    if ends is None:
        return low, high
    outer = high if move.end == low else low
    return (ends[0], outer) if move.end == ends[1] else (outer, ends[1])


@cache
def _fitting(ends: Ends, privileged_doubles: bool) -> frozenset[Tile]:
    return frozenset(ways_to_lay(ends, privileged_doubles))


@cache
def ways_to_lay(ends: Ends, privileged_doubles: bool) -> Mapping[Tile, tuple[Move, ...]]:
    """The tiles that can be laid at these ends, each with the ways to lay it."""
    if ends is None:
        return {tile: (move,) for tile, move in LAY_ALONE.items()}
    ways = {
        tile: tuple(
            Move(Action.LAY, (tile,), end)
            for end in dict.fromkeys(ends)
            if end in tile or (privileged_doubles and tile[0] == tile[1])
        )
        for tile in TILES
    }
    return {tile: moves for tile, moves in ways.items() if moves}
