"""What a solver under test must do, and our own solvers as such."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, NamedTuple

from dominosa import squares
from dominosa.bench.cases import Subject
from dominosa.core.errors import TimeLimitError
from dominosa.core.puzzle import Puzzle
from dominosa.core.verdicts import Verdict
from dominosa.grids.count import count
from dominosa.grids.solve import solutions, solve, solver_named
from dominosa.squares.puzzles import as_clue_puzzle

ANSWER_KEYS = {"solve": "solution", "unique": "verdict", "count": "count"}
TASKS = tuple(ANSWER_KEYS)
STEERED = "steered by our hints"
START_UP_SECONDS = 60.0
"""For a process to get ready, which is not timed."""

_LONGEST_WAIT = 1e6  # the system's timers overflow some way past this


class Run(NamedTuple):
    answer: Any
    seconds: float


class SolverError(Exception):
    """A solver under test crashed, or gave something that is no answer."""


class Entrant(ABC):
    @abstractmethod
    def runs(self, subject: Subject, task: str, times: int, limit: float) -> list[Run]:
        """Raises NotImplementedError, SolverError, or TimeLimitError if a run takes too long."""

    def caveat(self, subject: Subject) -> str:
        """What a reader of its time should know."""
        return ""

    def close(self) -> None:  # noqa: B027
        """End whatever it keeps alive between cases."""


def timed(work: Callable[[], Any], limit: float) -> Run:
    start = time.perf_counter()
    run = Run(work(), time.perf_counter() - start)
    if run.seconds > limit:
        raise TimeLimitError
    return run


def as_timeout(limit: float) -> float | None:
    return None if limit > _LONGEST_WAIT else limit


def grid_only(subject: Subject) -> Puzzle:
    if not isinstance(subject, Puzzle):
        raise NotImplementedError
    return subject


class OwnSolver(Entrant):
    def __init__(self, name: str) -> None:
        solver_named(name)  # checks the name, and imports the solver before any clock runs
        self._name = name

    def runs(self, subject: Subject, task: str, times: int, limit: float) -> list[Run]:
        return [timed(lambda: self._answer(subject, task, limit), limit) for _ in range(times)]

    def caveat(self, subject: Subject) -> str:
        if self._name != "cpsat" or not isinstance(subject, Puzzle):
            return ""
        from dominosa.grids.solvers.cpsat import is_steered

        return STEERED if is_steered(subject) else ""

    def _answer(self, subject: Subject, task: str, limit: float) -> Any:
        if not isinstance(subject, Puzzle):
            asked = as_clue_puzzle(subject)
            solver = self._name.removesuffix("-plain")  # a figure's model is always plain
            counts = squares.count(asked.figure, asked.clues, solver=solver, time_limit=limit)
            if not counts.exact:
                raise TimeLimitError
            return counts.solutions
        if task == "solve":
            return next(solutions(subject, self._name, time_limit=limit), None)
        if task == "count":
            return count(subject, self._name, time_limit=limit)
        if (verdict := solve(subject, self._name, time_limit=limit).verdict) is Verdict.UNKNOWN:
            raise TimeLimitError
        return verdict
