"""Domino włoskie: no matching, only a running total and a target to hit."""

from collections.abc import Sequence
from typing import ClassVar

from dominosa.core.phrases import Phrase
from dominosa.games.moves import LAY_ALONE, WITH_PIPS, Action, Move, pips
from dominosa.games.rules.base import Rules, Spread, numbered, one_point
from dominosa.games.state import Board, Event, Hand, Outcome, Table, View


class Italian(Rules):
    """A seat's tally is its last call. With three or more players, no earlier call can win."""

    target: int
    name = "italian"
    hand_sizes: ClassVar = {3: 8, 4: 6, 5: 5}
    default_target = 50
    text = numbered("italian.rule")
    rulings = numbered("italian.ruling")
    layout = "total"
    tally = Phrase("match.last_call")
    picture = (
        *((1, 1, (5, 6)), (3.5, 1, (2, 3)), (6, 1, (4, 6)), (8.5, 1, (0, 1))),
        *((1, 2, "11"), (3.5, 2, "11 + 5 = 16"), (6, 2, "16 + 10 = 26"), (8.5, 2, "26 + 1 = 27")),
    )

    def moves(self, table: Table) -> list[Move]:
        hand = table.hands[table.turn]
        return [LAY_ALONE[tile] for tile in (hand if table.laid else [self.opening_tile(hand)])]

    def apply(self, table: Table, move: Move) -> None:
        table.lay(move.tiles[0])
        table.tallies[table.turn] = max(table.tallies) + sum(move.tiles[0])
        table.end_turn()

    def outcome(self, table: Table) -> Outcome | None:
        if max(table.tallies) < self.target and any(table.hands):
            return None
        # A tally of 0 is a player whose turn never came.
        misses = [(not call, abs(call - self.target), call) for call in table.tallies]
        return one_point(misses, blocked=False)

    def why_won(self, table: Table, outcome: Outcome) -> str:
        call = table.tallies[outcome.winners[0]]
        if call == self.target:
            return Phrase("reason.hit", call=call)
        reason = Phrase("reason.nearest", call=call, target=self.target)
        if (over := 2 * self.target - call) > call and over in table.tallies:
            return Phrase("reason.under", reason=reason, over=over)
        return reason

    def face_up(self, view: View, names: Sequence[str]) -> list[Spread]:
        return [Spread(Phrase("match.total", total=pips(view.laid), target=self.target), view.laid)]

    def call(self, history: Sequence[Event]) -> int:
        return sum(pips(event.move.tiles) for event in history)

    def merit(self, view: View, plan: Sequence[Move]) -> str:
        call = max(view.tallies) + pips(plan[0].tiles)
        gap = self.target - call
        if gap <= 0:
            return Phrase("merit.over" if gap else "merit.hit", call=call, over=-gap)
        unseen = WITH_PIPS[gap].difference(view.hand, view.laid) if gap < len(WITH_PIPS) else ()
        return Phrase("merit.call", call=call, unseen=len(unseen), target=self.target)

    def objection(self, table: Table, move: Move) -> str:
        if not table.laid:
            return Phrase("illegal.opening", tile=str(self.moves(table)[0]))
        if move.action == Action.LAY and move.end is not None:
            return Phrase("illegal.no_ends")
        return Phrase("illegal.exactly_one")

    def rate(self, hand: Hand, board: Board, move: Move) -> float:
        """Hit the target; else end as the nearest; else leave the fewest tiles that hit it."""
        tile = move.tiles[0]
        gap_now = self.target - max(board.tallies)
        gap = gap_now - sum(tile)
        if gap <= 0:
            return 100 + gap if -gap < gap_now else -100
        if gap >= len(WITH_PIPS):
            # Far from the target, spend a tile whose pips the hand has twice, or a heavy one.
            return len(WITH_PIPS[sum(tile)].intersection(hand)) + sum(tile) / 100
        return -len(WITH_PIPS[gap].difference(hand, board.laid)) - gap / 100
