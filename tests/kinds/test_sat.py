import subprocess
import sys
import threading

import pytest

from dominosa import GaveUpError, count, solve
from dominosa.core.deadline import Deadline
from dominosa.kinds import sat
from dominosa.kinds.problem import Problem
from tests.oracle import PUZZLES, blanks


def test_python_ends_cleanly_with_a_listing_left_open():
    script = "import dominosa, sys; it = dominosa.solutions(dominosa.read(sys.argv[1])); next(it)"
    command = [sys.executable, "-c", script, PUZZLES / "most-solutions.txt"]
    ended = subprocess.run(command, capture_output=True, timeout=120)
    assert (ended.returncode, ended.stderr) == (0, b"")


@pytest.mark.parametrize("call", [solve, lambda puzzle: count(puzzle, "cpsat")])
def test_an_error_on_the_solver_thread_reaches_the_caller(call, monkeypatch):
    def fail(*_):
        raise MemoryError("on the thread")

    monkeypatch.setattr(sat.SolveWrapper, "solve", fail)
    threads = set(threading.enumerate())
    with pytest.raises(MemoryError, match="on the thread"):
        call(blanks(2, 2))
    assert set(threading.enumerate()) <= threads


def test_a_model_that_is_not_understood_is_not_solved():
    problem = Problem()
    problem.exactly(1, [2**40])  # CP-SAT's literals have 32 bits
    with pytest.raises(GaveUpError, match="cannot read our model"):
        sat.model_of(problem)


@pytest.mark.parametrize(
    ("kind", "bound", "expected"),
    [
        ("exactly", 0, 1),
        ("exactly", 1, 4),
        ("exactly", 2, 6),
        ("at_most", 1, 5),
        ("at_most", 2, 11),
        ("at_least", 1, 15),
        ("at_least", 3, 5),
        ("at_least", 5, 0),
    ],
)
def test_each_kind_of_constraint_counts_its_literals(kind, bound, expected):
    problem = Problem()
    a, b, c, d = map(problem.variable, "abcd")
    getattr(problem, kind)(bound, [a, ~b, c, ~d])
    assert sat.count_solutions(sat.model_of(problem), Deadline()) == expected
