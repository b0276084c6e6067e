"""Our text format: the notes around the rows."""

from pathlib import Path

import pytest

from dominosa.core.errors import InputError
from dominosa.core.puzzle import Puzzle
from dominosa.formats import parse, read_all, to_text
from tests.formats.grids import FIRST, RING, SMALL, found_in, typed

SAMPLES = Path(__file__).parent / "samples"
TOP, RIGHT = ((0, 0), (0, 1)), ((0, 2), (1, 2))
SAMPLED = [
    Puzzle(SMALL, title="Caf\u00e9, table 1", placed=[TOP], walls=[RIGHT]),
    Puzzle(RING),
    Puzzle([[0, 5, 3, 3]], "0-5 3-3"),
]


@pytest.mark.parametrize("name", ["version-1.txt", "version-1.csv", "version-1.jsonl"])
def test_files_of_every_version_still_open(name):
    assert read_all(SAMPLES / name) == SAMPLED


def test_what_is_written_is_what_a_person_would_type():
    assert to_text(SAMPLED[0]) == (
        "title: Caf\u00e9, table 1\n1 0 0\n0 1 1\nplaced: r1c1-r1c2\nwalls: r1c3-r2c3\n"
    )


@pytest.mark.parametrize(
    "text",
    [
        "Sunday\nplaced: r1c1-r1c2\nwall: r1c3-r2c3\n100\n011",
        "Title : Sunday\n\n100\n011\n\nPLACED: R1C2-R1C1,\n\nwalls: r2c3-r1c3",
        "version: 1\n100/011\ntitle: Sunday\nplaced: r1c1-r1c2\nwalls: r1c3-r2c3\nGood luck",
        "Sunday\nby the setter\n1:100011\nplaced: r1c1-r1c2\nwalls: r1c3-r2c3",
    ],
)
def test_notes_may_stand_above_or_below(text):
    assert parse(text) == Puzzle(SMALL, title="Sunday", placed=[TOP], walls=[RIGHT])


def test_a_note_belongs_to_the_grid_that_it_touches(tmp_path):
    path = tmp_path / "three.txt"
    path.write_text("100\n011\nplaced: r1c1-r1c2\n\nwalls: r1c3-r2c3\n100\n011\nLast\n100\n011\n")
    assert read_all(path) == [
        Puzzle(SMALL, placed=[TOP]),
        Puzzle(SMALL, walls=[RIGHT]),
        Puzzle(SMALL, title="Last"),
    ]


def test_a_tile_set_is_for_one_grid():
    assert found_in(f"tiles: 0-5 3-3\n0 5\n3 3\n\n{typed(FIRST)}") == [((0, 5), (3, 3)), FIRST]


def test_the_user_overrules_the_file():
    assert str(parse("tiles: 1..2\n100\n011").tiles) == "1..2"
    assert str(parse("tiles: 1..2\n100\n011", tiles="1").tiles) == "0..1"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("version: 2\n100\n011", "version 2 of the format, but this program reads up to version 1"),
        ("version: one\n100\n011", "'one' is not a version"),
        ("tiles: some\n100\n011", "line 1: cannot read 'some' in the tile set"),
        ("tiles: 6\n100\n011", "the grid has 6 cells, but the tile set covers 56"),
        ("size: big\n100\n011", "line 1: 'big' is not a size"),
        ("100\n011\nplaced: r1c1-r2c2", "line 3: r1c1 and r2c2 are not side by side"),
        ("100\n011\nwalls: r2c3-r3c3", "line 3: r2c3-r3c3: the grid has no cell r3c3"),
        ("100\n011\nlaid: r1c1-r1c2", "line 3: slots are listed after 'placed:' or 'walls:'"),
    ],
)
def test_a_bad_note_is_named(text, message):
    with pytest.raises(InputError) as caught:
        parse(text)
    assert message in str(caught.value)


@pytest.mark.parametrize("tiles", ["0-6", "0 to 6", "0\u20136"])
def test_a_set_may_be_written_with_a_dash(tiles):
    assert parse(f"tiles: {tiles}\n{typed(FIRST)}") == Puzzle(FIRST)
    assert parse(typed(FIRST), tiles="0-6") == parse(to_text(FIRST, "json"), tiles="0-6")
    assert list(parse("tiles: 0-6\n0 6").tiles) == [(0, 6)]


@pytest.mark.parametrize("format", ["text", "csv", "jsonl"])
def test_a_grid_of_the_size_of_its_stated_set_is_never_refused(format):
    for puzzle in (Puzzle([[3] * 8] * 6 + [[9] * 8], "0..6"), Puzzle(FIRST[:3], "0..6 partial")):
        assert parse(to_text(puzzle, format)) == puzzle


def test_a_partial_set_is_cut_only_at_headers_and_blank_lines():
    top, bottom = FIRST[:3], FIRST[3:]
    assert found_in(typed(FIRST), "6 partial") == [FIRST]
    assert found_in(f"{typed(top)}\n{typed(bottom)}", "6 partial") == [top, bottom]
    assert found_in(f"3 8\n{typed(top)}4 8\n{typed(bottom)}", "6 partial") == [top, bottom]


@pytest.mark.parametrize(
    "markup",
    ["```text", "~~~", "|-|-|-|", "|:-:|:-:|:-:|", "| - | - | - |", "<pre>", "[code]", "\\hline"],
)
def test_markup_is_no_title(markup):
    assert parse(f"{markup}\n100\n011") == Puzzle(SMALL)
    assert parse(f"Sunday\n{markup}\n1|0|0\n{markup}\n0|1|1") == Puzzle(SMALL, title="Sunday")


@pytest.mark.parametrize(
    ("encoding", "title"),
    [
        ("cp1250", "Łamigłówka świąteczna dla całej rodziny, część pierwsza"),
        ("cp1252", "Problème très difficile à résoudre pour la fête de Noël"),
        ("cp1251", "Головоломка для детей и взрослых"),
    ],
)
def test_the_code_page_is_told_by_a_sentence(encoding, title, tmp_path):
    (tmp_path / "old.txt").write_text(f"{title}\n100\n011", encoding)
    assert read_all(tmp_path / "old.txt") == [Puzzle(SMALL, title=title)]


@pytest.mark.parametrize("title", ["£5 prize", "¿Mañana?", "½ hour", "Dominó nº 5"])
def test_the_grid_is_read_whichever_code_page_a_short_title_suggests(title):
    assert found_in(f"{title}\n100\n011".encode("cp1252")) == [SMALL]


@pytest.mark.parametrize("title", ["25.12.2026", "2026-12-25", "Puzzle (easy)", "n = 6", 'The "A"'])
def test_a_title_may_look_like_a_row_or_code(title):
    assert parse(f"{title}\n{typed(FIRST)}") == Puzzle(FIRST, title=title)


def test_control_bytes_are_spaces():
    assert found_in(f"\f\x01 Find the tiles\x02\n\n{typed(FIRST)}\f".encode()) == [FIRST]
