import numpy as np
import pytest

from dominosa import InputError, LimitError, Puzzle, TileSet, TileSetError, check, generate_batch
from dominosa.core.symmetry import canonical_form

GRID = [[0, 0, 1], [0, 1, 1]]
SOLUTION = [((0, 0), (1, 0)), ((0, 1), (0, 2)), ((1, 1), (1, 2))]


@pytest.mark.parametrize(
    "name", ["0..6", "1..6", "0..6 no-doubles", "0..4 x2", "1..6 no-doubles x2"]
)
def test_a_usual_set_is_inferred_and_named(name):
    [made] = generate_batch(1, tiles=name, level=None, seed=1)
    assert str(Puzzle(made.puzzle.grid).tiles) == name


def test_a_listed_set_keeps_its_copies():
    tiles = TileSet.parse("5-2, 0-0 2-5")
    assert list(tiles) == [(0, 0), (2, 5), (2, 5)]
    assert TileSet.parse(str(tiles)) == tiles


def test_a_grid_near_a_usual_set_is_a_mistyped_puzzle_of_it():
    [made] = generate_batch(1, level=None, seed=1)
    grid = [list(row) for row in made.puzzle.grid]
    grid[0][0], grid[3][3] = 9, 8
    assert str(Puzzle(grid).tiles) == "0..6"


def test_a_grid_far_from_any_set_names_the_flag():
    with pytest.raises(TileSetError, match="--tiles"):
        Puzzle([[3] * 8] * 7)


def test_numpy_arrays_are_grids():
    holed = [[0, 0, 1, None], [0, 1, 1, None]]
    assert Puzzle(np.array(GRID, dtype=np.uint8)) == Puzzle(GRID)
    assert Puzzle(np.array(holed, dtype=float)) == Puzzle(holed)
    assert Puzzle(np.ma.masked_invalid(np.array(holed, dtype=float))) == Puzzle(holed)


@pytest.mark.parametrize(
    ("grid", "message"),
    [
        ([], "no rows"),
        ([[None]], "no numbers"),
        ([[0, 0], [0], [1, 1]], "row 2 has 1"),
        ([[0, 0.5]], "r1c2 holds 0.5"),
        ([[0, -1]], "negative"),
        ([0, 0], "list of rows"),
        ("0 0", "parse"),
    ],
)
def test_a_bad_grid_is_refused_with_its_cause(grid, message):
    with pytest.raises(InputError, match=message):
        Puzzle(grid)


def test_the_limits_are_kept():
    with pytest.raises(LimitError):
        TileSet.full(301)
    with pytest.raises(LimitError):
        TileSet.parse("0..6 x999999999")


def test_the_checker_names_each_fault():
    assert check(GRID, SOLUTION) == []
    assert "r2c2 is covered 0 times" in check(GRID, SOLUTION[:2])
    upright = [((0, column), (1, column)) for column in range(3)]
    assert check([[0, 0, 1], [1, 1, 0]], upright)[1].startswith("0-1 is used 3 times")
    assert check(GRID, [((0, 0), (1, 1))]) == ["r1c1 and r2c2 are not side by side"]


def test_disguises_share_a_canonical_form():
    one, other = (np.array(made.puzzle.grid) for made in generate_batch(2, level=None, seed=1))
    disguises = [one, np.rot90(one), one[::-1], 6 - one.T, (one + 3) % 7]
    forms = {canonical_form(Puzzle(grid).grid) for grid in disguises}
    assert len(forms) == 1
    assert canonical_form(Puzzle(other).grid) not in forms
