"""From guesses at cells to a puzzle, by the tile set's arithmetic and a solver."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from enum import IntEnum
from itertools import islice
from math import isqrt

from dominosa.core.cells import Cell, Grid, cell_name
from dominosa.core.errors import InputError
from dominosa.core.inference import nearest_usual_set
from dominosa.core.puzzle import Puzzle
from dominosa.core.tiles import TileSet, full_set_size
from dominosa.core.words import listing
from dominosa.pictures.guesses import (
    UNSEEN,
    Guess,
    Guesses,
    Numbers,
    is_close,
    likeliest,
    readings,
    surplus,
)
from dominosa.pictures.lattice import FEWEST_CELLS, is_compact
from dominosa.pictures.outlines import (
    MOST_STRAYS,
    is_orderly,
    is_square_figure,
    is_tile_list,
    main_region,
    outlines,
)

_MOST_OUTLINES = 4
_MOST_READINGS = 60
_MOST_MISPRINTS = 2
_MOST_NAMED = 12
_MOST_SHOWN = 200
_HOW_TO_CORRECT = (
    "to correct it, save it with `dominosa convert FILE -o grid.txt`, edit that, and run again"
)


class Standing(IntEnum):
    NO_PUZZLE = 0
    DOUBTFUL = 1
    SETTLED = 2
    CLEAR = 3


@dataclass(frozen=True)
class Reading:
    """Numbers by their cells on a lattice. Without tiles, the one doubt says why there are none."""

    numbers: Numbers
    standing: Standing
    tiles: TileSet | None = None
    doubts: tuple[str, ...] = ()


@dataclass(frozen=True)
class Judge:
    """Decides what was seen. `tiles` is the set that the user states."""

    is_solvable: Callable[[Puzzle], bool]
    tiles: TileSet | None = None

    def settle(self, guesses: Guesses) -> Reading | None:
        """The puzzle, or the reason why this grid is none. None if it is no grid at all."""
        region = main_region(guesses)
        numbers = {cell: guesses[cell].number for cell in region}
        if len(region) < FEWEST_CELLS - 1 or is_tile_list(numbers) or is_square_figure(numbers):
            return None
        fitting = []
        for cells in outlines(region, guesses):
            if len(cells) % 2:
                continue
            seen = {cell: guesses[cell] for cell in sorted(cells)}
            if (tiles := self._tiles_for(likeliest(seen))) is not None:
                mistakes, strays = surplus(likeliest(seen), tiles).total(), len(region - cells)
                if not mistakes + strays and (reading := self._solvable_reading(seen, tiles)):
                    return reading
                fitting.append((mistakes, strays, seen, tiles))
        if is_orderly(numbers) and len(numbers) > FEWEST_CELLS:
            fitting = [fit for fit in fitting if not is_orderly(likeliest(fit[2]))]
        fitting.sort(key=lambda fit: fit[0] + fit[1] / 8)
        for _, _, seen, tiles in fitting[:_MOST_OUTLINES]:
            if reading := self._solvable_reading(seen, tiles):
                return reading
        for mistakes, strays, seen, tiles in fitting:
            doubtful = sum(guess.is_doubtful for guess in seen.values())
            is_near = (
                mistakes <= min(_MOST_MISPRINTS, len(seen) // 12) + len(seen) // 100 + doubtful
            )
            if is_near and strays <= MOST_STRAYS and _is_mostly_clear(seen.values()):
                return _as_seen(seen, tiles)
        is_clear = _is_mostly_clear([guesses[cell] for cell in region])
        return self._refusal(numbers) if is_clear and _is_gridlike(numbers) else None

    def _tiles_for(self, numbers: Numbers) -> TileSet | None:
        """The set that these cells would be for, were at most a quarter of them misread."""
        for tiles in _likely_sets(numbers) if self.tiles is None else [self.tiles]:
            if tiles.can_cover(len(numbers)) and 4 * surplus(numbers, tiles).total() <= len(
                numbers
            ):
                return tiles
        return None

    def _solvable_reading(self, guesses: Guesses, tiles: TileSet) -> Reading | None:
        solvable = (
            (cost, numbers)
            for cost, numbers in islice(readings(guesses, tiles), _MOST_READINGS)
            if self.is_solvable(Puzzle(grid_of(numbers), tiles))
        )
        cost, numbers = next(solvable, (0.0, {}))
        if not numbers or is_tile_list(numbers):
            return None
        settled = [
            c for c, guess in guesses.items() if guess.is_doubtful or guess.number != numbers[c]
        ]
        if not settled:
            return Reading(numbers, Standing.CLEAR, tiles)
        names = _names(numbers)
        taken = (
            f"{names[cell]} as {numbers[cell]}"
            + (
                f" (it looks more like {seen.number})"
                if seen.legible and seen.number != numbers[cell]
                else ""
            )
            for cell in settled
            for seen in [guesses[cell]]
        )
        doubt = f"hard to read, so chosen to make the puzzle solvable: {listing(taken)}"
        other_cost, other = next(solvable, (0.0, {}))
        if not other or not is_close(cost, other_cost):
            return Reading(numbers, Standing.SETTLED, tiles, (doubt,))
        differing = [cell for cell in numbers if numbers[cell] != other[cell]]
        check = _check(numbers, differing, "another reading is solvable too")
        return Reading(numbers, Standing.DOUBTFUL, tiles, (doubt, check))

    def _refusal(self, numbers: Numbers) -> Reading:
        try:
            Puzzle(grid_of(numbers), self.tiles)
            reason = "its numbers are not those of a tile set"
        except InputError as error:
            reason = str(error)
        doubt = f"no whole puzzle is in view: {_shown(numbers)}, but {reason}"
        return Reading(numbers, Standing.NO_PUZZLE, doubts=(doubt,))


def _likely_sets(numbers: Numbers) -> Iterator[TileSet]:
    """A rare set must fit exactly, since part of a grid often comes close to one."""
    tally = Counter(numbers.values())
    if (fit := nearest_usual_set(tally)) and not fit.mistakes:
        yield fit.tiles
    count = isqrt(len(numbers))
    if 2 * full_set_size(count, doubles=True) == len(numbers):
        lowest = int(tally[count] > tally[0])
        yield TileSet.full(lowest + count - 1, lowest=lowest)


def _is_mostly_clear(guesses: Collection[Guess]) -> bool:
    doubtful = sum(guess.is_doubtful for guess in guesses)
    return UNSEEN not in guesses and 5 * doubtful <= len(guesses)


def _is_gridlike(numbers: Numbers) -> bool:
    """Whether the numbers are mixed, from a short range, and repeated, as a puzzle's are."""
    tally = Counter(numbers.values())
    highest = sorted(numbers.values())[-1 - len(numbers) // 20]
    is_mixed = 2.5 * max(tally.values()) <= len(numbers) and not is_orderly(numbers)
    return is_mixed and is_compact(numbers, 1.35) and len(numbers) >= max(16, 2.2 * (highest + 1))


def _as_seen(guesses: Guesses, tiles: TileSet) -> Reading:
    """A grid with no solution: it was misprinted, or misread."""
    numbers = likeliest(guesses)
    too_often = surplus(numbers, tiles)
    suspects = [c for c, guess in guesses.items() if guess.is_doubtful or guess.number in too_often]
    return Reading(
        numbers, Standing.DOUBTFUL, tiles, (_check(numbers, suspects, "that has no solution"),)
    )


def _check(numbers: Numbers, cells: Collection[Cell], problem: str) -> str:
    named = listing(map(_names(numbers).__getitem__, cells), most=_MOST_NAMED) or "each cell"
    return f"{_shown(numbers)}, but {problem}. Check {named}; {_HOW_TO_CORRECT}"


def _shown(numbers: Numbers) -> str:
    grid = grid_of(numbers)
    if len(numbers) > _MOST_SHOWN:
        return f"read {len(grid)} rows of {len(grid[0])}"
    space = " " * (max(numbers.values()) > 9)
    rows = (space.join("." if number is None else str(number) for number in row) for row in grid)
    return f"read {'/'.join(rows)}"


def corner_of(cells: Collection[Cell]) -> Cell:
    return min(row for row, _ in cells), min(column for _, column in cells)


def grid_of(numbers: Numbers) -> Grid:
    rows, columns = (range(min(lines), max(lines) + 1) for lines in zip(*numbers, strict=True))
    return tuple(tuple(numbers.get((row, column)) for column in columns) for row in rows)


def _names(cells: Collection[Cell]) -> dict[Cell, str]:
    top, left = corner_of(cells)
    return {(row, column): cell_name((row - top, column - left)) for row, column in cells}
