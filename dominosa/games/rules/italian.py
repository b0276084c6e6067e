"""Domino włoskie: no matching, only a running total and a target to hit."""

from collections.abc import Sequence
from typing import ClassVar

from dominosa.games.moves import LAY_ALONE, WITH_PIPS, Action, Move, height, pips
from dominosa.games.rules.base import Rules, numbered, one_point
from dominosa.games.state import Board, Hand, Outcome, Table, View


class Italian(Rules):
    """A seat's tally is its last call. With three or more players, no earlier call can win."""

    target: int
    name = "italian"
    hand_sizes: ClassVar = {3: 8, 4: 6, 5: 5}
    default_target = 50
    text = numbered("italian.rule")
    rulings = numbered("italian.ruling")

    def moves(self, table: Table) -> list[Move]:
        hand = table.hands[table.turn]
        return [LAY_ALONE[tile] for tile in (hand if table.laid else [max(hand, key=height)])]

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
            return f"{call} was the target"
        reason = f"{call} was nearest to {self.target}"
        if (over := 2 * self.target - call) > call and over in table.tallies:
            reason += f", as near as {over} but not over it"
        return reason

    def merit(self, view: View, plan: Sequence[Move]) -> str:
        call = max(view.tallies) + pips(plan[0].tiles)
        gap = self.target - call
        if gap <= 0:
            return f"It ends the deal at {call}, {f'{-gap} over' if gap else 'on'} the target."
        unseen = WITH_PIPS[gap].difference(view.hand, view.laid) if gap < len(WITH_PIPS) else ()
        return (
            f"It calls {call}, and {len(unseen) or 'none'} of the tiles that you have not seen "
            f"would make that {self.target}."
        )

    def objection(self, table: Table, move: Move) -> str:
        if not table.laid:
            return f"the deal opens with the highest tile, {self.moves(table)[0]}"
        if move.action == Action.LAY and move.end is not None:
            return "there are no ends to match; name the tile alone"
        return "each turn lays exactly one tile"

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
