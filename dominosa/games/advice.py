"""The move that `montecarlo` would make, with its reasons in words."""

import random

from dominosa.games.montecarlo import Plan, race
from dominosa.games.moves import Move
from dominosa.games.rules.base import Rules
from dominosa.games.state import Outcome, View


def advice(rules: Rules, view: View, rng: random.Random) -> tuple[Move, str]:
    if len(view.moves) == 1:
        return view.moves[0], "It is your only move."
    best, trials = race(rules, view, rng)
    reasons = rules.merit(view, best), _against_runner_up(best, trials, view.seat)
    return best[0], " ".join(filter(None, reasons))


def _against_runner_up(best: Plan, trials: dict[Plan, list[Outcome]], seat: int) -> str:
    def wins(plan: Plan, deals: int | None = None) -> int:
        return sum(outcome.winner == seat for outcome in trials[plan][:deals])

    rivals = [plan for plan in trials if plan[0] != best[0]]
    if not rivals:
        return ""
    rival = max(rivals, key=lambda plan: (len(trials[plan]), wins(plan)))
    deals = len(trials[rival])
    lead = "" if wins(best, deals) > wins(rival) else ", so there is little in it"
    return (
        f"With the hidden tiles guessed, it won {wins(best, deals)} of {deals} trial deals; "
        f"the runner-up, {rival[0]}, won {wins(rival)}{lead}."
    )
