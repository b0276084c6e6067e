"""Solving, counting and correcting puzzles."""

from dominosa.solvers.corrections import Correction, Diagnosis, diagnose
from dominosa.solvers.counting import COUNTERS, count
from dominosa.solvers.solving import SOLVERS, Result, solutions, solve

__all__ = [
    "COUNTERS",
    "SOLVERS",
    "Correction",
    "Diagnosis",
    "Result",
    "count",
    "diagnose",
    "solutions",
    "solve",
]
