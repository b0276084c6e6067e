"""An outside program as a solver under test: started for each run, or kept alive."""

import io
import json
import os
import queue
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO

from dominosa.bench.cases import Subject
from dominosa.bench.entrants import ANSWER_KEYS, Entrant, Run, SolverError, grid_only, timed
from dominosa.core.errors import InputError, TimeLimitError
from dominosa.core.puzzle import Puzzle
from dominosa.core.search_counts import tell_search

Reply = dict[str, object]

_GREETING = Puzzle([[1, 0, 0], [0, 1, 1]])
_SECONDS_TO_START = 60.0
_SECONDS_TO_END = 1.0
_LONGEST_WAIT = 1e6  # the system's timers overflow some way past this


@dataclass(frozen=True)
class Server:
    """The arguments of a program that stays alive, and answers each line with a line."""

    arguments: Sequence[str]


def arguments_of(line: str) -> list[str]:
    """The words of a command line, as the user's system writes it."""
    words = shlex.shlex(line, posix=True)
    words.whitespace_split, words.commenters = True, ""
    if sys.platform == "win32":  # where a backslash is part of a path
        words.escape, words.quotes = "", '"'
    try:
        arguments = list(words)
    except ValueError as error:
        raise InputError(str(error)) from None
    if not arguments or not _program(arguments[0]):
        raise InputError("there is no such program")
    return arguments


def _program(name: str) -> str | None:
    """Its path. Windows would not find `mine.bat` as `mine`, nor read `./mine.bat`."""
    endings = ["", *os.environ.get("PATHEXT", "").split(os.pathsep)]
    found = (shutil.which(name + ending) for ending in endings)
    return next((str(Path(path).absolute()) for path in found if path), None)


class CommandSolver(Entrant):
    """It is started for each run, reads one JSON object, and prints one."""

    def __init__(self, arguments: Sequence[str]) -> None:
        self._arguments = arguments

    def runs(self, subject: Subject, task: str, times: int, limit: float) -> list[Run]:
        request = _request(grid_only(subject), task)
        with _process_group() as group:
            call = partial(self._call, request, task, group, limit)
            return [timed(call, limit) for _ in range(times)]

    def _call(self, request: bytes, task: str, group: int | None, limit: float) -> object:
        with _running(self._arguments, group, subprocess.PIPE) as process:
            try:
                printed, complaint = process.communicate(request, min(limit, _LONGEST_WAIT))
            except subprocess.TimeoutExpired:
                raise TimeLimitError from None
        if (reply := _object_in(printed)) is None:
            raise _no_reply(process.returncode, complaint.strip() or printed)
        tell_search(**_search_told(reply))
        return _answer(reply, task)


class ServerSolver(Entrant):
    """It is started when first needed, and again after a time-out or a crash."""

    def __init__(self, server: Server) -> None:
        self._arguments = server.arguments
        self._life = ExitStack()
        self._process: subprocess.Popen[bytes] | None = None
        self._why_mute = ""

    def runs(self, subject: Subject, task: str, times: int, limit: float) -> list[Run]:
        request = _request(grid_only(subject), task)
        process = self._process or self._start()
        runs = []
        for _ in range(times):
            reply, seconds = self._ask(process, request, limit)
            runs.append(Run(_answer(reply, task), seconds, _search_told(reply)))
        return runs

    def close(self) -> None:
        self._process = None
        self._life.close()

    def _start(self) -> subprocess.Popen[bytes]:
        """A first request takes the start-up out of every time and time limit."""
        if self._why_mute:
            raise SolverError(self._why_mute)
        self._complaints = self._life.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        group = self._life.enter_context(_process_group())
        process = self._life.enter_context(_running(self._arguments, group, self._complaints))
        self._lines = io.BufferedReader(process.stdout)  # type: ignore[type-var]
        try:
            self._ask(process, _request(_GREETING, "solve"), _SECONDS_TO_START)
        except TimeLimitError:
            self._why_mute = (
                f"it gave no line in {_SECONDS_TO_START:g} s; it must answer each line, and flush"
            )
            raise SolverError(self._why_mute) from None
        self._process = process
        return process

    def _ask(
        self, process: subprocess.Popen[bytes], request: bytes, limit: float
    ) -> tuple[Reply, float]:
        """The reply, and the seconds that it took."""
        replies: queue.SimpleQueue[tuple[bytes, float]] = queue.SimpleQueue()
        lines = self._lines

        def exchange() -> None:
            """On a thread, as neither a write nor a read has a time limit on every system."""
            assert process.stdin is not None
            start, line = time.perf_counter(), b""
            with suppress(OSError, ValueError):
                process.stdin.write(request)
                line = lines.readline()
            replies.put((line, time.perf_counter() - start))

        threading.Thread(target=exchange, daemon=True).start()
        try:
            line, seconds = replies.get(timeout=min(limit, _LONGEST_WAIT))
        except queue.Empty:
            raise TimeLimitError from None
        if seconds > limit:
            raise TimeLimitError
        if (reply := _object_in(line)) is not None:
            return reply, seconds
        with suppress(subprocess.TimeoutExpired):
            process.wait(0 if line else _SECONDS_TO_END)
        self._complaints.seek(0)
        raise _no_reply(process.returncode, line or self._complaints.read())


