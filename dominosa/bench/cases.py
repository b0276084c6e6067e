"""What the solvers are timed on."""

import random
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from dominosa.core.cells import cells_of
from dominosa.core.errors import InputError
from dominosa.core.puzzle import Puzzle
from dominosa.core.verdicts import Level, Verdict
from dominosa.generator import generate_batch
from dominosa.solvers import solve
from dominosa.squares import Figure
from dominosa.squares.named import NAMED

_ORDERS = (3, 6, 9, 12, 20, 30)
_SHUFFLED_ORDERS = (6, 9)
_FIGURES = ("classic", "bobbin")
_PUZZLES_PER_GROUP = 5
_ENDLESS = 10**9


@dataclass(frozen=True)
class Case:
    """A puzzle or a square figure. The cases of a `group` share a line of the table."""

    name: str
    subject: Puzzle | Figure
    group: str

    def __post_init__(self) -> None:
        if not isinstance(self.subject, Puzzle | Figure):
            raise InputError(f"{self.name}: the subject of a case is a Puzzle or a Figure")


def suite(seed: int = 0) -> list[Case]:
    """Puzzles of several orders and all levels, ambiguous and unsolvable grids, and figures."""

    def made(order: int, level: Level | None) -> Iterator[Puzzle]:
        batch = generate_batch(_ENDLESS, order=order, level=level, seed=seed, verify=False)
        return (one.puzzle for one in batch)

    groups: dict[str, Iterable[Puzzle]] = {}
    for order in _ORDERS:
        for level in Level if order == 6 else [Level.MEDIUM]:
            groups[f"order {order} {level}"] = made(order, level)
    rng = random.Random(seed)
    for order in _SHUFFLED_ORDERS:
        groups[f"order {order} ambiguous"] = _with_verdict(made(order, None), Verdict.MULTIPLE)
        swapped = (_with_swap(puzzle, rng) for puzzle in made(order, Level.HARD))
        groups[f"order {order} unsolvable"] = _with_verdict(swapped, Verdict.NONE)
    return [
        Case(f"{group} #{number}", puzzle, group)
        for group, puzzles in groups.items()
        for number, puzzle in enumerate(islice(puzzles, _PUZZLES_PER_GROUP), 1)
    ] + [Case(f"figure {name}", NAMED[name], "square figures") for name in _FIGURES]


def _with_verdict(puzzles: Iterable[Puzzle], verdict: Verdict) -> Iterator[Puzzle]:
    return (puzzle for puzzle in puzzles if solve(puzzle, "native").verdict is verdict)


def _with_swap(puzzle: Puzzle, rng: random.Random) -> Puzzle:
    """Two cells exchanged: the numbers still add up, so only a search finds the fault."""
    grid = [list(row) for row in puzzle.grid]
    (row, column), (other_row, other_column) = rng.sample(list(cells_of(puzzle.grid)), 2)
    grid[row][column] = puzzle.grid[other_row][other_column]
    grid[other_row][other_column] = puzzle.grid[row][column]
    return Puzzle(grid, puzzle.tiles)
