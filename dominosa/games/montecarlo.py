"""Choosing a move by playing the deal out on many guesses at the hidden tiles."""

import random
from math import hypot
from operator import sub

from dominosa.games.hidden import possible_tables
from dominosa.games.moves import Move
from dominosa.games.playout import play_out
from dominosa.games.rules.base import Rules
from dominosa.games.state import Outcome, View

Plan = tuple[Move, ...]

# Effort is counted in steps, not seconds, so that a seed gives the same play on any machine.
_MOST_STEPS = 32_000
_STEPS_PER_GUESS = 30
_MOST_GUESSES = 400
_GUESSES_PER_ROUND = 20
_ERRORS_TO_DROP = 2.0
_ERRORS_TO_OVERRULE = 0.3  # a smaller lead over a more promising plan is likely to be noise
_UNSEEN_UPSET = 0.5
_WORTH_OF_A_POINT = 0.003


def choose(rules: Rules, view: View, rng: random.Random) -> Move:
    return race(rules, view, rng)[0][0]


def race(rules: Rules, view: View, rng: random.Random) -> tuple[Plan, dict[Plan, list[Outcome]]]:
    """The best plan, and how each fared on the same guesses until it fell clearly behind."""
    trials: dict[Plan, list[Outcome]] = {plan: [] for plan in rules.plans(view)}
    results: dict[Plan, list[float]] = {plan: [] for plan in trials}
    steps = 0
    for guesses, guess in enumerate(possible_tables(rules, view, rng), 1):
        steps += _STEPS_PER_GUESS
        for plan, values in results.items():
            outcome, length = play_out(rules, guess.copy(), plan)
            trials[plan].append(outcome)
            values.append(_worth(rules, outcome, view.seat))
            steps += length
        if guesses % _GUESSES_PER_ROUND == 0:
            results = _contenders(results, _ERRORS_TO_DROP)
        is_settled = len({plan[0] for plan in results}) == 1
        if is_settled or steps >= _MOST_STEPS or guesses >= _MOST_GUESSES:
            break
    return next(iter(_contenders(results, _ERRORS_TO_OVERRULE))), trials


def _contenders(results: dict[Plan, list[float]], errors: float) -> dict[Plan, list[float]]:
    """The plans that are within so many standard errors of the best."""
    best = max(results.values(), key=sum)
    gaps = {plan: list(map(sub, best, values)) for plan, values in results.items()}
    return {
        plan: values
        for plan, values in results.items()
        if sum(gaps[plan]) <= errors * hypot(_UNSEEN_UPSET, *gaps[plan])
    }


def _worth(rules: Rules, outcome: Outcome, seat: int) -> float:
    """Winning counts most, but points decide a match."""
    lead = outcome.scores[seat] - (sum(outcome.scores) - outcome.scores[seat]) / (rules.players - 1)
    return outcome.share(seat) + _WORTH_OF_A_POINT * (-lead if rules.lowest_total_wins else lead)
