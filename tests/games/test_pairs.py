from functools import partial

from dominosa.games import Outcome
from tests.games.positions import after, legal, position, refuses, tiles

pairs = partial(position, "pairs")
NO_PAIR = "0-0 0-1 0-2 0-3 0-4 0-5"


def test_the_first_seat_starts():
    assert pairs("2-3 1-4", "6-6").turn == 0


def test_a_player_lays_a_pair_and_draws_back_up_to_six():
    deal = pairs("2-3 1-4 0-0 0-1 0-2 0-3", "6-6", stock="1-1 1-2 5-5")
    refuses(deal, "return 0-0", "every pair in the hand must be laid")
    refuses(deal, "0-0 0-1", "every pair")
    assert after(deal, "3-2, 4-1").view().tallies == (1, 0)
    refuses(deal, "pass", "draws back up to six")
    assert after(deal, "draw").hands[0] == tuple(tiles("0-0 0-1 0-2 0-3 1-1 1-2"))


def test_all_pairs_are_laid_at_once():
    deal = pairs("2-3 1-4 0-2 1-1 0-0 6-6", "5-6")
    assert legal(deal) == ["0-2 1-1 1-4 2-3"]
    refuses(deal, "1-4 2-3", "every pair")


def test_four_equal_tiles_are_two_pairs_and_three_leave_a_choice():
    assert after(pairs("0-6 1-5 2-4 3-3", "5-6"), "0-6 1-5 2-4 3-3").view().tallies == (2, 0)
    assert legal(pairs("0-5 1-4 2-3", "5-6")) == ["0-5 1-4", "0-5 2-3", "1-4 2-3"]


def test_tiles_just_drawn_wait():
    deal = after(pairs("2-3 1-4", NO_PAIR, stock="4-6 5-5"), "1-4 2-3", "draw")
    assert deal.turn == 1
    assert legal(after(deal, "pass")) == ["4-6 5-5"]


def test_with_no_pair_a_tile_is_exchanged_and_the_new_one_waits():
    deal = pairs(NO_PAIR, "6-6", stock="1-1")
    refuses(deal, "pass", "returns one tile")
    refuses(deal, "draw", "returns one tile")
    after(deal, "return 0-0")
    assert (deal.turn, deal.stock) == (1, ((0, 0),))
    assert legal(after(deal, "6-6")) == ["0-2 1-1"]


def test_the_returned_tile_goes_anywhere_in_the_stock_after_the_draw():
    for place, stock in enumerate(["0-0 5-5 5-6", "5-5 0-0 5-6", "5-5 5-6 0-0"]):
        deal = pairs(NO_PAIR, "6-6", stock="1-1 5-5 5-6", chance={3: place}.get)
        assert deal.play("0-0").drawn == ((1, 1),)
        assert list(deal.stock) == tiles(stock)


def test_the_returned_tile_is_face_down():
    deal = after(pairs(NO_PAIR, "6-6", stock="1-1"), "0-0")
    assert [str(deal.view(seat).history[0].move) for seat in (0, 1)] == ["return 0-0", "return"]


def test_five_pairs_win():
    deal = after(pairs("2-3 1-4", "4-6 5-5", stock="0-0", tallies=[4, 4]), "1-4 2-3")
    assert deal.outcome == Outcome((0,), (1, 0), blocked=False)


def test_with_no_stock_hands_shrink_and_a_player_with_no_pair_passes():
    deal = after(pairs("2-3 1-4 0-0", "4-6 5-5"), "1-4 2-3")
    assert (deal.turn, deal.hands[0]) == (1, ((0, 0),))
    deal = pairs(NO_PAIR, "4-6 5-5")
    assert legal(deal) == ["pass"]
    refuses(deal, "0-0", "passes")


def test_the_deal_ends_when_no_hand_could_pair_with_the_stock():
    assert pairs("0-2", "0-3", stock="1-2").outcome is None
    assert pairs("0-2", "0-3", stock="4-6 5-5").outcome is None
    assert pairs("0-2", "1-1", stock="1-2", tallies=[3, 4]).outcome == Outcome((1,), (0, 1), True)
    assert pairs("0-2", "1-1", stock="1-2", tallies=[4, 4]).outcome == Outcome((0, 1), (0, 0), True)


def test_the_deal_ends_after_forty_turns_without_a_pair():
    deal = pairs("0-0", "0-1", stock="4-6 5-5", tallies=[1, 0])
    deal.play_out([lambda view: view.moves[0]] * 2)
    assert len(deal.history) == 40
    assert deal.outcome == Outcome((0,), (1, 0), blocked=True)


def test_a_pair_starts_the_count_of_turns_again():
    deal = pairs("2-3 1-4", "0-1", stock="0-0 0-2 0-3 0-4 0-5 0-6 4-6 5-5", idle=39)
    assert after(deal, "1-4 2-3", "draw", "0-1").outcome is None
