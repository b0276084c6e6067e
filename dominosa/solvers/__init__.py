"""Solving, counting and correcting puzzles."""

from dominosa.solvers.corrections import Correction, Diagnosis, diagnose
from dominosa.solvers.solving import COUNTERS, SOLVERS, VARIANTS, Result, count, solutions, solve

__all__ = [
    "COUNTERS",
    "SOLVERS",
    "VARIANTS",
    "Correction",
    "Diagnosis",
    "Result",
    "count",
    "diagnose",
    "solutions",
    "solve",
]
