import numpy as np
import pytest

import dominosa
from dominosa import (
    InputError,
    Level,
    LimitError,
    Puzzle,
    TileSet,
    TileSetError,
    check,
    generate_batch,
)
from dominosa.grids.symmetry import canonical_form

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
    with pytest.raises(TileSetError, match="`tiles`"):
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


def test_levels_compare_by_difficulty():
    assert sorted(Level) == list(Level)
    assert Level.MEDIUM < Level.HARD <= "hard" < Level.EXPERT >= Level.EASY
    assert Level.FIENDISH > "medium"


def test_a_lost_row_is_suggested():
    [made] = generate_batch(1, level=None, seed=1)
    with pytest.raises(TileSetError, match="needs 56, so check for a lost or extra row"):
        Puzzle(made.puzzle.grid[1:])


def test_every_form_of_a_puzzle_will_do(tmp_path):
    [made] = generate_batch(1, order=3, seed=1, verify=False)
    forms = [made, made.puzzle, made.puzzle.grid, np.array(made.puzzle.grid)]
    for given in [*forms, *([form] for form in forms)]:
        assert dominosa.to_text(given) == f"{made.puzzle}\n"
        [other] = generate_batch(1, order=3, seed=1, verify=False, exclude=given)
        assert other.puzzle != made.puzzle
    assert dominosa.write_sheet(made.puzzle.grid, tmp_path / "a.svg") == [tmp_path / "a.svg"]
    assert check(GRID, "r1c1-r2c1 r1c2-r1c3 r2c2-r2c3") == []
    assert check(GRID, None) == ["None is not a list of slots"]


@pytest.mark.parametrize(
    "call",
    [
        lambda: Puzzle(GRID, title=5),
        lambda: dominosa.hint(GRID, None),
        lambda: dominosa.solve(GRID, time_limit="5"),
        lambda: dominosa.parse(b"100\n011"),
        lambda: generate_batch(2.5),
        lambda: generate_batch(1, exclude="seen.txt"),
        lambda: generate_batch(1, exclude=["seen.txt"]),
        lambda: dominosa.squares.count("classic", {(0, 7): 6}),
    ],
)
def test_an_argument_of_the_wrong_kind_is_our_error(call):
    with pytest.raises(InputError):
        call()
