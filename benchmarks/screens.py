"""Every screen of the app: opening it, and what it asks for, on a small and a large input.

Every request goes to a server that is started here, on loopback.
"""

import json
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

from benchmarks import samples
from benchmarks.tables import Cells, Table
from benchmarks.timing import PUZZLES, seconds, typical_seconds
from dominosa import to_text
from dominosa.bench.reporting import duration
from dominosa.games.records import record_text
from dominosa.squares.named import as_figure
from tests.page.browsing import CHROMIUM
from tests.web.serving import serving

OPENING = Table("opening", ("screen", "until all of it has come"))
REQUESTS = Table("requests", ("screen", "action", "small input", "time", "large input", "time"))
SCREENS = {
    "home": "/",
    "make": "/make",
    "book": "/book",
    "solve": "/solve",
    "figures": "/figures",
    "table": "/table",
}
_LAST_RESPONSE = "Math.max(...performance.getEntries().map((one) => one.responseEnd ?? 0)) / 1000"

Input = tuple[str, object]
Action = tuple[str, str, Callable[..., object], Input, Input]
"""A screen, what is done there and how, and a small and a large input."""


def measure() -> Iterator[Table | Cells]:
    with (
        TemporaryDirectory() as folder,
        serving(Path(folder)) as server,
        httpx.Client(base_url=server.url, timeout=120, trust_env=False) as client,
    ):
        yield REQUESTS
        for screen, action, ask, small, large in _actions(_App(client)):
            ask(small[1])  # a worker imports what it needs
            small_seconds = typical_seconds(lambda ask=ask, small=small: ask(small[1]))
            large_seconds = seconds(lambda ask=ask, large=large: ask(large[1]))
            small_cells = small[0], duration(small_seconds)
            yield screen, action, *small_cells, large[0], duration(large_seconds)
        if CHROMIUM:
            yield OPENING
            yield from _opening(server.url)


def _opening(url: str) -> Iterator[Cells]:
    """With an empty cache, and with the first preview if the screen asks for one."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        for screen, path in SCREENS.items():
            page = browser.new_page()
            page.goto(url + path, wait_until="networkidle")
            yield screen, duration(page.evaluate(_LAST_RESPONSE))
            page.close()


class _App:
    """Each request has a new seed, so that nothing comes from a cache."""

    def __init__(self, client: httpx.Client) -> None:
        self._client = client
        self._seeds = count()

    def get(self, path: str) -> Callable[[str], httpx.Response]:
        return lambda query: self._send("GET", f"{path}?seed={next(self._seeds)}&{query}")

    def post_query(self, path: str) -> Callable[[str], httpx.Response]:
        return lambda query: self._send("POST", f"{path}?seed={next(self._seeds)}&{query}")

    def post_body(self, path: str) -> Callable[[str | bytes], httpx.Response]:
        return lambda body: self._send("POST", path, content=body)

    def post_book(self, path: str) -> Callable[[int], httpx.Response]:
        def post(puzzles: int) -> httpx.Response:
            each = puzzles // len(samples.BOOK_LEVELS)
            sections = [{"level": level, "count": each} for level in samples.BOOK_LEVELS]
            draft = {"recipe": {"seed": next(self._seeds)}, "sections": sections}
            return self._send("POST", path, data={"draft": json.dumps(draft)})

        return post

    def open_book(self, archive: bytes) -> httpx.Response:
        return self._send("POST", "/_/book/open", files={"files": ("book.zip", archive)})

    def start_match(self, players: list[str]) -> httpx.Response:
        new = {"game": "hungarian", "players": players, "apart": True}
        link = self._send("POST", "/_/table/new", json=new).json()
        return self._send("GET", f"/_/table/{link}")

    def open_match(self, record: bytes) -> httpx.Response:
        link = self._send("POST", "/_/table/open", content=record).json()
        return self._send("GET", f"/_/table/{link}")

    def _send(self, method: str, path: str, **content: object) -> httpx.Response:
        response = self._client.request(method, path, **content)
        assert response.is_success, f"{path}: {response.text}"
        return response


def _actions(app: _App) -> Iterator[Action]:
    easy = "an easy 7x8", "order=6&level=easy"
    expert = "an expert 10x11", "order=9&level=expert"
    yield "home", "a new puzzle", app.get("/_/home/puzzle"), easy, expert

    dozen = "12 7x8", "count=12"
    hundred = "100 hard 7x8", "count=100&level=hard"
    yield "make", "preview", app.post_query("/_/make/preview"), dozen, hundred
    yield "make", "download", app.post_query("/_/make/download"), dozen, hundred
    classic = "4 on `classic`", "figure=classic&count=4"
    grand = "4 on `grand`", "figure=grand&count=4"
    yield "make", "download clue puzzles", app.post_query("/_/make/download"), classic, grand

    thin, thick = ("24 puzzles", 24), ("500 puzzles", 500)
    archives = {}

    def download(puzzles: int) -> None:
        archives[puzzles] = app.post_book("/_/book/download")(puzzles).content

    yield "book", "preview", app.post_book("/_/book/preview"), thin, thick
    yield "book", "download", download, thin, thick
    yield "book", "open its ZIP", lambda puzzles: app.open_book(archives[puzzles]), thin, thick

    small = "a hard 7x8", to_text(samples.grid())
    large = "a hard 21x22", to_text(samples.grid(20))
    screenshot = "a screenshot", (PUZZLES / "screenshot.png").read_bytes()
    photo = "a photo of 12 megapixels", samples.large_photo()
    yield "solve", "read a picture", app.post_body("/_/solve/read"), screenshot, photo
    for action in ("read", "judge", "play", "hint", "print"):
        yield "solve", action, app.post_body(f"/_/solve/{action}"), small, large

    mirrored = "the mirrored ones", "symmetry=mirror"
    yield "figures", "a page of the atlas", app.get("/_/figures/atlas"), mirrored, ("all", "")
    classic = "`classic`", to_text(as_figure("classic"))
    middling = "350,820 layouts", to_text(samples.middling_figure())
    yield "figures", "count", app.post_body("/_/figures/count"), classic, middling
    yield "figures", "a page of layouts", app.post_body("/_/figures/layouts"), classic, middling

    two = "two people", ["Ann", "Bob"]
    four = "four people", ["Ann", "Bob", "Cy", "Di"]
    yield "table", "start a match", app.start_match, two, four
    short, long = (record_text(samples.finished_match(deals)).encode() for deals in (1, 20))
    yield "table", "open a record", app.open_match, ("one deal", short), ("20 deals", long)
