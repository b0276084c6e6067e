"""One grid, typed as rows of numbers."""

import pytest

from dominosa.core.errors import InputError, TileSetError
from dominosa.formats import parse
from tests.formats.grids import FIRST, RING, SMALL, changed, mistyped, shuffled, typed

ROWS = typed(FIRST)
LINES = ROWS.splitlines(keepends=True)
DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"


@pytest.mark.parametrize("between", [" ", "   ", "\t", ",", ", ", ";", "", " | ", "\xa0", "\u3000"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", " \t\n", "\n\n", "\r\r\n", "\u200b\n"])
def test_separators_and_line_ends(between, end):
    assert parse("\ufeff" + typed(FIRST, between, end)).grid == FIRST


@pytest.mark.parametrize(
    "heading",
    [
        *["7", "6", "12", "7 8", "8 7", "7 x 8", "7x8", "7 \u00d7 8", "7 by 8", "6 7 8", "7\n8"],
        *["Problem 1", "Problem1", "Sunday", "No. 12", "25 December 2026", "2026", "2026-12-25"],
        *["25/12/2026", "12:30", "Dominosa\n========", "Puzzle 3\n7 8", "7 8\nPuzzle 3", "#1"],
        *["# 1 2 3 4 5 6 7 8", "# 1 2 3 4 5 6 7", "% 7 8 [[1]]", "// rows: 7", "; note", "#"],
        *["1 2 3 4 5 6 7 8", "A B C D E F G H", "Source: https://example.org/a/1", "(7 x 8)"],
    ],
)
@pytest.mark.parametrize("between", [" ", "", ","])
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_heading_changes_nothing(heading, between, gap):
    assert parse(heading + gap + typed(FIRST, between)).grid == FIRST


@pytest.mark.parametrize(
    "text",
    [
        "1 2 3\n1 0 0\n0 1 1",
        "2 x 3\n1 0 0\n0 1 1",
        "2 3\n1 0 0 0 1 1",
        "2\n100\n011",
        "100/011",
        "1 0 0 / 0 1 1",
        "100011",
        "10001[1]",
        "Problem 1\n\n   1 0 0\n\n   0 1 1\n",
        "1 0 0  # top row\n# the middle\n0 1 1  % bottom\nThe end",
        "[1, 0, 0]\n[0, 1, 1]",
        "1.0 0.0 0.0\n00 01 01",
        "\uff11 \uff10 \uff10\n0 1 1",
        "+---+---+---+\n| 1 | 0 | 0 |\n+---+---+---+\n| 0 | 1 | 1 |\n+---+---+---+",
        "┌───────┐\n│ 1 0 0 │\n│ 0 1 1 │\n└───────┘",
        "100\n011\n\n7",
        "1.000e+00 0.000e+00 0.000e+00\n0.000e+00 1.000e+00 1.000e+00",
        "\x1b[1;32m1 0 0\x1b[0m\n0 1 1",
        "```\n1 0 0\n0 1 1\n```",
        "# 0 0 0\n# 1 1 1\n\n1 0 0\n0 1 1",
    ],
)
def test_other_ways_to_type_a_grid(text):
    assert parse(text).grid == SMALL


def test_a_header_of_order_0():
    assert parse("0 1 2\n0 0").grid == parse("0 0").grid == parse("1 2\n0 0").grid == ((0, 0),)


@pytest.mark.parametrize("after", range(1, 7))
def test_a_stray_blank_line(after):
    assert parse("".join([*LINES[:after], "\n", *LINES[after:]])).grid == FIRST


def test_a_stray_blank_line_after_a_packed_row_that_is_nearly_a_puzzle():
    assert parse("321112\n\n03..03\n01..01\n202233").height == 4


def test_numbered_rows_and_columns():
    rows = [f"{number} {line}" for number, line in enumerate(LINES)]
    assert parse("".join(rows)).grid == FIRST
    assert parse("  0 1 2 3 4 5 6 7\n" + "".join(rows)).grid == FIRST


@pytest.mark.parametrize("hole", "#.xXn")
@pytest.mark.parametrize("between", [" ", "", ","])
def test_holes(hole, between):
    cross = ((None, 0, 0, None), (1, 1, 2, 2), (0, 1, 0, 2), (None, 1, 2, None))
    framed = tuple((None, *row, None) for row in SMALL)
    for grid in (RING, cross, framed):
        assert parse("# a shape\n" + typed(grid, between, hole=hole)).grid == grid


@pytest.mark.parametrize("order", [10, 12, 22, 23, 35])
@pytest.mark.parametrize("between", [" ", ""])
def test_letters_for_ten_and_up(order, between):
    grid = shuffled(str(order), order + 2)
    text = typed([[DIGITS[number] for number in row] for row in grid], between)
    assert parse(text).grid == parse(text.upper()).grid == grid


def test_letters_after_a_hole_are_not_a_comment():
    grid = tuple((*row[:3], None, *row[3:]) for row in shuffled("20", 22))
    lettered = [[cell if cell is None else DIGITS[cell] for cell in row] for row in grid]
    assert parse(typed(lettered, "", hole="#")).grid == grid


def test_a_cell_string_with_brackets():
    grid = shuffled("11", 13)
    assert (
        parse(typed([[n if n < 10 else f"[{n}]" for n in row] for row in grid], "", "")).grid
        == grid
    )


@pytest.mark.parametrize(
    ("tiles", "width"),
    [("0..6", 7), ("1..6", 7), ("0..6 no-doubles", 7), ("0..6 x2", 8), ("0..6", 2)],
)
def test_the_set_is_inferred(tiles, width):
    grid = shuffled(tiles, width)
    puzzle = parse(typed(grid))
    assert (puzzle.grid, str(puzzle.tiles)) == (grid, tiles)


@pytest.mark.parametrize("heading", ["", "7 8\n", "Sunday\n\n"])
@pytest.mark.parametrize("grid", [mistyped(FIRST), changed(mistyped(FIRST), 0, 0, 9)])
def test_a_mistyped_grid_is_a_puzzle(heading, grid):
    puzzle = parse(heading + typed(grid))
    assert (puzzle.grid, str(puzzle.tiles)) == (grid, "0..6")


@pytest.mark.parametrize("between", [" ", "\n"])
def test_one_line_of_numbers_can_be_read_in_two_ways(between):
    text = between.join(ROWS.split())
    with pytest.raises(InputError, match="two ways; give `size='7x8'` or `size"):
        parse(text)
    assert parse(text, size=(7, 8)).grid == FIRST
    assert parse(text, size=(1, 56)).height == 1


def test_a_grid_far_from_any_set_names_the_flag():
    with pytest.raises(TileSetError, match=r"lines 1-2, 2 rows of 2: .* `tiles`"):
        parse("0 5\n3 3")
    assert parse("0 5\n3 3", tiles="0-5,3-3").grid == ((0, 5), (3, 3))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "there is no grid"),
        ("Just words\n# and a comment", "there is no grid"),
        ("1 0 0\n0 1 1 1\n1 0 0", "line 2: this row has 4 cells, but other rows have 3"),
        ("1 0 0\n0 1", "line 2: this row has 2 cells, but other rows have 3"),
        ("1\n2\n3", "odd number of cells"),
        ("100/01", "line 1: row 2: this row has 2 cells"),
        ("7 8\n" + "".join(LINES[:6]), "the size is given as 7x8, but the grid has 6 rows of 8"),
        ("7 9\n" + ROWS, "the size is given as 7x9"),
        (ROWS + LINES[0], "lines 1-8, 8 rows of 8: no usual tile set"),
        (ROWS[2:], "line 1: this row has 7 cells, but other rows have 8"),
        (typed(FIRST, "")[1:], "line 1: this row has 7 cells, but other rows have 8"),
        (typed(changed(FIRST, 2, 3, "O")), "line 3: 'O' is not a number"),
        (typed(changed(FIRST, 0, 3, "?")), "line 1, cell 4: this cell is unknown"),
        (typed(changed(FIRST, 6, 3, "?"), ""), "line 7, cell 4: this cell is unknown"),
        (typed(changed(FIRST, 2, 3, -2)), "line 3, cell 4: '-2' is not a whole number"),
        (typed(changed(FIRST, 2, 3, 2.5)), "line 3, cell 4: '2.5' is not a whole number"),
        (typed(changed(FIRST, 2, 3, None)), "'.' was taken for a hole at r3c4"),
    ],
)
def test_what_is_wrong_is_named(text, message):
    with pytest.raises(InputError) as caught:
        parse(text)
    assert message in str(caught.value)
