import json

import pytest
from hypothesis import given, settings, strategies as st

from dominosa import read, read_all, to_text, write
from dominosa.core.errors import InputError, LimitError
from dominosa.core.puzzle import Puzzle
from dominosa.core.tiles import TileSet
from dominosa.formats.base import ReadOptions
from dominosa.formats.reading import scan
from dominosa.kinds import Entry
from tests.formats.grids import FIRST, RING, SMALL, shuffled
from tests.oracle import PUZZLES

USUAL_SETS = ["0", "1", "2", "3", "1..2", "1..3", "3 no-doubles", "1 x2", "2 x2", "1 no-doubles"]
TITLES = st.text() | st.sampled_from(["1 0 0", "[[1]]", "a = [| 1 |]", "1:100011", '"q"', "1;2\t3"])
LISTED_SETS = st.lists(
    st.tuples(*[st.sampled_from([0, 1, 2, 3, 10, 300])] * 2), min_size=1, max_size=8
)


@st.composite
def puzzles(draw):
    tiles = draw(st.sampled_from(USUAL_SETS).map(TileSet.parse) | LISTED_SETS.map(TileSet))
    cells = [number for tile in tiles for number in tile]
    if draw(st.integers(0, 3)) == 0:
        cells[0] = draw(st.integers(0, 4))
    width = draw(st.integers(1, 8))
    cells += [None] * (-len(cells) % width + width * draw(st.sampled_from([0, 0, 0, 1, 3])))
    cells = draw(st.permutations(cells))
    grid = [cells[start : start + width] for start in range(0, len(cells), width)]
    filled = {divmod(index, width) for index, cell in enumerate(cells) if cell is not None}
    slots = [
        ((r, c), to) for r, c in sorted(filled) for to in ((r, c + 1), (r + 1, c)) if to in filled
    ]
    progress = st.just([]) | st.lists(st.sampled_from(slots)) if slots else st.just([])
    title = draw(st.just("") | TITLES)
    return Puzzle(grid, tiles, title=title, placed=draw(progress), walls=draw(progress))


def read_back(text):
    return [getattr(found, "puzzle", found) for _, found in scan(text, "", ReadOptions())]


@settings(max_examples=120)
@given(st.lists(puzzles(), min_size=1, max_size=4))
def test_any_puzzles_read_back_the_same(many):
    for format in ("text", "csv", "jsonl", "json"):
        assert read_back(to_text(many, format)) == many


@settings(max_examples=30)
@given(st.lists(st.tuples(st.integers(1, 12), st.integers()), min_size=1, max_size=3))
def test_classic_puzzles_read_back_the_same(deals):
    many = [Puzzle(shuffled(str(order), order + 2, seed)) for order, seed in deals]
    for format in ("text", "csv", "tatham", "link"):
        assert read_back(to_text(many, format)) == many


@pytest.mark.parametrize("format", ["text", "csv"])
def test_a_last_row_is_not_the_header_of_the_next_grid(format):
    narrow = [[2, 0, 0], [None, 2, 0], [3, None, 1], [None, 1, 2], [3, 1, 3]]
    many = [Puzzle(grid) for grid in (narrow, FIRST, SMALL, FIRST)]
    assert read_back(to_text(many, format)) == many


def test_long_notes_read_back_the_same():
    grid = shuffled("20", 22)
    slots = [((row, column), (row, column + 1)) for row in range(21) for column in range(21)]
    tiles = [*list(TileSet.full(20))[1:], (1, 1)]
    puzzle = Puzzle(grid, tiles, title="long " * 20_000 + "title", walls=slots)
    for format in ("text", "csv"):
        assert read_back(to_text(puzzle, format)) == [puzzle]


def test_uva_maps_show_every_solution():
    many = [Puzzle(SMALL), Puzzle([[0, 0, 0], [1, 1, 1]]), Puzzle([[0] * 8] * 7, 6)]
    text = to_text(many, "uva")
    assert "are:\n\n   2   1   1\n   2   3   3\n\nThere are 1 solution(s) for layout #1." in text
    assert "   1   1   2\n   3   3   2\n\n   2   1   1\n   2   3   3\n\nThere are 2 " in text
    assert text.endswith("There are 0 solution(s) for layout #3.\n")
    assert read_back(text) == many


def test_what_uva_maps_cannot_hold():
    with pytest.raises(InputError, match=r"puzzle #2: .* cannot hold this puzzle: it has holes"):
        to_text([Puzzle(SMALL), Puzzle(RING)], "uva")
    with pytest.raises(LimitError, match="solutions are past the limit of 1,000,000 cells"):
        to_text(read(PUZZLES / "most-solutions.txt"), "uva")


def test_json_is_one_document():
    record = {"version": 1, "grid": [[1, 0, 0], [0, 1, 1]]}
    assert json.loads(to_text(Puzzle(SMALL), "json")) == record
    assert json.loads(to_text([Puzzle(SMALL)] * 3, "json")) == [record] * 3


@pytest.mark.parametrize(
    ("name", "start"), [("a.txt", "1 0 0"), ("a.CSV", "1,0,0"), ("a.jsonl", '{"version":1,')]
)
def test_the_extension_chooses_the_format(tmp_path, name, start):
    write(Puzzle(SMALL), tmp_path / name)
    assert (tmp_path / name).read_text().startswith(start)
    assert read(tmp_path / name) == Puzzle(SMALL)


@pytest.mark.parametrize(
    ("many", "name", "format", "message"),
    [
        ([Puzzle(SMALL)], "a.pdf", None, "cannot tell the format"),
        ([Puzzle(SMALL)], "a.txt", "xml", "'xml' is not a format"),
        ([Puzzle(SMALL), Puzzle(RING)], "a.txt", "tatham", "it has holes"),
        ([], "a.txt", None, "there is no puzzle"),
        (["0 0"], "a.txt", None, "list of rows"),
    ],
)
def test_a_refusal_leaves_the_old_file(tmp_path, many, name, format, message):
    (tmp_path / name).write_text("old")
    with pytest.raises(InputError, match=message):
        write(many, tmp_path / name, format)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_entries_are_streamed_with_their_other_keys(tmp_path):
    path = tmp_path / "a.jsonl"
    write([Entry(Puzzle(SMALL), extras={"level": "easy"}), RING], path)
    assert json.loads(path.read_text().splitlines()[0])["level"] == "easy"
    assert read_all(path) == [Puzzle(SMALL), Puzzle(RING)]
    with pytest.raises(InputError, match="more than one puzzle; use read_all"):
        read(path)
