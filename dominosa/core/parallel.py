"""Running independent tasks on several cores."""

import os
from collections.abc import Callable, Generator, Iterable
from typing import TypeVar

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
