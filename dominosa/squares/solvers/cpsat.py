"""Figures in CP-SAT."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING

from dominosa.core.cells import Cell, Slot
from dominosa.core.deadline import Deadline
from dominosa.kinds.sat import (
    Model,
    Values,
    all_solutions,
    first_solution,
    model_of,
    open_model,
    start_from,
)
from dominosa.squares.figure import Figure
from dominosa.squares.puzzles import Conditions, Layout, free_numbers
from dominosa.squares.solvers.problem import FigureProblem, problem_of

if TYPE_CHECKING:
    from ortools.sat.python import cp_model

# The model is small, Boolean and free of renumberings already, so these steps only cost time.
_PARAMETERS = {
    "linearization_level": 0,
    "cp_model_presolve": False,
    "symmetry_level": 0,
    "use_sat_inprocessing": False,
}


@dataclass(frozen=True)
class FigureModel(Model):
    """`shows[cell][number]` is the Boolean that says that the cell's square shows the number."""

    shows: "dict[Cell, list[cp_model.IntVar]]"


def figure_model(problem: FigureProblem) -> FigureModel:
    opened, figure = open_model(problem), problem.figure
    boolean = opened.model.get_bool_var_from_proto_index
    squares = [list(map(boolean, square)) for square in problem.shows]
    shows = {cell: squares[figure.square_at(cell)] for cell in figure.cells}
    return FigureModel(opened.model, opened.slots, shows)


def layouts(
    figure: Figure, conditions: Conditions, deadline: Deadline, walls: Collection[Slot] = ()
) -> Iterator[Layout]:
    """Every layout in which the free numbers first appear in rising order."""
    problem = _standard(figure, conditions, deadline)
    problem.keep_off(walls)
    with closing(all_solutions(model_of(problem), deadline, **_PARAMETERS)) as solutions:
        yield from (_layout(problem, values) for values in solutions)


def any_layout(
    figure: Figure,
    conditions: Conditions,
    deadline: Deadline,
    rng: Random,
    walls: Iterable[Slot] = (),
) -> Layout | None:
    """One of `layouts`. Which one may change with the version of OR-Tools."""
    problem, seed = _standard(figure, conditions, deadline), rng.getrandbits(31)
    problem.keep_off(walls)
    values = first_solution(model_of(problem), deadline, random_seed=seed, **_PARAMETERS)
    return None if values is None else _layout(problem, values)


def can_break(like: Layout, kept: Conditions, others: Conditions, deadline: Deadline) -> bool:
    """Whether a layout meets the `kept` conditions, but not every pin and domino of the `others`.

    The search starts from a layout that such a one is likely to resemble.
    """
    figure = like.figure
    problem = problem_of(figure, kept, deadline)
    problem.at_least(1, [~met for met in problem.variables_of(others.pins, others.dominoes)])
    model = model_of(problem)
    pins = zip(figure.squares, like.numbers, strict=True)
    start_from(model, problem.variables_of(pins, like.dominoes))
    return first_solution(model, deadline, **_PARAMETERS) is not None


def _standard(figure: Figure, conditions: Conditions, deadline: Deadline) -> FigureProblem:
    problem = problem_of(figure, conditions, deadline)
    problem.keep_in_order(free_numbers(figure, conditions))
    return problem


def _layout(problem: FigureProblem, values: Values) -> Layout:
    numbers = [[values[shown] for shown in square].index(1) for square in problem.shows]
    dominoes = [slot for slot, laid in problem.slots.items() if values[laid]]
    return Layout(problem.figure, tuple(numbers), tuple(dominoes))
