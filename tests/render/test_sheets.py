"""Sheets, read back from their PDF."""

import re
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest
import reportlab
from fontTools.ttLib import TTFont
from hypothesis import given, settings, strategies as st

import dominosa
from dominosa.core.errors import InputError
from dominosa.core.puzzle import Puzzle
from dominosa.core.tiles import TileSet
from dominosa.render import checklists
from dominosa.render.items import puzzle_item, with_givens
from dominosa.render.options import PAPERS, Sheet
from dominosa.render.shapes import Size, Text, flattened
from dominosa.render.sheets import answer_pages, draw_pages, puzzle_pages, style_of
from tests.render.geometry import check_page
from tests.render.reading import read_pdf, shown
from tests.render.samples import dealt, items
from tests.render.writing import write_items

A4, LETTER = (595.3, 841.9), (612, 792)
OTHER_FONT = Path(reportlab.__file__).with_name("fonts") / "Vera.ttf"


@pytest.fixture
def printed(tmp_path):
    def print_(things, **options):
        return read_pdf(write_items(things, tmp_path / "sheet.pdf", Sheet(**options))[0])

    return print_


@pytest.mark.parametrize(
    ("order", "count", "pips"),
    [(3, 6, False), (6, 4, False), (9, 2, False), (15, 1, False), (6, 1, True)],
)
def test_a_full_page_and_its_answers_read_back(printed, order, count, pips):
    things = items(order, count)
    puzzles, answers = pages = printed(things, pips=pips)
    assert puzzles.grids() == [shown(item.board, pips) for item in things]
    assert answers.answers() == [shown(item.answer, pips) for item in things]
    for page in pages:
        assert page.size == A4
        assert min(page.margins) >= 35.9
        assert page.fonts and all(page.fonts)


def test_pips_up_to_fifteen_can_be_counted(printed):
    puzzle = Puzzle([range(8), range(8, 16)], [(n, n + 8) for n in range(8)])
    [page] = printed([item := puzzle_item(puzzle)], pips=True)
    assert page.grids() == [shown(item.board, pips=True)]


@pytest.mark.parametrize(("per_page", "pages"), [(1, 7), (2, 4), (4, 2), (6, 2)])
def test_per_page_on_letter(printed, per_page, pages):
    sheet = printed(items(3, 7), paper="letter", per_page=per_page, answers="none")
    assert [page.size for page in sheet] == [LETTER] * pages
    assert len(sheet[0].grids()) == per_page


def test_the_default_follows_each_page_s_sizes(printed):
    assert len(printed([*items(6, 4), *items(15), *items(3, 6)], answers="none")) == 3


def test_header_in_both_languages(printed):
    english = printed(items(3), name_date=True)[0].text
    assert all(word in english for word in ("Dominosa", "Name", "Date", "exactly once", "Easy"))
    polish = printed(items(3), name_date=True, lang="pl")
    assert all(word in polish[0].text for word in ("Imię i nazwisko", "Łatwe", "dokładnie raz"))
    assert "rozwiązania" in polish[1].text
    assert "exactly once" not in printed(items(3), rules=False)[0].text


@pytest.mark.parametrize(
    "title", ["<b>A & B</b>", "Zażółć Ωμέγα Жук {0} (\\)", "long word " * 25 + "end"]
)
def test_a_title_prints_as_typed(printed, title):
    page = printed(items(1), title=title)[0]
    assert page.text.startswith(title)
    assert min(page.margins) >= 35.9


def test_checklist_lists_each_tile_in_order(printed):
    tiles = " ".join(f"{low} {high}" for low, high in TileSet.full(3))
    assert printed(items(3), answers="none")[0].text.endswith(tiles)
    assert tiles not in printed(items(3), checklist=False)[0].text


@pytest.mark.parametrize(
    ("tiles", "is_triangle"),
    [
        ("6", True),
        ("1..6", True),
        ("0..6 no-doubles", True),
        ("0..2 x2", False),
        ("0-1 0-2 2-2", False),
    ],
)
def test_only_a_full_set_is_listed_as_a_triangle(tiles, is_triangle):
    clearest = next(
        checklists.within(TileSet.parse(tiles), Size(20, 10), Size(500, 500), style_of(Sheet()))
    )
    assert (clearest.pattern.worth == checklists.TRIANGLE) == is_triangle


def test_answers_in_a_file_of_their_own(tmp_path):
    things = items(3, 2)
    sheet, answers = write_items(things, tmp_path / "a.pdf", Sheet(answers="separate"))
    assert answers.name == "a-answers.pdf"
    assert [page.answers() for page in read_pdf(sheet)] == [[]]
    assert read_pdf(answers)[0].answers() == [shown(item.answer) for item in things]


def test_large_print_is_sixteen_points(printed):
    pages = printed(items(6), large_print=True, name_date=True)
    assert [page.smallest_text for page in pages] == [16, 16]


