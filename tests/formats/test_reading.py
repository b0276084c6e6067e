"""Real files, arbitrary bytes, and the limits."""

import json

import pytest
from hypothesis import given, settings, strategies as st

import dominosa
from dominosa import squares
from dominosa.core.decoding import decode
from dominosa.core.errors import InputError, LimitError
from dominosa.core.puzzle import Puzzle
from dominosa.formats import parse, read_all, to_text
from dominosa.formats.base import ReadOptions
from dominosa.formats.reading import scan
from dominosa.render.terminal import draw_grid
from tests.formats.grids import FIRST, RING, SMALL, found_in, shuffled, typed
from tests.formats.test_tatham import save
from tests.formats.test_wrappers import WRAPPERS

RICH = Puzzle(RING, title="A", placed=[((0, 0), (0, 1))])
SOUND_FILES = [
    *(to_text([RICH, Puzzle(FIRST)], format) for format in ("text", "csv", "jsonl", "json")),
    to_text(Puzzle(SMALL), "link"),
    save("D0,1", "E4,5"),
    "r = 2; high = 1; b = array2d(1..r, 1..3, [1,0,0, 0,1,1]); c = [| 0,0 |];",
    "https://puzz.link/p?domino-search/4/4/00112h20h11220",
    draw_grid(RING, RICH.placed, rulers=True),
    *(WRAPPERS[name](RING) for name in ("python", "facts", "table", "json flat", "readme")),
    "2 3\n100\n011\n100/011\ntiles: 0-0\nsize: 1x2\n0 0\n",
]
SCRAPS = st.sampled_from([*'0179 \n\t,;:.#/%"[]{}|-xa\u00b2', "\n\n", "999", "[[", "null", ""])


@pytest.mark.parametrize(
    ("name", "ids"),
    [
        ("hakank-glaeser.dzn", ["hakank-domino_glaeser"]),
        ("hakank-sicstus_101.dzn", ["hakank-domino_sicstus_101"]),
        ("hakank-sicstus_72.dzn", ["hakank-domino_sicstus_72"]),
        ("hakank-simonis.dzn", ["pycsp3-grid01"]),
        ("pycsp3-example.txt", ["pycsp3-grid01"]),
        ("pycsp3-grid01.json", ["pycsp3-grid01"]),
        ("tatham-icon.sav", ["tatham-icon"]),
        ("uva211-sample.in", ["uva211-1", "uva211-2"]),
    ],
)
def test_files_as_their_authors_saved_them(corpus, name, ids):
    records = map(json.loads, (corpus / "published.jsonl").read_text().splitlines())
    published = {record["id"]: record for record in records}
    for puzzle, id in zip(read_all(corpus / "files" / name), ids, strict=True):
        assert list(map(list, puzzle.grid)) == published[id]["grid"]
        assert dominosa.count(puzzle) == published[id]["solutions"]


def test_published_collections(corpus):
    for name in ("published.jsonl", "tatham-levels.tsv"):
        assert len(read_all(corpus / name)) == len((corpus / name).read_text().splitlines())


def test_an_error_names_the_file_and_the_puzzle(tmp_path):
    (tmp_path / "two.txt").write_text("100\n011\n\n100\n01\n")
    with pytest.raises(InputError, match=r"two\.txt #2: line 5: this row has 2 cells"):
        read_all(tmp_path / "two.txt")


def assert_puzzles_or_errors(text, tiles=None, size=None):
    found = found_in(text, tiles, size)
    assert found
    assert all(isinstance(one, tuple) or "\n" not in one for one in found)


@given(st.binary())
def test_arbitrary_bytes(data):
    try:
        text = decode(data)
    except InputError as error:
        assert "not a text file" in str(error)
    else:
        assert_puzzles_or_errors(text)


@settings(max_examples=300)
@given(st.lists(SCRAPS).map("".join), st.sampled_from([None, "1"]), st.sampled_from([None, (2, 3)]))
def test_arbitrary_scraps_of_syntax(text, tiles, size):
    assert_puzzles_or_errors(text, tiles, size)


@settings(max_examples=400)
@given(
    st.sampled_from(SOUND_FILES),
    st.lists(st.tuples(st.integers(0, 400), st.integers(0, 3), SCRAPS), max_size=4),
)
def test_damaged_files(text, edits):
    for place, length, scrap in edits:
        start = place % len(text)
        text = text[:start] + scrap + text[start + length :]
    assert_puzzles_or_errors(text)


@pytest.mark.parametrize("format", ["text", "csv", "jsonl", "tatham"])
def test_the_highest_order_is_read(format):
    puzzle = Puzzle(shuffled("300", 302))
    assert parse(to_text(puzzle, format)) == puzzle


