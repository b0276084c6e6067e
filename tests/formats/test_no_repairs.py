"""What the reader must not mend or guess, and advice that works when it is followed."""

import json

import pytest

import dominosa
from dominosa.core.errors import InputError
from dominosa.core.messages import Line, Placed
from dominosa.core.phrases import Phrase, language_codes, options_in, shipped_language
from dominosa.core.puzzle import Puzzle
from dominosa.formats import parse
from dominosa.formats.base import ReadOptions
from dominosa.formats.reading import scan
from tests.formats.grids import FIRST, SECOND, SMALL, THIRD, changed, found_in, shuffled, typed
from tests.formats.test_tables import STYLES
from tests.formats.test_wrappers import WRAPPERS

PARTIAL = "0..3 partial"
TWO_ROWS = ((0, 0, 1, 2), (3, 3, 1, 3))
TWICE = ((1, 3, 1, 3, 3, 1), (2, 2, 2, 2, 2, 3), (2, 2, 2, 1, 1, 3), (3, 1, 1, 3, 3, 1))
SOLVABLE = ((0, 0, 2, 3, 0), (3, 1, 1, 1, 1), (2, 3, 3, 2, 1), (3, 2, 0, 2, 0))


def refusal(text, **stated):
    with pytest.raises(InputError) as caught:
        parse(text, **stated)
    return caught.value


def advised(error):
    return {name: setting for name, setting in options_in(error.message) if setting}


def test_three_ways_to_hold_a_grid_in_one_program():
    second = ",\n ".join(str(list(row)) for row in SECOND)
    third = typed(THIRD, ",", ",\n").rstrip(",\n")
    text = (
        f'"""The first was:\n\n{typed(FIRST)}"""\n\nsecond = [{second}]\n\nthird = [\n{third}\n]\n'
    )
    assert found_in(text) == [FIRST, SECOND, THIRD]


@pytest.mark.parametrize("name", ["python", "java", "json key", "table", "comment"])
def test_nothing_is_trimmed_from_a_grid_that_is_searched_for(name):
    with_column = tuple((index, *row) for index, row in enumerate(FIRST))
    with_row = (tuple(range(8)), *FIRST)
    for grid in (with_column, with_row):
        assert FIRST not in found_in(WRAPPERS[name](grid))


@pytest.mark.parametrize("name", ["python", "java", "facts", "json key", "table", "comment"])
def test_no_copies_are_inferred_for_it(name):
    text = WRAPPERS[name](TWICE)
    assert advised(refusal(text)) == {"tiles": "1..3 x2"}
    assert parse(text, tiles="1..3 x2").grid == TWICE


def test_copies_are_inferred_for_plain_rows_and_are_not_lost_among_others():
    assert parse(typed(TWICE)).grid == parse(json.dumps(TWICE)).grid == TWICE
    first, second = found_in(WRAPPERS["java"](FIRST) + WRAPPERS["java"](TWICE))
    assert first == FIRST
    assert "1..3 x2" in second


def test_no_copies_are_inferred_for_a_lone_array_in_a_program():
    assert advised(refusal(f"import os\nboard = {json.dumps(TWICE)}")) == {"tiles": "1..3 x2"}


@pytest.mark.parametrize(
    ("written", "grid"),
    [
        (typed(SMALL), SMALL),
        (typed(FIRST), FIRST),
        ("1:100011\n", SMALL),
        (typed(SECOND, "", "") + "\n", SECOND),
    ],
)
def test_a_search_loses_no_plain_grid_of_a_collection(written, grid):
    bad = typed(changed(THIRD, 1, 1, "O"))
    text = f"## Puzzles\n## Of the week\n\nOne\n{typed(FIRST)}\nTwo\n{written}\nThree\n{bad}"
    *good, error = found_in(text)
    assert good == [FIRST, grid]
    assert "'O' is not a number" in error


@pytest.mark.parametrize("mark", "-:/+")
def test_a_mark_between_only_some_cells_is_no_separator(mark):
    pair_map = "1-2 2-2 2-2 0-3 0-3\n1-2 0-0 0-0 1-3 0-2\n2-3 2-3 3-3 1-3 0-2\n0-1 0-1 3-3 1-1 1-1"
    assert refusal(pair_map.replace("-", mark))
    assert refusal(pair_map.replace("-", mark), tiles="0..3 x2")
    assert str(refusal(pair_map)).startswith("line 1: these are tiles")


@pytest.mark.parametrize("label", ["{}: ", "{}. ", "{}) ", "({}) ", "{} | ", "Row {}: ", "{}:,"])
@pytest.mark.parametrize("between", [" ", "", ","])
@pytest.mark.parametrize("first", [0, 1])
def test_a_number_with_a_mark_that_counts_up_is_a_label(label, between, first):
    for grid, tiles in ((TWO_ROWS, PARTIAL), (FIRST, None)):
        lines = enumerate(typed(grid, between).splitlines(keepends=True), first)
        text = "".join(label.format(number) + line for number, line in lines)
        assert found_in(f"{text}\n{text}", tiles) == [grid, grid]


def test_labels_of_columns_go_with_those_of_rows():
    text = "Sunday\n  | 1 2 3 4\n--+--------\n1 | 0 0 1 2\n2 | 3 3 1 3"
    assert parse(text, tiles=PARTIAL) == Puzzle(TWO_ROWS, PARTIAL, title="Sunday")


@pytest.mark.parametrize("text", ["0. 0. 1.\n1. 1. 0.", "0 | 0 | 1\n1 | 1 | 0", "0 | 0 1\n1 1 | 0"])
def test_a_first_column_that_counts_up_is_not_always_labels(text):
    assert parse(text).grid == ((0, 0, 1), (1, 1, 0))


