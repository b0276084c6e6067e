"""Timing solvers side by side, and checking that they agree."""

from dominosa.bench.cases import Case, suite
from dominosa.bench.measuring import Measurement, measure

__all__ = ["Case", "Measurement", "measure", "suite"]
