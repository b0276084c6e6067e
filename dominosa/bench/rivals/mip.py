"""The integer programming solvers HiGHS and SCIP, through OR-Tools' MathOpt."""

from collections.abc import Generator

from ortools.math_opt import model_pb2
from ortools.math_opt.python import mathopt

from dominosa.core.errors import GaveUpError
from dominosa.core.search_counts import tell_search
from dominosa.kinds.problem import Problem

_TYPES = {"highs": mathopt.SolverType.HIGHS, "scip": mathopt.SolverType.GSCIP}
_NO_SOLUTION = (
    mathopt.TerminationReason.INFEASIBLE,
    mathopt.TerminationReason.INFEASIBLE_OR_UNBOUNDED,  # with no objective, it is not unbounded
)


def solutions(name: str, problem: Problem) -> Generator[list[int], None, None]:
    """Each solution is cut off by a new constraint, and the model solved again."""
    model = _model_of(problem)
    variables = list(model.variables())
    parameters = mathopt.SolveParameters()
    parameters.highs.int_options["threads"] = 1  # as all the others have
    with mathopt.IncrementalSolver(model, _TYPES[name]) as solver:
        while True:
            result = solver.solve(params=parameters)
            tell_search(branches=result.solve_stats.node_count)
            if result.termination.reason in _NO_SOLUTION:
                return
            if not result.has_primal_feasible_solution():
                raise GaveUpError(f"it stopped: {result.termination.detail}")
            values = result.variable_values(variables)
            laid = [index for index, value in enumerate(values) if round(value)]
            yield laid
            kept = mathopt.fast_sum(variables[index] for index in laid)
            model.add_linear_constraint(kept <= len(laid) - 1)


def _model_of(problem: Problem) -> mathopt.Model:
    """Through arrays, which is quicker than a call for each term. A grid's problem negates none."""
    proto = model_pb2.ModelProto()
    count = len(problem.meanings)
    proto.variables.ids.extend(range(count))
    proto.variables.lower_bounds.extend([0] * count)
    proto.variables.upper_bounds.extend([1] * count)
    proto.variables.integers.extend([True] * count)
    rows, matrix = proto.linear_constraints, proto.linear_constraint_matrix
    for row, constraint in enumerate(problem.constraints):
        rows.ids.append(row)
        rows.lower_bounds.append(constraint.least)
        rows.upper_bounds.append(constraint.most)
        matrix.row_ids.extend([row] * len(constraint.literals))
        matrix.column_ids.extend(sorted(constraint.literals))
    matrix.coefficients.extend([1] * len(matrix.row_ids))
    return mathopt.Model.from_model_proto(proto)
