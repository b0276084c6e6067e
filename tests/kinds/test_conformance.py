"""Every kind, through every format and output that can hold it."""

import json
import warnings
from dataclasses import replace
from functools import cache
from pathlib import Path

import pdfplumber
import pytest

import dominosa
from dominosa import InputError, Puzzle, squares
from dominosa.actions.publish import DRAWN
from dominosa.formats import read_entries
from dominosa.formats.registry import WRITTEN
from dominosa.kinds import Entry, kinds
from dominosa.squares import Challenge, CluePuzzle, Conditions, Figure

TINY = Figure.from_rows([1, 2])
EXPORTS = {"dimacs", "minizinc", "dlx"}

each_kind = pytest.mark.parametrize("kind", [kind.name for kind in kinds()])


@cache
def sample(kind):
    return {
        "grid": lambda: Puzzle([[1, 0, 0], [0, 1, 1]], title="Monday", placed="r1c2-r1c3"),
        "clue puzzle": lambda: replace(next(squares.clue_puzzles(seed=1)), title="Monday"),
        "challenge": lambda: next(
            squares.challenges("classic", seed=1, conditions=Conditions({(0, 0): 2}, off_rim=[5]))
        ),
        "layout": lambda: squares.lay_out("classic"),
        "figure": lambda: Figure.from_rows([5, 4, 5], "Monday"),
    }[kind]()


def stated(subject):
    """What the text format keeps: all that a solver is told, with a number in its whole square."""
    if isinstance(subject, CluePuzzle | Challenge):
        return replace(Entry(subject).item(), answer=None)
    return subject


@each_kind
@pytest.mark.parametrize("format", sorted(WRITTEN.keys() - EXPORTS))
def test_a_format_gives_back_what_it_holds(kind, format, tmp_path):
    entry, row, path = Entry(sample(kind)), WRITTEN[format], tmp_path / "a"
    if not row.holds_figures and kind != "grid":
        if kind == "layout" and format == "csv":
            dominosa.write(entry.subject, path, format)
            assert dominosa.read(path).grid == entry.subject.grid
            return
        with pytest.raises(InputError, match="cannot hold"):
            dominosa.write(entry.subject, path, format)
        assert not list(tmp_path.iterdir())
        return
    dominosa.write([entry.subject] * 2, path, format)
    [(_, back), (_, again)] = read_entries(path)
    assert (back, back.kind, back.identity) == (again, entry.kind, entry.identity)
    if row.holds_notes:
        assert stated(back.subject) == stated(entry.subject)
    if "json" in format:
        assert back.subject == entry.subject


@pytest.mark.parametrize("name", ["a.txt", "a.json", "a.jsonl"])
def test_kinds_may_share_a_file(name, tmp_path):
    subjects = [sample(kind.name) for kind in kinds()] * 2
    dominosa.write(subjects, tmp_path / name)
    back = [stated(entry.subject) for _, entry in read_entries(tmp_path / name)]
    assert back == list(map(stated, subjects))


@each_kind
@pytest.mark.parametrize("name", ["a.txt", "a.jsonl"])
def test_every_command_takes_every_kind(kind, name, run):
    dominosa.write(sample(kind), name)
    for command in ("solve", "count", "grade", "hint", "explain"):
        result = run(command, name, "--json")
        assert result.exit_code == 0, result.output
        assert ("figure" in json.loads(result.stdout)) == (kind not in ("grid", "layout"))
        assert run("convert", "-", input=result.stdout).exit_code == 0
    assert run("convert", name, "-o", f"b{name}").exit_code == 0
    assert Path(f"b{name}").read_bytes() == Path(name).read_bytes()


@each_kind
@pytest.mark.parametrize("suffix", DRAWN)
def test_the_command_and_the_library_draw_the_same(kind, suffix, run):
    dominosa.write(sample(kind), "a.jsonl")
    result = run("print", "a.jsonl", "-o", f"a{suffix}")
    assert (result.exit_code, result.stderr) == (0, f"wrote a{suffix}\n")
    [path] = dominosa.write_sheet(sample(kind), f"b{suffix}")
    assert path.read_bytes() == Path(f"a{suffix}").read_bytes()


def digits_on(path):
    with pdfplumber.open(path) as pdf:
        return [sum(mark["text"].isdigit() for mark in page.chars) for page in pdf.pages]


def test_a_clue_puzzle_is_printed_to_be_solved_and_with_its_answer(run):
    dominosa.write(sample("clue puzzle"), "a.jsonl")
    dominosa.write(sample("clue puzzle"), "a.txt")
    for name in ("a.jsonl", "a.txt"):
        run("print", name, "-o", "a.pdf", "--no-checklist", "--no-rules")
        puzzle, answer = digits_on("a.pdf")
        assert puzzle < 56 <= answer
    assert dominosa.read("a.jsonl") == sample("clue puzzle")


@pytest.mark.parametrize(
    ("subject", "fault"),
    [
        (CluePuzzle(TINY, Conditions({(0, 1): 0})), "more than one solution"),
        (CluePuzzle(TINY, Conditions({(0, 1): 0, (2, 0): 0})), "no solution"),
        (Figure.from_rows([3]), "no solution"),
    ],
)
def test_a_sheet_warns_of_a_faulty_figure(subject, fault, tmp_path):
    with pytest.warns(UserWarning, match=fault):
        dominosa.write_sheet(subject, tmp_path / "a.svg")


def test_what_is_known_of_a_new_puzzle_is_kept(run):
    [made] = dominosa.generate_batch(1, seed=1)
    assert dominosa.to_text(made, "jsonl") == run("generate", "--seed", 1, "--json").stdout


def test_a_dash_is_the_screen(run):
    arguments = "squares", "generate", "tiny", "--seed", 1
    assert run(*arguments, "-o", "-").stdout == run(*arguments).stdout != ""
    assert "differ by more than" in run(*arguments, "--count", 9).stderr


def test_identity_sees_through_a_disguise_and_no_further():
    def identity(pins, dominoes):
        return Entry(CluePuzzle(TINY, Conditions(pins, dominoes=dominoes))).identity

    across = [((2, 1), (2, 2)), ((3, 1), (3, 2))]
    down = [((2, 1), (3, 1)), ((2, 2), (3, 2))]
    assert identity({(2, 0): 0}, across) == identity({(3, 3): 2}, across)
    assert identity({(2, 0): 0}, across) != identity({(2, 0): 0}, down)
    assert identity({(2, 0): 0}, across) != identity({(0, 1): 0}, across)


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        (".0#.\n.##.\n1###\n####", "clue puzzle"),
        ("0 0 1 1\n2 # # 2\n0 # # 1\n1 2 2 0", "grid"),
        ("####\n####\n\n100\n011", "grid"),
        (". 0 0 .\n. 0 0 .\n1 1 2 2\n1 1 2 2", "grid"),
    ],
)
def test_a_hash_is_a_cell_in_a_figure_and_a_hole_in_a_grid(text, kind, tmp_path):
    (tmp_path / "a").write_text(text)
    with warnings.catch_warnings(action="error"):
        assert [entry.kind.name for _, entry in read_entries(tmp_path / "a")] == [kind]


def test_a_damaged_figure_is_told_as_one(run):
    assert "does not split into 2x2 squares" in run("solve", "-", input=".0#.\n.##.\n####").stderr
