"""`dominosa` as a process of its own: its standard output, and how a signal stops it."""

import errno
import gc
import math
import signal
import sys
import time
from contextlib import suppress

from dominosa.core.signals import STOPS

_ECHO_SECONDS = 1.0  # a shell or `timeout` sends a signal twice; the second would spoil the tidying


def run() -> None:
    """Each signal becomes a KeyboardInterrupt, on whose way out drafts and workers are removed."""
    stopped_by, stopped_at = 0, -math.inf

    def interrupt(number: int, _: object) -> None:
        nonlocal stopped_by, stopped_at
        if time.monotonic() > stopped_at + _ECHO_SECONDS:
            stopped_by, stopped_at = number, time.monotonic()
            raise KeyboardInterrupt

    stops = [number for number in STOPS if signal.getsignal(number) != signal.SIG_IGN]  # nohup
    # Searching OR-Tools' imports for garbage, as they load and at exit, slows a short run.
    gc.set_threshold(100_000)
    try:
        for number in stops:
            signal.signal(number, interrupt)
        _run_command()
    finally:
        for number in stops:
            signal.signal(number, signal.SIG_IGN if stopped_by else signal.SIG_DFL)
        gc.freeze()
        if stopped_by:  # whichever error a library has made of the interruption
            sys.exit(128 + stopped_by)


def _run_command() -> None:
    from dominosa.cli.console import Status, note
    from dominosa.cli.main import main

    # A new stream, so that `sys.__stdout__` still tells which characters the system can show.
    encoding = sys.stdout.encoding if sys.stdout.isatty() else "utf-8"
    sys.stdout = open(  # noqa: SIM115
        sys.stdout.fileno(), "w", 1, encoding, errors="backslashreplace", closefd=False
    )
    try:
        main()
    except OSError as error:
        if sys.platform == "win32" and error.errno == errno.EINVAL:  # its word for a closed pipe
            sys.exit(Status.PIPE_CLOSED.value)
        note(f"error: {error}")
        sys.exit(Status.BAD_INPUT.value)
    finally:
        with suppress(OSError):  # or what it could not write would fail again at exit
            sys.stdout.close()


if __name__ == "__main__":
    run()
