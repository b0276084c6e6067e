"""Running independent tasks on several cores."""

import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, TypeVar

from dominosa.core.errors import GaveUpError

if TYPE_CHECKING:
    from multiprocessing.pool import AsyncResult

Task = TypeVar("Task")
Result = TypeVar("Result")

_TASKS_AHEAD_PER_JOB = 4
_POLL_SECONDS = 0.5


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
    import multiprocessing

    # Forking is unsafe once OR-Tools or a progress bar has started a thread.
    others = set(multiprocessing.active_children())
    with _interrupts_ignored():
        pool = multiprocessing.get_context("spawn").Pool(jobs)
    workers = set(multiprocessing.active_children()) - others

    def outcome(task: "AsyncResult[Result]") -> Result:
        """A pool would wait for ever for the task of a worker that has died."""
        while not task.ready():
            if not all(worker.is_alive() for worker in workers):
                raise GaveUpError("a worker process has died; try again with one job")
            task.wait(_POLL_SECONDS)
        return task.get()

    with pool:
        pending: deque[AsyncResult[Result]] = deque()
        for task in tasks:
            pending.append(pool.apply_async(function, (task,)))
            if len(pending) >= jobs * _TASKS_AHEAD_PER_JOB:
                yield outcome(pending.popleft())
        while pending:
            yield outcome(pending.popleft())


@contextmanager
def _interrupts_ignored() -> Iterator[None]:
    """Workers started in here ignore Ctrl-C for good, so that only their parent reacts to it."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    previous = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, previous)
