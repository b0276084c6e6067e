"""How strong the computer players are. The figures depend on the seed, not on the machine."""

from collections.abc import Iterator
from functools import partial
from math import sqrt
from statistics import fmean, stdev

from benchmarks.tables import Cells, Table
from dominosa.core.workers import core_count
from dominosa.games import Deal, Move, View, computer_player, new_deal, simulate
from dominosa.games.rules import RULES

TABLE = Table(
    "strength", ("game", "player", "against", "deals", "its share", "at least", "at most")
)
# Enough for an interval of 3 points either way.
USUAL_DUEL_DEALS = 1100
DUEL_DEALS = {"hungarian": 1166, "italian": 819, "pairs": 228}
EASY_DEALS = 3000
PEEKING_DEALS = 10_000


def measure() -> Iterator[Table | Cells]:
    yield TABLE
    for game in RULES:
        yield _duel(game, "greedy", "random", EASY_DEALS)
        yield _duel(game, "montecarlo", "greedy", DUEL_DEALS.get(game, USUAL_DUEL_DEALS))
    yield _peeking_in_pairs()


def _duel(game: str, player: str, opponent: str, deals: int) -> Cells:
    seats = min(RULES[game].hand_sizes)
    result = simulate(game, [player] + [opponent] * (seats - 1), deals, seed=1, jobs=core_count())
    shares = (f"{share:.1%}" for share in result.win_shares[0])
    return f"`{game}`", f"`{player}`", f"`{opponent}`", f"{result.deals:,}", *shares


def _peeking_in_pairs() -> Cells:
    """What knowing the hidden tiles is worth, which is all that `montecarlo` guesses at."""
    shares = []
    for seed in range(PEEKING_DEALS):
        deal, seat = new_deal("pairs", seed=seed), seed % 2
        players = [computer_player("greedy")] * 2
        players[seat] = partial(_peek, deal)
        shares.append(deal.play_out(players).share(seat))
    share = fmean(shares)
    margin = 1.96 * stdev(shares) / sqrt(len(shares))
    bounds = (f"{one:.1%}" for one in (share, share - margin, share + margin))
    return "`pairs`", "one who sees the other hand", "`greedy`", f"{len(shares):,}", *bounds


def _peek(deal: Deal, view: View) -> Move:
    """Return a tile that the opponent cannot pair, with the fewest partners in the stock."""
    theirs, stock = (list(map(sum, tiles)) for tiles in (deal.hands[1 - view.seat], deal.stock))

    def cost(move: Move) -> tuple[bool, int]:
        pips = sum(move.tiles[0])
        return pips in theirs, stock.count(pips)

    return min(view.moves, key=cost)