def test_a_numbered_list_of_whole_grids():
    assert found_in("1. 100/011\n2. 1:100011\n3. 100011") == [SMALL] * 3


@pytest.mark.parametrize("style", [*STYLES, "packed", "python", "comment"])
@pytest.mark.parametrize(
    "grid",
    [
        ((0, 0, "?", 1), (3, 3, "?", 3)),
        ((0, 0, 1, "?"), (3, 3, 3, "?")),
        (("?", 0, 0, 1), ("?", 3, 3, 3)),
        (("?", "?", "?", "?"), *TWO_ROWS),
        (*TWO_ROWS, (1, "?", "?", "?")),
        changed(SOLVABLE, 1, 1, "?"),
    ],
    ids=lambda grid: typed(grid, "", "/"),
)
def test_an_unknown_cell_is_never_a_separator_a_margin_or_a_title(style, grid):
    styles = WRAPPERS | STYLES | {"packed": lambda rows: typed(rows, "")}
    error = refusal(styles[style](grid), tiles=PARTIAL)
    is_small_and_searched_for = style in ("html", "python", "comment") and len(grid) < 4
    assert "this cell is unknown" in str(error) or is_small_and_searched_for


def test_a_question_is_still_a_title():
    assert parse("Can you do it in 5 ?\n100\n011").title == "Can you do it in 5 ?"


def test_holes_that_may_be_unknown_numbers_are_named():
    error = refusal("_ 2 4 4 1 3\n3 4 2 3 _ 0\n2 2 2 3 1 1\n0 1 _ 0 0 0\n1 3 4 3 1 _")
    assert "'_' was taken for a hole at r1c1, r2c5, r4c3 and r5c6" in str(error)
    assert "every number must be known" in str(error)
    assert not advised(error)


def test_stray_quotes_swallow_no_grid():
    text = 'Monday\n1,0,0\n0,1,1\n\n"Tuesday\n0,0,1\n1,1,0\n\nWednesday"\n1,1,0\n0,0,1\n'
    assert found_in(text) == [SMALL, ((0, 0, 1), (1, 1, 0)), ((1, 1, 0), (0, 0, 1))]


def test_the_set_advised_for_letters_fits():
    text = typed([["ABCD"[number] for number in row] for row in SOLVABLE])
    assert advised(refusal(text)) == {"tiles": "10..13"}
    assert dominosa.count(parse(text, tiles="10..13"))


def test_a_set_is_advised_just_when_it_gives_a_solution():
    outcomes = set()
    for seed in range(40):
        rows = shuffled(seed=seed)[:4]
        is_solvable = bool(dominosa.solve(Puzzle(rows, "0..6 partial"), "native").solution)
        for text in (typed(rows), json.dumps(rows)):
            assert bool(advised(refusal(text, tiles="6"))) == is_solvable
        outcomes.add(is_solvable)
    assert outcomes == {False, True}


def test_a_link_to_penpa_is_not_said_to_hold_no_grid():
    message = str(refusal("https://swaroopg92.github.io/penpa-edit/#m=edit&p=lZE7C8IwFIX3/grJ"))
    assert "Penpa" in message
    assert "take a screenshot" in message


@pytest.mark.parametrize(
    "model",
    [
        "int: top = 3;\nhalves = array2d(1..tiles, 1..2, [a | a in 0..top]);\n",
        "int: top;\nconstraint top > 1;\nsolve satisfy;\n",
    ],
)
def test_a_model_is_told_from_its_data(model):
    assert "give its data file" in str(refusal(model))
    board = "board = [| " + typed(SOLVABLE, ", ", " | ").rstrip() + "];"
    assert parse(model + board).grid == SOLVABLE


@pytest.mark.parametrize(
    "text",
    [
        "hello",
        "100\n01",
        "1 0 0\n0 O 1",
        "1 0 0\n0 1.5 1",
        "1 0 0\n0 999 1",
        "0 5\n3 3",
        "0 0 5\n1 1 1\n7 2 2",
        "tiles: some\n100\n011",
        "size: 3x3\n100\n011",
        "100\n011\nplaced: r1c1-r2c2",
        "100\n011\nwalls: r2c3-r3c3",
        "version: 9\n100\n011",
        "1:10001",
        "6db#123",
        "www.example.org",
        "domino-search/3/2/10001",
        "SAVEFILE:41:Simon",
        "[[1, 0, 0], [0, 1]]",
        "[[1, 0, 0], [0, 1,",
        '{"grid": 3}',
        ".##.\n.#x.\n####\n####",
        "PK\x03\x04",
    ],
)
def test_an_error_is_said_in_every_language(text):
    [(_, error)] = scan(text.encode(), "", ReadOptions())
    message = error.message
    while isinstance(message, Placed):
        message = message.message
    assert isinstance(message, Phrase)
    said = {shipped_language(code).tell(message) for code in language_codes()}
    assert len(said) == len(language_codes())


def test_a_line_is_a_place_and_not_words():
    assert refusal("Sunday\n100\n01").message.place == Line(3)
    assert shipped_language("de").tell(refusal("0 0 1 1 1").message).startswith("Zeile 1, ")


def test_a_size_that_does_not_fit_is_blamed_on_whoever_gave_it():
    assert options_in(refusal("100\n011", size=(9, 9)).message) == [("size", None)]
    assert options_in(refusal("9 9\n1 0 0 1 2\n0 1 1 2 2").message) == []
