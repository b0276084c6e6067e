import io
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pypdfium2
import pytest
from reportlab.pdfgen.canvas import Canvas

import dominosa
from dominosa import Puzzle
from tests.pictures.drawing import (
    answer,
    clearly_read,
    encoded,
    found_in,
    puzzle,
    refusal,
    screenshot,
    unmarked,
)

RECIPE = """
title = "Sampler"
seed = 3
print_on_demand = false
[[section]]
count = 2
order = 3
level = "easy"
pips = true
[[section]]
count = 3
level = "medium"
[[section]]
kind = "squares"
count = 1
"""


def typed(*pages, separator=" ", degrees=0, rotation=0, **options):
    """A PDF with a grid on each page, typed as lines of text."""
    stream = io.BytesIO()
    canvas = Canvas(stream, (600, 600), **options)
    for grid in pages:
        canvas.setPageRotation(rotation)
        canvas.translate(300, 300)
        canvas.rotate(degrees)
        text = canvas.beginText(0, 0)
        text.setFont("Courier", 12)
        text.textLines(["Puzzle 12 of 20", *(separator.join(map(str, row)) for row in grid)])
        canvas.drawText(text)
        canvas.showPage()
    canvas.save()
    return stream.getvalue()


@pytest.mark.parametrize(
    "setting",
    [
        {},
        {"separator": ""},
        {"separator": ", "},
        {"degrees": 90},
        {"rotation": 90},
        {"degrees": 90, "rotation": 90},
    ],
    ids=str,
)
def test_typed_grids(setting):
    data = typed(puzzle().grid, [], puzzle(4).grid, **setting)
    assert clearly_read(data) == [puzzle(), puzzle(4)]


@pytest.mark.parametrize("order, givens, flags", [(12, 0, []), (6, 3, []), (6, 2, ["--pips"])])
def test_our_sheets_are_read_by_sight(run, tmp_path, order, givens, flags):
    run("generate", "--count", 2, "--seed", 1, "--order", order, "--no-verify", "-o", "sheet.jsonl")
    assert run("print", "sheet.jsonl", "-o", "sheet.pdf", "--givens", givens, *flags).exit_code == 0
    read = clearly_read(unmarked((tmp_path / "sheet.pdf").read_bytes()))
    originals = dominosa.read_all("sheet.jsonl")
    assert [one.grid for one in read] == [one.grid for one in originals]
    for one in read:
        assert len(one.placed) == givens
        assert set(one.placed) <= set(dominosa.solve(one, "native").solution)


def test_our_book_is_read_by_sight_without_its_lessons_answers_and_figures(run, tmp_path):
    (tmp_path / "recipe.toml").write_text(RECIPE)
    assert run("book", "recipe.toml", "-o", "book.pdf").exit_code == 0
    read = clearly_read(unmarked((tmp_path / "book.pdf").read_bytes()))
    assert read == [Puzzle(one.grid) for one in dominosa.read_all("book.puzzles.jsonl")]


def test_the_contents_of_a_book_of_500_are_no_grid():
    """The page is from a book printed by 1.1.0, whose ranges of puzzles line up like a grid."""
    contents = Path(__file__).parent / "samples" / "contents.pdf"
    assert refusal(contents.read_bytes()) == "there is no whole Dominosa grid in this PDF"


@pytest.mark.parametrize("rotation", [90, 180, 270])
def test_dominoes_are_found_on_a_turned_and_cropped_page(tmp_path, rotation):
    begun = Puzzle(puzzle().grid, placed=answer()[:4])
    dominosa.write_sheet(begun, tmp_path / "sheet.pdf")
    document, stream = pypdfium2.PdfDocument(tmp_path / "sheet.pdf"), io.BytesIO()
    document[0].set_rotation(rotation)
    document[0].set_cropbox(15, 30, 590, 820)
    document.save(stream)
    assert clearly_read(stream.getvalue()) == [begun]


def test_a_scan_is_read_as_a_picture_or_asks_for_the_extra(monkeypatch):
    scan = encoded(screenshot(puzzle().grid), "PDF", resolution=150)
    assert clearly_read(scan) == [puzzle()]
    monkeypatch.setitem(sys.modules, "cv2", None)
    assert "page 1 may show a grid as a picture" in refusal(scan)


def test_text_needs_no_opencv(tmp_path):
    (tmp_path / "typed.pdf").write_bytes(typed(puzzle().grid))
    program = "import sys, dominosa; sys.modules['cv2'] = None; print(dominosa.read(sys.argv[1]))"
    output = subprocess.check_output([sys.executable, "-c", program, tmp_path / "typed.pdf"])
    assert dominosa.parse(output.decode()) == puzzle()


def test_a_bad_grid_is_reported_with_its_page_and_the_rest_are_read():
    good, bad = found_in(typed(puzzle(4).grid, puzzle().grid[:5]))
    assert good.puzzle == puzzle(4)
    assert str(bad).startswith("page 2: this is not a whole puzzle")


def test_stacked_grids_are_parted_at_their_captions():
    rows = [row for seed in (1, 2, 3) for row in ([seed], *puzzle(4, seed).grid)]
    assert clearly_read(typed(rows)) == [puzzle(4, seed) for seed in (1, 2, 3)]


def test_a_small_grid_that_looks_like_a_tile_list_is_read():
    grid = [[1, 0, 2, 2], [2, 0, 1, 1], [2, 1, 0, 0]]
    assert clearly_read(typed(grid, [[0, 0, 0, 1], [0, 2, 1, 1], [1, 2, 2, 2]])) == [Puzzle(grid)]


def test_refusals():
    scan = encoded(screenshot(puzzle(2).grid), "PDF")
    vast = re.sub(rb"/(Width|Height) [0-9]{3}\s", rb"/\1 9999", scan)
    assert "70 megapixels" in refusal(vast)
    assert "no whole Dominosa grid" in refusal(typed([]))
    assert "damaged" in refusal(typed(puzzle().grid)[:400])
    assert "password" in refusal(typed(puzzle().grid, encrypt="secret"))


def test_threads_may_read_at_the_same_time(tmp_path):
    (path := tmp_path / "a.pdf").write_bytes(typed(puzzle().grid, *[[]] * 50))
    program = (  # in a process of its own, which PDFium would end
        "import sys, concurrent.futures, dominosa\n"
        "sys.setswitchinterval(1e-5)\n"
        "with concurrent.futures.ThreadPoolExecutor(8) as pool:\n"
        "    print(*{found.grid for found in pool.map(dominosa.read, sys.argv[1:])})"
    )
    done = subprocess.run([sys.executable, "-c", program, *[path] * 24], capture_output=True)
    assert (done.returncode, done.stdout.decode().strip()) == (0, str(puzzle().grid))


def test_an_error_does_not_block_other_threads():
    assert "past the limit" in refusal(typed(*[[]] * 1001))
    with ThreadPoolExecutor(1) as other_thread:
        assert other_thread.submit(clearly_read, typed(puzzle().grid)).result(30) == [puzzle()]
