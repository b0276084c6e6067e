"""The one way to do work: in another process, with caps, for as long as the visitor waits."""

import asyncio
import json
import multiprocessing
import os
import shutil
import sys
from collections.abc import AsyncIterator, Callable, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack, asynccontextmanager, chdir, contextmanager, suppress
from pathlib import Path
from tempfile import gettempdir, mkdtemp
from typing import Any, NamedTuple, TypeVar

from fastapi import APIRouter, Request
from pebble import ProcessExpired, ProcessPool

from dominosa.core.progress import Listener, listening
from dominosa.core.workers import worker_pool
from dominosa.web.pages import Refusal
from dominosa.web.safety import is_cross_site

Result = TypeVar("Result")

router = APIRouter()


class Lane(NamedTuple):
    """Each has workers of its own, so that no book keeps a hint waiting."""

    workers: int
    most_waiting: int
    seconds: int
    tasks_per_worker: int = 1


QUICK = Lane(workers=2, most_waiting=60, seconds=30, tasks_per_worker=1000)
FRESH = Lane(workers=1, most_waiting=10, seconds=60)
"""For what would stay in a worker's memory, as a visitor's font does."""
LONG = Lane(workers=2, most_waiting=6, seconds=600)

_MEMORY_BYTES = 4 * 2**30  # of address space, much of which libraries reserve and never use
_SECONDS_BETWEEN_LOOKS = 0.5  # work that ends sooner is not worth the loss of a warm worker
_TRIES_TO_REMOVE = 5
_PROGRESS = ".progress"
_SLOW_IMPORTS = ("dominosa.kinds.sat", "dominosa.books.publishing", "dominosa.render.svg")
# A fork server's socket lies in the temporary folder, and its whole path may take 107 bytes.
_CAN_FORK = sys.platform == "linux" and len(os.fsencode(gettempdir())) <= 70
_START_METHOD = "forkserver" if _CAN_FORK else "spawn"
_folders: dict[str, Path] = {}
"""Of the work under way, by the X-Job of its request."""


class Crew:
    """A lane's workers. They start in a thread, so that the first page need not wait for them."""

    def __init__(self, lane: Lane) -> None:
        self.turns, self.admitted = asyncio.Semaphore(lane.workers), 0
        self._lane, self._stack = lane, ExitStack()
        self._starting = asyncio.create_task(asyncio.to_thread(self._start))

    def _start(self) -> ProcessPool:
        self._stack.close()
        workers, most_tasks = self._lane.workers, self._lane.tasks_per_worker
        pool = worker_pool(workers, _MEMORY_BYTES, _START_METHOD, most_tasks=most_tasks)
        return self._stack.enter_context(pool)

    async def pool(self) -> ProcessPool:
        """Pebble gives up a pool in which an idle worker has died."""
        if self._starting.done() and not self._starting.result().active:
            self._starting = asyncio.create_task(asyncio.to_thread(self._start))
        return await asyncio.shield(self._starting)

    async def stop(self) -> None:
        await self._starting
        self._stack.close()


@asynccontextmanager
async def crews(modules: Sequence[str]) -> AsyncIterator[dict[Lane, Crew]]:
    """On Linux, workers are forked from a process that has loaded the modules, and share those."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # each thread reserves memory
    if _START_METHOD == "forkserver":
        multiprocessing.set_forkserver_preload([*modules, *_SLOW_IMPORTS])
    started = {lane: Crew(lane) for lane in (QUICK, FRESH, LONG)}
    try:
        yield started
    finally:
        for crew in started.values():
            await crew.stop()


async def work(
    request: Request, function: Callable[..., Result], *args: object, lane: Lane = QUICK
) -> Result:
    """What a module's function returns, or raises. Read the request's body first.

    It runs in an empty folder, which is removed afterwards. It may call `tell`, or use `LISTENER`.
    """
    crew: Crew = request.app.state.crews[lane]
    if is_cross_site(request) and not request.app.state.access.is_public:
        raise Refusal(403, "app.cross_site")
    if crew.admitted >= lane.workers + lane.most_waiting:
        raise Refusal(503, "app.busy")

    async def in_turn(folder: str) -> Result:
        async with crew.turns:
            pool = await crew.pool()
            future = pool.schedule(_run, [folder, function, args], timeout=lane.seconds)
            result: Result = await asyncio.wrap_future(future)
            return result

    name = request.headers.get("x-job", "")
    with _work_folder() as folder:
        crew.admitted += 1
        _folders[name] = Path(folder)
        job = asyncio.create_task(in_turn(folder))
        try:
            while not (await asyncio.wait([job], timeout=_SECONDS_BETWEEN_LOOKS))[0]:
                if await request.is_disconnected() or request.app.state.server.should_exit:
                    raise Refusal(503, "app.stopped")
            return job.result()
        except TimeoutError:
            raise Refusal(422, "app.too_slow", seconds=lane.seconds) from None
        except (ProcessExpired, BrokenExecutor, MemoryError):
            raise Refusal(500, "app.worker_died") from None
        finally:
            job.cancel()
            crew.admitted -= 1
            _folders.pop(name, None)


@contextmanager
def _work_folder() -> Iterator[str]:
    folder = mkdtemp(prefix="dominosa-")
    try:
        yield folder
    finally:
        # A worker that is being stopped may write one more file while its folder is emptied.
        for _ in range(_TRIES_TO_REMOVE):
            shutil.rmtree(folder, ignore_errors=True)


@router.get("/_/progress/{name}")
async def progress(name: str) -> Any:
    """What was last told by the work of the request with this X-Job."""
    with suppress(KeyError, OSError, ValueError):  # not begun, over, or half written
        return json.loads((_folders[name] / _PROGRESS).read_bytes())
    return None


# The rest runs in a worker.


def _run(folder: str, function: Callable[..., Result], args: Sequence[object]) -> Result:
    with chdir(folder), listening(lambda stage: tell(stage=stage)):
        return function(*args)


def tell(**facts: object) -> None:
    """Pass JSON to the script that waits. It is a file, as a queue would not survive a kill."""
    Path(_PROGRESS).write_text(json.dumps(facts))


def _track(items: Iterable[Any], total: int, label: str) -> Iterator[Any]:
    for done, item in enumerate(items, 1):
        tell(done=done, total=total)
        yield item


LISTENER = Listener(warn=lambda text: None, track=_track)
