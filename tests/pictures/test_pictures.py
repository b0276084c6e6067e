import io
import json
from pathlib import Path

import pytest
from PIL import Image, ImageDraw, ImageFilter

import dominosa
from benchmarks.photos import photo
from dominosa import InputError, Puzzle, TileSet
from tests.oracle import PUZZLES
from tests.pictures.drawing import (
    BOLD,
    SANS,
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


@pytest.mark.parametrize("wrong", [13, 47])
def test_a_number_that_no_tile_shows_gives_way_to_one_that_solves(wrong):
    [entry] = found_in(screenshot(changed(GRID, (3, 2), wrong), cell=44))
    assert entry.puzzle == puzzle()
    assert f"r4c3 as {GRID[3][2]} (it looks like {wrong})" in entry.doubts[0]
    assert entry.picture.doubtful_cells == [(3, 2)]


@pytest.mark.parametrize("font", [SANS, BOLD])
@pytest.mark.parametrize("blur", [1.8, 2.2, 2.6])
def test_blurred_eights_do_not_become_noughts_in_silence(font, blur):
    grid = tuple(tuple(number + 1 for number in row) for row in puzzle(7).grid)
    for found in found_in(screenshot(grid, font=font).filter(ImageFilter.GaussianBlur(blur))):
        assert isinstance(found, InputError) or found.doubts or found.puzzle.grid == grid


def test_faint_eights_are_offered_as_the_other_reading():
    data = (Path(__file__).parent / "samples" / "faint-eights.jpg").read_bytes()
    [entry] = found_in(data)
    [stated] = found_in(data, "1..8")
    assert stated.puzzle.grid[0] == (1, 5, 7, 7, 4, 8, 3, 5, 5)
    assert entry.picture.other_reading == (0, 8, stated.puzzle.grid, stated.puzzle.tiles)
    assert entry.doubts[0].endswith("give `tiles='1..8'`")
    assert not stated.doubts


@pytest.mark.parametrize("rows", [8, 9])
def test_the_answer_to_a_sudoku_is_refused(rows):
    digits = [4, 9, 1, 7, 2, 6, 8, 3, 5]
    answer = [[digits[(3 * r + r // 3 + c) % 9] for c in range(9)] for r in range(rows)]
    assert "no whole Dominosa grid" in refusal(screenshot(answer, ruled=True))


def test_a_grid_that_does_not_add_up_still_gives_its_reading():
    [error] = found_in(screenshot(GRID[:6]))
    assert (error.picture.grid, error.picture.tiles) == (GRID[:6], None)


def test_the_picture_of_a_turned_grid_is_straightened():
    picture = screenshot(GRID, ruled=True, lit=3).rotate(110, 3, expand=True, fillcolor="white")
    [entry] = found_in(picture)
    image = Image.open(io.BytesIO(entry.picture.image)).resize((80, 70))
    is_gold = [
        [image.getpixel((10 * c + 1, 10 * r + 1))[2] < 99 for c in range(8)] for r in range(7)
    ]
    assert is_gold == [[number == 3 for number in row] for row in GRID]


@pytest.mark.parametrize("way", ["stacked", "side by side"])
def test_grids_of_pips_are_parted_at_a_gap_that_looks_like_blanks(way):
    first, second = puzzle(4, 1), puzzle(4, 2)
    if way == "stacked":
        rows = [*first.grid, [0] * 6, *second.grid]
    else:
        rows = [[*left, 0, *right] for left, right in zip(first.grid, second.grid, strict=True)]
    assert clearly_read(screenshot(rows, pips=True, ruled=True, cell=48)) == [first, second]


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


def expected_in(folder):
    """Each line of a corpus's expected.jsonl, with the entries that are read from its file."""
    for expected in map(json.loads, (folder / "expected.jsonl").read_text().splitlines()):
        tiles = "0..8 partial" if "26 of the 28" in expected.get("note", "") else None
        found = found_in((folder / expected["file"]).read_bytes(), tiles)
        yield expected, [one for one in found if not isinstance(one, InputError)]


def as_json(value):
    return json.loads(json.dumps(value))


def test_other_peoples_pictures(corpus):
    for expected, entries in expected_in(corpus / "pictures"):
        assert as_json([one.puzzle.grid for one in entries]) == expected["grids"], expected["file"]
        for one in entries if "placed" in expected else ():
            placed = as_json(one.puzzle.placed)
            if expected["file"] == "natolu-report-003.png":  # its author boxed two possible places
                placed = [at for at in placed if at not in ([[1, 2], [2, 2]], [[5, 2], [5, 3]])]
            assert placed == expected["placed"], expected["file"]


def test_photos_of_newsprint(corpus):
    exact = warned = 0
    for expected, entries in expected_in(corpus / "photos"):
        is_bare = not any(one.puzzle.placed for one in entries)
        if is_bare and as_json([one.puzzle.grid for one in entries]) == expected["grids"]:
            exact, warned = exact + 1, warned + bool(entries[0].doubts)
        else:
            assert all(one.doubts for one in entries), expected["file"]
    assert exact >= 35
    assert warned <= exact / 4


@pytest.mark.parametrize("format", ["TIFF", "BMP"])
def test_another_kind_of_picture_is_named(format):
    message = refusal(encoded(screenshot(GRID), format))
    assert f"in {format} cannot be read; save it as PNG" in message
