"""What a solver under test must do; our own solvers and Python functions as such."""

import pickle
import pkgutil
import runpy
import sys
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack, redirect_stdout, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pebble import ProcessExpired, ProcessPool

from dominosa import squares
from dominosa.bench.cases import Subject
from dominosa.core.errors import InputError, TimeLimitError
from dominosa.core.puzzle import Puzzle
from dominosa.core.search_counts import counting_searches
from dominosa.core.verdicts import Verdict
from dominosa.core.workers import worker_pool
from dominosa.grids.count import count
from dominosa.grids.solve import solutions, solve, solver_named
from dominosa.squares.puzzles import as_clue_puzzle

ANSWER_KEYS = {"solve": "solution", "unique": "verdict", "count": "count"}
TASKS = tuple(ANSWER_KEYS)
STEERED = "steered by our hints"

Function = Callable[[Puzzle, str], object]

_SECONDS_TO_REPLY = 0.1


class Run(NamedTuple):
    answer: object
    seconds: float
    search: Mapping[str, int]
    """Its `conflicts` and `branches`, where the solver tells them."""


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
        """End whatever it keeps alive between cases. A later run starts it again."""


def timed(work: Callable[[], object], limit: float) -> Run:
    with counting_searches() as search:
        start = time.perf_counter()
        answer = work()
        seconds = time.perf_counter() - start
    if seconds > limit:
        raise TimeLimitError
    return Run(answer, seconds, search)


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

    def _answer(self, subject: Subject, task: str, limit: float) -> object:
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
        verdict = solve(subject, self._name, time_limit=limit).verdict
        if verdict is Verdict.UNKNOWN:
            raise TimeLimitError
        return verdict


class NamedFunction:
    """The function that `mine.py:answer` or `package.module:answer` names."""

    def __init__(self, name: str) -> None:
        source, _, attribute = name.rpartition(":")
        if not source:
            raise InputError("write it like mine.py:answer")
        sys.path.insert(0, str(Path(source).parent.resolve()))
        try:
            with redirect_stdout(sys.stderr):  # keeps what it prints out of the results
                if source.endswith(".py"):
                    found = runpy.run_path(source).get(attribute)
                else:
                    found = pkgutil.resolve_name(name)
        except (Exception, SystemExit) as error:
            raise InputError(f"{type(error).__name__}: {error}") from None
        if not callable(found):
            raise InputError(f"{source} has no function {attribute}")
        self._name, self._function = name, found

    def __call__(self, puzzle: Puzzle, task: str) -> object:
        return self._function(puzzle, task)

    def __reduce__(self) -> tuple[type, tuple[str]]:
        return NamedFunction, (self._name,)


class PythonSolver(Entrant):
    """It runs in a worker if it can be sent there, so that it can be stopped."""

    def __init__(self, function: Function) -> None:
        self._function = function
        self._life = ExitStack()
        self._pool: ProcessPool | None = None

    def runs(self, subject: Subject, task: str, times: int, limit: float) -> list[Run]:
        question = grid_only(subject), task, limit
        if (method := _start_method(self._function)) is None:
            return [_call(self._function, *question) for _ in range(times)]
        self._pool = self._pool or self._life.enter_context(
            worker_pool(1, start_method=method, initializer=partial(_adopt, self._function))
        )
        timeout = limit + _SECONDS_TO_REPLY
        calls = [self._pool.schedule(_call_adopted, question, {}, timeout) for _ in range(times)]
        try:
            return [call.result() for call in calls]
        except TimeoutError:
            raise TimeLimitError from None
        except (ProcessExpired, BrokenExecutor):
            raise SolverError("it ended without an answer") from None
        except (pickle.PicklingError, TypeError) as error:
            raise SolverError(f"its answer is not plain data: {error}") from None

    def close(self) -> None:
        self._pool = None
        self._life.close()


def _start_method(function: Function) -> str | None:
    if sys.platform not in ("darwin", "win32"):  # macOS has fork, but its libraries crash in it
        return "fork"
    with suppress(pickle.PicklingError, AttributeError, TypeError):
        pickle.dumps(function)
        if getattr(function, "__module__", "") != "__main__":  # as in a notebook
            return "spawn"
    return None


_adopted: Function
"""A worker's function. A fork inherits even a lambda, which no task could carry."""


def _adopt(function: Function) -> None:
    global _adopted
    _adopted = function


def _call_adopted(puzzle: Puzzle, task: str, limit: float) -> Run:
    return _call(_adopted, puzzle, task, limit)


def _call(function: Function, puzzle: Puzzle, task: str, limit: float) -> Run:
    try:
        with redirect_stdout(sys.stderr):
            return timed(lambda: function(puzzle, task), limit)
    except (NotImplementedError, TimeLimitError):
        raise
    except (Exception, SystemExit) as error:
        raise SolverError(f"{type(error).__name__}: {error}") from None
