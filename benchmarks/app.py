"""The app: how soon it starts, how it answers with a class at it, and its memory.

Every request goes to a server that is started here, on loopback.
"""

import io
import json
import statistics
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
import psutil
from PIL import Image

from benchmarks.timing import Row, megabytes_text, memory_row, time_row
from dominosa import generate_batch, to_text
from tests.web.serving import Server, serving

VISITORS, ROUNDS, PAUSE_SECONDS = 30, 10, 2
WARM_UP, REQUESTS, MOST_GROWTH_MEGABYTES = 200, 2000, 20
UPLOADS, UPLOAD_MEGABYTES = 100, 24
BOOK = {
    "recipe": {},
    "sections": [{"level": level, "count": 125} for level in ("easy", "medium", "hard", "expert")],
}


class Visitor:
    """No two previews have the same puzzles, so that none comes from a cache."""

    def __init__(self, server: Server) -> None:
        self.client = httpx.Client(base_url=server.url, timeout=120, trust_env=False)
        self._seeds = count()
        self._grids = [to_text(made.puzzle) for made in generate_batch(50, level="hard", seed=1)]

    def preview(self) -> httpx.Response:
        return self.client.post(f"/_/make/preview?count=4&seed={next(self._seeds)}")

    def hint(self) -> httpx.Response:
        grid = self._grids[next(self._seeds) % len(self._grids)]
        return self.client.post("/_/solve/hint", content=grid)

    def book(self) -> httpx.Response:
        return self.client.post("/_/book/download", data={"draft": json.dumps(BOOK)})

    def either(self, turn: int) -> httpx.Response:
        return self.hint() if turn % 2 else self.preview()


def measure() -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        starts = [_first_screen(Path(folder)) for _ in range(3)]
        yield time_row("from the command to the first screen", statistics.median(starts), 2)
        with serving(Path(folder)) as server:
            visitor = Visitor(server)
            visitor.preview().raise_for_status()  # waits for the workers
            yield from _class(visitor, server)
            yield from _growth(visitor, server)
        with serving(Path(folder)) as server:
            yield from _uploads(server)


def _first_screen(folder: Path) -> float:
    """Until the page has come, which holds its puzzle."""
    with httpx.Client(timeout=60, trust_env=False) as client:
        start = time.perf_counter()
        with serving(folder) as server:
            client.get(server.url).raise_for_status()
            return time.perf_counter() - start


def _class(visitor: Visitor, server: Server) -> Iterator[Row]:
    """Times count from when a request was due, so a slow answer does not lighten the load."""
    start, is_over = time.perf_counter() + 1, threading.Event()

    def visit(number: int) -> list[tuple[float, bool]]:
        answers = []
        for turn in range(ROUNDS):
            due = start + (turn + number / VISITORS) * PAUSE_SECONDS
            time.sleep(max(0, due - time.perf_counter()))
            is_good = visitor.either(number + turn).is_success
            answers.append((time.perf_counter() - due, is_good))
        return answers

    def make_books() -> None:
        while not is_over.is_set():
            visitor.book().raise_for_status()

    def watch() -> float:
        peak = 0.0
        while not is_over.wait(1):
            peak = max(peak, _megabytes(server))
        return peak

    with ThreadPoolExecutor(VISITORS + 2) as threads:
        books, peak = threads.submit(make_books), threads.submit(watch)
        try:
            answers = [answer for its in threads.map(visit, range(VISITORS)) for answer in its]
        finally:
            is_over.set()
        books.result()
    times, errors = [taken for taken, _ in answers], sum(not is_good for _, is_good in answers)
    what = f"{VISITORS} visitors every {PAUSE_SECONDS} s, beside a book of 500 puzzles"
    yield time_row(f"{what}: 95% within", statistics.quantiles(times, n=20)[-1], 1)
    yield f"errors in their {len(answers)} requests", str(errors), "0", not errors
    yield memory_row("memory of all its processes meanwhile", peak.result(), 1000)


def _uploads(server: Server) -> Iterator[Row]:
    """Each is a small picture with padding, so that it is the bytes that weigh, not the reading."""
    picture = io.BytesIO()
    Image.new("L", (400, 400), "white").save(picture, "PNG")
    padded = picture.getvalue().ljust(UPLOAD_MEGABYTES * 10**6, b"\0")
    client = Visitor(server).client

    def upload() -> int:
        files = {"files": ("photo.png", io.BytesIO(padded))}
        return client.post("/_/book/open", files=files).status_code

    peak = 0.0
    with ThreadPoolExecutor(UPLOADS) as threads:
        answers = [threads.submit(upload) for _ in range(UPLOADS)]
        while wait(answers, timeout=0.1).not_done:
            peak = max(peak, _megabytes(server))
    busy = sum(answer.result() == 503 for answer in answers)
    what = f"{UPLOADS} uploads of {UPLOAD_MEGABYTES} MB at once"
    yield memory_row(f"{what}: memory of all its processes", peak, 500)
    yield "of those, told that the app is busy", str(busy), "", None


def _growth(visitor: Visitor, server: Server) -> Iterator[Row]:
    def megabytes_after(requests: int) -> float:
        with ThreadPoolExecutor(2) as threads:
            for answer in threads.map(visitor.either, range(requests)):
                answer.raise_for_status()
        return _megabytes(server)

    before = megabytes_after(WARM_UP)
    growth = max(0, megabytes_after(REQUESTS) - before)
    yield "memory at rest", megabytes_text(before), "", None
    yield memory_row(f"its growth over {REQUESTS:,} more requests", growth, MOST_GROWTH_MEGABYTES)


def _megabytes(server: Server) -> float:
    """Pages that processes share count once, where the system can tell."""
    main, total = psutil.Process(server.process.pid), 0
    for process in (main, *main.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            memory = process.memory_full_info()
            total += getattr(memory, "pss", memory.rss)
    return total / 1e6
