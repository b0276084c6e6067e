"""Table games: the engine's speed, and how quick and strong `montecarlo` is."""

import time
from collections.abc import Iterator

from benchmarks.timing import Row
from dominosa.core.workers import core_count
from dominosa.games import Move, View, computer_player, new_deal, simulate
from dominosa.games.rules import RULES

DEALS_A_SECOND = 2000
SECONDS_A_MOVE = 0.3
RANDOM_DEALS = 2000
TIMED_DEALS = 2
DUEL_DEALS = {"beginners": 320, "hungarian": 160, "italian": 45, "french": 340, "pairs": 30}
MUST_BEAT_GREEDY = ("beginners", "hungarian", "french")


def measure() -> Iterator[Row]:
    yield from map(_random_play, RULES)
    yield from map(_slowest_move, RULES)
    yield from map(_duel, RULES)


def _random_play(game: str) -> Row:
    speeds = []
    for players in RULES[game].hand_sizes:
        seats = [computer_player("random", seed=1)] * players
        start = time.process_time()
        for seed in range(RANDOM_DEALS):
            new_deal(game, players, seed=seed).play_out(seats)
        speeds.append(RANDOM_DEALS / (time.process_time() - start))
    return (
        f"{game}: random play on one core, at its slowest number of players",
        f"{min(speeds):,.0f} deals/s",
        f"{DEALS_A_SECOND:,} or more",
        min(speeds) >= DEALS_A_SECOND,
    )


def _slowest_move(game: str) -> Row:
    montecarlo, seconds = computer_player("montecarlo", seed=1), []

    def timed(view: View) -> Move:
        start = time.process_time()
        move = montecarlo(view)
        seconds.append(time.process_time() - start)
        return move

    for players in RULES[game].hand_sizes:
        for seed in range(TIMED_DEALS):
            new_deal(game, players, seed=seed).play_out([timed] * players)
    return (
        f"{game}: montecarlo's slowest of {len(seconds)} choices",
        f"{max(seconds):.2f} s",
        f"under {SECONDS_A_MOVE} s",
        max(seconds) < SECONDS_A_MOVE,
    )


def _duel(game: str) -> Row:
    seats = min(RULES[game].hand_sizes)
    players = ["montecarlo"] + ["greedy"] * (seats - 1)
    result = simulate(game, players, DUEL_DEALS[game], seed=1, jobs=core_count())
    share, low, high = result.win_shares[0]
    has_target = game in MUST_BEAT_GREEDY
    return (
        f"{game}: montecarlo's share of {result.deals} deals against greedy, draws split",
        f"{share:.1%} (95%: {low:.1%} to {high:.1%})",
        f"interval above {1 / seats:.0%}" if has_target else f"none; even is {1 / seats:.0%}",
        low > 1 / seats if has_target else None,
    )
