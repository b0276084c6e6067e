import csv

import pytest

from dominosa.core.puzzle import Puzzle
from dominosa.formats import parse, to_text
from tests.formats.grids import FIRST, RING, SECOND, SMALL, changed, found_in, typed


def sheet(rows, delimiter):
    """The rows padded to one width, as a spreadsheet saves them."""
    width = max(map(len, rows))
    return typed([[*row, *[None] * (width - len(row))] for row in rows], delimiter, "\r\n", "")


@pytest.fixture(params=[",", ";", "\t"])
def delimiter(request):
    return request.param


@pytest.mark.parametrize(
    "spelling", ['"{}"', "{}.0", "{}.00", '"{},0"', " {} ", "'{}", "0{}", "{}.0E+00"]
)
def test_numbers_as_spreadsheets_spell_them(delimiter, spelling):
    assert (
        parse(sheet([[spelling.format(n) for n in row] for row in FIRST], delimiter)).grid == FIRST
    )


def test_decimal_commas():
    assert parse("sep=;\n1,0;0,0;0,0\n0,0;1,0;1,0").grid == SMALL


@pytest.mark.parametrize("grid", [FIRST, RING, ((None, 0, 0, None), (1, 1, 0, 1))])
def test_a_title_and_empty_cells_around_the_grid(delimiter, grid):
    rows = [[], [None, '"Sunday, page 3"'], [], *([None, None, *row, None] for row in grid), []]
    assert parse(sheet(rows, delimiter)) == Puzzle(grid, title="Sunday, page 3")


@pytest.mark.parametrize(
    ("names", "label"),
    [
        (range(8), "{}"),
        ("ABCDEFGH", "{}"),
        ([f"col {number}" for number in range(8)], "row {}"),
    ],
)
def test_names_of_columns_and_rows(delimiter, names, label):
    labelled = [[label.format(number), *row] for number, row in enumerate(FIRST)]
    assert parse(sheet([list(names), *FIRST], delimiter)) == Puzzle(FIRST)
    assert parse(sheet([[None, *names], *labelled], delimiter)) == Puzzle(FIRST)


def test_a_size_header(delimiter):
    assert parse(sheet([[7, 8], *FIRST], delimiter)).grid == FIRST


def test_grids_below_and_beside_each_other(delimiter):
    beside = [[*left, None, *right] for left, right in zip(FIRST, SECOND, strict=True)]
    assert found_in(sheet([*beside, [], *SMALL], delimiter)) == [FIRST, SECOND, SMALL]
    stacked = [[None, *row] for row in FIRST + SECOND]
    assert found_in(sheet(stacked, delimiter)) == [FIRST, SECOND]


@pytest.mark.parametrize(
    ("value", "message"),
    [
        (None, "no number at r3c4"),
        ("#REF!", "line 3, cell 4: '#REF!' is not"),
        (1.5, "'1.5' is not"),
    ],
)
def test_a_bad_cell_is_named(delimiter, value, message):
    [found] = found_in(sheet(changed(FIRST, 2, 3, value), delimiter))
    assert message in found


def test_an_error_in_the_first_cell_is_not_a_comment():
    [found] = found_in(typed(changed(FIRST, 0, 0, "#DIV/0!"), ","))
    assert found.startswith("line 1, cell 1: '#DIV/0!'")


def test_a_short_row_and_a_long_one_are_not_a_shape():
    rows = [FIRST[0][:-1], (FIRST[0][-1], *FIRST[1]), *FIRST[2:]]
    assert found_in(typed(rows, ",")) == ["line 1: this row has 7 cells, but other rows have 8"]


@pytest.mark.parametrize("title", ["=1+1", "+1", "-1", "@A1", 'a",=1+1', "a;=1", "\t=1", "a\n=1"])
def test_a_title_never_becomes_a_formula(title):
    text = to_text(Puzzle(SMALL, title=title), "csv")
    for delimiter in ",;":
        [cell], *_ = csv.reader(text.splitlines(), delimiter=delimiter)
        assert cell.startswith("title: ")
    assert parse(text).title == title


def test_a_line_break_in_a_quoted_cell(delimiter):
    rows = [['"Sunday\r\n12, ""hard""\r\n3"'], *FIRST]
    assert parse(sheet(rows, delimiter)) == Puzzle(FIRST, title='Sunday 12, "hard" 3')
    assert found_in(sheet([['"Sunday'], *FIRST, ['"Monday'], *SECOND], delimiter)) == [
        FIRST,
        SECOND,
    ]


def test_the_empty_rows_of_a_whole_sheet():
    assert found_in(typed(FIRST, ",") + ",,,,,,,\n" * 300_000) == [FIRST]
