"""How much searching a solver did, for whoever compares solvers."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_counts: ContextVar[Counter[str] | None] = ContextVar("search_counts", default=None)


@contextmanager
def counting_searches() -> Iterator[Counter[str]]:
    """The sums of what is told within this block. What nobody tells has no key."""
    counts = Counter[str]()
    token = _counts.set(counts)
    try:
        yield counts
    finally:
        _counts.reset(token)


def tell_search(*, conflicts: int | None = None, branches: int | None = None) -> None:
    """Add a search's conflicts and branches to the record of the run that is being timed."""
    counts = _counts.get()
    if counts is None:
        return
    if conflicts is not None:
        counts["conflicts"] += int(conflicts)
    if branches is not None:
        counts["branches"] += int(branches)
