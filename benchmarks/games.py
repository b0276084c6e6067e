"""Table games: the engine's speed, and how quick and strong `montecarlo` is."""

import time
from collections.abc import Iterator
from functools import partial
from math import sqrt
from statistics import fmean, stdev

from benchmarks.timing import Row
from dominosa.core.workers import core_count
from dominosa.games import Deal, Move, View, computer_player, new_deal, simulate
from dominosa.games.rules import RULES

DEALS_A_SECOND = 2000
SECONDS_A_MOVE = 0.3
RANDOM_DEALS = 2000
TIMED_DEALS = 2
# Enough for an interval of 3 points either way.
DUEL_DEALS = {"beginners": 1100, "hungarian": 1166, "italian": 819, "french": 1100, "pairs": 228}
MUST_BEAT_GREEDY = ("beginners", "hungarian", "italian", "french")
EASY_DEALS = 3000
PEEKING_DEALS = 10_000


def measure() -> Iterator[Row]:
    yield from map(_random_play, RULES)
    yield from map(_slowest_move, RULES)
    for game in RULES:
        yield _duel(game, "greedy", "random", EASY_DEALS, must_win=True)
        yield _duel(game, "montecarlo", "greedy", DUEL_DEALS[game], game in MUST_BEAT_GREEDY)
    yield _peeking_in_pairs()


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


def _duel(game: str, player: str, opponent: str, deals: int, must_win: bool) -> Row:
    seats = min(RULES[game].hand_sizes)
    result = simulate(game, [player] + [opponent] * (seats - 1), deals, seed=1, jobs=core_count())
    share, low, high = result.win_shares[0]
    return (
        f"{game}: {player}'s share of {result.deals} deals against {opponent}, draws split",
        f"{share:.1%} (95%: {low:.1%} to {high:.1%})",
        f"interval above {1 / seats:.0%}" if must_win else f"none; even is {1 / seats:.0%}",
        low > 1 / seats if must_win else None,
    )


def _peeking_in_pairs() -> Row:
    """What knowing the hidden tiles is worth, which is all that `montecarlo` guesses at."""
    shares = []
    for seed in range(PEEKING_DEALS):
        deal, seat = new_deal("pairs", seed=seed), seed % 2
        players = [computer_player("greedy")] * 2
        players[seat] = partial(_peek, deal)
        shares.append(deal.play_out(players).share(seat))
    share, margin = fmean(shares), 1.96 * stdev(shares) / sqrt(len(shares))
    return (
        f"pairs: the share of {len(shares)} deals against greedy of a player who sees its hand",
        f"{share:.1%} (95%: {share - margin:.1%} to {share + margin:.1%})",
        "none; even is 50%",
        None,
    )


def _peek(deal: Deal, view: View) -> Move:
    """Return a tile that the opponent cannot pair, with the fewest partners in the stock."""
    theirs, stock = (list(map(sum, tiles)) for tiles in (deal.hands[1 - view.seat], deal.stock))

    def cost(move: Move) -> tuple[bool, int]:
        pips = sum(move.tiles[0])
        return pips in theirs, stock.count(pips)

    return min(view.moves, key=cost)
