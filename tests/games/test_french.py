from functools import partial

from dominosa.games import Outcome
from tests.games.positions import after, legal, position, refuses

french = partial(position, "french")


def test_the_first_seat_opens_with_any_tile():
    deal = french("0-1 2-3", "6-6")
    assert (deal.turn, legal(deal)) == (0, ["0-1", "2-3"])


def test_a_tile_goes_on_the_top_or_the_bottom_with_its_other_half_out():
    deal = after(french("1-2 2-5 0-0", "1-4 4-4 3-3"), "1-2", "1-4")
    assert deal.view().ends == (4, 2)
    assert after(deal, "2-5").view().ends == (4, 5)
    refuses(deal, "3-3", "matches neither end")


def test_one_tile_is_drawn_and_laid_if_it_fits():
    deal = after(french("2-3", "0-1", stock="1-2 1-3 1-4 1-5", ends=(1, 6)), "draw")
    assert (deal.turn, len(deal.stock), legal(deal)) == (0, 3, ["1-2 on 1"])


def test_the_turn_passes_if_the_drawn_tile_does_not_fit():
    deal = after(french("2-3", "0-1", stock="2-4 1-3 1-4 1-5", ends=(1, 6)), "draw")
    assert legal(deal) == ["pass"]
    assert after(deal, "pass").turn == 1


def test_the_last_two_tiles_are_never_drawn():
    deal = french("2-3", "0-1", stock="1-3 1-4", ends=(1, 6))
    assert legal(deal) == ["pass"]
    refuses(deal, "draw", "the last 2 tiles of the stock are never drawn")


def test_the_first_out_wins_even_against_a_hand_without_pips():
    deal = after(french("1-2", "0-0", stock="1-3 1-4 1-5", ends=(1, 6)), "1-2")
    assert deal.outcome == Outcome((0,), (1, 0), blocked=False)


def test_a_blocked_deal_goes_to_the_fewest_pips_whatever_the_tiles():
    deal = french("0-2", "4-5", stock="0-3 1-3 1-4", ends=(1, 6))
    assert deal.outcome is None
    assert after(deal, "draw").outcome == Outcome((0,), (1, 0), blocked=True)


def test_equal_pips_are_a_draw():
    outcome = french("0-2 0-3", "2-3", stock="1-3 1-4", ends=(1, 6)).outcome
    assert outcome == Outcome((0, 1), (0, 0), blocked=True)
