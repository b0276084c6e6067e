"""The CP-SAT solver. Its model comes from the puzzle, not the board, so it checks the other."""

from collections import defaultdict
from collections.abc import Generator, Mapping, Sequence
from contextlib import closing
from functools import lru_cache
from itertools import compress
from typing import Any

from dominosa.core.cells import Cell, Slot, Solution, cells_of, neighbours
from dominosa.core.checker import faults_in
from dominosa.core.deadline import Deadline
from dominosa.core.puzzle import Puzzle, PuzzleLike, as_puzzle
from dominosa.core.tiles import tile_of
from dominosa.grids.solvers.boards import LARGE_BOARD, board_at_position, slots_from
from dominosa.kinds.problem import Problem, problem_of
from dominosa.kinds.sat import (
    Model,
    SatModel,
    all_solutions,
    count_solutions,
    first_solution,
    model_of,
    open_model,
    start_from,
)

# Propagation and learning settle these models; the rest of CP-SAT's arsenal only costs time.
_PARAMETERS = {
    "cp_model_presolve": False,
    "cp_model_probing_level": 0,
    "linearization_level": 0,
    "symmetry_level": 0,
    "use_sat_inprocessing": False,
}


def build_model(puzzle: PuzzleLike) -> Model:
    """A new CP-SAT model of the puzzle, to which constraints or an objective can be added."""
    return open_model(problem_of(as_puzzle(puzzle)))


def solutions(
    puzzle: Puzzle, deadline: Deadline, may_steer: bool = True
) -> Generator[Solution, None, None]:
    model, slots = _model(puzzle, deadline, may_steer)
    with closing(all_solutions(model, deadline, **_PARAMETERS)) as found:
        for values in found:
            yield tuple(compress(slots, values))


def count(puzzle: Puzzle, deadline: Deadline, may_steer: bool = True) -> int:
    model, _ = _model(puzzle, deadline, may_steer)
    # Over a long listing, inprocessing more than pays for itself.
    return count_solutions(model, deadline, **_PARAMETERS | {"use_sat_inprocessing": True})


def are_unique(solved: Sequence[tuple[Puzzle, Solution]], deadline: Deadline) -> bool:
    """Whether puzzles of one shape each have the solution given and no other, by one model.

    The puzzles stand side by side, and a last clause asks that some domino lie elsewhere.
    """
    tilings, boards = _tilings(tuple(cells_of(solved[0][0].grid)), len(solved))
    tiles_and_change = Problem()
    laid: list[int] = []
    for (puzzle, solution), slots in zip(solved, boards, strict=True):
        if not all(map(slots.__contains__, solution)) or faults_in(puzzle, solution):
            return False
        _use_the_tiles(tiles_and_change, puzzle, slots)
        laid += map(slots.__getitem__, solution)
    tiles_and_change.at_least(1, (~variable for variable in laid))
    model = model_of(tiles_and_change)
    model.merge_from(tilings)
    return first_solution(model, deadline, **_PARAMETERS) is None


def _use_the_tiles(problem: Problem, puzzle: Puzzle, slots: Mapping[Slot, int]) -> None:
    grid: Any = puzzle.grid  # no slot is on a hole
    showing = defaultdict(list)
    for ((row, column), (far_row, far_column)), variable in slots.items():
        showing[tile_of(grid[row][column], grid[far_row][far_column])].append(variable)
    use = problem.at_most if puzzle.tiles.partial else problem.exactly
    copies = puzzle.tiles.copies
    for tile, variables in showing.items():
        use(copies.get(tile, 0), variables)


@lru_cache(maxsize=4)
def _tilings(cells: tuple[Cell, ...], count: int) -> tuple[SatModel, list[dict[Slot, int]]]:
    """What batches share: so many boards, each with its slots' variables and its cells covered."""
    inside = set(cells)
    slots = [(near, far) for near in cells for far in neighbours(near) if far in inside]
    slots = [(near, far) for near, far in slots if near < far]
    problem = Problem()
    boards = []
    for _ in range(count):
        board = {slot: problem.variable(slot) for slot in slots}
        covering: dict[Cell, list[int]] = {cell: [] for cell in cells}
        for (near, far), variable in board.items():
            covering[near].append(variable)
            covering[far].append(variable)
        for variables in covering.values():
            problem.exactly(1, variables)
        boards.append(board)
    return model_of(problem), boards


def is_steered(puzzle: Puzzle) -> bool:
    """Whether this solver gives CP-SAT our own guess at the solution to start from."""
    return bool(_guess(puzzle, Deadline()))


def _model(puzzle: Puzzle, deadline: Deadline, may_steer: bool) -> tuple[SatModel, list[Slot]]:
    """The model, and the slot that each of its variables stands for."""
    problem = problem_of(puzzle, deadline, from_position=True)
    deadline.check()
    model = model_of(problem)
    if may_steer and len(problem.slots) >= LARGE_BOARD:
        start_from(model, [problem.slots[slot] for slot in _guess(puzzle, deadline)])
    return model, list(problem.slots)


def _guess(puzzle: Puzzle, deadline: Deadline) -> tuple[Slot, ...]:
    deadline.check()
    board = board_at_position(puzzle)
    if board is None or not board.settle() or board.undecided < LARGE_BOARD:
        return ()
    from dominosa.grids.solvers.beliefs import likely_slots  # it imports numpy

    return slots_from(board, likely_slots(board, deadline))
