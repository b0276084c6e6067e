"""`dominosa` as a process of its own: how it starts, and how a signal stops it."""

import gc
import math
import signal
import sys
import time
from types import FrameType
from typing import NoReturn

_STOPS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)
]
_ECHO_SECONDS = 1.0  # a shell or `timeout` sends a signal twice; the second would spoil the tidying


def run() -> None:
    stopper = _Stopper()
    stops = [number for number in _STOPS if signal.getsignal(number) != signal.SIG_IGN]  # nohup
    # Searching OR-Tools' imports for garbage, as they load and at exit, slows a short run.
    gc.set_threshold(100_000)
    try:
        for number in stops:
            signal.signal(number, stopper.handle)
        from dominosa.cli.main import main
        from dominosa.cli.streams import guarded_streams

        with guarded_streams():
            main()
    finally:
        for number in stops:
            signal.signal(number, signal.SIG_IGN if stopper.number else signal.SIG_DFL)
        gc.freeze()
        if stopper.number:
            sys.exit(128 + stopper.number)


class _Stopper:
    """Makes each signal a KeyboardInterrupt, on whose way out drafts and workers are removed."""

    def __init__(self) -> None:
        self.number = 0
        self._last = -math.inf

    def handle(self, number: int, frame: FrameType | None) -> None:
        if time.monotonic() < self._last + _ECHO_SECONDS:
            return
        importer = None if self.number else _importer(frame)
        self.number, self._last = number, time.monotonic()
        if importer is None:
            _interrupt()
        # A compiled module would turn the exception into another, or swallow it. So it is raised
        # as a debugger would stop: at the first step after the import.
        importer.f_trace, importer.f_trace_opcodes = _interrupt, True
        sys.settrace(lambda *_: None)


def _interrupt(*_: object) -> NoReturn:
    raise KeyboardInterrupt


def _importer(frame: FrameType | None) -> FrameType | None:
    """The frame that waits for the outermost import in progress, if there is one."""
    importer = None
    while frame:
        if frame.f_code.co_filename.startswith("<frozen importlib"):
            importer = frame.f_back
        frame = frame.f_back
    return importer
