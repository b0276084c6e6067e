"""A line on the terminal that shows how a long search is getting on."""

import sys
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from dominosa.solvers.progress import listening

_QUIET_SECONDS = 1.0
_SECONDS_PER_FRAME = 0.2


@contextmanager
def waiting(name: str) -> Iterator[None]:
    """Print nothing within this block. The line is gone when it ends."""
    if not sys.stderr.isatty():
        yield
        return
    stages, done = deque(["searching"], maxlen=1), threading.Event()
    thread = threading.Thread(target=_show, args=(name, stages, done), daemon=True)
    thread.start()
    try:
        with listening(stages.append):
            yield
    finally:
        done.set()
        thread.join()


def _show(name: str, stages: deque[str], done: threading.Event) -> None:
    start = time.monotonic()
    if done.wait(_QUIET_SECONDS):
        return
    from rich.console import Console
    from rich.live import Live
    from rich.text import Text

    with Live(console=Console(stderr=True), auto_refresh=False, transient=True) as line:
        while not done.is_set():
            text = f"{time.monotonic() - start:.0f} s  {name}: {stages[-1]}"
            line.update(Text(text), refresh=True)
            done.wait(_SECONDS_PER_FRAME)
