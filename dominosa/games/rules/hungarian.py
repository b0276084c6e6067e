"""Domino węgierskie: a turn is a run of tiles, and the pips left over count against you."""

from typing import ClassVar

from dominosa.games.moves import Move, pips
from dominosa.games.rules.base import lowest
from dominosa.games.rules.line import LineRules, followers
from dominosa.games.state import Board, Hand, Outcome, Table


class Hungarian(LineRules):
    name = "hungarian"
    hand_sizes: ClassVar = {2: 12, 3: 8, 4: 6}
    default_deals = 5
    lowest_total_wins = True
    text = (
        "The highest tile in any hand opens. There is no drawing.",
        "Your turn lasts while you have a tile that matches an end of the line, the opening turn "
        "included. When you have none, you pass.",
        "Once no hand has a matching tile, everyone is charged the pips that they still hold.",
        "The match goes to the player charged least over the agreed deals.",
    )
    rulings = (
        "A double must match like any other tile.",
        "An empty hand does not stop the deal: the rest carry on.",
        "The winner of one deal is the player left with the fewest pips.",
    )

    def apply(self, table: Table, move: Move) -> None:
        super().apply(table, move)
        while not table.hands[table.turn] and any(table.hands):
            table.end_turn()

    def after_laying(self, table: Table) -> None:
        """The same player goes on."""

    def outcome(self, table: Table) -> Outcome | None:
        if not self.is_stuck(table):
            return None
        held = tuple(map(pips, table.hands))
        return Outcome(lowest(held), held, blocked=all(table.hands))

    def rate(self, hand: Hand, board: Board, move: Move) -> float:
        """Lay doubles, which cost the run nothing; keep the run going; shed pips."""
        low, high = move.tiles[0]
        return 100 * (low == high) + 10 * followers(hand, board.ends, move) + low + high
