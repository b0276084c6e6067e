"""CP-SAT without our guess at the solution, which is only of use for comparing."""

from functools import partial

from dominosa.grids.solvers import cpsat

solutions = partial(cpsat.solutions, may_steer=False)
count = partial(cpsat.count, may_steer=False)
