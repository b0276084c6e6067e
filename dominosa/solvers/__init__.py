"""Solving, counting and correcting puzzles."""

from dominosa.solvers.counting import COUNTERS, count
from dominosa.solvers.solving import SOLVERS, Result, solutions, solve

__all__ = ["COUNTERS", "SOLVERS", "Result", "count", "solutions", "solve"]
