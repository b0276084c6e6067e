import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pypdfium2
import pytest

import dominosa.formats
from dominosa import squares, write_sheet
from dominosa.actions.drawings import files
from dominosa.core.deadline import Deadline
from dominosa.core.errors import TimeLimitError
from dominosa.kinds import entry_of
from dominosa.render.options import Sheet
from tests.render.reading import Seen, read_pdf, svg_texts

UNIQUE, MULTIPLE, IMPOSSIBLE = "0 0 1\n1 1 0\n", "0 0 0\n1 1 1\n", "0 1 0\n1 0 1\n"
NUMBERS = {(0, 0): 0, (0, 1): 0, (0, 2): 1, (1, 0): 1, (1, 1): 1, (1, 2): 0}


def test_a_sheet_has_the_puzzle_its_level_and_its_answer(run):
    result = run("print", "-", "-o", "a.pdf", "--paper", "Letter", "--title", "Mine", input=UNIQUE)
    assert (result.exit_code, result.stdout, result.stderr) == (0, "", "wrote a.pdf\n")
    front, back = read_pdf(Path("a.pdf"))
    assert front.size == (612, 792)
    assert front.text.startswith("Mine") and "once. Easy" in front.text
    assert front.grids() == [Seen(NUMBERS, ())]
    assert back.answers() == [Seen(NUMBERS, (((0, 0), (0, 1)), ((0, 2), (1, 2)), ((1, 0), (1, 1))))]


@pytest.mark.parametrize(
    ("grid", "warning", "pages"), [(MULTIPLE, "more than one", 2), (IMPOSSIBLE, "no solution", 1)]
)
def test_a_grid_that_is_not_unique_prints_with_a_warning(run, grid, warning, pages):
    result = run("print", "-", "-o", "a.pdf", input=grid)
    assert result.exit_code == 0
    assert result.stderr.startswith(f"warning: puzzle 1 (standard input): it has {warning}")
    assert len(read_pdf(Path("a.pdf"))) == pages


def test_out_of_time_the_grid_still_prints(run):
    result = run("print", "-", "-o", "a.svg", "--time-limit", 0, input=UNIQUE)
    assert result.exit_code == 3
    assert "time limit" in result.stderr and Path("a.svg").exists()


def test_one_bad_file_does_not_stop_the_rest(run):
    Path("good.txt").write_text(UNIQUE)
    result = run("print", "good.txt", "missing.txt", "good.txt", "-o", "a.png")
    assert result.exit_code == 2
    assert result.stderr.splitlines()[1:] == [
        "wrote a-1.png, a-2.png",
        "warning: a.png holds only what was done without an error or a time-out",
    ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["-o", "a.doc"], "end the name in .pdf, .svg, .png or .html"),
        (["-o", "no/a.pdf"], "there is no folder"),
        (["-o", "grid.svg"], "also an input"),
        (["-o", "a.pdf", "--title", "数"], "U+6570"),
        (["-o", "a.pdf", "--givens", 3], "give at most 2"),
    ],
)
def test_a_bad_request_is_one_line_and_writes_nothing(run, arguments, message):
    Path("grid.svg").write_text(UNIQUE)
    result = run("print", "grid.svg", *arguments)
    assert result.exit_code == 2
    assert message in result.stderr and result.stderr.count("\n") == 1
    assert [path.read_text() for path in Path().iterdir()] == [UNIQUE]


def test_python_gives_the_same_file_and_warning(run):
    run("print", "-", "-o", "a.pdf", "--pips", input=MULTIPLE)
    with pytest.warns(UserWarning, match="puzzle 1: it has more than one"):
        [path] = write_sheet(dominosa.formats.parse(MULTIPLE), "b.pdf", Sheet(pips=True))
    assert path.read_bytes() == Path("a.pdf").read_bytes()


def test_importing_the_solver_does_not_use_up_the_time_limit(tmp_path):
    script = (
        "import sys, time; from dominosa.cli.main import main;"
        "time.monotonic = lambda: 1000.0 * ('ortools' in sys.modules); main()"
    )
    command = [sys.executable, "-c", script, "print", "-", "-o", "a.svg", "--time-limit", "100"]
    subprocess.run(command, input=UNIQUE, text=True, cwd=tmp_path, check=True)


def test_a_warning_has_the_number_on_the_page(run):
    Path("one.txt").write_text(UNIQUE)
    Path("two.txt").write_text("0 0 0\n1 1 1\n")
    result = run("print", "one.txt", "two.txt", "-o", "a.pdf", "--first-number", 40)
    assert result.stderr.startswith("warning: puzzle 41 (two.txt): it has more than one")


def test_the_level_is_that_of_what_the_givens_leave(run):
    run("generate", "--level", "hard", "--seed", 1, "-o", "hard.txt")
    run("print", "hard.txt", "-o", "a.svg", "--givens", 20)
    assert svg_texts(Path("a.svg").read_text())[0] == "Easy"


def test_a_clue_puzzle_in_progress_has_the_level_of_what_is_left(run):
    [puzzle] = squares.clue_puzzles("classic", 1, seed=1, level="hard")
    right = dict(zip(puzzle.figure.squares, puzzle.answer.numbers, strict=True))
    progress = squares.Progress(right, puzzle.answer.dominoes[:20])
    write_sheet(replace(puzzle, progress=progress), "a.svg")
    assert "Easy" in svg_texts(Path("a.svg").read_text())


def test_the_drawing_options_stand_apart_in_the_help(run):
    own, drawing = run("print", "--help").stdout.split("\nOptions:")[1].split("Drawing options:")
    assert "--output" in own and "--paper" not in own and "--paper" in drawing


def test_drawing_obeys_its_deadline():
    with pytest.raises(TimeLimitError):
        next(files([entry_of([[0, 0]])], Path("a.pdf"), Sheet(), Deadline(0)))


def test_only_the_answers_of_a_mixed_class_tell_the_levels(run):
    line = "generate --order 4 --level easy,hard --count 2 --no-level --answers separate -o a.pdf"
    assert run(*line.split()).exit_code == 0
    puzzles, answers = (
        pypdfium2.PdfDocument(name)[0].get_textpage().get_text_bounded().split()
        for name in ("a.pdf", "a-answers.pdf")
    )
    assert {"Easy", "Hard"}.isdisjoint(puzzles)
    assert [answers[answers.index(level) - 1] for level in ("Easy", "Hard")] == ["1", "2"]
