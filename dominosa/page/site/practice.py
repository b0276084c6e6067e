"""Practice puzzles. A shelf holds those of one size and level."""

from collections.abc import Generator, Hashable, Iterator
from itertools import chain
from random import Random
from typing import NamedTuple

from dominosa.core.progress import Listener
from dominosa.core.repeats import distinct
from dominosa.core.verdicts import Level
from dominosa.grids.requests import NewGrids
from dominosa.kinds import Entry, Request
from dominosa.page.site.record import fingerprint_of
from dominosa.squares.generate import LEVELS
from dominosa.squares.kind import NewFigures
from dominosa.squares.named import NAMED

_ORDERS = (4, 6, 8)
"""The largest still fits a narrow phone without scrolling."""
_FIGURES = ("classic", "bobbin")
_GRIDS_PER_FIGURE = 5
_MOST_CANDIDATES = 10_000


class Shelf(NamedTuple):
    order: int | None
    """None for square figures."""
    level: Level

    @property
    def size(self) -> str:
        return "figures" if self.order is None else f"{self.order + 1}x{self.order + 2}"

    @property
    def name(self) -> str:
        """It is part of an address, and visitors' times are stored under it."""
        return f"{self.size}-{self.level}"

    def capacity(self, practice: int) -> int:
        return practice if self.order else -(-practice // _GRIDS_PER_FIGURE)


SHELVES = (
    *(Shelf(order, level) for order in _ORDERS for level in Level),
    *(Shelf(None, level) for level in LEVELS),
)
FIRST_SHELF = Shelf(6, Level.EASY)
"""Where a new visitor begins."""


def new_practice(shelf: Shelf, count: int, seed: int, seen: set[Hashable]) -> Iterator[Entry]:
    """The seed's first puzzles whose fingerprints are not in `seen`, to which they are added."""
    candidates = _candidates(shelf, Random(f"{seed}/{shelf.name}").getrandbits(64))
    return distinct(candidates, count, fingerprint_of, seen=seen, patience=_MOST_CANDIDATES)


def _candidates(shelf: Shelf, seed: int) -> Generator[Entry, None, None]:
    requests: list[Request]
    if shelf.order:
        requests = [
            NewGrids(order=shelf.order, level=(shelf.level,), seed=seed, count=_MOST_CANDIDATES)
        ]
    else:
        requests = [
            NewFigures(figure=NAMED[name], level=shelf.level, seed=seed, count=_MOST_CANDIDATES)
            for name in _FIGURES
        ]
    sources = [request.kind.generate(request, Listener()) for request in requests]
    yield from chain.from_iterable(zip(*sources, strict=True))
