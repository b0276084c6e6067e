"""Worker processes that never outlive their parent, however it ends.

Each has a pipe of its own. The standard pools share a lock, and hang on it or print warnings
once a signal has ended a worker or the parent.
"""

import multiprocessing
import os
import pickle
import queue
import signal
import sys
import threading
import traceback
from collections import deque
from collections.abc import Callable, Generator, Iterable
from contextlib import ExitStack, closing, suppress
from functools import partial
from itertools import count, islice
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

from dominosa.core.errors import DominosaError, GaveUpError

Task = TypeVar("Task")
Result = TypeVar("Result")


def core_count() -> int:
    """The cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def ordered_map(
    function: Callable[[Task], Result], tasks: Iterable[Task], jobs: int
) -> Generator[Result, None, None]:
    """Like `map`, on `jobs` processes. Tasks may be endless; closing the result stops the work."""
    if jobs <= 1:
        yield from map(function, tasks)
        return
    from dominosa.core.workers import map_on_workers  # multiprocessing is slow to import

    yield from map_on_workers(function, tasks, jobs)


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


class _Worker:
    def __init__(self) -> None:
        self.line, far_end = multiprocessing.Pipe()
        self.held: deque[int] = deque()
        with far_end:  # forking is unsafe once OR-Tools or a progress bar has started a thread
            self._process = start_child("spawn", partial(_serve, far_end), daemon=True)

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
