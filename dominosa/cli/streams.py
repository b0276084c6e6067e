"""Standard output and error, which may be closed, full or cut off, whoever writes to them."""

import errno
import io
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TextIO

from dominosa.cli.console import Status, note

_RETRY_SECONDS = 0.01


@contextmanager
def guarded_streams() -> Iterator[None]:
    """A failure of standard output ends the process. One of standard error loses only remarks."""
    sys.stdout = output = _Stream(sys.stdout, _give_up, redirected_encoding="utf-8")
    sys.stderr = _Stream(sys.stderr, lambda error: None)
    try:
        yield
    finally:
        output.flush()


def _give_up(error: OSError) -> None:
    if error.errno == errno.EPIPE or (error.errno == errno.EINVAL and sys.platform == "win32"):
        sys.exit(Status.PIPE_CLOSED.value)
    cause = "it is closed" if error.errno == errno.EBADF else error.strerror
    note(f"error: cannot write to standard output: {cause}")
    sys.exit(Status.BAD_INPUT.value)


class _Stream(io.TextIOWrapper):
    def __init__(
        self,
        original: TextIO | None,
        on_failure: Callable[[OSError], None],
        redirected_encoding: str | None = None,
    ) -> None:
        # A stand-in for a closed stream refuses writes, and keeps files from taking its number.
        raw = getattr(original.buffer, "raw", original.buffer) if original else _unwritable()
        self.locale_encoding = original.encoding if original else "ascii"
        super().__init__(
            io.BufferedWriter(_Outlet(raw, on_failure)),
            encoding=(None if raw.isatty() else redirected_encoding) or self.locale_encoding,
            errors="backslashreplace",
            line_buffering=True,
        )


def _unwritable() -> io.FileIO:
    return io.FileIO(os.open(os.devnull, os.O_RDONLY), "w", closefd=False)


class _Outlet(io.RawIOBase):
    """Reports the first write that fails, and drops the rest."""

    def __init__(self, raw: Any, on_failure: Callable[[OSError], None]) -> None:
        self._raw = raw
        self._on_failure = on_failure
        self._has_failed = False

    def write(self, data: Any) -> int:
        try:
            while not self._has_failed:
                if (written := self._raw.write(data)) is not None:
                    return int(written)
                time.sleep(_RETRY_SECONDS)  # a full pipe that its reader set not to block
        except OSError as error:
            self._has_failed = True
            self._on_failure(error)
        return len(data)

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return int(self._raw.fileno())

    def isatty(self) -> bool:
        return bool(self._raw.isatty())
