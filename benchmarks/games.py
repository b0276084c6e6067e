"""Table games: the engine's speed, and how quick and strong `montecarlo` is."""

import random
import time
from collections.abc import Iterator
from functools import partial
from math import sqrt
from statistics import fmean, stdev

from benchmarks.peers import peers
from benchmarks.timing import Row, ratio_row, seconds
from dominosa.core.workers import core_count
from dominosa.games import Deal, Move, View, computer_player, new_deal, simulate
from dominosa.games.rules import RULES

DEALS_A_SECOND = 2000
TIMES_OPEN_SPIEL = 2
SECONDS_A_MOVE = 0.3
RANDOM_DEALS = 2000
TIMED_DEALS = 2
# Enough for an interval of 3 points either way.
USUAL_DUEL_DEALS = 1100
DUEL_DEALS = {"hungarian": 1166, "italian": 819, "pairs": 228}
MOSTLY_LUCK = ("pairs",)
EASY_DEALS = 3000
PEEKING_DEALS = 10_000


def measure() -> Iterator[Row]:
    yield from map(_random_play, RULES)
    yield _beside_open_spiel()
    yield from map(_slowest_move, RULES)
    for game in RULES:
        yield _duel(game, "greedy", "random", EASY_DEALS, must_win=True)
        deals = DUEL_DEALS.get(game, USUAL_DUEL_DEALS)
        yield _duel(game, "montecarlo", "greedy", deals, must_win=game not in MOSTLY_LUCK)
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


def _beside_open_spiel() -> Row:
    """Each side shuffles, deals and then picks among the legal moves, one call to a move."""
    rng = random.Random(1)

    def play() -> None:
        for seed in range(RANDOM_DEALS):
            deal = new_deal("block", 2, seed=seed)
            while deal.outcome is None:
                deal.play(rng.choice(deal.moves))

    with peers() as ask:
        reply = ask("OpenSpiel", RANDOM_DEALS)
    what = f"block: {RANDOM_DEALS:,} random deals for two, beside OpenSpiel's python_block_dominoes"
    theirs = reply[0] if reply else None
    return ratio_row(what, seconds(play), "OpenSpiel", theirs, TIMES_OPEN_SPIEL)


def _slowest_move(game: str) -> Row:
    montecarlo = computer_player("montecarlo", seed=1)
    times = []

    def timed(view: View) -> Move:
        start = time.process_time()
        move = montecarlo(view)
        times.append(time.process_time() - start)
        return move

    for players in RULES[game].hand_sizes:
        for seed in range(TIMED_DEALS):
            new_deal(game, players, seed=seed).play_out([timed] * players)
    return (
        f"{game}: montecarlo's slowest of {len(times)} choices",
        f"{max(times):.2f} s",
        f"under {SECONDS_A_MOVE} s",
        max(times) < SECONDS_A_MOVE,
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
