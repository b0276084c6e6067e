"""Laying out a figure, and solving a clue puzzle."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING

from dominosa.core.cells import Cell, Solution
from dominosa.core.deadline import Deadline
from dominosa.core.errors import NoSolutionError, TimeLimitError
from dominosa.core.phrases import Phrase
from dominosa.core.position import PairsOfCells, Progress
from dominosa.core.verdicts import Verdict, judge_solutions
from dominosa.squares.figure import Figure
from dominosa.squares.named import FigureLike, as_figure
from dominosa.squares.puzzles import (
    NO_CONDITIONS,
    AnyFigure,
    CluePuzzle,
    Conditions,
    Layout,
    as_clue_puzzle,
    check_conditions,
    check_progress,
    free_numbers,
    joined,
)
from dominosa.squares.solvers import LISTABLE_ORDER, Solver, native, solver_named
from dominosa.squares.solvers.problem import problem_of
from dominosa.squares.symmetry import SymmetryGroup, renumbered

if TYPE_CHECKING:
    from dominosa.squares.solvers.cpsat import FigureModel

_NATIVE_ATTEMPTS = 24


@dataclass(frozen=True)
class Outcome:
    """The verdict on a clue puzzle, a layout if one was found, and another if it is ambiguous."""

    verdict: Verdict
    layout: Layout | None = None
    other: Layout | None = None


def solve(puzzle: CluePuzzle, *, solver: str = "cpsat", time_limit: float | None = None) -> Outcome:
    """Tell whether the clues leave one arrangement, several or none."""
    return judge(puzzle.figure, puzzle.clues, solver_named(solver), Deadline(time_limit))


def judge(
    figure: Figure, clues: Conditions, solver: Solver, deadline: Deadline, walls: Solution = ()
) -> Outcome:
    """Out of time, the verdict is UNKNOWN."""
    free = free_numbers(figure, clues)

    def arrangements() -> Iterator[Layout]:
        for layout in solver.layouts(figure, clues, deadline, walls):
            yield layout
            if len(free) > 1:
                yield renumbered(layout, free[:2], free[1::-1])

    return Outcome(*judge_solutions(arrangements()))


def judge_position(puzzle: CluePuzzle, solver: Solver, deadline: Deadline) -> Outcome:
    """The same for the layouts that keep to the player's moves."""
    conditions = with_moves(puzzle.clues, puzzle.progress)
    return judge(puzzle.figure, conditions, solver, deadline, puzzle.progress.walls)


def with_moves(conditions: Conditions, moves: Progress) -> Conditions:
    """With the numbers written and the dominoes placed. Walls are no part of conditions."""
    return joined(conditions, Conditions(moves.numbers, dominoes=moves.placed))


def completion(puzzle: CluePuzzle, progress: Progress, deadline: Deadline) -> Layout | None:
    """A layout that fits the clues and the moves."""
    figure = puzzle.figure
    conditions = with_moves(puzzle.clues, progress)
    if figure.order > LISTABLE_ORDER:
        from dominosa.squares.solvers import cpsat

        return cpsat.any_layout(figure, conditions, deadline, Random(0), progress.walls)
    return next(native.layouts(figure, conditions, deadline, progress.walls), None)


def differences(layout: Layout, other: Layout) -> list[Cell]:
    """The cells that show another number, or lie under another domino."""
    moved = {cell for slot in set(layout.dominoes) - set(other.dominoes) for cell in slot}
    one, two = layout.grid, other.grid
    return [(r, c) for r, c in layout.figure.cells if (r, c) in moved or one[r][c] != two[r][c]]


def lay_out(
    figure: FigureLike = "classic",
    conditions: Conditions = NO_CONDITIONS,
    *,
    seed: int = 0,
    solver: str | None = None,
    time_limit: float | None = None,
) -> Layout:
    """One layout, chosen by the seed. Raises NoSolutionError if there is none.

    Without `solver`, the quicker one for the task is used.
    """
    figure = as_figure(figure)
    check_conditions(figure, conditions)
    return random_layout(figure, conditions, Random(str(seed)), Deadline(time_limit), solver)


