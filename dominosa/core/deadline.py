"""Time limits."""

import math
import time
from collections.abc import Iterable, Iterator
from numbers import Real
from typing import TypeVar

from dominosa.core.errors import InputError, TimeLimitError

Item = TypeVar("Item")


class Deadline:
    """The moment at which a search must stop: `seconds` from now, or never for None."""

    def __init__(self, seconds: float | None = None) -> None:
        if seconds is not None and not (isinstance(seconds, int | float | Real) and seconds >= 0):
            raise InputError(f"a time limit is a number of seconds from 0 up, not {seconds!r}")
        self._end = math.inf if seconds is None else time.monotonic() + seconds

    @property
    def remaining(self) -> float:
        """Seconds left; infinite without a limit."""
        return max(0.0, self._end - time.monotonic())

    def check(self) -> None:
        """Raise TimeLimitError if the time is up."""
        if time.monotonic() >= self._end:
            raise TimeLimitError


def in_time(items: Iterable[Item], deadline: Deadline) -> Iterator[Item]:
    for item in items:
        deadline.check()
        yield item
