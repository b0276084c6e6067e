import random
from itertools import islice
from unittest.mock import patch

import pytest
from hypothesis import given, strategies as st

import dominosa
from dominosa import InputError, Puzzle, TimeLimitError, Verdict, check, count, solutions, solve
from dominosa.core.deadline import Deadline
from dominosa.core.puzzle import domino_count
from dominosa.grids import count as counting
from dominosa.grids.solve import SOLVERS, VARIANTS, solver_named
from dominosa.grids.solvers import native
from dominosa.grids.solvers.native import undecided_slots
from tests.marks import slow_if_interpreted
from tests.oracle import (
    PUZZLES,
    blanks,
    brute_force,
    published,
    random_puzzle,
    shuffled,
    small_puzzles,
    with_spare_tiles,
)

VERDICTS = (Verdict.NONE, Verdict.UNIQUE, Verdict.MULTIPLE)


@pytest.mark.parametrize("solver", SOLVERS + VARIANTS)
@given(small_puzzles(partial=True))
def test_solvers_agree_with_brute_force(solver, puzzle):
    expected = brute_force(puzzle)
    found = list(solutions(puzzle, solver))
    assert len(found) == len(expected)
    assert set(map(frozenset, found)) == expected
    assert solve(puzzle, solver).verdict is VERDICTS[min(2, len(expected))]
    assert all(check(puzzle, solution) == [] for solution in found[:3])


@given(small_puzzles(partial=True))
def test_counts_and_undecided_slots_agree_with_brute_force(puzzle):
    expected = brute_force(puzzle)
    assert count(puzzle) == len(expected)
    with patch.object(native, "_FEW_SOLUTIONS", 1):
        assert count(puzzle) == len(expected)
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


@pytest.mark.parametrize("solver", SOLVERS)
def test_a_shape_with_unequal_colours_needs_no_search(solver, monkeypatch):
    mutilated = [[None] + [0] * 9] + [[0] * 10] * 8 + [[0] * 9 + [None]]
    two_of_them = [[*row, None, None, *row[::-1]] for row in mutilated]
    monkeypatch.delattr(solver_named(solver), "count")
    for puzzle in (Puzzle(mutilated, "0..0 x49"), Puzzle(two_of_them, "0..0 x98")):
        assert solve(puzzle, solver, time_limit=0).verdict is Verdict.NONE
        assert count(puzzle, solver) == 0
        assert "48 dark and 50 light" in dominosa.diagnose(puzzle).problems[0]


def test_branching_counts_as_sweeping_does(monkeypatch):
    rng = random.Random(1)
    puzzles = [random_puzzle(rng, 5, 6, order, 0.05) for order in [0, 1, 2, 3] * 10]
    puzzles[::3] = [with_spare_tiles(rng, puzzle) for puzzle in puzzles[::3]]
    swept = list(map(count, puzzles))
    monkeypatch.setattr(counting, "_LARGEST_SWEEP", 0)
    monkeypatch.setattr(counting, "_MEMO_BUDGET", 20_000)
    assert list(map(count, puzzles)) == swept
    assert max(swept) > 100


@pytest.mark.parametrize("order", [9, 12, 14])
def test_three_methods_agree_where_the_search_has_to_learn(order):
    for seed in (0, 2):
        puzzle = shuffled(order, seed)
        listed = list(solutions(puzzle, "native"))
        assert len(set(listed)) == len(listed) == count(puzzle)
        assert set(listed) == set(solutions(puzzle, "cpsat"))


@pytest.mark.parametrize("solver", SOLVERS)
def test_a_large_shuffle_is_solved(solver):
    puzzle = shuffled(60)
    result = solve(puzzle, solver)
    assert result.verdict is Verdict.MULTIPLE
    assert result.solution != result.other
    assert check(puzzle, result.solution) == check(puzzle, result.other) == []


def test_known_counts():
    records = dominosa.read_all(PUZZLES / "records.txt")
    assert list(map(count, records)) == [730_924, 807_752, 853_985]
    assert count(blanks(8, 8)) == 12_988_816
    assert count(blanks(12, 12)) == 53_060_477_521_960_000
    assert count(blanks(4, 4), "cpsat") == 36


@pytest.mark.parametrize("solver", SOLVERS)
def test_an_unfinished_search_is_not_an_answer(solver):
    assert solve(shuffled(6), solver, time_limit=0).verdict is Verdict.UNKNOWN
    with pytest.raises(TimeLimitError):
        list(solutions(blanks(12, 12), solver, time_limit=0.2))


@pytest.mark.parametrize("solver", SOLVERS)
def test_solutions_stream(solver):
    assert len(set(islice(solutions(blanks(12, 12), solver), 500))) == 500


def test_a_count_cut_short_anywhere_is_a_lower_bound(monkeypatch):
    monkeypatch.setattr(counting, "_LARGEST_SWEEP", 0)
    bounds = []
    for ticks in (3, 45, 80, 120):
        clock = iter(range(10**6))
        monkeypatch.setattr("dominosa.core.deadline.time.monotonic", clock.__next__)
        with pytest.raises(TimeLimitError) as stopped:
            count(blanks(6, 6), time_limit=ticks)
        bounds.append(stopped.value.at_least)
    assert bounds == sorted(bounds)
    assert 1 < bounds[-1] < 6728


def test_an_unknown_solver_is_refused():
    for function in (solve, count):
        with pytest.raises(InputError, match="not a solver"):
            function(blanks(2, 2), "magic")


@slow_if_interpreted
def test_the_corpus(corpus):
    for name, puzzle, expected in published(corpus):
        assert count(puzzle) == expected, name
        for solver in SOLVERS:
            result = solve(puzzle, solver)
            assert result.verdict is VERDICTS[min(2, expected)], name
            assert not expected or check(puzzle, result.solution) == [], name
