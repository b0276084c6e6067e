"""Where the givens of a new puzzle lie."""

from collections.abc import Iterator, Sequence

from dominosa.core.cells import Slot
from dominosa.core.outlines import neighbours


def outermost_first(solution: Sequence[Slot]) -> Iterator[Slot]:
    """Scattered givens hem their neighbours in, and so leave an easy puzzle. These leave room."""
    left, bare = list(solution), {cell for slot in solution for cell in slot}

    def exposure(slot: Slot) -> int:
        return sum(len(bare.intersection(neighbours(cell))) for cell in slot)

    while left:
        left.remove(slot := min(left, key=exposure))
        bare.difference_update(slot)
        yield slot
