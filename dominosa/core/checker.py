"""Check a solution against the rules alone. This shares no code with any solver."""

from collections import Counter
from collections.abc import Iterable

from dominosa.core.cells import cell_name, cells_of, parse_slots
from dominosa.core.errors import InputError
from dominosa.core.puzzle import PuzzleLike, SlotsLike, as_puzzle, as_slots
from dominosa.core.tiles import tile_name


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
    covers = Counter(cell for slot in slots for cell in slot)
    used, held = Counter(map(puzzle.tile_at, slots)), Counter(puzzle.tiles)
    return [
        f"{cell_name(cell)} is covered {covers[cell]} times"
        for cell in cells_of(puzzle.grid)
        if covers[cell] != 1
    ] + [
        f"{tile_name(tile)} is used {used[tile]} times, but the set holds {held[tile]}"
        for tile in sorted(used | held)
        if used[tile] > held[tile] or (used[tile] < held[tile] and not puzzle.tiles.partial)
    ]
