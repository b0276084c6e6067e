from ortools.sat.python import cp_model

import dominosa
from dominosa import check, solutions
from dominosa.grids.solvers import cpsat
from tests.oracle import PUZZLES, blanks, shuffled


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

    def record(model, deadline, **parameters):
        hints.append(len(model.solution_hint.vars))
        yield from ()

    monkeypatch.setattr(cpsat, "all_solutions", record)
    for solver in ("cpsat", "cpsat-plain"):
        list(solutions(large, solver))
    assert hints[0] > 0 == hints[1]
