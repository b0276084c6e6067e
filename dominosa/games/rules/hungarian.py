"""Domino węgierskie: a turn is a run of tiles, and the pips left over count against you."""

from itertools import islice
from typing import ClassVar

from dominosa.core.phrases import Phrase
from dominosa.core.tiles import Tile
from dominosa.games.moves import Move, pips
from dominosa.games.rules.base import lowest, numbered
from dominosa.games.rules.line import LineRules, Taste, ends_after, ways_to_lay
from dominosa.games.state import Ends, Outcome, Table, View

_Position = tuple[frozenset[Tile], Ends]
_MOST_PLANS = 6
_MOST_RUNS = 400  # of each length


class Hungarian(LineRules):
    name = "hungarian"
    hand_sizes: ClassVar = {2: 12, 3: 8, 4: 6}
    default_deals = 5
    lowest_total_wins = True
    lays_runs = True
    taste = Taste(double=100, own_match=10, unseen_match=0)
    text = numbered("hungarian.rule")
    rulings = numbered("hungarian.ruling")
    picture = (
        *((1, 1, (5, 6)), (3, 1, (6, 2)), (4.5, 1, (2, 2)), (6, 1, (2, 4)), (8, 1, (4, 1))),
        (4.5, 2.4, Phrase("hungarian.picture")),
    )

    def outcome(self, table: Table) -> Outcome | None:
        if not self.is_stuck(table):
            return None
        held = tuple(map(pips, table.hands))
        return Outcome(lowest(held), held, blocked=all(table.hands))

    def plans(self, view: View) -> list[tuple[Move, ...]]:
        """The whole turns that leave the fewest pips."""
        runs = _runs(frozenset(view.hand), view.ends)
        best = sorted(runs, key=lambda finish: pips(finish[0]))[:_MOST_PLANS]
        return [runs[finish] for finish in best]


def _runs(hand: frozenset[Tile], ends: Ends) -> dict[_Position, tuple[Move, ...]]:
    """A run to each position in which the turn can finish, laying doubles as soon as they fit."""
    finished = {}
    runs: dict[_Position, tuple[Move, ...]] = {(hand, ends): ()}
    while runs:
        longer: dict[_Position, tuple[Move, ...]] = {}
        for (hand, ends), run in islice(runs.items(), _MOST_RUNS):
            ways = ways_to_lay(ends, False)
            fitting = [tile for tile in ways if tile in hand]
            if not fitting:
                finished[hand, ends] = run
            for tile in [tile for tile in fitting if tile[0] == tile[1]][:1] or fitting:
                for move in ways[tile]:
                    left, right = sorted(ends_after(ends, move))
                    longer[hand - {tile}, (left, right)] = (*run, move)
        runs = longer
    return finished