@contextmanager
def _process_group() -> Iterator[int | None]:
    """A group that is killed on leaving. Its leader kills it if we die without leaving."""
    if sys.platform == "win32":
        yield None
        return
    watch = ["/bin/sh", "-c", "read _; kill -s KILL 0"]
    with subprocess.Popen(watch, stdin=subprocess.PIPE, process_group=0) as leader:
        try:
            yield leader.pid
        finally:
            with suppress(OSError):
                os.killpg(leader.pid, signal.SIGKILL)


@contextmanager
def _running(
    arguments: Sequence[str], group: int | None, stderr: int | IO[bytes]
) -> Iterator[subprocess.Popen[bytes]]:
    pipe = subprocess.PIPE
    name, *rest = arguments
    line = [_program(os.fspath(name)) or name, *rest]
    try:
        process = subprocess.Popen(
            line, bufsize=0, stdin=pipe, stdout=pipe, stderr=stderr, process_group=group
        )
    except OSError as error:
        raise SolverError(f"cannot start it: {error.strerror}") from None
    with process:
        try:
            yield process
        finally:
            _kill(process)


def _kill(process: subprocess.Popen[bytes]) -> None:
    if sys.platform == "win32":  # which has no group to take along what a .bat file has started
        import psutil

        with suppress(psutil.Error):
            for child in psutil.Process(process.pid).children(recursive=True):
                with suppress(psutil.Error):
                    child.kill()
    process.kill()


def _request(puzzle: Puzzle, task: str) -> bytes:
    fields = {"task": task, "grid": puzzle.grid, "tiles": list(puzzle.tiles)}
    return f"{json.dumps(fields | ({'partial': True} if puzzle.tiles.partial else {}))}\n".encode()


def _object_in(printed: bytes) -> Reply | None:
    with suppress(ValueError, RecursionError):
        if isinstance(reply := json.loads(printed.decode(errors="replace")), dict):
            return reply
    return None


def _answer(reply: Reply, task: str) -> object:
    if ANSWER_KEYS[task] not in reply:
        raise NotImplementedError
    return reply[ANSWER_KEYS[task]]


def _search_told(reply: Reply) -> dict[str, int]:
    """Only whole numbers, since a program may have keys of these names for ends of its own."""
    told = {key: reply.get(key) for key in ("conflicts", "branches")}
    return {key: value for key, value in told.items() if type(value) is int}


def _no_reply(status: int | None, printed: bytes) -> SolverError:
    last_words = "".join(printed.decode(errors="replace").strip().splitlines()[-1:])
    did = "printed a line with" if status is None else f"ended with status {status} and"
    return SolverError(f"it {did} no JSON object: {last_words!r:.80}")
