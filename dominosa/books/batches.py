"""New puzzles in small lots, so that one set of workers serves all the sections of a book.

Workers import this module, which therefore keeps clear of the drawing code.
"""

from collections.abc import Generator, Sequence
from random import Random
from typing import NamedTuple

from dominosa.core.deadline import Deadline
from dominosa.core.parallel import ordered_map
from dominosa.core.verdicts import Level
from dominosa.generator import Generated, generate_batch

_CELLS_PER_LOT = 700
_LOTS_WORTH_A_WORKER = 3


class Lot(NamedTuple):
    size: int
    order: int
    level: Level
    seed: int
    deadline: Deadline


def plan_lots(count: int, order: int, level: Level, seed: int, deadline: Deadline) -> list[Lot]:
    """The lots do not depend on the number of workers, and so neither does the book."""
    most, rng = max(1, _CELLS_PER_LOT // ((order + 1) * (order + 2))), Random(seed)
    return [
        Lot(min(most, count - start), order, level, rng.getrandbits(64), deadline)
        for start in range(0, count, most)
    ]


def make_lots(lots: Sequence[Lot], jobs: int) -> Generator[list[Generated], None, None]:
    """Puzzles differ within a lot, but two lots may share one."""
    return ordered_map(_make, lots, min(jobs, len(lots) // _LOTS_WORTH_A_WORKER))


def _make(lot: Lot) -> list[Generated]:
    size, order, level, seed, deadline = lot
    return list(
        generate_batch(size, order=order, level=level, seed=seed, time_limit=deadline.remaining)
    )
