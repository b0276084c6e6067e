"""Why a deal was won, and why a move is advised."""

import random

import pytest

from dominosa.games.players import advice
from dominosa.games.rules import rules_for
from tests.games.positions import after, position

STUCK = {"ends": (1, 6)}


def called(calls):
    return position("italian", "0-1", "0-2", "0-3", tallies=calls)


@pytest.mark.parametrize(
    ("deal", "reason"),
    [
        (position("french", "1-2", "0-3", stock="1-3 1-4 1-5", **STUCK), ""),
        (after(position("french", "1-2", "0-3", **STUCK), "1-2"), "no tiles left"),
        (position("french", "0-2 0-3", "4-5", **STUCK), "5 pips in hand was the least"),
        (position("hungarian", "0-0", "2-3", **STUCK), "0 pips in hand was the least"),
        (position("beginners", "0-2 0-3", "4-5", **STUCK), "1 tile in hand was the least"),
        (position("beginners", "0-2", "4-5", **STUCK), "the lightest had 2 pips"),
        (called([41, 48, 55]), "48 was nearest to 50"),
        (called([41, 48, 52]), "as near as 52 but not over it"),
        (called([41, 48, 50]), "50 was the target"),
        (position("pairs", "0-1", "0-2", tallies=[3, 5]), "5 pairs against 3"),
        (position("pairs", "0-1", "0-2", tallies=[4, 3]), "against 3, and no more could be made"),
    ],
)
def test_why_a_deal_was_won(deal, reason):
    assert deal.reason.endswith(reason)
    assert bool(deal.reason) == bool(deal.outcome) == bool(reason)


def test_an_only_move_needs_no_other_reason():
    view = position("french", "1-2 0-0", "3-3", **STUCK).view()
    assert advice(view, random.Random(1)) == (view.moves[0], ["It is your only move."])


def test_the_reason_counts_what_the_player_can_see():
    view = position("french", "1-2 2-5 0-0", "3-3", ends=(1, 6), laid=[(1, 6)]).view()
    assert rules_for("french").merit(view, view.moves) == (
        "It sheds 3 pips, and leaves the ends 2 and 6, which match 1 of your other tiles "
        "and 10 of those that you have not seen."
    )
