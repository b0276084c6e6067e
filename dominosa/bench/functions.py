"""A Python function as a solver under test."""

import multiprocessing
import os
import pickle
import pkgutil
import runpy
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import redirect_stdout, suppress
from functools import partial
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import Any

from dominosa.bench.cases import Subject
from dominosa.bench.entrants import (
    START_UP_SECONDS,
    Entrant,
    Run,
    SolverError,
    as_timeout,
    grid_only,
    timed,
)
from dominosa.core.errors import InputError, TimeLimitError
from dominosa.core.puzzle import Puzzle

Function = Callable[[Puzzle, str], Any]

_SECONDS_TO_REPLY = 0.1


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

    def __call__(self, puzzle: Puzzle, task: str) -> Any:
        return self._function(puzzle, task)

    def __reduce__(self) -> tuple[type, tuple[str]]:
        return NamedFunction, (self._name,)


class PythonSolver(Entrant):
    """It runs in another process if it can be sent there, so that it can be stopped."""

    def __init__(self, function: Function) -> None:
        self._function = function

    def runs(self, subject: Subject, task: str, times: int, limit: float) -> list[Run]:
        puzzle = grid_only(subject)
        if (method := self._start_method()) is None:
            return [self._run(puzzle, task, limit) for _ in range(times)]
        receiver, sender = multiprocessing.Pipe(duplex=False)
        with sender:
            work = partial(self._serve, sender, puzzle, task, times, limit)
            child = start_child(method, work, daemon=False)  # a daemon could start no workers
        try:
            _receive(receiver, START_UP_SECONDS)
            return [_receive(receiver, limit + _SECONDS_TO_REPLY) for _ in range(times)]
        finally:
            child.kill()
            child.join()
            receiver.close()

    def _start_method(self) -> str | None:
        if sys.platform not in ("darwin", "win32"):  # macOS has fork, but its libraries crash in it
            return "fork"
        with suppress(pickle.PicklingError, AttributeError, TypeError):
            pickle.dumps(self._function)
            if getattr(self._function, "__module__", "") != "__main__":  # as in a notebook
                return "spawn"
        return None

    def _serve(
        self, sender: Connection, puzzle: Puzzle, task: str, times: int, limit: float
    ) -> None:
        try:
            sender.send(Run("ready", 0))
            for _ in range(times):
                sender.send(self._run(puzzle, task, limit))
        except (NotImplementedError, SolverError, TimeLimitError) as error:
            sender.send(error)
        except Exception as error:
            sender.send(SolverError(f"its answer is not plain data: {error}"))

    def _run(self, puzzle: Puzzle, task: str, limit: float) -> Run:
        try:
            with redirect_stdout(sys.stderr):
                return timed(lambda: self._function(puzzle, task), limit)
        except (NotImplementedError, TimeLimitError):
            raise
        except Exception as error:
            raise SolverError(f"{type(error).__name__}: {error}") from None


def _receive(receiver: Connection, limit: float) -> Run:
    if not receiver.poll(as_timeout(limit)):
        raise TimeLimitError
    try:
        message: Run | Exception = receiver.recv()
    except EOFError:
        raise SolverError("it ended without an answer") from None
    if isinstance(message, Exception):
        raise message
    return message


def start_child(method: str, work: Callable[[], None], daemon: bool) -> BaseProcess:
    """A process that leaves Ctrl-C to us, and ends when we end."""
    context: Any = multiprocessing.get_context(method)
    child: BaseProcess = context.Process(target=_as_child, args=(work,), daemon=daemon)
    if sys.platform == "win32":
        child.start()
        return child
    if method == "spawn":
        resource_tracker.ensure_running()  # or starting it would lift the mask
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])  # the child inherits it
    try:
        child.start()
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
    return child


def _as_child(work: Callable[[], None]) -> None:
    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for number in signal.Signals:
        if callable(signal.getsignal(number)):  # a fork has its parent's handlers
            signal.signal(number, signal.SIG_DFL)
    threading.Thread(target=watch, daemon=True).start()
    work()
