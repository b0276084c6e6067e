"""How quick the table games are, and the `montecarlo` player."""

import random
import time
from collections.abc import Iterator

from benchmarks.peers import peers
from benchmarks.tables import Cells, Table
from benchmarks.timing import peer_text, seconds, times_faster
from dominosa.bench.reporting import duration
from dominosa.games import Move, View, computer_player, new_deal
from dominosa.games.rules import RULES

SPEED = Table("games", ("game", "random deals a second", "`montecarlo`'s slowest move"))
OPEN_SPIEL = Table("open-spiel", ("what", "OpenSpiel", "ours", "times faster"))
RANDOM_DEALS = 2000
TIMED_DEALS = 2


def measure() -> Iterator[Table | Cells]:
    yield SPEED
    for game in RULES:
        yield f"`{game}`", f"{_deals_a_second(game):,.0f}", duration(_slowest_move(game))
    yield OPEN_SPIEL
    yield _beside_open_spiel()


def _deals_a_second(game: str) -> float:
    speeds = []
    for players in RULES[game].hand_sizes:
        seats = [computer_player("random", seed=1)] * players
        start = time.process_time()
        for seed in range(RANDOM_DEALS):
            new_deal(game, players, seed=seed).play_out(seats)
        speeds.append(RANDOM_DEALS / (time.process_time() - start))
    return min(speeds)


def _beside_open_spiel() -> Cells:
    """Each side shuffles, deals and then picks among the legal moves, one call to a move."""
    rng = random.Random(1)

    def play() -> None:
        for seed in range(RANDOM_DEALS):
            deal = new_deal("block", 2, seed=seed)
            while deal.outcome is None:
                deal.play(rng.choice(deal.moves))

    with peers() as ask:
        reply = ask("OpenSpiel", RANDOM_DEALS)
    theirs = reply[0] if reply else None
    ours = seconds(play)
    what = f"{RANDOM_DEALS:,} random deals of `block` for two"
    return what, peer_text(theirs), duration(ours), times_faster(ours, theirs)


def _slowest_move(game: str) -> float:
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
    return max(times)
