"""Saying where an error arose: in which file, line or key."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

from dominosa.core.errors import DominosaError, InputError

_Error = TypeVar("_Error", bound=DominosaError)


def placed_at(place: object, error: _Error) -> _Error:
    """The same kind of error, with its place in front if it has one."""
    return type(error)(f"{place}: {error}" if place else str(error))


@contextmanager
def blaming(place: object) -> Iterator[None]:
    """Put the place in front of any input error."""
    try:
        yield
    except InputError as error:
        raise placed_at(place, error) from None
