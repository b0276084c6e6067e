"""Many deals between the same players, and what their results show."""

import pickle
import random
from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from math import sqrt
from statistics import fmean
from typing import NamedTuple

from dominosa.core.deadline import Deadline
from dominosa.core.errors import InputError
from dominosa.core.progress import Listener
from dominosa.core.workers import ordered_map
from dominosa.games.deal import deal_from
from dominosa.games.players import computer_player, player_using
from dominosa.games.rules import rules_for
from dominosa.games.rules.base import Rules
from dominosa.games.state import Outcome, Player

_Z_95 = 1.96
_QUICK_PLAYERS = ("random", "greedy")
_QUICK_DEALS_PER_TASK = 500


class Rate(NamedTuple):
    """A share of the deals, with its 95% confidence interval."""

    share: float
    low: float
    high: float


@dataclass(frozen=True)
class Simulation:
    """Tuples are in the order of the players. A deal with no single winner is a draw."""

    deals: int
    wins: tuple[int, ...]
    draws: int
    win_rates: tuple[Rate, ...]
    win_shares: tuple[Rate, ...]
    """Like `win_rates`, with a shared win split equally. Even play gives 1 / players."""
    mean_scores: tuple[float, ...]
    first_player: Rate
    """How often the player who moved first won."""
    blocked: Rate

    @property
    def first_player_edge(self) -> float:
        """The first player's share of wins, less the average player's."""
        return self.first_player.share - sum(self.wins) / self.deals / len(self.wins)


class Result(NamedTuple):
    """One deal, told by player rather than by seat."""

    outcome: Outcome
    first: int


def simulate(
    game: str,
    players: Sequence[str | Player],
    deals: int = 1000,
    *,
    seed: int | None = None,
    target: int | None = None,
    jobs: int = 1,
    time_limit: float | None = None,
    listener: Listener | None = None,
) -> Simulation:
    """Play each shuffle once for each rotation of the seats, for `deals` deals in all.

    Past the time limit, the shuffle in hand is finished and the result has fewer deals.
    """
    seed = random.getrandbits(64) if seed is None else seed
    deadline, results = Deadline(time_limit), []
    with closing(_play_deals(game, players, deals, seed, target, jobs)) as played:
        for result in (listener or Listener()).track(played, deals, "Playing"):
            results.append(result)
            if len(results) % len(players) == 0 and not deadline.remaining:
                break
    return summarise(results)


def _play_deals(
    game: str, players: Sequence[str | Player], deals: int, seed: int, target: int | None, jobs: int
) -> Generator[Result, None, None]:
    rules = rules_for(game, len(players), target)
    if target is not None and rules.deals is None:
        raise InputError(f"the target of {game} ends a match, and has no effect on single deals")
    if deals < 1:
        raise InputError(f"the number of deals must be 1 or more, not {deals}")
    for player in players:
        if not callable(player):
            computer_player(player)  # a wrong name fails here, before any process starts
    size = _QUICK_DEALS_PER_TASK if all(one in _QUICK_PLAYERS for one in players) else len(players)
    starts = range(0, deals, size)
    tasks = (range(start, min(start + size, deals)) for start in starts)
    if (jobs := len(starts[: max(1, jobs)])) > 1:
        _check_portable(players)
    work = partial(_play_batch, rules, players, seed)
    with closing(ordered_map(work, tasks, jobs)) as batches:
        for batch in batches:
            yield from batch


def summarise(results: Sequence[Result]) -> Simulation:
    outcomes = [result.outcome for result in results]
    players = range(len(outcomes[0].scores))
    winners = [outcome.winner for outcome in outcomes]
    rate = partial(_rate, group_size=len(players))
    return Simulation(
        deals=len(results),
        wins=tuple(map(winners.count, players)),
        draws=winners.count(None),
        win_rates=tuple(rate([winner == player for winner in winners]) for player in players),
        win_shares=tuple(rate([one.share(player) for one in outcomes]) for player in players),
        mean_scores=tuple(fmean(one.scores[player] for one in outcomes) for player in players),
        first_player=rate([outcome.winner == first for outcome, first in results]),
        blocked=rate([outcome.blocked for outcome in outcomes]),
    )


def _rate(hits: Sequence[float], group_size: int) -> Rate:
    """Agresti and Coull's interval, taking the deals of one shuffle as one observation."""
    groups = [hits[start : start + group_size] for start in range(0, len(hits), group_size)]
    groups += [[1] * group_size, [0] * group_size] * 2
    count = sum(map(len, groups))
    centre = sum(map(sum, groups)) / count
    margin = _Z_95 * sqrt(sum((sum(group) - centre * len(group)) ** 2 for group in groups)) / count
    return Rate(sum(hits) / len(hits), max(0.0, centre - margin), min(1.0, centre + margin))


def _check_portable(players: Sequence[str | Player]) -> None:
    try:
        pickle.dumps(players)
    except (pickle.PicklingError, AttributeError, TypeError):
        raise InputError(
            "with several jobs, a player must be a name or a function at the top of a module"
        ) from None


def _play_batch(
    rules: Rules, players: Sequence[str | Player], seed: int, numbers: range
) -> list[Result]:
    return [_play_deal(rules, players, seed, number) for number in numbers]


def _play_deal(rules: Rules, players: Sequence[str | Player], seed: int, number: int) -> Result:
    shuffle, rotation = divmod(number, rules.players)
    deal = deal_from(rules, random.Random(f"{seed} shuffle {shuffle}"))
    rng = random.Random(f"{seed} players {number}")
    seated = [*players[rotation:], *players[:rotation]]
    first = deal.turn
    outcome = deal.play_out([one if callable(one) else player_using(one, rng) for one in seated])
    winners = tuple([(seat + rotation) % rules.players for seat in outcome.winners])
    scores = outcome.scores[-rotation:] + outcome.scores[:-rotation]
    return Result(Outcome(winners, scores, outcome.blocked), (first + rotation) % rules.players)
