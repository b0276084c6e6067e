"""Domino parzyste: collecting pairs of tiles with equal pips."""

from collections.abc import Collection, Sequence
from functools import cache
from itertools import chain, combinations, product
from typing import ClassVar

from dominosa.core.phrases import Phrase
from dominosa.core.tiles import Tile
from dominosa.games.moves import DRAW, PASS, TILES, WITH_PIPS, Action, Move
from dominosa.games.rules.base import Rules, Spread, numbered, one_point
from dominosa.games.state import Board, Event, Hand, Outcome, Table, View

_FULL_HAND = 6
_PAIRS_TO_WIN = 5
_MOST_IDLE_TURNS = 40
_RETURN = {tile: Move(Action.RETURN, (tile,)) for tile in TILES}


class Pairs(Rules):
    """A seat's tally is the number of pairs that it has laid."""

    name = "pairs"
    hand_sizes: ClassVar = {2: _FULL_HAND}
    highest_opens = False
    first_seat = Phrase("pairs.first_seat")
    text = numbered("pairs.rule")
    rulings = numbered("pairs.ruling")
    for_programs = (Phrase("pairs.ruling5"), Phrase("pairs.ruling7"))
    tally = Phrase("match.pairs_laid")
    picture = (
        *((1, 1, (0, 5)), (3.1, 1, (2, 3)), (6, 1, (2, 6)), (8.1, 1, (3, 5))),
        *((2.05, 2, "0 + 5 = 2 + 3"), (7.05, 2, "2 + 6 = 3 + 5")),
    )

    def moves(self, table: Table) -> list[Move]:
        if table.midturn:
            return [DRAW]
        hand = table.hands[table.turn]
        totals = [low + high for low, high in hand]
        if len(set(totals)) < len(totals):
            paired = [tile for tile in hand if totals.count(tile[0] + tile[1]) > 1]
            return list(_ways_to_lay(frozenset(paired)))
        return [_RETURN[tile] for tile in hand] if table.stock else [PASS]

    def apply(self, table: Table, move: Move) -> None:
        hand = table.hands[table.turn]
        if move.action == Action.LAY:
            for tile in move.tiles:
                table.lay(tile)
            table.tallies[table.turn] += len(move.tiles) // 2
            table.idle = 0
            table.midturn = bool(table.stock)
            if table.midturn:
                return
        elif move == DRAW:
            table.draw(_FULL_HAND - len(hand))
        else:
            table.idle += 1
            if move.tiles:
                hand.remove(move.tiles[0])
                table.draw(1)
                # The stock is in random order, so a random place is as good as a shuffle.
                table.stock.insert(table.chance(len(table.stock) + 1), move.tiles[0])
        table.end_turn()

    def outcome(self, table: Table) -> Outcome | None:
        blocked = max(table.tallies) < _PAIRS_TO_WIN
        if blocked and table.idle < _MOST_IDLE_TURNS:
            for hand in table.hands:
                if len(hand) + len(table.stock) > len(WITH_PIPS) or _has_pair(hand + table.stock):
                    return None
        return one_point([-pairs for pairs in table.tallies], blocked)

    def why_won(self, table: Table, outcome: Outcome) -> str:
        most = Phrase("match.pairs", count=max(table.tallies))
        score = Phrase("reason.pairs", pairs=most, other=min(table.tallies))
        if not outcome.blocked:
            return score
        if table.idle >= _MOST_IDLE_TURNS:
            return Phrase("reason.idle", reason=score, turns=_MOST_IDLE_TURNS)
        return Phrase("reason.no_more", reason=score)

    def face_up(self, view: View, names: Sequence[str]) -> list[Spread]:
        lays = [event for event in view.history if event.move.action == Action.LAY]
        return [
            Spread(
                Phrase("match.owned", name=names[seat], pairs=Phrase("match.pairs", count=pairs)),
                [tile for event in lays if event.seat == seat for tile in event.move.tiles],
                touching=2,
            )
            for seat, pairs in enumerate(view.tallies)
            if pairs
        ]

    def merit(self, view: View, plan: Sequence[Move]) -> str:
        if plan[0].action != Action.RETURN:
            return Phrase("merit.alike")
        return Phrase("merit.partners", partners=-int(self.rate(view.hand, view, plan[0])) - 1)

    def objection(self, table: Table, move: Move) -> str:
        legal = self.moves(table)[0]
        return Phrase(f"illegal.pairs_{legal.action}", move=str(legal))

    def rate(self, hand: Hand, board: Board, move: Move) -> float:
        """Return the tile with the fewest partners left."""
        return -len(WITH_PIPS[sum(move.tiles[0])].difference(board.laid))

    def plans(self, view: View) -> list[tuple[Move, ...]]:
        """Playouts are too much a matter of luck here to do more than break `greedy`'s ties."""
        ratings = {move: self.rate(view.hand, view, move) for move in view.moves}
        return [(move,) for move, rating in ratings.items() if rating == max(ratings.values())]

    def ruled_out(self, history: Sequence[Event], index: int) -> Collection[Tile]:
        # The tiles kept last turn held no pair. So if each new tile went into one now, no third
        # tile with the same pips is left.
        event = history[index]
        if event.move.action != Action.LAY:
            return ()
        if 2 * _new_tiles(history[:index], event.seat) != len(event.move.tiles):
            return ()
        return [equal for tile in event.move.tiles for equal in WITH_PIPS[sum(tile)]]

    def agrees(self, table: Table, view: View) -> bool:
        """What the opponent kept from their last turn holds no pair."""
        opponent = 1 - view.seat
        hand = table.hands[opponent]
        return not _has_pair(hand[: len(hand) - _new_tiles(view.history, opponent)])


def _has_pair(tiles: Hand) -> bool:
    return len({low + high for low, high in tiles}) < len(tiles)


@cache
def _ways_to_lay(paired: frozenset[Tile]) -> tuple[Move, ...]:
    """Every pair goes down, but of three equal tiles the player picks two."""
    groups = [sorted(equals & paired) for equals in WITH_PIPS]
    choices = [combinations(tiles, len(tiles) // 2 * 2) for tiles in groups]
    return tuple(Move(Action.LAY, tuple(chain(*chosen))) for chosen in product(*choices))


def _new_tiles(history: Sequence[Event], seat: int) -> int:
    """How many tiles the seat has received since it last had the chance to lay."""
    return next((event.draw_count for event in reversed(history) if event.seat == seat), _FULL_HAND)
