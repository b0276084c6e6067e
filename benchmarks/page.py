"""The HTML page: its size, and how soon it draws a move."""

import statistics
from collections.abc import Iterator
from dataclasses import replace

from benchmarks.timing import Row, seconds, time_row
from dominosa import Sheet, generate, generate_batch
from dominosa.kinds import entry_of
from dominosa.page import to_html
from tests.page.browsing import CHROMIUM

MOST_KILOBYTES = 400
MOST_SECONDS = 0.05
MOVES = 40

# From a key going down to the end of the paint of that frame.
_TIMED_KEY = """key => new Promise((done) => requestAnimationFrame(() => {
  const start = performance.now();
  document.dispatchEvent(new KeyboardEvent("keydown", { key, shiftKey: true }));
  setTimeout(() => done((performance.now() - start) / 1000));
}))"""


def measure() -> Iterator[Row]:
    twelve = list(map(entry_of, generate_batch(12, level="hard", seed=1)))
    size = len(to_html(twelve, Sheet()).encode()) / 1000
    target = f"under {MOST_KILOBYTES} kB"
    yield "a page of twelve hard 7x8 puzzles", f"{size:.0f} kB", target, size < MOST_KILOBYTES
    yield time_row("writing it", seconds(lambda: to_html(twelve, Sheet())))
    if CHROMIUM:
        yield from _on_a_large_grid()


def _on_a_large_grid() -> Iterator[Row]:
    from playwright.sync_api import sync_playwright

    entry = entry_of(generate(order=40, level="easy", seed=1)).examined()
    half_filled = replace(entry, subject=replace(entry.subject, placed=entry.answer[::2]))
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=CHROMIUM).new_page()
        page.set_content(to_html([half_filled], Sheet()))
        hints = [page.evaluate(_TIMED_KEY, "h") for _ in range(MOVES)]
        page.evaluate(_TIMED_KEY, "ArrowRight")  # the first only shows the cursor
        session = page.context.new_cdp_session(page)
        session.send("Performance.enable", {"timeDomain": "threadTicks"})
        moves = [page.evaluate(_TIMED_KEY, "ArrowRight") for _ in range(MOVES)]
        metrics = session.send("Performance.getMetrics")["metrics"]
    busy = next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")
    what = "a move on a half-filled 41x42 grid, in Chromium"
    yield time_row(f"{what}: median", statistics.median(moves), MOST_SECONDS)
    yield time_row("the slowest", max(moves))
    yield time_row("processor time of the page's thread, a move", busy / MOVES)
    yield time_row("a stage of a hint there: median", statistics.median(hints))
