"""Choosing a move by playing the deal out on many guesses at the hidden tiles.

Every seat is greedy in a playout. The line games have a shortcut on bit sets, which a test holds
to what the rules would have done.
"""

import random
from collections.abc import Iterable
from functools import cache, partial
from itertools import product
from math import hypot, inf
from operator import sub

from dominosa.core.tiles import Tile
from dominosa.games.hidden import possible_tables
from dominosa.games.moves import TILES, Move
from dominosa.games.rules.base import Rules
from dominosa.games.rules.line import LineRules, ends_after, ways_to_lay
from dominosa.games.state import Outcome, Table, View

Plan = tuple[Move, ...]
_Ends = tuple[int, int]
_Way = tuple[_Ends, int, int]
"""The ends that laying a tile leaves, the other tiles that match them, and its own rating."""

_BIT = {tile: 1 << index for index, tile in enumerate(TILES)}

# Effort is counted in steps, not seconds, so that a seed gives the same play on any machine.
_MOST_STEPS = 32_000
_STEPS_PER_GUESS = 30
_STEPS_PER_PLAIN_MOVE = 6  # a move by the shortcut is one step
_MOST_GUESSES = 400
_GUESSES_PER_ROUND = 20
_ERRORS_TO_DROP = 2.0
_ERRORS_TO_OVERRULE = 0.3  # a smaller lead over a more promising plan is likely to be noise
_UNSEEN_UPSET = 0.5
_WORTH_OF_A_POINT = 0.003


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


def play_out(rules: Rules, table: Table, plan: Plan) -> tuple[Outcome, int]:
    """The outcome of greedy play after the plan, and the steps of work that it took."""
    for move in plan:
        rules.apply(table, move)
    steps = _STEPS_PER_PLAIN_MOVE * len(plan)
    if isinstance(rules, LineRules) and table.ends and not table.midturn:
        steps += _shortcut(rules, table, table.ends)
    while (outcome := rules.outcome(table)) is None:
        rate = partial(rules.rate, table.hands[table.turn], table)
        moves = rules.moves(table)
        rules.apply(table, max(moves, key=rate) if len(moves) > 1 else moves[0])
        steps += _STEPS_PER_PLAIN_MOVE
    return outcome, steps


def _shortcut(rules: LineRules, table: Table, ends: _Ends) -> int:
    """Play to the end of the deal. `laid` is left as it was, since no outcome depends on it."""
    ways_at = _ways_at(type(rules))
    _, own_match, unseen_match = rules.taste
    lays_runs, draw_size, players = rules.lays_runs, rules.draw_size, rules.players
    hands, laid, turn = list(map(_bits, table.hands)), _bits(table.laid), table.turn
    drawable = table.stock[: len(table.stock) - rules.kept_back] if draw_size else []
    drawn = steps = passes = 0
    while passes < players and (lays_runs or all(hands)):
        steps += 1
        hand = hands[turn]
        fitting, ways = ways_at[ends]
        if not hand & fitting and drawn < len(drawable):
            hand = hands[turn] = hand | _bits(drawable[drawn : drawn + draw_size])
            drawn = min(drawn + draw_size, len(drawable))
            passes = -1  # the others have yet to show that they are stuck for good
            if rules.draws_until_fit:
                continue
        if choices := hand & fitting:
            best, unseen = -inf, ~(hand | laid)
            while choices:
                tile = choices & -choices
                choices ^= tile
                for after, matching, rating in ways[tile]:
                    rating += own_match * (matching & hand).bit_count()
                    rating += unseen_match * (matching & unseen).bit_count()
                    if rating > best:
                        best, chosen, ends = rating, tile, after
            hands[turn], laid, passes = hand ^ chosen, laid | chosen, 0
            if lays_runs:
                continue
        else:
            passes += 1
        turn = (turn + 1) % players
    table.hands = list(map(_tiles, hands))
    del table.stock[:drawn]
    table.ends, table.turn = ends, turn
    return steps


@cache
def _ways_at(rules: type[LineRules]) -> dict[_Ends, tuple[int, dict[int, list[_Way]]]]:
    """For any ends, the tiles that fit and the ways to lay each."""

    def way(ends: _Ends, move: Move) -> _Way:
        low, high = tile = move.tiles[0]
        after = ends_after(ends, move)
        return after, matching[after] & ~_BIT[tile], low + high + rules.taste.double * (low == high)

    all_ends = [(left, right) for left, right in product(range(7), repeat=2)]
    matching = {ends: _bits(ways_to_lay(ends, False)) for ends in all_ends}
    table = {}
    for ends in all_ends:
        moves = ways_to_lay(ends, rules.privileged_doubles)
        ways = {_BIT[tile]: [way(ends, move) for move in moves[tile]] for tile in moves}
        table[ends] = sum(ways), ways
    return table


def _bits(tiles: Iterable[Tile]) -> int:
    return sum(map(_BIT.__getitem__, tiles))


def _tiles(bits: int) -> list[Tile]:
    tiles = []
    while bits:
        tiles.append(TILES[(bits & -bits).bit_length() - 1])
        bits &= bits - 1
    return tiles
