"""Choosing a move by playing the deal out on many guesses at the hidden tiles."""

import random
from functools import partial
from math import sqrt
from operator import sub

from dominosa.games.hidden import possible_tables
from dominosa.games.moves import Move
from dominosa.games.rules.base import Rules
from dominosa.games.state import Outcome, Table, View

# Effort is counted in moves, not seconds, so that a seed gives the same play on any machine.
_MOST_STEPS = 20_000
_STEPS_PER_GUESS = 8
_MOST_GUESSES = 240
_GUESSES_PER_ROUND = 12
_ERRORS_TO_DROP = 2.0
_WORTH_OF_A_POINT = 0.003


def choose(rules: Rules, view: View, rng: random.Random) -> Move:
    """Race the moves on the same guesses, dropping those that fall clearly behind."""
    by_rating = sorted(view.moves, key=partial(rules.rate, view.hand, view), reverse=True)
    results: dict[Move, list[float]] = {move: [] for move in by_rating}
    steps = 0
    for guesses, guess in enumerate(possible_tables(rules, view, rng), 1):
        steps += _STEPS_PER_GUESS
        for move, values in results.items():
            outcome, length = _play_out(rules, guess.copy(), move)
            values.append(_worth(rules, outcome, view.seat))
            steps += length
        if guesses % _GUESSES_PER_ROUND == 0:
            leader = max(results.values(), key=sum)
            results = {move: own for move, own in results.items() if not _trails(own, leader)}
        if len(results) == 1 or steps >= _MOST_STEPS or guesses >= _MOST_GUESSES:
            break
    return max(results, key=lambda move: sum(results[move]))


def _play_out(rules: Rules, table: Table, move: Move) -> tuple[Outcome, int]:
    """The outcome when everyone plays greedily after the move, and how many moves that takes."""
    length = 1
    rules.apply(table, move)
    while (outcome := rules.outcome(table)) is None:
        moves = rules.moves(table)
        if len(moves) == 1:
            rules.apply(table, moves[0])
        else:
            rules.apply(table, max(moves, key=partial(rules.rate, table.hands[table.turn], table)))
        length += 1
    return outcome, length


def _worth(rules: Rules, outcome: Outcome, seat: int) -> float:
    """Winning counts most, but points decide a match."""
    lead = outcome.scores[seat] - (sum(outcome.scores) - outcome.scores[seat]) / (rules.players - 1)
    return outcome.share(seat) + _WORTH_OF_A_POINT * (-lead if rules.lowest_total_wins else lead)


def _trails(values: list[float], leader: list[float]) -> bool:
    gaps = list(map(sub, leader, values))
    # The 1 stands for an upset that has not been seen yet.
    return sum(gaps) > _ERRORS_TO_DROP * sqrt(1 + sum(gap * gap for gap in gaps))
