"""Grids inside something else."""

import json
import textwrap

import pytest

from dominosa.core.errors import InputError
from dominosa.core.phrases import options_in
from dominosa.core.puzzle import Puzzle
from dominosa.core.tiles import TileSet
from dominosa.formats import parse, read_all
from dominosa.render.terminal import draw_grid
from tests.formats.grids import FIRST, RING, SECOND, changed, found_in, mistyped, shuffled, typed

TILES = [list(tile) for tile in TileSet.full(6)]
ANSWER = [[(8 * row + column) // 2 for column in range(8)] for row in range(7)]


def rows(grid, row="{}", between=", ", after="\n", cell="{}"):
    lines = (between.join(cell.format(-1 if n is None else n) for n in cells) for cells in grid)
    return after.join(row.format(line, index) for index, line in enumerate(lines))


def cells(grid, cell, between="\n", first=0, step=1):
    return between.join(
        cell.format(r=first + step * r, c=first + step * c, n=n)
        for r, row in enumerate(grid)
        for c, n in enumerate(row)
        if n is not None
    )


def flat(grid):
    return [number for row in grid for number in row]


def lines(*parts):
    return "\n".join(parts) + "\n"


WRAPPERS = {
    "python": lambda g: lines(
        "#!/usr/bin/env python3",
        "#",
        "MOVES = [(0, 1), (1, 0), (0, -1), (-1, 0)]",
        f"TILES = {TILES}",
        "seen = [[False] * 8 for _ in range(7)]",
        "BOARD = [\n" + rows(g, "    [{}],  # row {}") + "\n]",
        f"assert solve(BOARD) == {ANSWER}",
    ),
    "python with only lists": lambda g: f"tiles = {TILES}\nboard = {list(map(list, g))}\n",
    "python string": lambda g: f'def main():\n    run("""\n{rows(g, between=" ")}\n""", n=6)\n',
    "python strings": lambda g: "rows = (\n" + rows(g, '  "{}",', "") + "\n)\nprint(rows)",
    "python dict": lambda g: "board = {" + cells(g, "({r}, {c}): {n}", ", ") + "}",
    "numpy": lambda g: f"board = np.array({flat(g)}).reshape(7, 8)",
    "java": lambda g: lines(
        "class Main {",
        "  static int[] dx = {1, 0, -1, 0};",
        "  int[][] grid = new int[][] {",
        rows(g, "    new int[] {{{}}},"),
        "  };\n}",
    ),
    "java calls": lambda g: rows(g, "board.add(Arrays.asList({}));"),
    "java string": lambda g: "String s =\n" + rows(g, '  "{}\\n" +', " ") + '\n  "";',
    "c": lambda g: "#include <stdio.h>\nint g[7][8] = {" + rows(g, "{{{}}}", ",", ",") + "};",
    "c flat": lambda g: "int g[56] = {\n" + rows(g, "  {},") + "\n};\nint main() {}",
    "c assignments": lambda g: cells(g, "g[{r}][{c}] = {n};", " "),
    "c rows": lambda g: rows(g, "int row{1}[] = {{{0}}};"),
    "comment": lambda g: "/*\n * A sample:\n" + rows(g, " * {}", " ") + "\n */\nint main() {}",
    "rust": lambda g: "let g = vec![" + rows(g, "vec![{}]", after=", ") + "];",
    "kotlin": lambda g: "val g = listOf(" + rows(g, "listOf({})", after=", ") + ")",
    "lisp": lambda g: "(define board\n  '(" + rows(g, "({})", " ") + "))\n(solve board)",
    "f#": lambda g: "let board = [|" + rows(g, between=";", after=";\n  ") + "|]",
    "f# rows": lambda g: "let board = [| " + rows(g, "[|{}|]", "; ", "; ") + " |]",
    "f# call": lambda g: "solve [|" + rows(g, between=";", after=";\n  ") + "|]",
    "matlab": lambda g: "A = [" + rows(g, between=" ", after="; ") + "];",
    "prolog": lambda g: "go([], []).\nstones(" + str(TILES) + ").\np(1, " + json.dumps(g) + ").",
    "facts": lambda g: "size(7,8).\ndomino(0,0,1).\n" + cells(g, "cell({r},{c},{n}).", " ", 1),
    "facts with a pair": lambda g: cells(g, "hint(c({r}, {c}), {n})."),
    "facts, number first": lambda g: cells(g, "value({n},{r},{c})."),
    "yaml": lambda g: "name: demo\nboard:\n" + rows(g, "  - [{}]"),
    "toml": lambda g: f"[level]\nwidth = 8\nheight = 7\ncells = {flat(g)}\n",
    "json key": lambda g: json.dumps({"version": "2.1", "a": {"numbers": g, "answer": ANSWER}}),
    "json flat": lambda g: json.dumps({"grid": flat(g), "width": 8, "dominoes": TILES}, indent=1),
    "json text": lambda g: json.dumps({"id": 12, "problem": "7 8\n" + typed(g)}),
    "json packed": lambda g: json.dumps({"task": typed(g, "", "")}),
    "json rows": lambda g: json.dumps({"lines": typed(g, "").split()}),
    "json commas": lambda g: json.dumps({"w": 8, "h": 7, "task": rows(g, "{}", ",", ",")}),
    "json cells": lambda g: "[" + cells(g, '{{"x": {c}, "y": {r}, "value": {n}}}', ", ") + "]",
    "json id": lambda g: json.dumps({"game": "6:" + typed(g, "", "")}),
    "csv cell": lambda g: f'id,grid\n1,"{typed(g)}"\n',
    "table": lambda g: (
        "<html><table><tr><td>1<td>2<tr><td>Home<td>3</table><table>\n"
        + rows(g, "<tr><th>{1}</th>{0}</tr>", "\n", cell="<td class=c><b>{}</b></td>")
        + "</table>"
    ),
    "open table": lambda g: "<TABLE>" + rows(g, "<TR>{}", "", "", "<TD>&nbsp;{}") + "</TABLE>",
    "divs": lambda g: "<div>" + rows(g, "<div>{}</div>", "", "", "<input value={}>") + "</div>",
    "placed divs": lambda g: cells(g, '<div style="top:{r}px;left:{c}px">{n}</div>', "", 3, 31),
    "svg": lambda g: "<svg>" + cells(g, '<text x="{c}.5" y="{r}">{n}</text>', "", 9, 20) + "</svg>",
    "line breaks": lambda g: "<p>" + rows(g, "{}<br>", "&nbsp;", "") + "</p>",
    "xml": lambda g: "<?xml?><board>" + rows(g, "<row>{}</row>", " ", "") + "</board>",
    "latex": lambda g: (
        "\\begin{tabular}{cc}\n" + rows(g, "{} \\\\ \\hline", " & ") + "\n\\end{tabular}"
    ),
    "letter": lambda g: lines(
        "Hello, here is the one from page 12 that I could not finish.",
        "I tried 1, 2 and 3 first. The tiles are:",
        rows([TILES[:14], TILES[14:]], between=" ", cell="{0[0]}-{0[1]}"),
        "\nThe grid:\n",
        rows(g, "Row {1}: {0}", " "),
        "\nCall me on 555 0100 if you have it!",
    ),
    "readme": lambda g: (
        f"## Use\n\n1 2\n3 4\n\nIn:\n```\n{typed(g)}```\nOut:\n```\n{typed(ANSWER)}```"
    ),
}


@pytest.mark.parametrize("name", WRAPPERS)
def test_the_grid_is_found_and_the_rest_passed_over(name):
    assert found_in(WRAPPERS[name](FIRST)) == [FIRST]


@pytest.mark.parametrize("name", ["python", "java", "facts", "json key", "table", "readme"])
def test_a_mistyped_grid_is_found(name):
    assert found_in(WRAPPERS[name](mistyped(FIRST))) == [mistyped(FIRST)]


@pytest.mark.parametrize("name", ["python", "java", "facts", "json key", "placed divs", "readme"])
def test_holes_are_found(name):
    assert found_in(WRAPPERS[name](RING)) == [RING]


@pytest.mark.parametrize("name", ["python", "java", "facts", "json key", "table", "readme"])
def test_several_are_found_in_order(name):
    assert found_in(lines(WRAPPERS[name](FIRST), WRAPPERS[name](SECOND))) == [FIRST, SECOND]


@pytest.mark.parametrize("name", ["python", "java", "json key", "table", "readme"])
def test_a_damaged_grid_is_reported(name):
    ragged = (*SECOND[:3], SECOND[3][1:], *SECOND[4:])
    first, bad = found_in(lines(WRAPPERS[name](FIRST), WRAPPERS[name](ragged)))
    assert first == FIRST
    assert "has 7 cells, but other rows have 8" in bad


@pytest.mark.parametrize("mark", ["//", "%", " *"])
def test_a_shape_in_a_comment(mark):
    cross = ((None, 0, 0, None), (1, 1, 2, 2), (0, 1, 0, 2), (None, 1, 2, None))
    text = lines("The grid:", "", typed(cross, hole="#"), "Its answer:", "", typed(ANSWER))
    assert found_in("run(6)\n" + textwrap.indent(text, f"{mark}  ", bool)) == [cross]


@pytest.mark.parametrize(
    "code",
    [
        "board = {0}\nother = {1}",
        "(define other '{1})\n(define board '{0})",
        "board: {0}\nother: {1}",
        "def main():\n    solve({0},\n  {1})",
        '{{"cells": {0}, "other": {1}}}',
    ],
)
@pytest.mark.parametrize("order", [2, 3, 6])
def test_lists_of_tiles_and_coordinates_are_passed_over(code, order):
    grid = shuffled(str(order), order + 2)
    places = [(r, c) for r in range(order + 1) for c in range(order + 2)]
    dominoes = [(r, c, r, c + 1) for r, c in places if c % 2 == 0 and c <= order]
    for other in (list(TileSet.full(2)), TILES, places, places[:6], dominoes, [(1, 2), (2, 1)] * 3):
        for indent in (None, 1):
            text = code.format(json.dumps(grid), json.dumps(other, indent=indent))
            assert found_in(text) == [grid], text


@pytest.mark.parametrize(
    "code",
    ["board = [\n{}]", "import re\nint g[] = {{\n{}}};", 'run("""\n{}""")', "cat <<END\n{}END"],
)
def test_a_line_of_code_is_no_title(code):
    assert parse(code.format(typed(FIRST, ", ", ",\n"))) == Puzzle(FIRST)


def test_a_program_with_no_grid_is_one_error():
    code = "a = {}\nb = [[]]\nedges = [[1, 2], [2, 3], [1, 3]]\nc = [[0, 0]]\nf({'x': 1})\ng([])"
    assert found_in(code) == ["there is no grid in it"]


def test_each_level_of_a_pack_has_its_own_size():
    grids = [FIRST, shuffled(width=7, seed=9), SECOND]
    levels = [{"cells": typed(g, "", ""), "rows": len(g), "cols": len(g[0])} for g in grids]
    assert found_in(json.dumps({"levels": levels})) == grids


def test_a_flat_list_with_no_size_asks_for_one():
    text = f"board :: [Int]\nboard = {flat(FIRST)}"
    assert "give `size='7x8'`" in found_in(text)[0]
    assert found_in(text, size=(7, 8)) == [FIRST]


def test_a_stated_set_does_not_take_the_answer_for_a_grid():
    assert found_in(WRAPPERS["python"](FIRST), tiles="6") == [FIRST]
    threes = ((3,) * 8,) * 7
    assert found_in(WRAPPERS["json key"](threes), tiles="6") == [threes]


def test_a_list_of_tiles_states_an_unusual_set():
    tiles, grid = (
        [[0, 0], [0, 5], [5, 5], [2, 5], [2, 2], [0, 7]],
        [[0, 0, 0, 5], [5, 5, 2, 5], [2, 2, 7, 0]],
    )
    for text in (json.dumps({"stones": tiles, "field": grid}), f"a = {grid}\nb = {tiles}"):
        assert parse(text) == Puzzle(grid, tiles)


def test_a_collection_with_an_introduction_keeps_its_titles_and_its_errors(tmp_path):
    text = "These are the three puzzles that we printed last week.\n## Puzzles\n\n"
    text += f"Monday\n{typed(FIRST)}\nTuesday\n{typed(changed(SECOND, 1, 1, 'O'))}"
    assert found_in(text) == [FIRST, "line 15: 'O' is not a number"]
    assert parse(text.partition("Tuesday")[0] + "Page\n\n1 2 3\n4 5 6").title == "Monday"


@pytest.mark.parametrize(
    "text",
    [
        f"This is the one that I have been working on.\n{typed(FIRST)}placed: r1c1-r9c9",
        json.dumps({"grid": FIRST, "placed": 3}),
        json.dumps({"grid": FIRST, "version": 2}),
        json.dumps([FIRST, SECOND])[:-30],
        "x = [[1, 2], [3, 4]]\nidentity = "
        + str([[int(r == c) for c in range(6)] for r in range(6)]),
    ],
)
def test_a_search_does_not_hide_an_error(text):
    with pytest.raises(InputError):
        parse(text)


@pytest.mark.parametrize("ascii_only", [False, True])
@pytest.mark.parametrize("room", [None, 30, 16])
@pytest.mark.parametrize("grid", [FIRST, shuffled("11", 13), tuple((None, *row) for row in FIRST)])
def test_the_board_of_a_hint_brings_its_progress(grid, room, ascii_only):
    placed = [((0, 1), (0, 2)), ((2, 3), (3, 3)), ((2, 4), (2, 5)), ((5, 7), (6, 7))]
    walls = [((4, 1), (4, 2)), ((4, 5), (5, 5))]
    board = draw_grid(
        grid,
        placed,
        walls=walls,
        marked_cells=[(0, 3), (0, 4), (6, 2)],
        marked_slots={((0, 3), (0, 4)): "*", ((0, 6), (1, 6)): "x", placed[1]: "!", walls[0]: "!"},
        rulers=True,
        ascii_only=ascii_only,
        room=room,
    )
    words = "\n    [ ] look here\n1. The only place left for 2-6 is r1c4-r1c5. [only-place]\n"
    assert parse(board + words) == Puzzle(grid, placed=placed, walls=walls)


def test_a_board_that_was_copied_without_its_first_line():
    board = draw_grid(FIRST, marked_cells=[(0, 0), (3, 3)], rulers=True)
    assert found_in(board.partition("\n")[2]) == [FIRST]


def test_the_forms_of_public_files(corpus):
    for line in (corpus / "forms/expected.jsonl").read_text().splitlines():
        expected = json.loads(line)
        size = (4, 5) if expected["file"] == "flat-list.hs" else None
        path = corpus / "forms" / expected["file"]
        try:
            puzzles = read_all(path, tiles=expected.get("tiles"), size=size)
        except InputError as error:
            assert expected.get("may_be_refused"), line
            puzzles = read_all(path, **dict(options_in(error.message)))
        assert [list(map(list, puzzle.grid)) for puzzle in puzzles] == expected["grids"], line
