"""New puzzles in small batches, so that one set of workers serves all the sections of a book.

Workers import this module, which therefore keeps clear of the drawing code.
"""

from collections.abc import Generator, Iterable, Iterator, Sequence
from itertools import islice
from random import Random
from typing import NamedTuple, TypeVar

from dominosa.core.deadline import Deadline
from dominosa.core.errors import GaveUpError, TimeLimitError
from dominosa.core.verdicts import Level
from dominosa.core.workers import ordered_map
from dominosa.grids.generate import generate_batch
from dominosa.grids.generator.design import Design
from dominosa.grids.generator.shuffles import Generated

Made = TypeVar("Made")

_DOMINOES_PER_BATCH = 250
_BATCHES_WORTH_A_WORKER = 3


class Batch(NamedTuple):
    size: int
    design: Design
    level: Level
    needs: str | None
    givens: int
    seed: int
    deadline: Deadline

    def split(self) -> list["Batch"]:
        """The parts do not depend on the number of workers, and so neither does the book."""
        most, rng = max(1, _DOMINOES_PER_BATCH // self.design.dominoes), Random(self.seed)
        return [
            self._replace(size=min(most, self.size - start), seed=rng.getrandbits(64))
            for start in range(0, self.size, most)
        ]

    def puzzles(self) -> Iterator[Generated]:
        """As many as there are, up to `size`. If no givens leave the level, they have none."""
        if self.givens:
            yield from until_spent(self._generated(self.givens), may_be_empty=True)
        yield from until_spent(self._generated(0))

    def _generated(self, givens: int) -> Iterator[Generated]:
        return generate_batch(
            self.size,
            level=self.level,
            rising=True,
            givens=givens,
            needs=self.needs,
            shape=self.design,
            seed=self.seed,
            time_limit=self.deadline.remaining,
        )


def make_batches(batches: Sequence[Batch], jobs: int) -> Generator[list[Generated], None, None]:
    """Two batches may share a puzzle."""
    return ordered_map(_made, batches, min(jobs, len(batches) // _BATCHES_WORTH_A_WORKER))


def until_spent(source: Iterable[Made], may_be_empty: bool = False) -> Iterator[Made]:
    """A source that runs out just ends, so that the shortfall is told against the section's count.

    One that gives nothing at all knows best why.
    """
    try:
        for made in source:
            may_be_empty = True
            yield made
    except GaveUpError as error:
        if isinstance(error, TimeLimitError) or not may_be_empty:
            raise


def _made(batch: Batch) -> list[Generated]:
    return list(islice(batch.puzzles(), batch.size))