def random_layout(
    figure: Figure,
    conditions: Conditions,
    rng: Random,
    deadline: Deadline,
    solver: str | None = None,
    walls: Solution = (),
) -> Layout:
    layout = None
    if figure.order <= LISTABLE_ORDER:  # a fair choice, and the same from either solver
        found = solver_named(solver or "native").layouts(figure, conditions, deadline, walls)
        if listed := in_order(found):
            layout = rng.choice(listed)
    else:
        # The native search is quick to find a layout, and CP-SAT better at proving there is none.
        if solver is None and figure.order <= native.HIGHEST_ORDER:
            layout = native.any_layout(figure, conditions, deadline, rng, walls, _NATIVE_ATTEMPTS)
        if layout is None:
            search = solver_named(solver or "cpsat")
            layout = search.any_layout(figure, conditions, deadline, rng, walls)
    if layout is None:
        raise NoSolutionError(
            Phrase("figure_fault.no_layout_meets" if conditions else "figure_fault.no_layout")
        )
    free = free_numbers(figure, conditions)
    return renumbered(layout, free, rng.sample(free, len(free)))


def judge_open(
    figure: Figure,
    conditions: Conditions,
    seed: int,
    solver: str | None,
    deadline: Deadline,
    walls: Solution = (),
) -> Outcome:
    """The verdict where any layout will do, with the one that the seed picks."""
    try:
        layout = random_layout(figure, conditions, Random(str(seed)), deadline, solver, walls)
    except NoSolutionError:
        return Outcome(Verdict.NONE)
    except TimeLimitError:
        return Outcome(Verdict.UNKNOWN)
    if len(free_numbers(figure, conditions)) > 1:  # swapping two gives another arrangement
        return Outcome(Verdict.MULTIPLE, layout)
    judged = judge(figure, conditions, solver_named(solver or "cpsat"), deadline, walls)
    return Outcome(judged.verdict, layout)


def distinct_layouts(
    figure: FigureLike = "classic",
    conditions: Conditions = NO_CONDITIONS,
    *,
    walls: PairsOfCells = (),
    solver: str | None = None,
    time_limit: float | None = None,
) -> Iterator[Layout]:
    """The layouts that differ by more than renumbering, turning and mirroring.

    Under conditions or walls, only those changes that keep them are set aside.
    Raises TimeLimitError where the list would be cut short.
    """
    figure = as_figure(figure)
    check_conditions(figure, conditions)
    drawn = Progress(walls=walls)
    check_progress(figure, drawn)
    suits_native = figure.order <= (LISTABLE_ORDER if conditions else native.HIGHEST_ORDER)
    search = solver_named(solver or ("native" if suits_native else "cpsat"))
    found = search.layouts(figure, conditions, Deadline(time_limit), drawn.walls)
    firsts = filter(SymmetryGroup(figure, conditions, drawn.walls).is_first, found)
    return iter(in_order(firsts)) if figure.order <= LISTABLE_ORDER else firsts


def in_order(layouts: Iterable[Layout]) -> list[Layout]:
    """An order that does not depend on the solver, so that a seed picks the same from either."""
    return sorted(layouts, key=lambda layout: (layout.dominoes, layout.numbers))


def build_model(subject: AnyFigure | str, conditions: Conditions = NO_CONDITIONS) -> "FigureModel":
    """A new CP-SAT model with a solution for each arrangement, to add constraints to."""
    from dominosa.squares.solvers.cpsat import figure_model

    puzzle = as_clue_puzzle(subject)
    check_conditions(puzzle.figure, conditions)
    return figure_model(problem_of(puzzle.figure, joined(puzzle.clues, conditions)))
