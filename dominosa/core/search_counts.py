"""How much searching a solver did, for whoever compares solvers."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_counts: ContextVar[Counter[str] | None] = ContextVar("search_counts", default=None)


@contextmanager
def counting_searches() -> Iterator[Counter[str]]:
    """The sums of what the searches that end within this block tell. The untold has no key."""
    counts = Counter[str]()
    token = _counts.set(counts)
    try:
        yield counts
    finally:
        _counts.reset(token)


def tell_search(**told: int) -> None:
    """Called as a search ends, with its `conflicts`, its `branches`, or both."""
    if (counts := _counts.get()) is not None:
        counts.update(told)
