import random

from dominosa import Diagnosis, Puzzle, Verdict, diagnose, generate, generate_batch
from tests.oracle import brute_force


def changed(puzzle, changes):
    grid = [list(row) for row in puzzle.grid]
    for (row, column), number in changes:
        grid[row][column] = number
    return Puzzle(grid, puzzle.tiles)


def mended(puzzle, correction):
    return changed(puzzle, [(cell, new) for cell, _, new in correction.changes])


def test_the_true_correction_of_one_cell_is_offered():
    rng = random.Random(1)
    for made in generate_batch(30, level="easy", seed=1, verify=False):
        cell = rng.randrange(7), rng.randrange(8)
        wrong = (made.puzzle.number_at(cell) + rng.randint(1, 9)) % 10
        mistyped = changed(made.puzzle, [(cell, wrong)])
        found = diagnose(mistyped, time_limit=None).corrections
        assert made.puzzle in [mended(mistyped, one) for one in found]


def test_swaps_are_all_found_and_the_unique_ones_come_first():
    puzzle = Puzzle([[0, 1, 0, 2], [1, 0, 2, 1], [0, 2, 1, 2]])
    cells = [(row, column) for row in range(3) for column in range(4)]
    swapped = {
        changed(puzzle, [(one, puzzle.number_at(other)), (other, puzzle.number_at(one))])
        for one in cells
        for other in cells
    }
    expected = {grid: len(found) == 1 for grid in swapped if (found := brute_force(grid))}
    found = diagnose(puzzle, time_limit=None)
    assert found.problems == ("The grid has no place for 0-0, 1-1 and 2-2.",)
    assert {mended(puzzle, one): one.verdict == "unique" for one in found.corrections} == expected


def test_one_swap_is_undone():
    puzzle = generate(4, "easy", seed=2, verify=False)
    cells = [(row, column) for row in range(5) for column in range(6)]
    swaps = (
        changed(puzzle, [((0, 0), puzzle.number_at(cell)), (cell, puzzle.number_at((0, 0)))])
        for cell in cells
    )
    mistyped = next(grid for grid in swaps if not brute_force(grid))
    found = diagnose(mistyped, time_limit=None).corrections
    assert puzzle in [mended(mistyped, one) for one in found]
    assert str(found[0]).startswith("Swapping")
    verdicts = [one.verdict for one in found]
    assert verdicts == sorted(verdicts, key=lambda verdict: verdict is Verdict.MULTIPLE)
    for one in found:
        assert (len(brute_force(mended(mistyped, one))) == 1) == (one.verdict is Verdict.UNIQUE)


def test_two_wrong_cells_are_both_corrected():
    puzzle = generate(seed=1, verify=False)
    mistyped = changed(puzzle, [((0, 0), 9), ((6, 7), 9)])
    found = diagnose(mistyped)
    assert "9 appears 2 times; no tile shows that." in found.problems
    assert puzzle in [mended(mistyped, one) for one in found.corrections]


def test_running_out_of_time_is_told():
    found = diagnose([[0, 0, 0], [0, 1, 1]], time_limit=0)
    assert (
        found.problems[0] == "0 appears 4 times and 1 appears 2 times; each should appear 3 times."
    )
    assert not found.complete


def test_a_solvable_grid_has_no_fault():
    assert diagnose([[0, 0, 1], [0, 1, 1]]) == Diagnosis()
