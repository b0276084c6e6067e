from functools import partial

from dominosa.games import Outcome
from tests.games.positions import after, legal, position, refuses

hungarian = partial(position, "hungarian")


def test_each_player_goes_on_for_as_long_as_they_can():
    deal = hungarian("6-6 5-6 4-5 0-0", "3-4 2-3 1-1 2-6")
    for seat, move in zip(
        [0, 0, 0, 0, 1, 1], ["6-6", "5-6", "4-5", "pass", "3-4", "2-3"], strict=True
    ):
        assert (deal.turn, move == "pass") == (seat, legal(deal) == ["pass"])
        deal.play(move)
    refuses(deal, "pass", "2-6 fits")


def test_nothing_is_drawn():
    deal = hungarian("2-3", "0-1", stock="1-2 1-3", ends=(1, 6))
    assert legal(deal) == ["pass"]
    refuses(deal, "draw", "nothing is drawn in hungarian")


def test_a_double_has_no_privilege():
    refuses(hungarian("4-4 1-2", "0-1", ends=(1, 6)), "4-4", "matches neither end")


def test_when_nobody_can_lay_each_records_their_own_pips_and_the_fewest_wins():
    deal = after(hungarian("1-2 0-0 0-3", "4-5", stock="2-2", ends=(1, 6)), "1-2")
    assert deal.outcome == Outcome((0,), (3, 9), blocked=True)


def test_the_others_play_on_after_one_is_out():
    deal = after(hungarian("1-2", "2-3 4-4", "3-4 0-0", ends=(1, 6)), "1-2", "2-3", "pass", "3-4")
    assert after(deal, "pass").turn == 1
    assert after(deal, "4-4").outcome == Outcome((0, 1, 2), (0, 0, 0), blocked=False)


def test_equal_pips_share_the_win():
    assert hungarian("2-5", "5-5", "3-4", ends=(1, 6)).outcome.winners == (0, 2)
