from functools import partial

from dominosa.games import Outcome
from tests.games.positions import after, legal, position, refuses, tiles

beginners = partial(position, "beginners")


def test_a_turn_is_one_matching_tile():
    deal = beginners("1-2 2-3 4-5", "0-2 0-4", ends=(1, 6))
    assert legal(deal) == ["1-2 on 1"]
    assert after(deal, "1-2").turn == 1


def test_a_double_goes_on_either_end_and_then_shows_its_number():
    for end, ends in ((1, (4, 6)), (6, (1, 4))):
        deal = beginners("4-4 2-3", "0-4 0-1", ends=(1, 6))
        assert legal(deal) == ["4-4 on 1", "4-4 on 6"]
        assert after(deal, f"4-4 on {end}").view().ends == ends


def test_a_double_must_be_laid_rather_than_draw():
    refuses(beginners("4-4 2-3", "0-1", stock="0-0", ends=(1, 6)), "draw", "4-4 fits")


def test_a_stuck_player_draws_two_and_the_turn_ends_if_neither_fits():
    deal = beginners("2-3", "0-1", stock="2-4 2-5 1-2", ends=(1, 6))
    refuses(deal, "pass", "must draw first")
    assert after(deal, "draw").hands[0] == tuple(tiles("2-3 2-4 2-5"))
    refuses(deal, "draw", "only once in a turn")
    assert after(deal, "pass").turn == 1


def test_a_drawn_tile_that_fits_is_laid_at_once():
    deal = after(beginners("2-3", "0-1", stock="2-4 1-2", ends=(1, 6)), "draw")
    assert (deal.turn, legal(deal)) == (0, ["1-2 on 1"])


def test_the_last_tile_of_the_stock_is_drawn_alone():
    deal = after(beginners("2-3", "0-1", stock="2-4", ends=(1, 6)), "draw")
    assert (deal.hands[0], deal.stock) == (((2, 3), (2, 4)), ())


def test_with_no_stock_a_stuck_player_passes():
    deal = beginners("2-3", "0-1", ends=(1, 6))
    assert legal(deal) == ["pass"]
    refuses(deal, "draw", "the stock is empty")


def test_the_first_out_scores_all_other_hands():
    deal = after(beginners("1-2", "0-4 6-6", "2-3", stock="5-5", ends=(1, 6)), "1-2")
    assert deal.outcome == Outcome((0,), (21, 0, 0), blocked=False)


def test_a_deal_is_blocked_only_once_the_stock_is_empty():
    deal = beginners("2-3", "0-2", stock="2-4", ends=(1, 6))
    assert deal.outcome is None
    assert after(deal, "draw").outcome.blocked


def test_a_double_in_any_hand_prevents_a_block():
    assert beginners("2-3", "0-0", ends=(1, 6)).outcome is None


def test_a_blocked_deal_goes_to_the_fewest_tiles_whatever_the_pips():
    assert beginners("0-2 0-3", "4-5", ends=(1, 6)).outcome == Outcome((1,), (0, 5), True)


def test_equal_hands_are_told_apart_by_pips():
    outcome = beginners("4-5", "3-4", "0-2 0-3", ends=(1, 6)).outcome
    assert outcome == Outcome((1,), (0, 14, 0), True)


def test_a_full_tie_scores_nothing():
    outcome = beginners("2-5", "3-4", "0-2 0-3", ends=(1, 6)).outcome
    assert (outcome, outcome.winner) == (Outcome((0, 1), (0, 0, 0), True), None)
