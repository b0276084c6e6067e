"""Tables with labels or empty cells, as spreadsheets, Markdown and LaTeX have them."""

import random
import warnings
from itertools import product

import pytest

from dominosa.core.puzzle import Puzzle
from dominosa.core.tiles import TileSet
from dominosa.formats import parse, to_text
from tests.formats.grids import FIRST, found_in, shuffled, typed

PARTIAL = "0..6 partial"


def markdown(rows):
    top, *rest = typed(rows, " | ", " |\n", " ").splitlines()
    return "\n".join([f"| {top}", "|" + "---|" * len(rows[0]), *(f"| {line}" for line in rest)])


def latex(rows, end=" \\\\\n"):
    body = typed(rows, " & ", end, " ").replace("\n", "\n\\midrule\n", 1)
    return f"\\begin{{tabular}}{{cccc}}\n{body}\\end{{tabular}}"


STYLES = {
    "csv": lambda rows: typed(rows, ",", hole=""),
    "text": lambda rows: typed(rows, hole=" "),
    "markdown": markdown,
    "latex": latex,
    "ruled latex": lambda rows: latex(rows, " \\\\ \\hline\n"),
    "html": lambda rows: "<table><tr><td>" + typed(rows, "<td>", "<tr><td>", ""),
}
NOT_SEARCHED = [style for style in STYLES if style != "html"]


def partial_grids(count):
    chance = random.Random(1)
    for _ in range(count):
        height, width = chance.choice([(3, 4), (4, 3), (4, 4), (4, 5), (5, 4), (6, 6)])
        numbers = sum(chance.sample(list(TileSet.full(6)), height * width // 2), ())
        yield tuple(zip(*[iter(numbers)] * width, strict=True))


def shapes(count, width=8):
    """The numbers of a full set among holes, with a number in each row and column."""
    chance = random.Random(2)
    for seed in range(count):
        rows = [[*row, None, None] for row in shuffled("6", width, seed)]
        grid = tuple(tuple(chance.sample(row, len(row))) for row in rows)
        if all(set(column) != {None} for column in zip(*grid, strict=True)):
            yield grid


def labelled(grid, sides, first):
    rows = [[first + at, *row] if "left" in sides else row for at, row in enumerate(grid)]
    top = [None] * ("left" in sides) + [*range(first, first + len(grid[0]))]
    return [top, *rows] if "top" in sides else rows


@pytest.mark.parametrize(
    ("style", "sides"),
    [*product(NOT_SEARCHED, ["top", "left"]), *product(STYLES, ["top and left"])],
)
def test_labels_are_no_cells_of_a_full_set(style, sides):
    for order in (2, 3, 4):
        for seed in range(12):
            grid = shuffled(str(order), order + 1 + seed % 2, seed)
            assert found_in(STYLES[style](labelled(grid, sides, seed // 6))) == [grid]


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("sides", ["", "top and left"])
def test_a_partial_set_is_read_by_the_look_of_the_table(style, sides):
    for index, grid in enumerate(partial_grids(30)):
        assert found_in(STYLES[style](labelled(grid, sides, index % 2)), PARTIAL) == [grid]


@pytest.mark.parametrize("style", NOT_SEARCHED)
@pytest.mark.parametrize("side", ["top", "left"])
def test_labels_on_one_side_of_a_partial_set_are_dropped_or_named(style, side):
    for index, grid in enumerate(partial_grids(20)):
        text, size = STYLES[style](labelled(grid, side, index % 2)), (len(grid), len(grid[0]))
        with warnings.catch_warnings(record=True, action="always") as caught:
            is_right = parse(text, tiles=PARTIAL).grid == grid
        assert is_right or f"give `size='{size[0]}x{size[1]}'`" in str(caught[0].message)
        assert found_in(text, PARTIAL, size) == [grid]


def test_what_may_be_labels_on_one_side_of_a_web_page_s_table_is_named():
    with pytest.warns(UserWarning, match="if it is only labels, delete it"):
        parse(STYLES["html"](labelled([[0, 0, 5, 6], [4, 4, 6, 6]], "top", 1)), tiles=PARTIAL)


def test_a_labelled_table_that_has_lost_a_cell_is_an_error():
    rows = labelled(shuffled("3", 5), "top and left", 0)
    rows[2][2] = None
    assert "there is no number at r2c2" in found_in(STYLES["csv"](rows))[0]


@pytest.mark.parametrize("style", STYLES)
def test_letters_may_name_the_columns(style):
    for grid in partial_grids(10):
        rows = [[None, *"ABCDEF"[: len(grid[0])]], *labelled(grid, "left", 1)]
        assert found_in(STYLES[style](rows), PARTIAL) == [grid]


def test_letters_may_name_the_rows():
    assert found_in(typed([name, *row] for name, row in zip("ABCDEFG", FIRST, strict=True))) == [
        FIRST
    ]


@pytest.mark.parametrize("format", ["text", "csv"])
def test_a_stored_grid_that_only_looks_labelled_is_whole(format):
    framed = [[None, 0, 1, 2], [0, 0, 0, 1], [1, 1, 2, 2], [2, None, None, None]]
    counting = [[0, 0, 0, 0, 0, 0], [1, 1, 1, 1, 1, 1], [2, 2, 2, 2, 2, 2], [3, 3, 3, 3, 3, 3]]
    for puzzle in (Puzzle(framed), Puzzle(counting, "3 no-doubles x2")):
        assert parse(to_text(puzzle, format)) == puzzle


@pytest.mark.parametrize("style", ["markdown", "latex", "ruled latex", "html"])
def test_empty_cells_are_holes(style):
    for grid in shapes(20):
        assert found_in(STYLES[style](grid)) == [grid]


@pytest.mark.parametrize("hole", ".-")
def test_packed_rows_with_holes_are_no_dates_or_decimals(hole):
    for grid in (*shapes(150, 7), *shapes(50, 4)):
        assert found_in(typed(grid, "", hole=hole)) == [grid]


def test_two_boxes_are_two_grids_of_a_partial_set():
    top, bottom, rule = FIRST[:3], FIRST[3:], "+---------------+\n"
    text = "".join(rule + typed(grid, end=" |\n") + rule for grid in (top, bottom))
    assert found_in(text, PARTIAL) == [top, bottom]
    assert found_in(typed(top).replace("\n", "\n-------\n", 1), PARTIAL) == [top]
