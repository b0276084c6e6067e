import random

import pytest
from hypothesis import given, strategies as st

import dominosa
from dominosa import Puzzle, TimeLimitError, count, solutions
from dominosa.core.deadline import Deadline
from dominosa.core.puzzle import domino_count
from dominosa.grids.count import PartCounter
from dominosa.grids.solve import SOLVERS
from dominosa.grids.solvers.boards import board_of
from dominosa.grids.solvers.native import undecided_slots
from tests.oracle import (
    PUZZLES,
    blanks,
    brute_force,
    random_puzzle,
    small_puzzles,
    with_spare_tiles,
)


@given(small_puzzles(partial=True))
def test_counts_and_undecided_slots_agree_with_brute_force(puzzle):
    expected = brute_force(puzzle)
    assert count(puzzle) == len(expected)
    if expected:  # so few would be listed, not counted
        assert PartCounter(board_of(puzzle), Deadline()).total() == len(expected)
    used = frozenset().union(*expected)
    assert set(undecided_slots(puzzle, Deadline())) == used - used.intersection(*expected)


@given(small_puzzles(partial=True), st.randoms(use_true_random=True))
def test_a_count_from_a_position_keeps_to_its_moves(puzzle, rng):
    expected = brute_force(puzzle)
    slots = sorted(frozenset().union(*brute_force(blanked(puzzle))))
    placed, walls = (set(rng.sample(slots, rng.randint(0, min(2, len(slots))))) for _ in "pw")
    begun = Puzzle(puzzle.grid, puzzle.tiles, placed=placed, walls=walls)
    left = [one for one in expected if placed <= one and not walls & one]
    assert count(begun) == len(list(solutions(begun, "native"))) == len(expected)
    for solver in SOLVERS:
        assert count(begun, solver, from_position=True) == len(left)


def blanked(puzzle):
    grid = [[None if number is None else 0 for number in row] for row in puzzle.grid]
    return Puzzle(grid, [(0, 0)] * domino_count(puzzle))


def test_known_counts():
    records = dominosa.read_all(PUZZLES / "records.txt")
    assert list(map(count, records)) == [730_924, 807_752, 853_985]
    assert count(blanks(8, 8)) == 12_988_816
    assert count(blanks(12, 12)) == 53_060_477_521_960_000
    assert count(blanks(4, 4), "cpsat") == 36


def count_by_branching(puzzle, deadline):
    return PartCounter(board_of(puzzle), deadline, largest_sweep=0).total()


def test_branching_counts_as_sweeping_does():
    rng = random.Random(1)
    puzzles = [random_puzzle(rng, 5, 6, order, 0.05) for order in [0, 1, 2, 3] * 10]
    puzzles[::3] = [with_spare_tiles(rng, puzzle) for puzzle in puzzles[::3]]
    swept = {puzzle: found for puzzle in puzzles if (found := count(puzzle))}
    assert {puzzle: count_by_branching(puzzle, Deadline()) for puzzle in swept} == swept
    assert max(swept.values()) > 100


class Countdown:
    """A deadline that passes after so many looks at it."""

    def __init__(self, looks):
        self.looks = looks

    @property
    def remaining(self):
        self.looks -= 1
        return max(0, self.looks)

    def check(self):
        if not self.remaining:
            raise TimeLimitError


def test_a_count_cut_short_anywhere_is_a_lower_bound():
    bounds = []
    for looks in (3, 45, 80, 120):
        with pytest.raises(TimeLimitError) as stopped:
            count_by_branching(blanks(6, 6), Countdown(looks))
        bounds.append(stopped.value.at_least)
    assert bounds == sorted(bounds)
    assert 1 < bounds[-1] < 6728
