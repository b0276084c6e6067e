"""Links, and puzzles that are typed in place of a file's name."""

import pytest

from dominosa.core.puzzle import Puzzle
from dominosa.formats import parse, to_text
from dominosa.formats.reading import is_typed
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


def test_a_puzzlink_link_has_long_runs_of_holes_and_large_numbers():
    spaced = tuple((*row, *[None] * 21) for row in SMALL)
    assert found_in("domino-search/24/2/100zg011zg") == [spaced]
    assert found_in("domino-search/4/1/f-10+100a", "15-16 10-256") == [((15, 16, 256, 10),)]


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
    assert "row 7: this row has 7 cells" in found_in(typed(FIRST, "", " ")[:-2])[0]


@pytest.mark.parametrize("name", ["week.txt", "2026", "20261225.csv", "-", "a/123456", "my.org"])
def test_a_name_is_not_a_puzzle(name):
    assert not is_typed(name)
