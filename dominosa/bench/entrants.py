"""The solvers under test: ours, a Python function, or an outside command."""

import json
import multiprocessing
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout, suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from typing import Any, NamedTuple, Protocol

from dominosa import squares
from dominosa.core.errors import TimeLimitError
from dominosa.core.puzzle import Puzzle
from dominosa.core.verdicts import Verdict
from dominosa.solvers import count, solutions, solve
from dominosa.solvers.solving import solver_named
from dominosa.squares import Figure

ANSWER_KEYS = {"solve": "solution", "unique": "verdict", "count": "count"}
TASKS = tuple(ANSWER_KEYS)

Function = Callable[[Puzzle, str], Any]


class Run(NamedTuple):
    answer: Any
    seconds: float


class SolverError(Exception):
    """A solver under test crashed, or gave something that is no answer."""


class Entrant(Protocol):
    def runs(self, subject: Puzzle | Figure, task: str, times: int, limit: float) -> list[Run]:
        """Raises NotImplementedError, SolverError, or TimeLimitError if a run takes too long."""


def _timed(work: Callable[[], Any], limit: float) -> Run:
    start = time.perf_counter()
    run = Run(work(), time.perf_counter() - start)
    if run.seconds > limit:
        raise TimeLimitError
    return run


@dataclass(frozen=True)
class OwnSolver:
    name: str

    def __post_init__(self) -> None:
        solver_named(self.name)  # checks the name, and imports the solver before any clock runs

    def runs(self, subject: Puzzle | Figure, task: str, times: int, limit: float) -> list[Run]:
        return [_timed(lambda: self._answer(subject, task, limit), limit) for _ in range(times)]

    def _answer(self, subject: Puzzle | Figure, task: str, limit: float) -> Any:
        if isinstance(subject, Figure):
            counts = squares.count(subject, solver=self.name, time_limit=limit)
            if not counts.exact:
                raise TimeLimitError
            return counts.solutions
        if task == "solve":
            return next(solutions(subject, self.name, time_limit=limit), None)
        if task == "count":
            return count(subject, self.name, time_limit=limit)
        if (verdict := solve(subject, self.name, time_limit=limit).verdict) is Verdict.UNKNOWN:
            raise TimeLimitError
        return verdict


@dataclass(frozen=True)
class PythonSolver:
    """It runs in a forked process where there is such a thing, so that it can be stopped."""

    function: Function

    def runs(self, subject: Puzzle | Figure, task: str, times: int, limit: float) -> list[Run]:
        if isinstance(subject, Figure):
            raise NotImplementedError
        if "fork" not in multiprocessing.get_all_start_methods():
            return [self._run(subject, task, limit) for _ in range(times)]
        context = multiprocessing.get_context("fork")
        receiver, sender = context.Pipe(duplex=False)
        child = context.Process(target=self._serve, args=(sender, subject, task, times, limit))
        child.start()
        sender.close()
        try:
            return [_receive(receiver, limit) for _ in range(times)]
        finally:
            child.kill()
            child.join()
            receiver.close()

    def _serve(
        self, sender: Connection, puzzle: Puzzle, task: str, times: int, limit: float
    ) -> None:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            for _ in range(times):
                sender.send(self._run(puzzle, task, limit))
        except (NotImplementedError, SolverError, TimeLimitError) as error:
            sender.send(error)
        except Exception as error:
            sender.send(SolverError(f"its answer is not plain data: {error}"))

    def _run(self, puzzle: Puzzle, task: str, limit: float) -> Run:
        try:
            with redirect_stdout(sys.stderr):  # keeps what it prints out of the results
                return _timed(lambda: self.function(puzzle, task), limit)
        except (NotImplementedError, TimeLimitError):
            raise
        except Exception as error:
            raise SolverError(f"{type(error).__name__}: {error}") from None


def _receive(receiver: Connection, limit: float) -> Run:
    if not receiver.poll(None if limit > 1e6 else limit + 0.1):
        raise TimeLimitError
    try:
        message: Run | Exception = receiver.recv()
    except EOFError:
        raise SolverError("it ended without an answer") from None
    if isinstance(message, Exception):
        raise message
    return message


@dataclass(frozen=True)
class OutsideSolver:
    """It is started for each run, reads one JSON object, and prints one."""

    arguments: Sequence[str]

    def runs(self, subject: Puzzle | Figure, task: str, times: int, limit: float) -> list[Run]:
        if isinstance(subject, Figure):
            raise NotImplementedError
        request = json.dumps({"task": task, "grid": subject.grid, "tiles": list(subject.tiles)})
        runs = []
        for _ in range(times):
            ended, seconds = _timed(lambda: self._call(request + "\n", limit), limit)
            runs.append(Run(_answer_in(ended, ANSWER_KEYS[task]), seconds))
        return runs

    def _call(self, request: str, limit: float) -> "subprocess.CompletedProcess[str]":
        pipe = subprocess.PIPE
        try:
            process = subprocess.Popen(
                self.arguments,
                stdin=pipe,
                stdout=pipe,
                stderr=pipe,
                encoding="utf-8",
                errors="replace",
                start_new_session=True,
            )
        except OSError as error:
            raise SolverError(f"cannot start it: {error.strerror}") from None
        with process:
            try:
                printed, complaint = process.communicate(request, None if limit > 1e6 else limit)
            except subprocess.TimeoutExpired:
                raise TimeLimitError from None
            finally:
                _stop(process)
        return subprocess.CompletedProcess(self.arguments, process.returncode, printed, complaint)


def _stop(process: "subprocess.Popen[str]") -> None:
    """With any processes that it has started."""
    if process.returncode is None:
        with suppress(AttributeError, OSError):
            os.killpg(process.pid, signal.SIGKILL)
        process.kill()


def _answer_in(ended: "subprocess.CompletedProcess[str]", key: str) -> Any:
    reply = None
    with suppress(ValueError, RecursionError):
        reply = json.loads(ended.stdout)
    if not isinstance(reply, dict):
        last_words = (ended.stderr.strip() or ended.stdout.strip()).splitlines()[-1:]
        said = f"{''.join(last_words)!r:.80}"
        raise SolverError(f"it ended with status {ended.returncode} and no JSON object: {said}")
    if key not in reply:
        raise NotImplementedError
    return reply[key]
