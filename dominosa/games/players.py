"""The computer players. Like any player, each is given a view and nothing else."""

import random
from collections.abc import Callable
from functools import partial

from dominosa.core.errors import InputError
from dominosa.core.phrases import Phrase
from dominosa.core.words import listing
from dominosa.games.montecarlo import Plan, race
from dominosa.games.moves import IllegalMoveError, Move, worded
from dominosa.games.rules import rules_for
from dominosa.games.rules.base import Rules
from dominosa.games.state import Outcome, View


def _random(view: View, rng: random.Random) -> Move:
    return view.moves[int(rng.random() * len(view.moves))]


def _greedy(view: View, rng: random.Random) -> Move:
    return max(view.moves, key=partial(_rules_of(view).rate, view.hand, view))


def _montecarlo(view: View, rng: random.Random) -> Move:
    best, _ = race(_rules_of(view), view, rng)
    return best[0]


def _rules_of(view: View) -> Rules:
    return rules_for(view.game, len(view.hand_sizes), view.target)


STRATEGIES = {"random": _random, "greedy": _greedy, "montecarlo": _montecarlo}


def split_players(text: str) -> list[str]:
    """The names in `Ann,greedy`. A computer player's may be typed in any case."""
    names = [name.strip() for name in text.split(",")]
    return [name.lower() if name.lower() in STRATEGIES else name for name in names]


def computer_player(name: str, seed: int | None = None) -> Callable[[View], Move]:
    """The player `random`, `greedy` or `montecarlo`."""
    return player_using(name, random.Random(seed))


def player_using(name: str, rng: random.Random) -> Callable[[View], Move]:
    if name not in STRATEGIES:
        raise InputError(
            f"there is no computer player {name!r}; choose {listing(STRATEGIES, 'or')}"
        )
    strategy = STRATEGIES[name]

    def player(view: View) -> Move:
        if not view.moves:
            raise IllegalMoveError(f"seat {view.seat} has no move to make")
        return view.moves[0] if len(view.moves) == 1 else strategy(view, rng)

    return player


def advice(view: View, rng: random.Random) -> tuple[Move, list[str]]:
    """The move that `montecarlo` would make, with its reasons in sentences."""
    if len(view.moves) == 1:
        return view.moves[0], [Phrase("merit.only")]
    rules = _rules_of(view)
    best, trials = race(rules, view, rng)
    reasons = rules.merit(view, best), _against_runner_up(best, trials, view.seat)
    return best[0], list(filter(None, reasons))


def _against_runner_up(best: Plan, trials: dict[Plan, list[Outcome]], seat: int) -> str:
    def wins(plan: Plan, deals: int | None = None) -> int:
        return sum(outcome.winner == seat for outcome in trials[plan][:deals])

    rivals = [plan for plan in trials if plan[0] != best[0]]
    if not rivals:
        return ""
    rival = max(rivals, key=lambda plan: (len(trials[plan]), wins(plan)))
    deals = len(trials[rival])
    won = wins(best, deals)
    rival_won = wins(rival)
    if not won:
        tied = sum(seat in outcome.winners for outcome in trials[best][:deals])
        return Phrase("merit.tie", tied=tied, deals=deals) if tied else Phrase("merit.lost")
    key = "merit.trials" if won > rival_won else "merit.close_trials"
    return Phrase(key, won=won, deals=deals, rival=worded(rival[0]), rival_won=rival_won)
