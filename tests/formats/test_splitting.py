"""Several grids in one text."""

import pytest

from dominosa import count
from tests.formats.grids import (
    FIRST,
    RING,
    SECOND,
    SMALL,
    THIRD,
    changed,
    found_in,
    mistyped,
    shuffled,
    typed,
)


@pytest.mark.parametrize(
    "before",
    ["", "\n", "\n\n\n", "7\n", "7 8\n", "\n6 7 8\n\n", "Problem 1\n", "---\n", "# next\n"],
)
@pytest.mark.parametrize(("between", "end"), [(" ", "\n"), ("", "\n"), (",", "\n"), (" ", "\n\n")])
def test_one_grid_after_another(before, between, end):
    grids = [FIRST, mistyped(SECOND), THIRD]
    assert found_in("".join(before + typed(grid, between, end) for grid in grids)) == grids


@pytest.mark.parametrize(
    "grids",
    [
        [SMALL, FIRST, shuffled("3", 5), shuffled("9", 11)],
        [shuffled(width=7, seed=seed) for seed in range(20)],
        [shuffled("1..6", 7, seed) for seed in range(3)],
        [RING, RING[::-1]],
        [SMALL] * 5,
    ],
)
@pytest.mark.parametrize("separator", ["", "\n"])
def test_grids_of_any_kind(grids, separator):
    assert found_in(separator.join(map(typed, grids))) == grids


@pytest.mark.parametrize("between", [" ", ","])
def test_lines_are_counted_from_the_start_of_a_long_file(between):
    grids = [FIRST, mistyped(SECOND), THIRD, changed(FIRST, 1, 0, "?"), SECOND]
    found = found_in("\n".join(typed(grid, between) for grid in grids))
    assert found.pop(3).startswith("line 26, cell 1")
    assert found == [*grids[:3], SECOND]


def test_headers_as_wide_as_the_rows():
    assert found_in(("1 2 3\n" + typed(SMALL)) * 3) == [SMALL] * 3


def test_a_count_of_puzzles_comes_first():
    assert found_in(f"2\n7 8\n{typed(FIRST)}7 8\n{typed(SECOND)}") == [FIRST, SECOND]
    assert found_in(f"2\n{typed(FIRST)}{typed(SECOND)}") == [FIRST, SECOND]


@pytest.mark.parametrize("between_rows", ["", "/"])
def test_a_puzzle_a_line(between_rows):
    grids = [FIRST, SMALL, SECOND, SMALL, SMALL]
    assert found_in("\n".join(typed(grid, "", between_rows) for grid in grids)) == grids


def test_a_stated_set_tells_where_a_grid_ends():
    text = typed(FIRST) + typed(SECOND)
    assert (
        found_in(text)
        == found_in(text, tiles="6")
        == found_in(text, size=(7, 8))
        == [FIRST, SECOND]
    )
    assert found_in(text, tiles="6 x2") == found_in(text, size=(14, 8)) == [FIRST + SECOND]
    assert found_in("0 5\n3 3\n5 3\n0 3", tiles="0-5,3-3") == [((0, 5), (3, 3)), ((5, 3), (0, 3))]


def test_mistakes_that_may_cancel_out_are_not_guessed_at():
    def with_typo(grid, old, new):
        row = next(index for index, cells in enumerate(grid) if old in cells)
        return changed(grid, row, grid[row].index(old), new)

    grids = [with_typo(with_typo(FIRST, 0, 1), 2, 3), with_typo(SECOND, 1, 0)]
    text = "".join(map(typed, grids))
    [message] = found_in(text)
    assert "give `size='7x8'` for 2 grids, or `tiles='0..6 x2'` for one" in message
    assert found_in(text, size=(7, 8)) == grids


@pytest.mark.parametrize("separator", ["", "\n"])
def test_a_bad_grid_does_not_spoil_the_rest(separator):
    ragged = typed(SECOND)[:-3] + "\n"
    first, bad, third = found_in(separator.join([typed(FIRST), ragged, typed(THIRD)]))
    assert (first, third) == (FIRST, THIRD)
    assert "has 7 cells, but other rows have 8" in bad


@pytest.mark.parametrize("tiles", [None, "6"])
def test_a_missing_row_does_not_make_a_grid_of_two_halves(tiles):
    first, bad = found_in(typed(FIRST + SECOND[1:] + THIRD + FIRST), tiles)
    assert first == FIRST
    assert bad.startswith("lines 8-27, 20 rows of 8")


@pytest.mark.parametrize("header", ["8\n", "8 7\n", "6 8 7\n"])
@pytest.mark.parametrize("rows", [slice(1, None), slice(None, None, 2)])
def test_a_bad_grid_under_a_header_is_one_error(header, rows):
    tall = [shuffled(width=7, seed=seed) for seed in range(3)]
    text = "".join(header + typed(grid) for grid in (tall[0], tall[1][rows], tall[2]))
    first, bad, third = found_in(text)
    assert (first, third) == (tall[0], tall[2])
    assert bad.startswith("lines 11-")


def test_a_stack_short_of_a_row_is_not_a_mistyped_set_of_many_copies():
    tall = [shuffled("9", 10, seed) for seed in range(5)]
    *sound, bad = found_in("".join(map(typed, tall)).rsplit("\n", 2)[0])
    assert (sound, type(bad)) == (tall[: len(sound)], str)


def test_a_column_is_not_a_stack_of_single_tiles():
    [message] = found_in("0\n" * 10)
    assert message.startswith("lines 1-10, 10 rows of 1: no usual tile set")


def test_packed_rows_are_not_taken_for_headers():
    grids = [shuffled("3", 4, seed) for seed in range(30)]
    assert found_in("".join(typed(grid, "") for grid in grids)) == grids


@pytest.mark.parametrize("separator", ["", "\n"])
def test_a_long_file_of_bare_and_mistyped_grids(separator):
    grids = [shuffled(seed=seed) for seed in range(6000)]
    grids[::7] = map(mistyped, grids[::7])
    assert found_in(separator.join(map(typed, grids))) == grids


def test_two_copies_of_a_set_are_whole_unless_each_half_is_a_puzzle():
    for seed in range(40):
        halves = shuffled("3", 5, seed), shuffled("3", 5, -seed - 1)
        whole = tuple(left + right for left, right in zip(*halves, strict=True))
        assert found_in(typed(whole)) == (list(halves) if all(map(count, halves)) else [whole])
        assert found_in("8\n" + typed(halves[0] + halves[1])) == [halves[0] + halves[1]]