def test_givens_come_from_the_answer(printed):
    [item] = items(6)
    [grid] = printed([item], givens=5)[0].grids()
    assert len(grid.dominoes) == 5
    assert set(grid.dominoes) < set(item.answer.dominoes)


def test_a_position_shows_its_progress_and_givens_keep_clear_of_it(printed):
    puzzle, solution = dealt(3)
    item = puzzle_item(replace(puzzle, placed=solution[:4], walls=solution[4:5]), solution)
    assert printed([item])[0].grids()[0].dominoes == solution[:4]
    assert with_givens(item, 9).board.dominoes == solution[:4] + solution[5:]


def test_holes_are_left_out_and_an_enclosed_one_is_filled(printed):
    puzzle = Puzzle([[0, 0, None, None], [0, None, 1, 1], [1, 2, 2, 2], [1, 2, 0, None]])
    [page] = printed([item := puzzle_item(puzzle)])
    assert page.grids() == [shown(item.board)]
    assert [mark["object_type"] for mark in page.marks].count("rect") == 1


def test_another_font_is_embedded(printed, tmp_path):
    assert all(printed(items(3), font=OTHER_FONT)[0].fonts)
    content = (tmp_path / "sheet.pdf").read_bytes()
    assert b"Vera" in content and b"Lato" not in content and b"Helvetica" not in content


def test_the_same_request_gives_the_same_bytes(tmp_path):
    one, other = (
        write_items(items(3), tmp_path / name, Sheet(givens=2))[0] for name in ("a.pdf", "b.pdf")
    )
    assert one.read_bytes() == other.read_bytes()


@pytest.mark.parametrize(
    ("order", "options", "message"),
    [
        (
            15,
            {"per_page": 6},
            r"puzzle 1 \(16x17\) does not fit legibly 6 to a page; try `per_page=",
        ),
        (15, {"large_print": True}, "try `checklist=False` or no `large_print`"),
        (45, {}, "try `paper='a3'` or an .svg or .png picture"),
        (16, {"pips": True}, "pips go up to 15"),
        (3, {"givens": 10}, "give at most 9"),
        (3, {"title": "数独"}, r"no '数' \(U\+6570"),
        (3, {"title": "a\x1b"}, r"U\+001B"),
        (3, {"title": "word " * 500}, "too long to fit"),
        (3, {"font": OTHER_FONT, "lang": "pl"}, "has no 'ż'"),
        (3, {"font": "missing.ttf"}, "missing.ttf: cannot read it"),
        (3, {"font": __file__}, "choose a TrueType"),
        (3, {"tile_mm": 20}, "without `full_size`"),
        (3, {"per_page": 3}, "`per_page` must be 1, 2, 4 or 6, not 3"),
    ],
)
def test_refusals_write_nothing(printed, tmp_path, order, options, message):
    with pytest.raises(InputError, match=message):
        printed(items(order), **options)
    assert not list(tmp_path.iterdir())


def test_a_bad_layout_is_refused_before_the_puzzles_are_made(run):
    result = run("generate", "--order", 15, "--count", 1000, "--large-print", "-o", "a.pdf")
    assert result.exit_code == 2 and "try --no-checklist or no --large-print" in result.stderr


@settings(max_examples=40)
@given(
    orders=st.lists(st.sampled_from([1, 2, 3, 6, 6, 9, 12]), min_size=1, max_size=4),
    title=st.text("Wil ", max_size=120),
    sheet=st.builds(
        Sheet,
        paper=st.sampled_from(list(PAPERS)),
        per_page=st.sampled_from([None, None, 1, 2, 4, 6]),
        title=st.text("Wil ", max_size=200),
        lang=st.sampled_from(["en", "pl", "de"]),
        **dict.fromkeys(
            ["name_date", "large_print", "checklist", "pips", "example"], st.booleans()
        ),
    ),
)
def test_nothing_overlaps_or_leaves_the_margins(orders, title, sheet):
    things = [
        replace(with_givens(items(order)[0], 2), number=998 + at, title=title if at % 2 else "")
        for at, order in enumerate(orders)
    ]
    try:
        pages = list(draw_pages(run := puzzle_pages(things, sheet), answer_pages(run, sheet, {})))
    except InputError as error:
        assert "; try " in str(error) or "shorten it" in str(error)
        return
    for page in pages:
        check_page(page, style_of(sheet).typeface, [36] * 4, 16 if sheet.large_print else 7)


