"""JSON, nested lists and MiniZinc."""

import json

import pytest

from dominosa.core.errors import InputError
from dominosa.core.puzzle import Puzzle
from dominosa.core.tiles import TileSet
from dominosa.formats import parse
from dominosa.grids.kind import json_fields
from tests.formats.grids import FIRST, RING, SECOND, SMALL, changed, found_in, mistyped, typed


@pytest.mark.parametrize(
    "text",
    [
        "[[1,0,0],[0,1,1]]",
        '{"grid": [[1,0,0],[0,1,1]]}',
        json.dumps({"id": "[[", "grid": SMALL, "solutions": 1}, indent=2),
        '{"grid": [["1","0","0"],[0.0,1e0," 1"]]}',
        '{"grid": ["100", "0 1 1"], "tiles": 1}',
        '{"version": 1.0, "grid": [[1,0,0],[0,1,1]]}',
        '{"puzzle": {"board": [[1,0,0],[0,1,1]]}}',
        '// mine\n{"grid": [ /* top */ [1,0,0,],\n [0,1,1], // [bottom]\n]}',
        "Sunday\n[[1,0,0],\n [0,1,1]]\n",
        "{'grid': [(1, 0, 0), (0, 1, 1)], 'ok': True}",
        "grid = [\n    [1, 0, 0],  # top\n    [0, 1, 1],\n]\n",
        "((1, 0, 0), (0, 1, 1))",
        "[[1 0 0]\n [0 1 1]]",
        "array([[1., 0., 0.],\n       [0., 1., 1.]], dtype=float32)",
        "[[np.int64(1), 0, 0], [0, 1, 1]]",
        "% [[9]]\nproblem(1, [[1,0,0],\n  [0,1,1]]).",
        "{{1, 0, 0}, {0, 1, 1}}",
        "r = 2; c = 3; high = 1; board = array2d(1..r, 1..c, [1,0,0, 0,1,1]);",
        "board = array2d(0..r-1,\n0..2, [1,0, % 9, [9];\n0,0,1,1,]) /* r = 9; */;\nr = 2",
        "% caf\u00e9 b = [| 9 |];\nboard = [| 1,0,0\n | 0,1,1 |];",
        "array[1..2, 1..3] of int: board = [| 1,0,0, | 0,1,1 |]",
        "board = [| 1: 2: 3: | 1: 1,0,0 | 2: 0,1,1 |];",
        "board = [| A: 1,0,0 | B: 0,1,1 |];",
        "board = array2d(0..<2, 0<..3, [1,0,0, 0,1,1]);",
        "n = 1; w = n + 2; ROWS = 1..n+1; set of int: C=1..w; b = array2d(ROWS, C, [1,0,0,0,1,1]);",
        "ROWS = {Top, Bottom}; b = array2d(ROWS, 1..3, [| 1,0,0 | 0,1,1 |]);",
        'name = "100% sure; b = [| 9 |]"; board = [| 1,0,0 | 0,1,1 |];',
        'names = [| "a", "b" |]; board = [| 1,0,0 | 0,1,1 |];',
    ],
)
def test_structured_text(text):
    assert parse(text).grid == SMALL


@pytest.mark.parametrize("hole", ["null", "None", "NaN", "nan", "_", '""', '"."', "x", "-1"])
def test_holes(hole):
    assert parse(json.dumps(RING).replace("null", hole)).grid == RING


@pytest.mark.parametrize("indent", [None, 1])
@pytest.mark.parametrize("wrap", [lambda grid: grid, lambda grid: {"grid": grid}])
def test_collections(indent, wrap):
    grids = [FIRST, mistyped(SECOND), SMALL]
    items = list(map(wrap, grids))
    assert found_in(json.dumps(items, indent=indent)) == grids
    assert found_in(json.dumps({"puzzles": items}, indent=indent)) == grids
    assert found_in("\n".join(json.dumps(item, indent=indent) for item in items)) == grids


