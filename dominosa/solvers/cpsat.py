"""The CP-SAT model: a Boolean for each slot, one for each cell, and each tile as often as held."""

from collections.abc import Generator
from contextlib import closing
from itertools import compress

from ortools.sat.python import cp_model

from dominosa.core.cells import Cell, Slot, Solution, cells_of
from dominosa.core.deadline import Deadline
from dominosa.core.puzzle import Puzzle
from dominosa.core.tiles import Tile, tile_of
from dominosa.solvers.beliefs import LARGE_BOARD, likely_slots
from dominosa.solvers.boards import board_of, slots_from
from dominosa.solvers.sat import Model, all_solutions, count_solutions

# Propagation and learning settle these models; the rest of CP-SAT's arsenal only costs time.
_PARAMETERS = {
    "cp_model_presolve": False,
    "cp_model_probing_level": 0,
    "linearization_level": 0,
    "symmetry_level": 0,
    "use_sat_inprocessing": False,
}


def solutions(puzzle: Puzzle, deadline: Deadline) -> Generator[Solution, None, None]:
    model, slots = _model(puzzle, deadline)
    with closing(all_solutions(model, deadline, **_PARAMETERS)) as found:
        for values in found:
            yield tuple(compress(slots, values))


def count(puzzle: Puzzle, deadline: Deadline) -> int:
    model, _ = _model(puzzle, deadline)
    # Over a long listing, inprocessing more than pays for itself.
    return count_solutions(model, deadline, **_PARAMETERS | {"use_sat_inprocessing": True})


def _model(puzzle: Puzzle, deadline: Deadline) -> tuple[cp_model.CpModel, list[Slot]]:
    """The model, and the slot that each of its variables stands for."""
    grid, copies = puzzle.grid, puzzle.tiles.copies
    numbers = {(row, column): grid[row][column] or 0 for row, column in cells_of(grid)}
    slots: list[Slot] = []
    covering: dict[Cell, list[int]] = {cell: [] for cell in numbers}
    showing: dict[Tile, list[int]] = {tile: [] for tile in copies}
    for near, number in numbers.items():
        if near[1] == 0:
            deadline.check()
        for far in ((near[0], near[1] + 1), (near[0] + 1, near[1])):
            if far in numbers and (tile := tile_of(number, numbers[far])) in showing:
                variable = len(slots)
                slots.append((near, far))
                covering[near].append(variable)
                covering[far].append(variable)
                showing[tile].append(variable)
    # In CP-SAT's text format, which it reads faster than it takes Python calls.
    parts = ["variables { domain: [0, 1] }"] * len(slots)
    parts += [_exactly(1, variables) for variables in covering.values()]
    parts += [_exactly(copies[tile], variables) for tile, variables in showing.items()]
    deadline.check()
    model = Model()
    model.proto.parse_text_format(" ".join(parts))
    if len(slots) >= LARGE_BOARD:
        _add_hint(model, slots, puzzle, deadline)
    return model, slots


def _add_hint(
    model: cp_model.CpModel, slots: list[Slot], puzzle: Puzzle, deadline: Deadline
) -> None:
    """Tell CP-SAT which slots to try first."""
    deadline.check()
    board = board_of(puzzle)
    variables = {slot: index for index, slot in enumerate(slots)}
    likely = [variables[slot] for slot in slots_from(board, likely_slots(board, deadline))]
    model.proto.solution_hint.vars.extend(likely)
    model.proto.solution_hint.values.extend([1] * len(likely))


def _exactly(count: int, variables: list[int]) -> str:
    if count == 1:
        return f"constraints {{ exactly_one {{ literals: {variables} }} }}"
    terms = f"vars: {variables} coeffs: {[1] * len(variables)}"
    return f"constraints {{ linear {{ {terms} domain: [{count}, {count}] }} }}"
