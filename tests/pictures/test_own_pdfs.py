"""Every book and sheet that we print reads back, from the record that each page carries."""

import io
from pathlib import Path

import pypdfium2
import pytest
from pypdfium2 import raw

import dominosa
from dominosa import Puzzle, Sheet, squares
from tests.pictures.drawing import answer, clearly_read, found_in, puzzle, unmarked

SAMPLES = Path(__file__).parent / "samples"
SECTIONS = """
[[section]]
count = 2
order = 3
level = "easy"
pips = true
givens = 2
[[section]]
count = 2
order = 4
level = "medium"
[[section]]
count = 1
tiles = "1..4 x2"
level = "easy"
"""


def printed_book(run, recipe):
    Path("recipe.toml").write_text(f"seed = 3\nprint_on_demand = false\n{recipe}", "utf-8")
    result = run("book", "recipe.toml", "-o", "book.pdf", "--jobs", 1)
    assert result.exit_code == 0, result.stderr
    return Path("book.pdf").read_bytes()


def saved(document):
    stream = io.BytesIO()
    document.save(stream)
    return stream.getvalue()


@pytest.mark.parametrize(
    "keys",
    [
        'lang = "en"\nintroduction = "Like this:\\n\\n- 0 0 1 1\\n- 2 1 2 0\\n- 2 1 2 0"',
        'lang = "de"\ntrim = "a4"\nper_page = 4',
        'lang = "es"\ntrim = "5x8"\nchecklist = false',
        'lang = "fr"\ntrim = "letter"\nlarge_print = true',
        'lang = "pl"\ntrim = "a5"\nlessons = false',
    ],
)
def test_a_book_gives_its_puzzles_but_no_lessons_or_answers(run, keys):
    book = printed_book(run, keys + SECTIONS)
    assert not any(entry.picture for entry in found_in(book))
    read = clearly_read(book)
    stored = dominosa.read_all("book.puzzles.jsonl")
    assert [(one.grid, one.tiles) for one in read] == [(one.grid, one.tiles) for one in stored]
    assert [len(one.placed) for one in read] == [2, 2, 0, 0, 0]
    assert set(read[0].placed) < set(dominosa.solve(read[0], "native").solution)


def test_a_book_of_500(run):
    section = '[[section]]\ncount = 125\norder = 4\nlevel = "easy"\n'
    read = clearly_read(printed_book(run, 4 * section))
    assert len(read) == 500
    assert [one.grid for one in read] == [
        one.grid for one in dominosa.read_all("book.puzzles.jsonl")
    ]


def test_the_figures_of_a_book_come_back_without_their_answers(run):
    sections = (f'[[section]]\nkind = "{kind}"\ncount = 1\n' for kind in ("squares", "challenges"))
    clues, challenge = (one.subject for one in found_in(printed_book(run, "".join(sections))))
    stored_clues, stored_challenge = squares.read("book.figures.jsonl")
    assert (clues.shown, clues.answer) == (stored_clues.shown, None)
    assert squares.solve(clues).layout.grid == stored_clues.answer.grid
    assert challenge.figure.outline == stored_challenge.figure.outline
    assert challenge.clues.off_rim == stored_challenge.conditions.off_rim
    assert set(stored_challenge.conditions.pins) <= set(challenge.shown.items())


def test_a_catalogue_of_layouts(tmp_path):
    layout = squares.lay_out("classic")
    dominosa.write_sheet([layout], tmp_path / "a.pdf")
    [read] = squares.read(tmp_path / "a.pdf")
    assert (read.grid, read.dominoes) == (layout.grid, layout.dominoes)


def test_what_no_picture_could_tell_is_kept(tmp_path):
    apart = Puzzle([[0, 5, None, 3, 3]], "0..6 partial")
    wall = min({((0, 0), (0, 1)), ((0, 0), (1, 0))} - set(answer()))
    walled = Puzzle(puzzle().grid, walls=[wall], tinted=[(2, 2)])
    dominosa.write_sheet([apart, walled], tmp_path / "a.pdf", Sheet(pips=True))
    assert dominosa.read_all(tmp_path / "a.pdf") == [apart, walled]
    assert dominosa.read_all(tmp_path / "a.pdf")[1].tinted == ((2, 2),)


def test_version_1_still_opens():
    assert dominosa.read(SAMPLES / "version-1.pdf") == Puzzle([[1, 0, 0], [0, 1, 1]])


@pytest.fixture
def sheet(tmp_path):
    dominosa.write_sheet([puzzle(4)], tmp_path / "a.pdf")
    return pypdfium2.PdfDocument(tmp_path / "a.pdf")


def test_pages_from_elsewhere_are_read_among_ours(sheet, tmp_path):
    dominosa.write_sheet([puzzle(5)], tmp_path / "b.pdf")
    sheet.import_pages(pypdfium2.PdfDocument(unmarked((tmp_path / "b.pdf").read_bytes())), index=0)
    other, ours = found_in(saved(sheet))
    assert (other.puzzle, ours.puzzle) == (puzzle(5), puzzle(4))
    assert other.picture and not ours.picture


def annotate(page):
    raw.FPDFPage_CloseAnnot(raw.FPDFPage_CreateAnnot(page, raw.FPDF_ANNOT_INK))


def draw_on(page):
    mark = raw.FPDFPageObj_CreateNewRect(5, 5, 9, 9)
    raw.FPDFPage_InsertObject(page, mark)
    raw.FPDFPath_SetDrawMode(mark, raw.FPDF_FILLMODE_WINDING, False)
    page.gen_content()


@pytest.mark.parametrize(
    "change", [annotate, draw_on, lambda page: page.set_cropbox(9, 9, 590, 830)]
)
def test_a_page_that_was_changed_is_looked_at(sheet, change):
    change(sheet[0])
    [entry] = found_in(saved(sheet))
    assert entry.picture
    assert entry.puzzle == puzzle(4)


def test_digits_that_were_swapped_are_read_as_they_now_stand(sheet):
    sheet.del_page(1)  # the answer
    page = sheet[0]
    text = page.get_textpage()
    pieces = [
        pypdfium2.PdfTextObj(one.raw, textpage=text)
        for one in page.get_objects([raw.FPDF_PAGEOBJ_TEXT])
    ]
    digits = [one for one in pieces if one.extract().strip().isdigit()]
    first, second = digits[:2]
    rows = [list(row) for row in puzzle(4).grid]
    assert rows[0][0] != rows[0][1]
    places = first.get_matrix(), second.get_matrix()
    second.set_matrix(places[0])
    first.set_matrix(places[1])
    page.gen_content()
    rows[0][:2] = rows[0][1::-1]
    [entry] = found_in(saved(sheet))
    assert entry.puzzle.grid == Puzzle(rows).grid


def test_answers_alone_are_looked_at(sheet):
    sheet.del_page(0)
    assert [one.grid for one in clearly_read(saved(sheet))] == [puzzle(4).grid]
