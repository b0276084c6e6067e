import random
from functools import partial

import pytest

from dominosa.games import Match, Outcome, computer_player, new_deal
from dominosa.games.rules import RULES
from tests.games.positions import after, legal, position, refuses

block = partial(position, "block")
draw = partial(position, "draw")
both = pytest.mark.parametrize("game", ["block", "draw"])


def test_the_leaflet_s_games_stay_first():
    assert list(RULES)[:5] == ["beginners", "hungarian", "italian", "french", "pairs"]


@both
def test_the_highest_double_opens_or_else_the_highest_tile(game):
    deal = position(game, "5-6 0-0", "1-1 0-1")
    assert (deal.turn, legal(deal)) == (1, ["1-1"])
    refuses(deal, "0-1", "opens with the highest double, 1-1")
    deal = position(game, "0-1 2-3", "0-2 1-4", stock="6-6")
    assert (deal.turn, legal(deal)) == (1, ["1-4"])
    refuses(deal, "0-2", "opens with the highest tile, 1-4")


def test_nothing_is_drawn_in_block_and_a_double_must_match():
    deal = block("3-3", "0-1", stock="1-2", ends=(1, 6))
    assert legal(deal) == ["pass"]
    refuses(deal, "draw", "nothing is drawn in block")


def test_tiles_are_drawn_until_one_fits():
    deal = after(draw("2-3", "0-1", stock="2-4 3-4 1-5 1-2", ends=(1, 6)), "draw")
    refuses(deal, "pass", "must draw first")
    assert legal(after(deal, "draw", "draw")) == ["1-5 on 1"]
    refuses(deal, "draw", "1-5 fits")


def test_the_stock_is_drawn_to_its_end_before_a_pass_or_a_block():
    deal = after(draw("2-3", "0-1", stock="2-4 3-4", ends=(1, 6)), "draw", "draw")
    refuses(deal, "draw", "the stock is empty")
    assert after(deal, "pass").turn == 1
    deal = draw("0-2", "4-5", stock="0-3", ends=(1, 6))
    assert deal.outcome is None
    assert after(deal, "draw").outcome == Outcome((0,), (4, 0), blocked=True)


@both
def test_going_out_scores_all_other_hands_and_beats_the_double_blank(game):
    deal = after(position(game, "1-2", "0-0", "4-5 2-3", ends=(1, 6)), "1-2")
    assert deal.outcome == Outcome((0,), (14, 0, 0), blocked=False)


@both
def test_a_blocked_deal_goes_to_the_fewest_pips_which_are_taken_off_the_score(game):
    outcome = position(game, "4-5", "0-2 0-3", "3-4", ends=(1, 6)).outcome
    assert outcome == Outcome((1,), (0, 11, 0), blocked=True)
    outcome = position(game, "4-5", "0-2 0-3", "2-3", ends=(1, 6)).outcome
    assert outcome == Outcome((1, 2), (0, 0, 0), blocked=True)


@both
def test_a_match_goes_to_100(game):
    match = Match(game, ["A", "B"], seed=1)
    [winner] = match.play_out([computer_player("greedy")] * 2)
    last_score = match.deals[-1].outcome.scores[winner]
    assert match.totals[winner] - last_score < 100 <= match.totals[winner]


def plain_scores(hands, stock, lays):
    """A second referee, written from the rules alone. It is told only which tiles were laid."""
    dealt = [tile for hand in hands for tile in hand]
    doubles = [tile for tile in dealt if tile[0] == tile[1]]
    opening = max(doubles or dealt, key=lambda tile: (sum(tile), tile[1]))
    seat = next(seat for seat, hand in enumerate(hands) if opening in hand)
    assert lays.pop(0) == (seat, opening, None)
    hands[seat].remove(opening)
    ends = list(opening)

    def can_lay(hand):
        return any(half in ends for tile in hand for half in tile)

    while all(hands) and (stock or any(map(can_lay, hands))):
        seat = (seat + 1) % len(hands)
        while stock and not can_lay(hands[seat]):
            hands[seat].append(stock.pop(0))
        if can_lay(hands[seat]):
            player, tile, end = lays.pop(0)
            assert player == seat and end in tile
            hands[seat].remove(tile)
            ends[ends.index(end)] = sum(tile) - end
    assert not lays
    held = [sum(map(sum, hand)) if hand else -1 for hand in hands]
    total = sum(sum(tile) for hand in hands for tile in hand)
    is_alone = held.count(min(held)) == 1
    return tuple(total - 2 * max(own, 0) if own == min(held) and is_alone else 0 for own in held)


@both
@pytest.mark.parametrize(("players", "size"), [(2, 7), (3, 5), (4, 5)])
def test_random_deals_go_as_a_second_referee_says(game, players, size):
    rng = random.Random(1)
    for seed in range(150):
        deal = new_deal(game, players, seed=seed)
        hands = [list(hand) for hand in deal.hands]
        assert [len(hand) for hand in hands] == [size] * players
        stock = list(deal.stock) if game == "draw" else []
        outcome = deal.play_out([lambda view: rng.choice(view.moves)] * players)
        lays = [(seat, *move.tiles, move.end) for seat, move, *_ in deal.history if move.tiles]
        assert outcome.scores == plain_scores(hands, stock, lays)
