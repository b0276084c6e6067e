from functools import partial

import pytest

from dominosa.games import Outcome, new_deal
from tests.games.positions import after, legal, position, refuses

italian = partial(position, "italian")


def test_the_default_target_is_fifty():
    assert new_deal("italian").view().target == 50
    assert new_deal("italian", target=70).view().target == 70


def test_any_tile_may_follow_and_each_calls_the_total():
    deal = after(italian("6-6 0-0", "0-1 2-3", "1-1 4-4", stock="5-5"), "6-6")
    assert (deal.view().tallies, legal(deal)) == ((12, 0, 0), ["0-1", "2-3"])
    refuses(deal, "draw", "exactly one tile")
    refuses(deal, "pass", "exactly one tile")
    refuses(deal, "0-1 on 6", "no ends to match")
    assert after(deal, "2-3", "1-1").view().tallies == (12, 17, 19)


@pytest.mark.parametrize(
    ("moves", "winners"),
    [
        ("2-3 1-2", (2,)),  # 17, 20: exact
        ("2-3 2-2", (2,)),  # 17, 21: over, but nearer
        ("2-3 4-4", (1,)),  # 17, 25: under is nearer
        ("2-3 3-3", (1,)),  # 17, 23: under wins at equal distance
        ("2-3 0-0 3-4", (1, 2)),  # 17, 17, 24: the same call twice
        ("5-5", (1,)),  # 22 against 12, before the third player has had a turn
    ],
)
def test_the_deal_ends_at_the_target_and_goes_to_the_nearest_call(moves, winners):
    deal = italian("6-6 3-4 0-1", "2-3 5-5 0-2", "1-2 2-2 4-4 3-3 0-0", target=20)
    scores = tuple(int(winners == (seat,)) for seat in range(3))
    assert after(deal, "6-6", *moves.split()).outcome == Outcome(winners, scores, False)


def test_a_player_who_never_called_cannot_be_nearest():
    assert after(italian("0-1", "6-6", "0-2", target=2), "6-6").outcome.winners == (1,)


def test_the_deal_ends_when_the_hands_are_empty():
    deal = after(italian("6-6", "0-1", "0-2", stock="5-5"), "6-6", "0-1", "0-2")
    assert deal.outcome == Outcome((2,), (0, 0, 1), False)
