import random
from itertools import product

import numpy as np
import pytest
from hypothesis import given, strategies as st

import dominosa
from dominosa import Puzzle, count, solutions, solve
from dominosa._kernel.codes import LAID, OPEN
from dominosa._kernel.parts import Parts
from dominosa._kernel.search import Search
from dominosa.core.deadline import Deadline
from dominosa.core.progress import listening
from dominosa.grids.count import PartCounter
from dominosa.grids.solvers.beliefs import likely_slots, matrix_of
from dominosa.grids.solvers.boards import board_of, laid_slots, slots_from
from dominosa.grids.solvers.certificate import strike_by_prices, unusable_slots
from tests.marks import slow_if_interpreted
from tests.oracle import brute_force, random_puzzle, shuffled, small_puzzles, with_spare_tiles

PRICE_RANGES = [(0, 1), (-1, 1), (-9, 9), (-(2**63), 2**63 - 1)]


def test_no_prices_at_all_rule_out_a_slot_of_a_solution():
    struck = []

    @given(small_puzzles(solvable=True, partial=True), st.integers(0, 999))
    def try_prices(puzzle, seed):
        used = frozenset().union(*brute_force(puzzle))
        board, rng = board_of(puzzle), np.random.default_rng(seed)
        assert board.settle()
        matrix = matrix_of(board)
        for low, high in PRICE_RANGES * 10:
            prices = rng.integers(low, high, len(matrix.needs), endpoint=True)
            unusable = slots_from(board, unusable_slots(matrix, prices))
            assert used.isdisjoint(unusable)
            struck.extend(unusable)

    try_prices()
    assert len(struck) > 10


@pytest.mark.parametrize(("repeats", "partial"), list(product([False, True], repeat=2)))
def test_the_prices_found_keep_every_solution(repeats, partial):
    rng, struck = random.Random(1), 0
    for _ in range(25):
        puzzle = random_puzzle(rng, 6, 7, 5, 0.03, repeats)
        puzzle = with_spare_tiles(rng, puzzle) if partial else puzzle
        used = set().union(*solutions(puzzle, "cpsat"))
        board = board_of(puzzle)
        board.settle()
        before = board.undecided
        strike_by_prices(board, Deadline())
        assert board.settle()
        assert used <= set(slots_from(board, board.slots_in(OPEN) + board.slots_in(LAID)))
        struck += before - board.undecided
    assert struck > 50


def test_prices_alone_shatter_a_large_shuffle():
    board = board_of(shuffled(45))
    strike_by_prices(board, Deadline())
    assert board.settle()
    assert max(stop - start for start, stop in Parts(board).split(0, board.slots)) < 100


def test_a_count_is_the_same_after_prices():
    puzzle = shuffled(24)
    board = board_of(puzzle)
    strike_by_prices(board, Deadline())
    assert PartCounter(board, Deadline()).total() == count(puzzle)


def test_a_large_count_reports_its_prices():
    stages = []
    with listening(stages.append):
        assert count(shuffled(40)) > 1
    assert any(stage.startswith("ruling out slots") for stage in stages)


@pytest.mark.parametrize("helper", [likely_slots, strike_by_prices])
def test_help_in_the_middle_of_a_listing_loses_nothing(helper):
    [made] = dominosa.generate_batch(1, tiles="0..5 x2", level=None, seed=0)
    board, listed, helped = board_of(made.puzzle), [], []

    def aid(_):
        helped.append(len(listed))
        return helper(board, Deadline()) or []

    assert board.settle()
    search = Search(board, Deadline().check, aid)
    while search.next_solution():
        listed.append(laid_slots(board))
    assert any(helped)
    assert len(set(listed)) == len(listed) == count(made.puzzle)


@slow_if_interpreted
def test_a_stalled_search_is_ended_by_prices():
    """The colours add up, but the one domino that can cross the neck cannot even out the rooms."""
    room = [[None] + [0] * 11] + [[0] * 12] * 10 + [[0] * 11 + [None]]
    grid = [[*row, None, None, *row[::-1]] for row in room]
    grid[5][12:14] = [0, 0]
    assert solve(Puzzle(grid, "0..0 x143"), "native", time_limit=120).verdict == "none"