@pytest.mark.parametrize("place", range(3))
@pytest.mark.parametrize(
    "bad", ['{"grid": [[1,0,0],[0,', '{"count": 3}', "0,1,1]]}", '{"grid": [[1]]}']
)
def test_a_bad_line_does_not_spoil_the_rest(place, bad):
    lines = [json.dumps({"grid": FIRST}), json.dumps({"grid": SECOND})]
    lines.insert(place, bad)
    found = found_in("\n".join(lines))
    assert isinstance(found.pop(place), str)
    assert found == [FIRST, SECOND]


def test_json_fields_hold_only_what_is_needed():
    assert json_fields(Puzzle(SMALL)) == {"grid": SMALL}
    assert json_fields(Puzzle(SMALL, "1..2", title="A", walls=[((0, 0), (0, 1))])) == {
        "grid": SMALL,
        "tiles": "1..2",
        "title": "A",
        "walls": (((0, 0), (0, 1)),),
    }


def test_a_row_of_text_beside_a_nested_cell():
    assert "r2c1 holds [0]" in found_in('{"grid": ["100", [[0], 1, 1]]}', tiles="0-2")[0]


def test_high_names_the_set_of_a_badly_mistyped_grid():
    assert str(parse("high = 1; board = [| 0,0,0 | 0,0,0 |];").tiles) == "0..1"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"version": 2, "cells": []}', "version 2 of the format"),
        ('{"version": true, "grid": [[0,0]]}', "True is not a version"),
        ("{}", 'the JSON object has no "grid"'),
        ("[]", "the grid has no rows"),
        ('{"grid": 7}', "a grid is a list of rows"),
        ('{"grid": [[0,0]], "grid": [[1,1]]}', "the key 'grid' is given twice"),
        ('{"grid": [[0,0]], "title": []}', '"title" must be text'),
        ('{"grid": [[0,0]], "placed": 3}', "a slot is two cells"),
        ("[[1,0,0],\n[0,1,1]", "line 2, column 8: found the end where a value or ']' should be"),
        ("[[1,0,0],\n[0,1,1}]", "line 2, column 7: found '}'"),
        ("[[1,0,0],[0,null,1]]", "odd number of cells (5); there is no number at r2c2"),
        ("[[1,0,0],[0,1]]", "row 2 has 2 cells"),
        ("[[1,0,0],[0,true,1]]", "r2c2 holds True"),
        ('[[1,"O",0],[0,1,1]]', "r1c2: 'O' is not a number"),
        ("[[0,0]]\n1 0 0\n0 1 1", "rows of numbers stand outside the brackets"),
        ("b = array2d(1..2, 1..3, [1,0,0,0,1]);", "the array 'b': it has 5 cells, but 2x3 makes 6"),
        ("b = array2d(1..r, 1..3, [1,0,0,0,1,1]);", "cannot work out the index range '1..r'"),
        ("b = [| 1,0,0 | 0,,1 |];", "item 2 is '', not a number"),
        ("b = [| 1,0,0 | 0,1", "write it as"),
    ],
)
def test_what_is_wrong_is_named(text, message):
    with pytest.raises(InputError) as caught:
        parse(text)
    assert message in str(caught.value)


def test_a_minizinc_list_of_the_tiles_is_no_puzzle():
    arrays = (FIRST, TileSet.full(6), changed(SECOND, 0, 0, "O"))
    text = "".join(f"a = [| {typed(rows, ',', ' |')}];\n" for rows in arrays)
    assert found_in(text) == [FIRST, "the array 'a': item 1 is 'O', not a number"]


def test_a_loose_object_keeps_its_notes():
    text = "{grid: [[0, 0], [0, 1],], 'tiles': '0..1 partial', title: 'A', /* mine */}"
    assert parse(text) == Puzzle([[0, 0], [0, 1]], "0..1 partial", title="A")
