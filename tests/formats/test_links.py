"""Links, and puzzles that are typed in place of a file's name."""

import pytest

from dominosa.core.errors import InputError
from dominosa.core.puzzle import Puzzle
from dominosa.formats import parse, to_text
from dominosa.formats.reading import is_typed
from dominosa.formats.registry import format_named
from dominosa.formats.writing import TextWriter
from dominosa.kinds import Entry
from tests.formats.grids import FIRST, RING, SMALL, found_in, shuffled, typed


@pytest.mark.parametrize(
    "start",
    [
        "https://puzz.link/p?domino-search",
        "puzz.link/p?domino-search",
        "http://pzv.jp/p.html?domino-search_edit",
        "domino-search",
    ],
)
def test_a_puzzlink_link(start):
    link = f"{start}/4/4/00112h20h11220"
    assert is_typed(link)
    assert parse(link) == Puzzle(RING)
    assert parse(f"Sunday: {link}\n") == Puzzle(RING, title="Sunday")


def test_puzzlink_links_are_written_and_read_back():
    assert to_text(RING, "puzzlink") == "https://puzz.link/p?domino-search/4/4/00112h20h11220\n"
    spaced = tuple((*row, *[None] * 41) for row in SMALL)
    grids = [FIRST, spaced, shuffled("1..6", 7), shuffled("17", 19), shuffled("256", 258)]
    assert found_in(to_text(grids, "puzzlink")) == grids
    for tiles, width in (("6 x2", 8), ("6 no-doubles", 7), ("0-5 3-3", 2), ("6 partial", 8)):
        with pytest.raises(InputError, match="no place for the tile set"):
            to_text(Puzzle(shuffled(tiles, width), tiles), "puzzlink")


@pytest.mark.parametrize(
    ("end", "message"),
    [
        ("3/2/10001", "the link has 5 cells, but 2x3 makes 6"),
        ("3/2/100.11", "cell 4 of the link is '.'"),
        ("3/2", "COLUMNS/ROWS/CELLS"),
        ("9999/9999/z", "limit"),
    ],
)
def test_a_bad_link_is_named(end, message):
    assert message in found_in(f"https://puzz.link/p?domino-search/{end}")[0]


def test_a_link_needs_no_scheme():
    link = to_text(SMALL, "link").strip()
    for short in (link.removeprefix("https://"), link.removeprefix("https://www.")):
        assert is_typed(short)
        assert parse(short).grid == SMALL


@pytest.mark.parametrize(
    "address", ["https://example.org/?size=3", "www.example.org", "example.com/dominosa/12"]
)
def test_any_other_address_is_not_fetched(address):
    assert is_typed(address)
    assert "take a screenshot" in found_in(address)[0]


@pytest.mark.parametrize(
    ("between", "end"),
    [("", "/"), ("", ""), ("", " "), ("", ","), ("", "|"), (" ", " / "), (" ", "; "), (",", ";")],
)
@pytest.mark.parametrize("grid", [FIRST, SMALL, shuffled("2", 4)])
def test_a_grid_typed_as_an_argument(between, end, grid):
    argument = typed(grid, between, end).removesuffix(end)
    assert is_typed(argument)
    assert parse(argument).grid == grid


def test_a_slip_in_packed_rows_is_named():
    assert "row 7 has 7 cells" in found_in(typed(FIRST, "", " ")[:-2])[0]


@pytest.mark.parametrize("name", ["week.txt", "2026", "20261225.csv", "-", "a/123456", "my.org"])
def test_a_name_is_not_a_puzzle(name):
    assert not is_typed(name)


def test_writing_a_puzzlink_link_warns_that_the_site_does_not_open_it():
    warnings = []
    writer = TextWriter(lambda text: None, format_named("puzzlink"))
    writer.add(Entry(Puzzle(SMALL)))
    writer.finish(warnings.append)
    assert warnings == ["puzz.link has no such puzzle type, so only dominosa opens these links"]
