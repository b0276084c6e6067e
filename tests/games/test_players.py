import random

import pytest

from dominosa.core.errors import InputError
from dominosa.games import IllegalMoveError, computer_player, new_deal, simulate
from dominosa.games.players import advice
from dominosa.games.rules import RULES, rules_for
from tests.games.positions import SEATINGS, after, position


@pytest.mark.parametrize(
    ("deal", "move"),
    [
        (position("beginners", "1-1 1-2", "0-0", ends=(1, 1)), "1-2 on 1"),
        (position("french", "1-1 1-2", "0-0", ends=(1, 1)), "1-1 on 1"),
        (position("hungarian", "1-6 1-2 2-3", "0-0", ends=(1, 1)), "1-2 on 1"),
        (after(position("italian", "6-6", "4-5 4-4 0-1", "0-0", target=20), "6-6"), "4-4"),
        (position("pairs", "0-6 6-6 2-3", "0-0", stock="1-4"), "return 6-6"),
    ],
)
def test_greedy_makes_the_plain_move(deal, move):
    assert str(computer_player("greedy")(deal.view())) == move


@pytest.mark.parametrize("game", RULES)
def test_greedy_beats_random(game):
    players = rules_for(game).players
    result = simulate(game, ["greedy"] + ["random"] * (players - 1), 300, seed=1)
    assert result.win_shares[0].low > 1 / players


@pytest.mark.parametrize(("game", "players"), SEATINGS)
def test_montecarlo_plays_legally_and_by_its_seed_and_advises_the_same(game, players):
    deal, choices = new_deal(game, players, seed=1), []
    while deal.outcome is None:
        if len(deal.moves) > 1:
            choices.append(deal.view())
        deal.play(deal.moves[0])
    for view in (choices[0], choices[-1]):
        move, reasons = advice(view, random.Random(1))
        assert move in view.moves
        assert move == computer_player("montecarlo", seed=1)(view)
        assert reasons and all(reason.endswith(".") for reason in reasons)


def test_montecarlo_finds_a_way_out_that_greedy_misses():
    def goes_out_at_once(name):
        deal, player = new_deal("hungarian", seed=17), computer_player(name, seed=1)
        opener = deal.turn
        while deal.outcome is None and deal.turn == opener:
            deal.play(player(deal.view()))
        return not deal.hands[opener]

    assert goes_out_at_once("montecarlo")
    assert not goes_out_at_once("greedy")


def test_a_player_needs_a_known_name_and_the_turn():
    with pytest.raises(InputError, match="choose random, greedy or montecarlo"):
        computer_player("clever")
    with pytest.raises(IllegalMoveError, match="seat 1 has no move"):
        computer_player("random")(new_deal("french").view(1))


def test_a_hint_in_a_lost_or_level_deal_says_so_and_counts_no_zero_wins():
    said, rng = [], random.Random(1)
    for seed in range(12):
        deal = new_deal("hungarian", 4, seed=seed)
        while deal.outcome is None:
            if len(deal.moves) > 1 and not all(deal.hands):  # someone is out, with no pips
                said += advice(deal.view(), rng)[1]
            deal.play(deal.moves[0])
    assert not [sentence for sentence in said if "it won 0 of" in sentence]
    assert any("looks lost" in sentence for sentence in said)
    assert any("A tie is the best" in sentence for sentence in said)
