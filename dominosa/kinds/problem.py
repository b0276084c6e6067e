"""A puzzle in no solver's terms: Boolean variables, and how many of each group are true.

The CP-SAT model and the exported files are all written from this one description.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from dominosa.core.cells import Cell, Slot, cell_name, cells_of, slot_name
from dominosa.core.deadline import Deadline
from dominosa.core.errors import InputError
from dominosa.core.puzzle import Puzzle
from dominosa.core.tiles import Tile, tile_name, tile_of
from dominosa.core.words import listing


class Constraint(NamedTuple):
    """From `least` to `most` of the literals are true. `about` names it for a reader."""

    literals: list[int]
    least: int
    most: int
    about: str


class Problem:
    """Variables count from 0. A literal is a variable, or `~variable` for its negation.

    A solution must fix every variable, so that a model counter gives the number of solutions.
    """

    def __init__(self) -> None:
        self.meanings: list[Slot | str] = []
        self.slots: dict[Slot, int] = {}
        self.constraints: list[Constraint] = []

    def variable(self, meaning: Slot | str) -> int:
        """A new variable. It says that a domino lies on the slot, or what the text says."""
        variable = len(self.meanings)
        self.meanings.append(meaning)
        if not isinstance(meaning, str):
            self.slots[meaning] = variable
        return variable

    def exactly(self, count: int, literals: Iterable[int], about: str = "") -> None:
        self.constraints.append(Constraint(list(literals), count, count, about))

    def at_most(self, count: int, literals: Iterable[int], about: str = "") -> None:
        self.constraints.append(Constraint(list(literals), 0, count, about))

    def at_least(self, count: int, literals: Iterable[int], about: str = "") -> None:
        listed = list(literals)
        self.constraints.append(Constraint(listed, count, max(count, len(listed)), about))


def problem_of(
    puzzle: Puzzle, deadline: Deadline | None = None, *, from_position: bool = False
) -> Problem:
    """A variable for each slot that shows a tile; a constraint for each cell and each tile."""
    grid, copies = puzzle.grid, puzzle.tiles.copies
    numbers = {(row, column): grid[row][column] or 0 for row, column in cells_of(grid)}
    problem = Problem()
    covering: dict[Cell, list[int]] = {cell: [] for cell in numbers}
    showing: dict[Tile, list[int]] = {tile: [] for tile in copies}
    for near, number in numbers.items():
        if deadline and near[1] == 0:
            deadline.check()
        for far in ((near[0], near[1] + 1), (near[0] + 1, near[1])):
            if far in numbers and (tile := tile_of(number, numbers[far])) in showing:
                variable = problem.variable((near, far))
                covering[near].append(variable)
                covering[far].append(variable)
                showing[tile].append(variable)
    for cell, variables in covering.items():
        problem.exactly(1, variables, cell_name(cell))
    use = problem.at_most if puzzle.tiles.partial else problem.exactly
    for tile, variables in showing.items():
        use(copies[tile], variables, tile_name(tile))
    for count, slots in enumerate((puzzle.walls, puzzle.placed) if from_position else ()):
        for slot in slots:
            variables = [problem.slots[slot]] if slot in problem.slots else []
            problem.exactly(count, variables, slot_name(slot))
    return problem


def check_solver(name: str, choices: Sequence[str]) -> None:
    if name not in choices:
        raise InputError(f"{name!r} is not a solver; choose {listing(choices, 'or')}")
