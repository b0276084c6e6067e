"""The SAT solver CaDiCaL, through python-sat."""

from collections.abc import Generator

from pysat.solvers import Cadical195

from dominosa.core.search_counts import tell_search
from dominosa.formats.models import Cnf
from dominosa.kinds.problem import Problem


def solutions(problem: Problem) -> Generator[list[int], None, None]:
    return models(Cnf(problem).clauses, len(problem.slots))


def models(clauses: list[list[int]], slots: int) -> Generator[list[int], None, None]:
    """The slots that each model lays, from 0. The variables after the slots are only counters."""
    with Cadical195() as solver:
        for clause in clauses:
            solver.add_clause(clause)
        try:
            while solver.solve():
                laid = [literal for literal in solver.get_model()[:slots] if literal > 0]
                yield [literal - 1 for literal in laid]
                solver.add_clause([-literal for literal in laid])
        finally:
            told = solver.accum_stats()
            tell_search(conflicts=told["conflicts"], branches=told["decisions"])
