"""The errors that this package raises on purpose."""

import copy
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

from dominosa.core.messages import at
from dominosa.core.phrases import Phrase


class DominosaError(Exception):
    """Base of all our errors. The message is one line, written for the user."""

    def __init__(self, message: str) -> None:
        super().__init__(message)

    @property
    def message(self) -> str:
        """With its phrase, places and options, which `str` flattens into English."""
        message: str = self.args[0]
        return message


class InputError(DominosaError, ValueError):
    """A file, grid, option or argument cannot be used as it is."""


class TileSetError(InputError):
    """The tile set cannot be inferred from the grid, or does not suit it."""


class LimitError(InputError):
    """The input is larger than the documented limits."""


class NoSolutionError(DominosaError):
    """What was asked for is proved not to exist."""


class GaveUpError(DominosaError):
    """A search stopped without an answer. What it looked for may still exist."""


class TimeLimitError(GaveUpError):
    """The time limit ran out. After a count, `at_least` solutions are known to exist."""

    def __init__(self, message: str = "", at_least: int = 0) -> None:
        super().__init__(message or Phrase("error.time_limit"))
        self.at_least = at_least


_Error = TypeVar("_Error", bound=DominosaError)


def error_at(place: object, error: _Error) -> _Error:
    """The same kind of error, with its place in front if it has one."""
    placed = copy.copy(error)
    placed.args = (at(place, error.message),)
    return placed


@contextmanager
def located(place: object) -> Iterator[None]:
    """Put the place in front of any input error."""
    try:
        yield
    except InputError as error:
        raise error_at(place, error) from None
