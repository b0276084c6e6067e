import random
from itertools import islice
from unittest.mock import patch

import pytest
from hypothesis import given

import dominosa
from dominosa import InputError, TimeLimitError, Verdict, check, count, solutions, solve
from dominosa._kernel import is_compiled
from dominosa.core.deadline import Deadline
from dominosa.solvers import SOLVERS, counting
from dominosa.solvers.native import undecided_slots
from tests.oracle import PUZZLES, blanks, brute_force, published, random_puzzle, small_puzzles

VERDICTS = (Verdict.NONE, Verdict.UNIQUE, Verdict.MULTIPLE)


def shuffled(order, seed=1):
    return next(dominosa.generate_batch(1, order=order, level=None, seed=seed)).puzzle


@pytest.mark.parametrize("solver", SOLVERS)
@given(small_puzzles())
def test_solvers_agree_with_brute_force(solver, puzzle):
    expected = brute_force(puzzle)
    found = list(solutions(puzzle, solver))
    assert len(found) == len(expected)
    assert set(map(frozenset, found)) == expected
    assert solve(puzzle, solver).verdict is VERDICTS[min(2, len(expected))]


@given(small_puzzles())
def test_counts_and_undecided_slots_agree_with_brute_force(puzzle):
    expected = brute_force(puzzle)
    assert count(puzzle) == len(expected)
    with patch.object(counting, "_FEW_SOLUTIONS", 0):
        assert count(puzzle) == len(expected)
    used = frozenset().union(*expected)
    assert set(undecided_slots(puzzle, Deadline())) == used - used.intersection(*expected)


def test_branching_counts_as_sweeping_does(monkeypatch):
    rng = random.Random(1)
    puzzles = [random_puzzle(rng, 5, 6, order, 0.05) for order in [0, 1, 2, 3] * 10]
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


@pytest.mark.skipif(not is_compiled(), reason="the large grids take minutes when interpreted")
def test_the_corpus(corpus):
    for name, puzzle, expected in published(corpus):
        assert count(puzzle) == expected, name
        for solver in SOLVERS:
            result = solve(puzzle, solver)
            assert result.verdict is VERDICTS[min(2, expected)], name
            assert not expected or check(puzzle, result.solution) == [], name
