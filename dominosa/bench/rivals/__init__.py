"""Other people's SAT and MIP solvers, given the `Problem` that our exports are written from.

Each is a function that lists solutions, and so can do all three tasks.
"""

from collections.abc import Callable, Generator
from contextlib import closing
from functools import partial

from dominosa.bench.extra import require_extra
from dominosa.core.cells import Solution
from dominosa.core.puzzle import Puzzle
from dominosa.core.verdicts import Verdict, judge_solutions
from dominosa.kinds.problem import Problem, problem_of

RIVALS = ("highs", "scip", "cadical")

Answer = Solution | Verdict | int | None
Lister = Callable[[Problem], Generator[list[int], None, None]]
"""Gives the true variables of each solution of a grid's problem."""


def rival_named(name: str) -> Callable[[Puzzle, str], Answer]:
    """A function that answers a task. It has no time limit, so run it where it can be stopped."""
    if name == "cadical":
        require_extra("pysat", "the solver cadical")
        from dominosa.bench.rivals import cadical

        return partial(_answer, cadical.solutions)
    from dominosa.bench.rivals import mip

    return partial(_answer, partial(mip.solutions, name))


def _answer(solutions: Lister, puzzle: Puzzle, task: str) -> Answer:
    problem = problem_of(puzzle)
    with closing(solutions(problem)) as found:
        if task == "count":
            return sum(1 for _ in found)
        if task == "unique":
            verdict, _, _ = judge_solutions(found)
            return verdict
        laid = next(found, None)
    slots = list(problem.slots)
    return None if laid is None else tuple(slots[variable] for variable in laid)
