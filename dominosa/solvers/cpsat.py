"""The CP-SAT model: a Boolean for each slot, one for each cell, and each tile as often as held."""

from collections import defaultdict
from collections.abc import Generator
from contextlib import closing
from itertools import compress

from ortools.sat.python import cp_model

from dominosa.core.cells import Cell, Slot, Solution, cells_of
from dominosa.core.deadline import Deadline
from dominosa.core.puzzle import Puzzle
from dominosa.core.tiles import Tile, tile_of
from dominosa.solvers.sat import all_solutions

# Propagation and learning settle these models; the rest of CP-SAT's arsenal only costs time.
_PARAMETERS = {
    "cp_model_presolve": False,
    "cp_model_probing_level": 0,
    "linearization_level": 0,
    "symmetry_level": 0,
}


def solutions(puzzle: Puzzle, deadline: Deadline) -> Generator[Solution, None, None]:
    model, slots = _model(puzzle)
    with closing(all_solutions(model, deadline, **_PARAMETERS)) as found:
        for values in found:
            yield tuple(compress(slots, values))


def _model(puzzle: Puzzle) -> tuple[cp_model.CpModel, list[Slot]]:
    """The model, and the slot that each of its variables stands for."""
    numbers = {cell: puzzle.number_at(cell) for cell in cells_of(puzzle.grid)}
    copies = puzzle.tiles.copies
    model = cp_model.CpModel()
    slots = []
    covering: dict[Cell, list[cp_model.IntVar]] = defaultdict(list)
    showing: dict[Tile, list[cp_model.IntVar]] = defaultdict(list)
    for near, number in numbers.items():
        for far in ((near[0], near[1] + 1), (near[0] + 1, near[1])):
            if far in numbers and (tile := tile_of(number, numbers[far])) in copies:
                is_laid = model.new_bool_var("")
                slots.append((near, far))
                covering[near].append(is_laid)
                covering[far].append(is_laid)
                showing[tile].append(is_laid)
    for cell in numbers:
        model.add_exactly_one(covering[cell])
    for tile, held in copies.items():
        if held == 1:
            model.add_exactly_one(showing[tile])
        else:
            model.add(cp_model.LinearExpr.sum(showing[tile]) == held)
    return model, slots
