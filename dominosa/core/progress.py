"""Telling whoever is waiting how far a long search has got."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any, NamedTuple

_listener: ContextVar[Callable[[str], object] | None] = ContextVar("listener", default=None)


@contextmanager
def listening(listener: Callable[[str], object]) -> Iterator[None]:
    """Within this block, `listener` is told in a few words what the solvers are doing."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def report(stage: str) -> None:
    if listener := _listener.get():
        listener(stage)


_MOST_NAMED = 6


class Listener(NamedTuple):
    """Who is told of warnings, remarks and progress while an action runs."""

    warn: Callable[[str], None] = warnings.warn
    note: Callable[[str], None] = lambda text: None
    track: Callable[[Iterable[Any], int, str], Iterable[Any]] = lambda items, total, label: items
    """Passes on so many items of a labelled task, and shows how many are done."""

    def wrote(self, paths: Iterable[Path]) -> None:
        self.note(f"wrote {named_files(paths)}")

    def left_over(self, paths: Sequence[Path]) -> None:
        if paths:
            self.warn(f"left from an earlier run, and not part of this one: {named_files(paths)}")


def named_files(paths: Iterable[Path]) -> str:
    names = list(map(str, paths))
    if len(names) > _MOST_NAMED:
        names[2:-1] = ["..."]
    return ", ".join(names)
