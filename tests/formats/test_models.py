import os
import re
import shutil
import subprocess
from collections import Counter
from itertools import product
from pathlib import Path

import pytest
from hypothesis import given
from pysat.formula import CNF
from pysat.solvers import Solver

import dominosa
from dominosa import InputError, Puzzle, count, read, squares, to_text
from dominosa.core.cells import parse_slot
from dominosa.formats.models import Cnf
from dominosa.kinds.problem import Problem
from dominosa.squares.named import as_figure
from tests.oracle import PUZZLES, blanks, brute_force, shuffled, small_puzzles

needs_minizinc = pytest.mark.skipif(
    not shutil.which("minizinc") and not os.environ.get("CI"), reason="minizinc is not installed"
)


def models_of(clauses):
    """Each model is told from the others by all its variables, the counters too."""
    with Solver("glucose4", bootstrap_with=clauses) as solver:
        return list(solver.enum_models())


@given(small_puzzles(partial=True))
def test_dimacs_has_one_model_for_each_solution_and_says_what_it_means(puzzle):
    text = to_text(puzzle, "dimacs")
    clauses = CNF(from_string=text).clauses
    slots = {int(n): parse_slot(s) for n, s in re.findall(r"c (\d+): a domino lies on (\S+)", text)}
    found = [frozenset(slots[one] for one in model if one in slots) for model in models_of(clauses)]
    assert Counter(found) == Counter(brute_force(puzzle))
    highest = max([0, *(abs(one) for clause in clauses for one in clause)])
    assert f"\np cnf {highest} {len(clauses)}\n" in text


@pytest.mark.parametrize("size", range(9))
def test_a_counter_admits_just_the_right_numbers_of_literals(size):
    for kind, bound in product(["exactly", "at_most", "at_least"], range(size + 2)):
        problem = Problem()
        variables = [problem.variable("") for _ in range(size)]
        getattr(problem, kind)(bound, [~one if one % 3 else one for one in variables])
        holds = {"exactly": bound.__eq__, "at_most": bound.__ge__, "at_least": bound.__le__}[kind]
        mentions = [[one + 1, -one - 1] for one in variables]
        assert len(models_of(Cnf(problem).clauses + mentions)) == sum(
            holds(sum(values)) for values in product([0, 1], repeat=size)
        )


def exact_covers(text):
    [items, *options] = [line.split() for line in text.splitlines() if not line.startswith("|")]
    least, most, is_primary = {}, {}, True
    for item in items:
        is_primary &= item != "|"
        bounds, _, name = item.rpartition("|")
        least[name] = int(bounds.split(":")[0] or 1) * is_primary
        most[name] = int(bounds.split(":")[-1] or 1)

    def covers(used):
        cell = next((item for item in least if item.startswith("r") and not used[item]), None)
        if cell is None:
            return all(used[item] >= least[item] for item in least)
        fitting = (one for one in options if cell in one and all(used[i] < most[i] for i in one))
        return sum(covers(used + Counter(one)) for one in fitting)

    return covers(Counter())


@given(small_puzzles(partial=True))
def test_dlx_has_one_cover_for_each_solution(puzzle):
    assert exact_covers(to_text(puzzle, "dlx")) == len(brute_force(puzzle))


def test_dlx_in_knuths_own_form():
    lines = to_text(Puzzle([[0, 1], [1, 1]], "0..1 partial"), "dlx").splitlines()
    assert lines[2:4] == ["r1c1 r1c2 r2c1 r2c2 | 0-0 0-1 1-1", "r1c1 r1c2 0-1"]
    assert " 2|0-0\n" in to_text(blanks(2, 2), "dlx")


def minizinc_count(subject, folder):
    (folder / "model.mzn").write_text(to_text(subject, "minizinc"))
    command = ["minizinc", "--solver", "gecode", "--all-solutions", folder / "model.mzn"]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert output.endswith("=====\n")
    return output.count("----------")


@needs_minizinc
@pytest.mark.parametrize(
    "make",
    [
        lambda: shuffled(6),
        lambda: blanks(4, 4),
        lambda: Puzzle([[0, 0, 1, 3], [2, 2, 3, 3]], "0..3 partial"),
        lambda: read(PUZZLES / "mistyped.txt"),
        lambda: Puzzle([[0, 0]], "1-1"),
    ],
)
def test_minizinc_agrees_on_the_count(make, tmp_path):
    assert minizinc_count(make(), tmp_path) == count(make())


def test_dimacs_has_one_model_for_each_arrangement_of_a_figure():
    layout = squares.lay_out("classic", solver="native", seed=1)
    pins = list(zip(layout.figure.squares, layout.numbers, strict=True))[:9]
    for name, clues in (("tiny", squares.Conditions()), ("classic", squares.Conditions(pins))):
        figure = as_figure(name)
        clauses = CNF(from_string=to_text(squares.CluePuzzle(figure, clues), "dimacs")).clauses
        expected = squares.count(figure, clues, solver="native").arrangements
        assert len(models_of(clauses)) == expected > 0


@needs_minizinc
def test_minizinc_agrees_on_a_figure(tmp_path):
    assert minizinc_count(as_figure("tiny"), tmp_path) == squares.count("tiny").arrangements


def test_dlx_holds_no_figure():
    with pytest.raises(InputError, match="cannot hold"):
        to_text(as_figure("tiny"), "dlx")


def test_a_file_holds_one_puzzle():
    with pytest.raises(InputError, match="only one puzzle"):
        to_text([blanks(2, 2)] * 2, "dimacs")


@pytest.mark.parametrize("name", ["dimacs", "minizinc", "dlx"])
def test_several_puzzles_get_numbered_files(name, run):
    puzzles = [blanks(2, width) for width in range(1, 12)]
    dominosa.write(puzzles, "many.jsonl")
    result = run("convert", "many.jsonl", "--to", name, "-o", "p.model")
    assert result.exit_code == 0 and "p-01.model" in result.stderr
    written = [path.read_text() for path in sorted(Path().glob("p*"))]
    assert written == [to_text(puzzle, name) for puzzle in puzzles]


def test_a_second_export_names_what_is_left_of_the_first(run):
    dominosa.write([blanks(2, 2)] * 3, "p.cnf")
    result = run("convert", "1:100011", "1:100011", "-o", "p.cnf")
    assert result.stderr.strip().endswith("not part of this one: p-3.cnf")


def test_an_export_with_an_error_replaces_no_numbered_file(run):
    dominosa.write([blanks(2, 2)] * 2, "p.cnf")
    assert run("convert", "1:100011", "missing.txt", "1:100011", "-o", "p.cnf").exit_code == 2
    assert Path("p-1.cnf").read_text() == to_text(blanks(2, 2), "dimacs")
    assert Path("p-partial-2.cnf").exists()


def test_a_numbered_file_replaces_no_input(run):
    dominosa.write([blanks(2, 2)] * 2, "p-2.cnf", "jsonl")
    assert run("convert", "p-2.cnf", "-o", "p.cnf").exit_code == 2
    assert [path.name for path in Path().iterdir()] == ["p-2.cnf"]
    assert len(dominosa.read_all("p-2.cnf")) == 2
