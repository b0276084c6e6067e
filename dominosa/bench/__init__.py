"""Timing solvers side by side, and checking that they agree."""

from dominosa.bench.cases import Case, hard_suite, suite
from dominosa.bench.measuring import Measurement, measure
from dominosa.bench.programs import Server
from dominosa.bench.reporting import Standing, ranking
from dominosa.bench.saving import write_measurements
from dominosa.core.search_counts import tell_search

__all__ = [
    "Case",
    "Measurement",
    "Server",
    "Standing",
    "hard_suite",
    "measure",
    "ranking",
    "suite",
    "tell_search",
    "write_measurements",
]
