"""Check a solution against the rules alone. This shares no code with any solver."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

from dominosa.core.cells import Slot, cell_name, cells_of, parse_slots
from dominosa.core.errors import InputError
from dominosa.core.puzzle import Puzzle, PuzzleLike, SlotsLike, as_puzzle, as_slots
from dominosa.core.tiles import tile_name, tile_of


def check(puzzle: PuzzleLike, solution: SlotsLike | None) -> list[str]:
    """What is wrong with a solution, a sentence a fault. An empty list means that it is right."""
    puzzle = as_puzzle(puzzle)
    if not isinstance(solution, Iterable):
        return [f"{solution!r:.40} is not a list of slots"]
    try:
        pairs = parse_slots(solution) if isinstance(solution, str) else solution
        slots = [as_slots([pair], puzzle.grid)[0] for pair in pairs]
    except InputError as error:
        return [str(error)]
    return faults_in(puzzle, slots)


def faults_in(puzzle: Puzzle, slots: Sequence[Slot]) -> list[str]:
    """The same for slots that are known to lie on the grid, which is several times quicker."""
    grid: Any = puzzle.grid  # no slot is on a hole
    covers = Counter(chain.from_iterable(slots))
    faults = [
        f"{cell_name(cell)} is covered {covers[cell]} times"
        for cell in cells_of(grid)
        if covers[cell] != 1
    ]
    used = Counter(
        tile_of(grid[row][column], grid[far_row][far_column])
        for (row, column), (far_row, far_column) in slots
    )
    held = puzzle.tiles.copies
    for tile in sorted({tile for tile, _ in used.items() ^ held.items()}):
        times, copies = used[tile], held.get(tile, 0)
        if times > copies or not puzzle.tiles.partial:
            faults.append(f"{tile_name(tile)} is used {times} times, but the set holds {copies}")
    return faults
