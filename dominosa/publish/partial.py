"""Where a run that did not end well puts what it found."""

from collections.abc import Iterator
from itertools import chain, count
from pathlib import Path


def partial_names(path: Path) -> Iterator[Path]:
    """The names to try in turn, until one would replace nothing."""
    endings = chain(["", "-partial"], map("-partial{}".format, count(2)))
    return (path.with_stem(path.stem + ending) for ending in endings)
