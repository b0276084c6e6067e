"""What the reader says when it is not sure."""

from collections.abc import Collection

from dominosa.core.cells import Cell, cell_name
from dominosa.core.words import listing, plural
from dominosa.pictures.guesses import Guesses, Numbers, corner_of, grid_of

_MOST_NAMED = 12
_MOST_SHOWN = 200


def settled(numbers: Numbers, guesses: Guesses, cells: Collection[Cell]) -> str:
    names = _names(numbers)

    def choice(cell: Cell) -> str:
        guess = guesses[cell]
        is_overruled = guess.legible and guess.number != numbers[cell]
        return (
            f"{names[cell]} as {numbers[cell]}" + f" (it looks like {guess.number})" * is_overruled
        )

    return f"hard to read, so taken as the puzzle requires: {listing(map(choice, cells))}"


def unsettled(numbers: Numbers, cells: Collection[Cell], problem: str) -> str:
    named = listing(map(_names(numbers).__getitem__, cells), most=_MOST_NAMED) or "each cell"
    return (
        f"{_shown(numbers)}, but {problem}. Check {named}; to correct the grid, "
        "save it with `dominosa convert FILE -o grid.txt`, edit that, and run again on it"
    )


def trimmed(numbers: Numbers, strays: int) -> str:
    return f"{_shown(numbers)}, and took {plural(strays, 'number')} beside it for labels"


def no_puzzle(numbers: Numbers, reason: str) -> str:
    return f"this is not a whole puzzle: {_shown(numbers)}, but {reason}"


def _shown(numbers: Numbers) -> str:
    grid = grid_of(numbers)
    if len(numbers) > _MOST_SHOWN:
        return f"read {len(grid)} rows of {len(grid[0])}"
    space = " " * (max(numbers.values()) > 9)
    rows = (space.join("." if number is None else str(number) for number in row) for row in grid)
    return f"read {'/'.join(rows)}"


def _names(cells: Collection[Cell]) -> dict[Cell, str]:
    top, left = corner_of(cells)
    return {(row, column): cell_name((row - top, column - left)) for row, column in cells}
