"""Marks, indentation and gutters, which only the columns of several rows can tell."""

import pytest

from dominosa import generate
from dominosa.core.puzzle import Puzzle
from dominosa.formats import parse, read_all
from tests.formats.grids import (
    FIRST,
    RING,
    SECOND,
    SMALL,
    THIRD,
    beside,
    changed,
    found_in,
    mistyped,
    shuffled,
    typed,
)

LARGE = shuffled("11", 13)
MEDIUM = shuffled("3", 5)


def poured(outline, tiles):
    """A shape of the tiles' numbers, with a cell for each #."""
    numbers = iter(shuffled(tiles, 1000)[0])
    return tuple(tuple(next(numbers) if mark == "#" else None for mark in row) for row in outline)


DIAMOND = poured(["..##..", "######", "######", ".####.", "..##.."], "3")
STAIRS = poured(["##......", "####....", "######..", "########"], "3")
FRAME = poured(["#" * 14, *["####......####"] * 13, "#" * 14], "10")


@pytest.mark.parametrize("mark", [*"-._+*=~:/\u00b7\u2022\u2013", " - ", " \u00b7 ", " & ", "--"])
@pytest.mark.parametrize("grid", [FIRST, LARGE, mistyped(FIRST)])
def test_a_mark_between_all_numbers_parts_them(mark, grid):
    assert parse(typed(grid, mark)).grid == grid


@pytest.mark.parametrize("bullet", [*"-*+>\u00b7\u2022\u2013", "> >", "//", "%", "#", "--"])
@pytest.mark.parametrize("between", [" ", "", ", "])
def test_a_bullet_is_no_hole(bullet, between):
    text = "".join(f"{bullet} {line}\n" for line in typed(FIRST, between).splitlines())
    assert parse(text).grid == FIRST


@pytest.mark.parametrize("between", [" ", ""])
@pytest.mark.parametrize("grid", [RING, DIAMOND, STAIRS])
@pytest.mark.parametrize("hole", "-_\u00b7")
def test_the_same_marks_are_holes_where_they_draw_a_shape(hole, between, grid):
    assert parse(typed(grid, between, hole=hole)).grid == grid


def test_marks_leave_the_title_the_header_and_a_mistake_as_they_are():
    assert parse("Sunday\n7 8\n" + typed(FIRST, "-")) == Puzzle(FIRST, title="Sunday")
    assert found_in(typed(FIRST, "-")[2:]) == [
        "line 1: this row has 7 cells, but other rows have 8"
    ]
    assert parse("- - - - - - - -\n" + typed(FIRST) + "- - - - - - - -\n").grid == FIRST


@pytest.mark.parametrize("between", [" ", ",", "\t"])
def test_minus_one_is_a_hole(between):
    assert parse(typed(DIAMOND, between, hole="-1")).grid == DIAMOND


@pytest.mark.parametrize("grid", [DIAMOND, RING, STAIRS])
@pytest.mark.parametrize("between", ["", " ", "   "])
@pytest.mark.parametrize("heading", ["", "Shape\n", "7 x 9\n\n"])
def test_blanks_are_holes_where_the_numbers_line_up(grid, between, heading):
    heading = heading.replace("7 x 9", f"{len(grid)} x {len(grid[0])}")
    assert parse(heading + typed(grid, between, hole=" ")).grid == grid


@pytest.mark.parametrize("align", "<>")
def test_blanks_among_numbers_of_two_digits(align):
    rows = [[f"{'' if n is None else n:{align}2}" for n in row] for row in FRAME]
    assert parse(typed(rows)).grid == FRAME


def test_careless_indentation_is_no_shape():
    assert parse("  " + typed(FIRST)).grid == FIRST
    rows = [FIRST[0][:-1], (FIRST[0][-1], *FIRST[1]), *FIRST[2:]]
    assert found_in(typed(rows)) == ["line 1: this row has 7 cells, but other rows have 8"]


@pytest.mark.parametrize("gutter", ["  ", "      ", "\t", " | "])
@pytest.mark.parametrize("grids", [[FIRST, SECOND], [FIRST, mistyped(SECOND), THIRD], [MEDIUM] * 2])
def test_grids_side_by_side(gutter, grids):
    assert found_in(beside(map(typed, grids), gutter)) == grids


@pytest.mark.parametrize("grids", [[FIRST, MEDIUM], [MEDIUM, FIRST, SMALL], [LARGE, LARGE[::-1]]])
def test_grids_of_any_size_side_by_side(grids):
    assert found_in(beside([str(Puzzle(grid)) for grid in grids], "     ")) == grids


@pytest.mark.parametrize("between", ["", ","])
def test_packed_rows_side_by_side(between):
    text = beside([typed(FIRST, between), typed(SECOND, between)], "    ")
    assert found_in(text) == [FIRST, SECOND]


def test_with_no_gutter_only_puzzles_that_have_solutions_stand_side_by_side():
    left, right = (generate(3, seed=seed).grid for seed in (1, 2))
    assert found_in(beside([typed(left), typed(right)], " ")) == [left, right]
    unsolvable = ((0, 0, 0, 0, 0), (1, 1, 1, 1, 1), (2, 2, 2, 2, 2), (3, 3, 3, 3, 3))
    text = beside([typed(left), typed(unsolvable)], " ")
    assert str(parse(text).tiles) == "0..3 x2"
    assert found_in(text, tiles="3") == found_in(text, size=(4, 5)) == [left, unsolvable]


def test_a_page_of_four_with_their_titles(tmp_path):
    puzzles = [Puzzle(shuffled(seed=seed), title=f"Puzzle {seed}") for seed in range(4)]
    texts = [f"{puzzle.title}\n{puzzle}" for puzzle in puzzles]
    (tmp_path / "page").write_text(beside(texts[:2], "    ") + "\n" + beside(texts[2:], "    "))
    assert read_all(tmp_path / "page") == puzzles


def test_a_bad_grid_beside_a_good_one_is_reported():
    first, bad = found_in(beside([typed(FIRST), typed(changed(SECOND, 1, 1, "?"))], "   "))
    assert (first, bad) == (
        FIRST,
        "line 2, cell 2: this cell is unknown ('?'), but every number must be known",
    )


def test_a_gutter_does_not_part_one_set():
    for grid in (FIRST, shuffled("6 x2", 16)):
        half = len(grid[0]) // 2
        halves = [typed([row[:half] for row in grid]), typed([row[half:] for row in grid])]
        assert found_in(beside(halves, "   ")) == [grid]
    both = tuple(left + right for left, right in zip(FIRST, SECOND, strict=True))
    assert found_in(typed(both), tiles="6 x2") == found_in(f"tiles: 6 x2\n{typed(both)}") == [both]


def test_empty_columns_between_all_of_a_sheet_are_no_holes():
    assert found_in(typed(FIRST, ",,")) == [FIRST]


def test_words_beside_a_grid_in_a_sheet_are_left_out():
    lines = typed(FIRST, ",", ",,\n").splitlines()
    lines[1] += "found in the paper"
    assert found_in("\n".join(lines)) == [FIRST]


def test_a_mistyped_last_row_of_a_sheet_is_not_parted_for_ever():
    text = typed([(*row, None) for row in (*MEDIUM, (1, "?", 2, 3, 0))], ",", hole="")
    assert len(found_in(text)) == 1
