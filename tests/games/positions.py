"""Constructed positions, and a plain reading of who is to move and what they may do."""

import pytest

from dominosa.games import Deal, IllegalMoveError
from dominosa.games.rules import RULES, rules_for

SEATINGS = [(game, players) for game, rules in RULES.items() for players in rules.hand_sizes]
FULL_SET = [(low, high) for low in range(7) for high in range(low, 7)]


def tiles(text):
    return [tuple(map(int, word.split("-"))) for word in text.split()]


def position(game, *hands, stock="", target=None, chance=lambda limit: 0, **state):
    """A deal with these hands. With `ends` or `tallies` it is under way, at the first seat."""
    rules = rules_for(game, len(hands), target)
    table = rules.set_up([tiles(hand) for hand in hands], tiles(stock), chance)
    if state:
        table.turn = 0
    for name, value in state.items():
        setattr(table, name, value)
    return Deal(rules, table)


def after(deal, *moves):
    for move in moves:
        deal.play(move)
    return deal


def legal(deal):
    return sorted(map(str, deal.moves))


def snapshot(deal):
    return deal.hands, deal.stock, deal.history, deal.moves, deal.outcome, deal.view()


def refuses(deal, move, reason):
    before = snapshot(deal)
    with pytest.raises(IllegalMoveError, match=reason):
        deal.play(move)
    assert snapshot(deal) == before
