import random

import pytest

from dominosa.games import computer_player, new_deal
from dominosa.games.montecarlo import play_out
from dominosa.games.rules import rules_for
from tests.games.positions import SEATINGS


def greedy_on_sorted_tiles(view):
    moves = sorted(view.moves, key=lambda move: move.tiles)
    return computer_player("greedy")(view._replace(moves=moves))


@pytest.mark.parametrize(
    ("game", "players"), [seating for seating in SEATINGS if seating[0] not in ("italian", "pairs")]
)
def test_the_shortcut_ends_as_greedy_play_by_the_rules_does(game, players):
    rng = random.Random(1)
    for seed in range(80):
        deal = new_deal(game, players, seed=seed)
        for _ in range(rng.randrange(1, 20)):
            table, move = deal._table.copy(), rng.choice(deal.moves)
            deal.play(move)
            if deal.outcome:
                break
        if move.tiles:
            outcome, _ = play_out(rules_for(game, players), table, (move,))
            assert outcome == deal.play_out([greedy_on_sorted_tiles] * players)
            assert tuple(tuple(sorted(hand)) for hand in table.hands) == deal.hands