@pytest.mark.parametrize("tiles", ["0..6", "0..9", "0..4 x2", "0-1 0-2 2-2 2-3 5-5"])
@pytest.mark.parametrize("width", [70, 120, 230])
def test_no_two_numbers_share_a_line_of_a_list(tiles, width):
    tiles = TileSet.parse(tiles)
    lists = list(checklists.within(tiles, Size(20, 10), Size(width, 170), style_of(Sheet())))
    assert lists[0].pattern.worth != checklists.RUN_ON
    for listed in lists:
        assert listed.size.width <= width and len(set(listed.pattern.seats)) == len(tiles)
        seated = list(zip(tiles, listed.pattern.seats, strict=True))
        lines = [{(seat[axis], low) for (low, _), seat in seated} for axis in (0, 1)]
        is_apart = any(len(dict(pairs)) == len(pairs) for pairs in lines)
        assert is_apart or listed.pattern.worth == checklists.RUN_ON


def test_a_level_can_be_hidden(printed):
    assert "Easy" in printed(items(3))[0].text
    assert "Easy" not in printed(items(3), no_level=True)[0].text


@pytest.mark.parametrize(
    ("order", "options", "is_simple"),
    [
        (3, {"pips": True}, True),
        (3, {"pips": True, "simple_rules": False}, False),
        (3, {}, False),
        (6, {"pips": True}, False),
        (6, {"simple_rules": True}, True),
    ],
)
def test_young_children_get_short_rules_in_large_type(order, options, is_simple):
    page = next(draw_pages(puzzle_pages(items(order), Sheet(**options))))
    texts = [shape for _, _, shape in flattened(page) if isinstance(shape, Text)]
    assert (texts[1].text.startswith("Find the dominoes!") and texts[1].size >= 16) == is_simple


@pytest.mark.parametrize(
    ("tiles", "words"),
    [("0..3", "1-1 has only"), ("0..1 x2", "1-1 has only"), ("0..4 partial", "1-3 is not in")],
)
def test_the_example_suits_the_set(printed, tiles, words):
    things = [replace(items(3)[0], tiles=TileSet.parse(tiles))]
    text = printed(things, example=True)[0].text
    assert "An example" in text and words in text


def test_the_example_is_not_read_back_as_a_puzzle(tmp_path):
    [path] = write_items(items(3), tmp_path / "a.pdf", Sheet(example=True, answers="none"))
    assert [puzzle.grid for puzzle in dominosa.read_all(path)] == [dealt(3)[0].grid]


def test_a_list_runs_on_where_nothing_else_would_fit(printed):
    assert len(printed(items(9), per_page=6, paper="letter", answers="none")) == 1


def test_a_full_size_sheet_has_the_list_where_it_fits(printed):
    tiles = " ".join(f"{low} {high}" for low, high in TileSet.full(6))
    assert tiles in printed(items(6), full_size=True)[0].text


@pytest.mark.parametrize(
    ("tiles", "words"),
    [
        ("0..1 x2", "used exactly 2 times."),
        ("0-0 0-0 0-1 0-1 0-1 1-1", "as often as the set holds it."),
        ("0-0 0-0 0-1 0-1 1-1 1-1 2-2 partial", "may be left over. One tile is left over."),
        ("0..3 partial", "may be left over. 4 tiles are left over."),
    ],
)
def test_the_rules_are_true_of_the_tile_set(printed, tiles, words):
    [page] = printed([puzzle_item(Puzzle([[0, 0, 1, 1]] * 3, tiles))])
    assert words in page.text and "exactly once" not in page.text


def test_an_answer_key_keeps_each_sheet_together(printed):
    keys = printed(things := items(2, 44))[8:]
    assert [re.findall(r"Sheet (\d)", key.text) for key in keys] == [list("1234567"), ["8"]]
    answers = [shown(item.answer) for item in things]
    assert [key.answers() for key in keys] == [answers[:42], answers[42:]]


@pytest.mark.parametrize("length", [990, 20_000])
def test_a_puzzle_s_long_title_is_refused_as_such(printed, length):
    with pytest.raises(InputError, match=r"title .* is too long"):
        printed([replace(items(6)[0], title="W\n" * (length // 2))])


def test_threads_write_the_same_bytes(tmp_path):
    def written(number):
        path = tmp_path / f"{number}.{('pdf', 'png', 'svg')[number % 3]}"
        return write_items(things, path, Sheet(dpi=30))[0].read_bytes()

    things, usual = items(2), sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(8) as pool:
            assert len(set(pool.map(written, range(24)))) == 3
    finally:
        sys.setswitchinterval(usual)


def test_two_fonts_with_one_postscript_name_are_kept_apart(printed, tmp_path):
    def title_width(source):
        font = TTFont(source)
        for record in font["name"].names:
            record.string = "Twin" if record.nameID == 6 else record.string
        font.save(path := tmp_path / source.name)
        marks = printed(items(1), font=path, title="Hi")[0].marks
        return next(mark["width"] for mark in marks if mark.get("text") == "H")

    assert title_width(OTHER_FONT) < title_width(OTHER_FONT.with_name("VeraBd.ttf"))
