"""Work in other processes: many tasks at once, or one call with caps on time and memory.

Every command loads this module, so what is slow to import is imported where it is used.
"""

import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from typing import TYPE_CHECKING, TypeVar

from dominosa import __version__
from dominosa.core.deadline import Deadline
from dominosa.core.errors import GaveUpError, InputError, TimeLimitError

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

    from pebble import ProcessPool

Task = TypeVar("Task")
Result = TypeVar("Result")

_MOST_WORKERS_ON_WINDOWS = 61
_TASKS_AHEAD_PER_JOB = 4
_TASKS_AHEAD_ON_EXECUTOR = 512


def core_count() -> int:
    """The cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def ordered_map(
    function: Callable[[Task], Result],
    tasks: Iterable[Task],
    jobs: int,
    executor: "Executor | None" = None,
    deadline: Deadline | None = None,
) -> Generator[Result, None, None]:
    """Like `map`, on `jobs` processes or on the `executor`. The `deadline` limits waiting for them.

    Tasks may be endless; closing the result stops the work.
    """
    if executor is None and jobs <= 1:
        yield from map(function, tasks)
        return
    from concurrent.futures import BrokenExecutor, CancelledError

    from pebble import ProcessExpired

    try:
        if executor is None:
            with worker_pool(jobs) as pool:
                futures = (pool.schedule(function, [task]) for task in tasks)
                yield from _in_order(futures, jobs * _TASKS_AHEAD_PER_JOB, deadline)
        else:
            sent = (executor.submit(_call_in, __version__, function, task) for task in tasks)
            yield from _in_order(sent, _TASKS_AHEAD_ON_EXECUTOR, deadline)
    except (ProcessExpired, BrokenExecutor):
        raise GaveUpError("a worker process has died; try again with one job") from None
    except CancelledError:
        raise GaveUpError("the cluster has dropped the work; is its scheduler running?") from None


def _in_order(
    futures: Iterator["Future[Result]"], window: int, deadline: Deadline | None
) -> Iterator[Result]:
    ahead = deque(islice(futures, window))
    try:
        while ahead:
            seconds = min(deadline.remaining, threading.TIMEOUT_MAX) if deadline else None
            yield ahead[0].result(seconds)
            ahead.popleft()
            ahead.extend(islice(futures, 1))
    except TimeoutError:
        raise TimeLimitError from None
    finally:
        for future in ahead:
            future.cancel()


def _call_in(version: str, function: Callable[[Task], Result], task: Task) -> Result:
    """Another machine may have another version, whose results would not add up with ours."""
    if version != __version__:
        raise InputError(f"a worker has dominosa {__version__}, and needs {version}")
    return function(task)


@contextmanager
def worker_pool(
    jobs: int,
    memory_bytes: int | None = None,
    start_method: str = "spawn",
    initializer: Callable[[], object] | None = None,
    most_tasks: int = 0,
) -> Iterator["ProcessPool"]:
    """Workers that leave Ctrl-C to us, and are stopped on leaving, or when we die.

    They are spawned, since forking is unsafe once OR-Tools or a progress bar has started a thread.
    With `most_tasks`, each is replaced after so many.
    """
    import multiprocessing

    from pebble import ProcessPool

    if sys.platform == "win32":
        jobs = min(jobs, _MOST_WORKERS_ON_WINDOWS)
    context = multiprocessing.get_context(start_method)
    pool = ProcessPool(
        jobs, most_tasks, _prepare_worker, [memory_bytes, initializer], context=context
    )
    try:
        with _terminal_signals_held():
            _ = pool.active  # asking starts the workers
        yield pool
    finally:
        pool.stop()  # type: ignore[no-untyped-call]
        pool.join()


@contextmanager
def _terminal_signals_held() -> Iterator[None]:
    """Processes started within never get them, and so print no traceback while they load."""
    if sys.platform == "win32":
        yield
        return
    from multiprocessing import resource_tracker

    mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGHUP])
    try:
        resource_tracker.ensure_running()  # first, as starting it lets SIGINT through again
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def _prepare_worker(memory_bytes: int | None, initializer: Callable[[], object] | None) -> None:
    import multiprocessing

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=end_with_parent, daemon=True).start()
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # pebble's handler would wait for compiled code
    _cap_memory(memory_bytes)
    if initializer:
        initializer()


def call_capped(
    function: Callable[..., Result], *args: object, seconds: float, memory_bytes: int
) -> Result:
    """Call a module's function in a process of its own, whose crash does us no harm.

    Raises what the function raises, TimeLimitError after `seconds`, and GaveUpError if the
    process runs out of memory or dies. It is no pool's worker, because that would run the
    caller's script again, which breaks a script without `if __name__ == "__main__"`.
    """
    import pickle
    import subprocess

    try:
        ended = subprocess.run(
            [sys.executable, "-P", "-c", f"from {__name__} import _answer_call; _answer_call()"],
            input=pickle.dumps((function, args, memory_bytes)),
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
            capture_output=True,
            timeout=seconds,
            check=True,
        )
    except subprocess.TimeoutExpired:
        raise TimeLimitError from None
    except subprocess.CalledProcessError:
        raise GaveUpError("a worker process ran out of memory, or crashed") from None
    result: Result
    result, error = pickle.loads(ended.stdout)
    if error:
        raise error
    return result


def _answer_call() -> None:
    import pickle

    function, args, memory_bytes = pickle.load(sys.stdin.buffer)
    _cap_memory(memory_bytes)
    try:
        reply: tuple[object, Exception | None] = function(*args), None
    except MemoryError:
        raise
    except Exception as error:
        reply = None, error
    pickle.dump(reply, sys.stdout.buffer)


def _cap_memory(most_bytes: int | None) -> None:
    if most_bytes is None or sys.platform == "win32":
        return
    import resource

    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with suppress(ValueError, OSError):  # on macOS, or where there is a lower cap already
        resource.setrlimit(resource.RLIMIT_AS, (most_bytes, most_bytes))
