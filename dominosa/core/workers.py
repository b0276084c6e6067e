"""Worker processes that never outlive their parent, however it ends.

Each has a pipe of its own. The standard pools share a lock, and hang on it or print warnings
once a signal has ended a worker or the parent.
"""

import multiprocessing
import os
import pickle
import queue
import signal
import threading
import traceback
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import count, islice
from multiprocessing.connection import Connection, wait
from typing import Any

from dominosa.core.errors import DominosaError, GaveUpError

_TASKS_AHEAD_PER_JOB = 4
_TASKS_HELD_BY_A_WORKER = 2


def map_on_workers(
    function: Callable[[Any], Any], tasks: Iterable[Any], jobs: int
) -> Generator[Any, None, None]:
    waiting = enumerate(tasks)
    replies: dict[int, bytes] = {}
    with ExitStack() as stack:
        workers = [stack.enter_context(closing(_Worker())) for _ in range(jobs)]

        def hand_out() -> None:
            held = sum(len(worker.held) for worker in workers)
            room = min(jobs * _TASKS_HELD_BY_A_WORKER, jobs * _TASKS_AHEAD_PER_JOB - len(replies))
            for number, task in islice(waiting, room - held):
                min(workers, key=lambda worker: len(worker.held)).give(number, function, task)

        hand_out()
        for due in count():
            while due not in replies:
                if not any(worker.held for worker in workers):
                    return
                ready = wait([worker.line for worker in workers])
                replies.update(worker.take() for worker in workers if worker.line in ready)
                hand_out()
            result, error = pickle.loads(replies.pop(due))
            if error is not None:
                raise error
            hand_out()
            yield result


def depend_on_parent() -> None:
    """In a child process: leave Ctrl-C to the parent, and end when it ends."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for name in ("SIGTERM", "SIGHUP"):  # a fork has the parent's handlers
        if hasattr(signal, name) and callable(signal.getsignal(getattr(signal, name))):
            signal.signal(getattr(signal, name), signal.SIG_DFL)
    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def interrupts_ignored() -> Iterator[None]:
    """A process started in here ignores Ctrl-C from its first moment, except on Windows."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    previous = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, previous)


class _Worker:
    def __init__(self) -> None:
        # Forking is unsafe once OR-Tools or a progress bar has started a thread.
        context = multiprocessing.get_context("spawn")
        self.line, far_end = context.Pipe()
        self.held: deque[int] = deque()
        self._process = context.Process(target=_serve, args=(far_end,), daemon=True)
        with far_end, interrupts_ignored():
            self._process.start()

    def give(self, number: int, function: Callable[[Any], Any], task: Any) -> None:
        message = pickle.dumps((function, task))
        with suppress(OSError):  # `take` will find it dead
            self.line.send_bytes(message)
        self.held.append(number)

    def take(self) -> tuple[int, bytes]:
        try:
            reply = self.line.recv_bytes()
        except (EOFError, OSError):
            raise GaveUpError("a worker process has died; try again with one job") from None
        return self.held.popleft(), reply

    def close(self) -> None:
        self._process.kill()
        self._process.join()
        self.line.close()


def _serve(line: Connection) -> None:
    messages: queue.SimpleQueue[bytes] = queue.SimpleQueue()

    def listen() -> None:
        """Apart from the work, or a long task and a long reply could wait for each other."""
        with suppress(EOFError, OSError):
            while True:
                messages.put(line.recv_bytes())

    depend_on_parent()
    threading.Thread(target=listen, daemon=True).start()
    with suppress(OSError):  # the parent has gone
        while True:
            line.send_bytes(_reply(messages.get()))


def _reply(message: bytes) -> bytes:
    try:
        function, task = pickle.loads(message)
        return pickle.dumps((function(task), None))
    except Exception as error:
        if not isinstance(error, DominosaError):
            error.add_note(f"In a worker:\n{traceback.format_exc()}")
        return pickle.dumps((None, error))
