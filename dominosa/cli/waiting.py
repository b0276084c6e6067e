"""A line on the terminal that shows how a long search is getting on."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache

from dominosa.core.progress import listening

_QUIET_SECONDS = 1.0
_SECONDS_PER_FRAME = 0.1


@contextmanager
def waiting(name: str) -> Iterator[None]:
    """Print nothing within this block. The line is gone when it ends."""
    if not sys.stderr.isatty():
        yield
        return
    watcher, search = _watcher(), _Search(name, time.monotonic())
    try:
        watcher.search = search
        with listening(search.reach):
            yield
    finally:
        watcher.search = None
        with watcher.showing:
            pass


@dataclass
class _Search:
    name: str
    start: float
    stage: str = "searching"

    def reach(self, stage: str) -> None:
        self.stage = stage


class _Watcher:
    """One thread for all searches: starting one for each takes longer than solving a small grid."""

    def __init__(self) -> None:
        self.search: _Search | None = None
        self.showing = threading.Lock()
        threading.Thread(target=self._watch, daemon=True).start()

    def _watch(self) -> None:
        while True:
            time.sleep(_SECONDS_PER_FRAME)
            with self.showing:
                if (search := self.search) and time.monotonic() > search.start + _QUIET_SECONDS:
                    self._show(search)

    def _show(self, search: _Search) -> None:
        from rich.console import Console
        from rich.live import Live
        from rich.text import Text

        with Live(console=Console(stderr=True), auto_refresh=False, transient=True) as line:
            while self.search is search:
                text = f"{time.monotonic() - search.start:.0f} s  {search.name}: {search.stage}"
                line.update(Text(text), refresh=True)
                time.sleep(_SECONDS_PER_FRAME)


_watcher = cache(_Watcher)
