from itertools import islice

import pytest
from hypothesis import given

import dominosa
from dominosa import InputError, Puzzle, TimeLimitError, Verdict, check, count, solutions, solve
from dominosa.grids.solve import SOLVERS, VARIANTS
from tests.marks import slow_if_interpreted
from tests.oracle import blanks, brute_force, published, shuffled, small_puzzles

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


@pytest.mark.parametrize("solver", SOLVERS)
def test_a_shape_with_unequal_colours_needs_no_search(solver):
    mutilated = [[None] + [0] * 9] + [[0] * 10] * 8 + [[0] * 9 + [None]]
    two_of_them = [[*row, None, None, *row[::-1]] for row in mutilated]
    for puzzle in (Puzzle(mutilated, "0..0 x49"), Puzzle(two_of_them, "0..0 x98")):
        assert solve(puzzle, solver, time_limit=0).verdict is Verdict.NONE
        assert count(puzzle, solver, time_limit=60) == 0
        assert "48 dark and 50 light" in dominosa.diagnose(puzzle).problems[0]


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


@pytest.mark.parametrize("solver", SOLVERS)
def test_an_unfinished_search_is_not_an_answer(solver):
    assert solve(shuffled(6), solver, time_limit=0).verdict is Verdict.UNKNOWN
    with pytest.raises(TimeLimitError):
        list(solutions(blanks(12, 12), solver, time_limit=0.2))


@pytest.mark.parametrize("solver", SOLVERS)
def test_solutions_stream(solver):
    assert len(set(islice(solutions(blanks(12, 12), solver), 500))) == 500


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
