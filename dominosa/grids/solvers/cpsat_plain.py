"""CP-SAT without our guess at the solution: what it does by itself."""

from functools import partial

from dominosa.grids.solvers import cpsat

solutions = partial(cpsat.solutions, may_steer=False)
count = partial(cpsat.count, may_steer=False)
