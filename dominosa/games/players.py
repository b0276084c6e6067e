"""The computer players. Like any player, each is given a view and nothing else."""

import random
from collections.abc import Callable
from functools import partial

from dominosa.core.errors import InputError
from dominosa.core.words import listing
from dominosa.games import montecarlo
from dominosa.games.moves import IllegalMoveError, Move
from dominosa.games.rules import rules_for
from dominosa.games.state import View


def _random(view: View, rng: random.Random) -> Move:
    return view.moves[int(rng.random() * len(view.moves))]


def _greedy(view: View, rng: random.Random) -> Move:
    rules = rules_for(view.game, len(view.hand_sizes), view.target)
    return max(view.moves, key=partial(rules.rate, view.hand, view))


def _montecarlo(view: View, rng: random.Random) -> Move:
    return montecarlo.choose(rules_for(view.game, len(view.hand_sizes), view.target), view, rng)


STRATEGIES = {"random": _random, "greedy": _greedy, "montecarlo": _montecarlo}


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
