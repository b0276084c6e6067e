import subprocess
import sys

import pytest
from ortools.sat.python import cp_model

import dominosa
from dominosa import GaveUpError, check, count, solutions, solve
from dominosa.core.deadline import Deadline
from dominosa.grids.solvers import cpsat
from dominosa.kinds import sat, sat as sat_models
from dominosa.kinds.problem import Problem
from tests.oracle import PUZZLES, blanks, shuffled


def test_python_ends_cleanly_with_a_listing_left_open():
    script = "import dominosa, sys; it = dominosa.solutions(dominosa.read(sys.argv[1])); next(it)"
    command = [sys.executable, "-c", script, PUZZLES / "most-solutions.txt"]
    ended = subprocess.run(command, capture_output=True, timeout=120)
    assert (ended.returncode, ended.stderr) == (0, b"")


@pytest.mark.parametrize("call", [solve, lambda puzzle: count(puzzle, "cpsat")])
def test_an_error_on_the_solver_thread_reaches_the_caller(call, monkeypatch):
    def fail(*_):
        raise MemoryError("on the thread")

    monkeypatch.setattr(sat._Relay, "on_solution_callback", fail)
    monkeypatch.setattr(sat._Tally, "on_solution_callback", fail)
    with pytest.raises(MemoryError, match="on the thread"):
        call(blanks(2, 2))
    assert not sat._OPEN_RUNS


def test_a_model_that_is_not_understood_is_not_solved(monkeypatch):
    monkeypatch.setattr(sat_models, "_text", lambda _: "constraints { renamed { } }")
    with pytest.raises(GaveUpError, match="cannot read our model"):
        solve(blanks(2, 2))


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
    assert sat.count_solutions(sat_models.model_of(problem), Deadline()) == expected


def test_a_user_can_add_a_constraint_and_an_objective():
    puzzle = blanks(4, 4)
    built = cpsat.build_model(puzzle)
    built.model.Add(built.slots[(0, 0), (1, 0)] == 1)
    built.model.maximize(sum(laid for (a, b), laid in built.slots.items() if a[0] == b[0]))
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    assert solver.solve(built.model) == cp_model.OPTIMAL
    assert solver.objective_value == 6
    assert check(puzzle, [slot for slot, laid in built.slots.items() if solver.value(laid)]) == []
    assert built.slots[(0, 0), (1, 0)].name == "r1c1-r2c1"


def test_only_a_large_grid_is_steered_and_never_the_plain_model(monkeypatch):
    large = shuffled(40)
    assert cpsat.is_steered(large)
    assert not cpsat.is_steered(dominosa.read(PUZZLES / "classic.txt"))
    hints = []

    def record(model, *_, **__):
        hints.append(len(model.proto.solution_hint.vars))
        yield from ()

    monkeypatch.setattr(cpsat, "all_solutions", record)
    for solver in ("cpsat", "cpsat-plain"):
        list(solutions(large, solver))
    assert hints[0] > 0 == hints[1]
