import pytest

from dominosa import Puzzle, TileSet, TileSetError, check, count, diagnose, parse, solve
from tests.oracle import brute_force

SOME_TILES = [[0, 0, 1, 3], [2, 2, 3, 3]]


@pytest.mark.parametrize("name", ["0..6", "1..6 no-doubles x2", "0-0 2-5"])
def test_any_set_can_be_partial(name):
    tiles = TileSet.parse(f"{name} Partial")
    assert tiles.partial
    assert str(tiles) == f"{name} partial"
    assert tiles != TileSet.parse(name) == TileSet(tiles)


def test_partial_alone_is_no_set():
    with pytest.raises(TileSetError, match="which set is partial"):
        TileSet.parse("partial")


@pytest.mark.parametrize("tiles", [None, "0..3"])
def test_it_is_not_inferred_but_the_error_names_it(tiles):
    with pytest.raises(TileSetError, match=r"`tiles='0\.\.3 partial'`"):
        parse(str(SOME_TILES), tiles=tiles)


def test_it_is_not_named_where_it_would_not_help():
    with pytest.raises(TileSetError) as refused:
        Puzzle([[3] * 4] * 2)
    assert "partial" not in str(refused.value)


def test_the_grid_must_be_even_and_no_larger_than_the_set():
    with pytest.raises(TileSetError, match="covers at most 6"):
        Puzzle(SOME_TILES, "0..1 partial")
    with pytest.raises(TileSetError, match="odd number"):
        Puzzle([[0, 1, 2]], "0..6 partial")


def test_a_tile_may_be_left_out_but_not_repeated():
    puzzle = Puzzle([[0, 0], [1, 1]], "0..6 partial")
    assert check(puzzle, "r1c1-r1c2 r2c1-r2c2") == []
    assert check(puzzle, "r1c1-r2c1 r1c2-r2c2") == ["0-1 is used 2 times, but the set holds 1"]


@pytest.mark.parametrize("tiles", ["0..6", "0..7 partial"])
def test_a_grid_far_from_its_stated_set_has_no_solution(tiles):
    puzzle = Puzzle([[3] * 8] * 6 + [[9] * 8], tiles)
    assert (count(puzzle), solve(puzzle).verdict) == (0, "none")
    assert "9 appears 8 times; no tile shows that." in diagnose(puzzle).problems


def test_a_number_in_surplus_is_named_and_corrected():
    found = diagnose(Puzzle([[0, 0, 0, 0], [0, 1, 2, 2]], "0..2 partial"), time_limit=None)
    assert found.problems == ("0 appears 5 times; it should appear at most 4 times.",)
    assert {change.old for one in found.corrections for change in one.changes} == {0}


def test_every_change_of_one_cell_is_found():
    grid = [[0, 1, 0], [1, 0, 2]]

    def solvable_with(row, column, new):
        changed = [list(values) for values in grid]
        changed[row][column] = new
        return brute_force(Puzzle(changed, "0..2 partial"))

    found = diagnose(Puzzle(grid, "0..2 partial"), time_limit=None).corrections
    changes = [(row, column, new) for row in range(2) for column in range(3) for new in range(3)]
    assert found
    assert {(*cell, new) for one in found for cell, _, new in one.changes} == {
        change for change in changes if solvable_with(*change)
    }


def test_a_partial_grid_taken_for_a_smaller_set_is_pointed_out():
    puzzle = Puzzle([[0, 0, 0, 1], [1, 2, 2, 3], [1, 3, 3, 3]])
    assert str(puzzle.tiles) == "0..3 no-doubles"
    advice = diagnose(puzzle).problems[-1]
    assert advice == "It has a solution if tiles may be left out: `tiles='0..3 partial'`."