@pytest.mark.parametrize(
    "text",
    [
        "0 301\n0 0",
        "0 " + "9" * 5000 + "\n0 0",
        "301:0",
        "[[0,301]]",
        "0 " * 100_002,
        "0" * 100_002,
        ("0 " * 1000 + "\n") * 101,
        ("0," * 1000 + "0\n") * 400,
        "[[" + "0," * 300_000 + "0]]",
        "[" * 21 + "]" * 21,
        "[" * 100_000,
        '{"grid": [[0,0]], "more": ' + "[" * 20 + "]" * 20 + "}",
        "b = array2d(1..1000, 1..1000, [0]);",
        "size: 1000x1000\n0 0",
    ],
    ids=lambda text: f"{text[:12]}-{len(text)}",
)
def test_past_the_limits(text):
    with pytest.raises(LimitError, match="limit"):
        parse(text)


def test_nesting_up_to_the_limit():
    assert parse('{"grid": [[0,0]], "more": ' + "[" * 19 + "]" * 19 + "}").grid == ((0, 0),)


def test_lines_without_a_grid_are_not_read_to_the_end():
    with pytest.raises(LimitError, match="no grid within the limit of 100,000 lines"):
        parse("%\n" * 100_001)


def test_a_figure_without_an_end_is_not_read_to_the_end():
    with pytest.raises(LimitError, match="no figure ends within the limit"):
        parse(".##.\n.##.\n####\n####\n\n" + "####\n" * 400_000)


def test_a_long_run_of_blank_lines_is_skipped_but_counted():
    assert found_in("\n" * 3_000_000 + "1 0 0\n0 1") == [
        "line 3000002: this row has 2 cells, but other rows have 3"
    ]


OUTLINE = ".##.\n.##.\n####\n####\n"


def test_the_public_readers_take_figures(tmp_path):
    figure, clues = squares.parse(OUTLINE + "\n" + OUTLINE.replace("#", "0", 1))
    [challenge] = squares.challenges("tiny", count=1, seed=1)
    layout = squares.lay_out(figure)
    (tmp_path / "mixed.jsonl").write_text(to_text([figure, clues, challenge, layout], "jsonl"))
    assert read_all(tmp_path / "mixed.jsonl") == [figure, clues, challenge, Puzzle(layout.grid)]
    assert parse(to_text(clues)).shown == clues.shown


def test_figures_are_named_as_grids_are():
    found = scan(f"{OUTLINE}\n{OUTLINE}".encode(), "two.txt", ReadOptions())
    assert [(name, entry.kind.name) for name, entry in found] == [
        ("two.txt #1", "figure"),
        ("two.txt #2", "figure"),
    ]


def test_a_text_with_no_figure_is_an_error():
    with pytest.raises(InputError, match="there is no grid in it"):
        squares.parse("[level]\nwidth = 8")


@pytest.mark.parametrize(
    ("encoding", "title"), [("iso8859-2", "Świąteczna"), ("cp1252", "£5"), ("shift_jis", "ドミノ")]
)
def test_a_stated_encoding_overrules_the_guess(tmp_path, encoding, title):
    (path := tmp_path / "old.txt").write_text(f"title: {title}\n100\n011", encoding)
    assert dominosa.read(path, encoding=encoding) == Puzzle(SMALL, title=title)
    path.write_text(f"Figure {title}\n{OUTLINE}", encoding)
    assert squares.read(path, encoding=encoding)[0].name == f"Figure {title}"


def test_an_encoding_changes_nothing_else(tmp_path):
    (path := tmp_path / "two.txt").write_text(typed(FIRST) + typed(FIRST), "utf-8-sig")
    assert read_all(path, encoding="utf-8") == [Puzzle(FIRST)] * 2


@pytest.mark.parametrize(
    ("encoding", "message"),
    [
        ("klingon", "`encoding` is a name like"),
        ("hex", "not 'hex'"),
        ("ascii", "not text in ascii"),
    ],
)
def test_a_bad_encoding_is_named(tmp_path, encoding, message):
    (tmp_path / "a.txt").write_text("Café\n100\n011", "utf-8")
    with pytest.raises(InputError, match=message):
        dominosa.read(tmp_path / "a.txt", encoding=encoding)


def test_utf_16_is_not_taken_for_a_stated_code_page():
    with pytest.raises(InputError, match="not text in cp1252"):
        decode("100/011".encode("utf-16"), "cp1252")


def test_a_code_page_is_read_past_a_long_start():
    assert decode(b"0 0\n" * 100_000 + "Größe 7".encode("cp1252")).endswith("e 7")


def test_colours_and_an_end_mark_do_not_make_a_text_binary():
    assert found_in("\x1b[1mProblème\x1b[0m\n100\n011\x1a".encode()) == [SMALL]


@pytest.mark.parametrize("lead", [b"\r\n", b"\xef\xbb\xbf", b"Content-Type: application/pdf\n\n"])
def test_a_pdf_may_have_bytes_before_its_header(tmp_path, lead):
    puzzle = dominosa.generate(3, seed=1)
    dominosa.write_sheet(puzzle, path := tmp_path / "a.pdf")
    assert found_in(lead + path.read_bytes()) == [puzzle.grid]
    assert found_in(b"%PDF-1.4 was its source\n100\n011") == [SMALL]
