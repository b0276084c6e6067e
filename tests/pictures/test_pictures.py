import json

import pytest
from PIL import ImageDraw

import dominosa
from benchmarks.photos import photo
from dominosa import InputError, Puzzle, TileSet
from tests.oracle import PUZZLES
from tests.pictures.drawing import (
    BOLD,
    SERIF,
    TYPEWRITER,
    answer,
    clearly_read,
    encoded,
    found_in,
    puzzle,
    refusal,
    screenshot,
    side_by_side,
)

GRID = puzzle().grid


def changed(grid, cell, number):
    return [
        [number if (r, c) == cell else n for c, n in enumerate(row)] for r, row in enumerate(grid)
    ]


def smudged(picture, *cells, size=36):
    for row, column in cells:
        middle = (column + 1.5) * size, (row + 1.5) * size
        ImageDraw.Draw(picture).circle(middle, size / 4, "black")
    return picture


@pytest.mark.parametrize(
    "look",
    [
        {"cell": 22},
        {"cell": 130, "font": SERIF, "ruled": True},
        {"dark": True, "font": TYPEWRITER, "lit": 3},
        {"pips": True, "cell": 48},
        {"pips": True, "cell": 48, "ruled": True, "dark": True},
    ],
    ids=str,
)
def test_screenshots(look):
    assert clearly_read(screenshot(GRID, **look)) == [puzzle()]


def test_numbers_of_two_digits():
    assert clearly_read(screenshot(puzzle(13).grid, cell=32, font=BOLD)) == [puzzle(13)]


@pytest.mark.parametrize("style", ["filled", "outlined", "walled"])
@pytest.mark.parametrize("count", [5, 28])
def test_dominoes_become_progress(style, count):
    laid = answer()[:count]
    [read] = clearly_read(screenshot(GRID, laid=laid, style=style, ruled=style == "walled"))
    assert read == Puzzle(GRID, placed=laid)


def test_a_wrong_domino_is_read_as_it_lies():
    wrong = next(slot for slot in (((0, 0), (0, 1)), ((0, 0), (1, 0))) if slot not in answer())
    assert clearly_read(screenshot(GRID, laid=[wrong]))[0].placed == (wrong,)


@pytest.mark.parametrize("degrees", [90, 180, 270, 25])
def test_a_turned_picture(degrees):
    turned = screenshot(GRID, ruled=True).rotate(degrees, 3, expand=True, fillcolor="white")
    assert clearly_read(turned) == [puzzle()]


@pytest.mark.parametrize("pips", [False, True])
def test_holes(pips):
    rows = ["########", "########", "##....##", "##....##", "##....##", "##....##", *["#" * 8] * 3]
    ring = dominosa.generate(level="easy", seed=1, shape="\n".join(rows), verify=False)
    assert clearly_read(screenshot(ring.grid, cell=44, ruled=True, pips=pips)) == [ring]


def test_several_grids_come_in_reading_order_without_answers_or_tile_lists():
    first, second, third = puzzle(3), puzzle(5), puzzle(4)
    numbers = [number for tile in TileSet.full(3) for number in tile]
    tile_list = screenshot([numbers[start : start + 4] for start in range(0, 20, 4)])
    page = side_by_side(
        [screenshot(first.grid), tile_list, screenshot(second.grid)],
        [screenshot(third.grid, laid=answer(4)), screenshot(third.grid)],
    )
    assert clearly_read(page) == [first, second, third]


def test_row_and_column_labels_are_left_out():
    labelled = [[None, *range(1, 9)], *([label, *row] for label, row in enumerate(GRID, 1))]
    assert clearly_read(screenshot(labelled)) == [puzzle()]


@pytest.mark.parametrize("seed", [2, 7])
def test_simulated_photos(seed):
    data, shown = photo(seed)
    assert [entry.puzzle for entry in found_in(data)] == [shown]


def test_a_cell_that_the_tile_set_settles_is_named():
    [entry] = found_in(smudged(screenshot(GRID), (2, 3)))
    assert entry.puzzle == puzzle()
    assert entry.doubts == (f"hard to read, so taken as the puzzle requires: r3c4 as {GRID[2][3]}",)


def test_doubt_that_the_solver_cannot_settle_is_shown():
    # The two halves of a domino can change places.
    slot = next(slot for slot in answer() if len(set(puzzle().tile_at(slot))) == 2)
    [entry] = found_in(smudged(screenshot(GRID), *slot))
    assert "another reading also has a solution" in entry.doubts[-1]
    assert all(f"r{row + 1}c{column + 1}" in entry.doubts[-1] for row, column in slot)


def test_a_misprint_is_not_hidden(run, tmp_path):
    misprinted = changed(GRID, (4, 4), (GRID[4][4] + 3) % 7)
    (tmp_path / "page.png").write_bytes(encoded(screenshot(misprinted)))
    result = run("convert", "page.png", "-o", "grid.txt")
    assert dominosa.read("grid.txt") == Puzzle(misprinted)
    rows = "/".join("".join(map(str, row)) for row in misprinted)
    assert all(words in result.stderr for words in (rows, "no solution", "r5c5", "convert"))
    with pytest.warns(UserWarning, match="no solution"):
        dominosa.read("page.png")


@pytest.mark.parametrize(
    "grid", [GRID[:6], [row[:6] for row in GRID], [row[2:7] for row in GRID[2:]]]
)
def test_part_of_a_grid_is_refused(grid):
    assert "not a whole puzzle" in refusal(screenshot(grid))


def test_a_picture_of_something_else_is_refused():
    calendar = [[7 * week + day + 1 for day in range(7)] for week in range(4)]
    assert "no whole Dominosa grid" in refusal(screenshot(calendar))


def test_a_partial_set_must_be_stated():
    [first, second] = answer()[0]
    picture = screenshot(grid := changed(changed(GRID, first, None), second, None))
    assert all(isinstance(one, InputError) or one.doubts for one in found_in(picture))
    assert clearly_read(picture, "0..6 partial") == [Puzzle(grid, "0..6 partial")]


def test_the_sample_shows_the_classic_puzzle_begun():
    [read] = clearly_read((PUZZLES / "screenshot.png").read_bytes())
    classic = dominosa.read(PUZZLES / "classic.txt")
    assert read.grid == classic.grid
    assert set() < set(read.placed) < set(dominosa.solve(classic, "native").solution)


def test_other_peoples_pictures(corpus):
    for line in (corpus / "pictures" / "expected.jsonl").read_text().splitlines():
        expected = json.loads(line)
        tiles = "0..8 partial" if "26 of the 28" in expected.get("note", "") else None
        found = found_in((corpus / "pictures" / expected["file"]).read_bytes(), tiles)
        records = [
            json.loads(json.dumps(one.to_json()))
            for one in found
            if not isinstance(one, InputError)
        ]
        assert [record["grid"] for record in records] == expected["grids"], expected["file"]
        for record in records if "placed" in expected else ():
            assert record.get("placed", []) == expected["placed"], expected["file"]


@pytest.mark.parametrize("format", ["TIFF", "BMP"])
def test_another_kind_of_picture_is_named(format):
    message = refusal(encoded(screenshot(GRID), format))
    assert f"in {format} cannot be read; save it as PNG" in message
