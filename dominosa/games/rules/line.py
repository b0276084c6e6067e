"""What the games share in which tiles are matched to the two ends of a line."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache
from typing import ClassVar, NamedTuple

from dominosa.core.tiles import Tile, tile_name
from dominosa.core.words import listing, plural
from dominosa.games.moves import DRAW, LAY_ALONE, PASS, TILES, Action, Move, height, pips
from dominosa.games.rules.base import Rules
from dominosa.games.state import Board, Ends, Event, Hand, Table, View


class Taste(NamedTuple):
    """What `greedy` adds to a tile's pips to rate a move."""

    double: int
    own_match: int  # for each other tile in the hand that would match an end afterwards
    unseen_match: int  # for each such tile that an opponent might hold


class LineRules(Rules):
    """A turn lays one tile. A player who is stuck draws once if they may, then lays or passes."""

    privileged_doubles: ClassVar[bool] = False
    draw_size: ClassVar[int] = 0
    kept_back: ClassVar[int] = 0
    lays_runs: ClassVar[bool] = False  # the turn goes on until the player passes
    taste: ClassVar[Taste] = Taste(double=100, own_match=10, unseen_match=-10)

    def moves(self, table: Table) -> list[Move]:
        hand = table.hands[table.turn]
        if table.ends is None and self.highest_opens:
            return [LAY_ALONE[max(hand, key=height)]]
        ways = ways_to_lay(table.ends, self.privileged_doubles)
        lays: list[Move] = []
        for tile in hand:
            if tile in ways:
                lays += ways[tile]
        return lays or [PASS if table.midturn or not self._drawable(table) else DRAW]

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

    def objection(self, table: Table, move: Move) -> str:
        legal = self.moves(table)
        if table.ends is None and self.highest_opens:
            return f"the deal opens with the highest tile, {legal[0]}"
        if move.action == Action.LAY:
            return self._misfit(table.ends, move)
        if move.action == Action.RETURN:
            return f"tiles are never returned in {self.name}"
        if legal[0].tiles:
            return f"{tile_name(legal[0].tiles[0])} fits, and a player who can lay a tile must"
        if move == PASS:
            return "a player who cannot lay a tile must draw first"
        if not self.draw_size:
            return f"nothing is drawn in {self.name}"
        if table.midturn:
            return "a player draws only once in a turn"
        if table.stock:
            return f"the last {self.kept_back} tiles of the stock are never drawn"
        return "the stock is empty"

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
            run = listing(map(tile_name, laid[1:]))
            return f"You can go on with {run}, and keep only {plural(pips(kept), 'pip')}."
        ends = ends_after(view.ends, plan[0])
        matching = _fitting(ends, False).difference(laid, view.laid)
        return (
            f"It sheds {plural(pips(laid), 'pip')}, and leaves the ends {ends[0]} and {ends[1]}, "
            f"which match {len(matching & kept) or 'none'} of your other tiles and "
            f"{len(matching - kept) or 'none'} of those that you have not seen."
        )

    def ruled_out(self, history: Sequence[Event], index: int) -> Collection[Tile]:
        event = history[index]
        return () if event.move.tiles else _fitting(event.ends, self.privileged_doubles)

    def _drawable(self, table: Table) -> int:
        return min(self.draw_size, len(table.stock) - self.kept_back)

    def _misfit(self, ends: Ends, move: Move) -> str:
        if len(move.tiles) != 1:
            return "tiles are laid one at a time"
        if ends is None:
            return "the line has no ends yet"
        shown = listing(map(str, dict.fromkeys(ends)))
        if move.end is None:
            return f"it matches neither end: they show {shown}"
        if move.end not in ends:
            return f"no end shows {move.end}: they show {shown}"
        return f"{tile_name(move.tiles[0])} has no {move.end}"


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
