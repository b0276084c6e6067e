"""Whatever we draw reads back by sight."""

import random
import warnings

import pytest

import dominosa
from dominosa import Puzzle, Sheet
from tests.pictures.drawing import clearly_read, puzzle, unmarked


def partial_puzzle(order, rows, columns, chance):
    while True:
        grid = [[chance.randint(0, order) for _ in range(columns)] for _ in range(rows)]
        made = Puzzle(grid, f"0..{order} partial")
        if dominosa.solve(made, "native").solution:
            return made


def begun(made, chance):
    solution = dominosa.solve(made, "native").solution
    count = chance.choice([0, 0, 2, len(solution) // 2, len(solution)])
    return Puzzle(made.grid, made.tiles, placed=chance.sample(solution, count))


def read_back(puzzles, path, **options):
    with warnings.catch_warnings(action="ignore"):  # of puzzles with several solutions
        files = dominosa.write_sheet(puzzles, path, Sheet(answers="none", **options))
    tiles = str(puzzles[0].tiles) if puzzles[0].tiles.partial else None
    contents = [file.read_bytes() for file in files]
    if path.suffix == ".pdf":
        contents = map(unmarked, contents)
    return [read for content in contents for read in clearly_read(content, tiles)]


@pytest.mark.parametrize("seed", range(12))
def test_any_drawing(tmp_path, seed):
    chance = random.Random(seed)
    order, count = chance.randint(4, 6), chance.choice([1, 1, 2, 4])
    if chance.random() < 0.4:
        made = [partial_puzzle(order, 4, chance.randint(4, 5), chance) for _ in range(count)]
    else:
        made = [puzzle(order, seed + index) for index in range(count)]
    puzzles = [begun(one, chance) for one in made]
    options = {
        "per_page": count if count > 1 else None,
        "pips": chance.random() < 0.35,
        "checklist": chance.random() < 0.8,
        "dpi": chance.choice([100, 150]),
    }
    assert read_back(puzzles, tmp_path / chance.choice(["a.png", "a.pdf"]), **options) == puzzles


@pytest.mark.parametrize(
    "rows, order, dpi", [("601326/232232/146455/420550", 6, 200), ("5305/5241/2133/0332", 5, 100)]
)
def test_the_tile_list_of_a_partial_set_is_no_row(tmp_path, rows, order, dpi):
    made = dominosa.parse(rows, tiles=f"0..{order} partial")
    assert read_back([made], tmp_path / "a.png", dpi=dpi) == [made]
