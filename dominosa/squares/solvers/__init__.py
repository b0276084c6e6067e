"""The two solvers behind one interface."""

from collections.abc import Collection, Iterator
from random import Random
from typing import Protocol

from dominosa.core.cells import Slot
from dominosa.core.deadline import Deadline
from dominosa.kinds.problem import check_solver
from dominosa.squares.figure import Figure
from dominosa.squares.puzzles import Conditions, Layout
from dominosa.squares.solvers import native

SOLVERS = ("cpsat", "native")
LISTABLE_ORDER = 6
"""Up to here, all the layouts of a figure can be listed in a moment."""


class Solver(Protocol):
    """Finds the *standard* layouts: those whose free numbers first appear in rising order.

    Each stands for all its renumberings. A number that a condition names is never renumbered,
    so those meet the conditions too. No domino crosses one of the `walls`.
    """

    def layouts(
        self,
        figure: Figure,
        conditions: Conditions,
        deadline: Deadline,
        walls: Collection[Slot] = (),
    ) -> Iterator[Layout]: ...

    def any_layout(
        self,
        figure: Figure,
        conditions: Conditions,
        deadline: Deadline,
        rng: Random,
        walls: Collection[Slot] = (),
    ) -> Layout | None: ...


def solver_named(name: str) -> Solver:
    check_solver(name, SOLVERS)
    if name == "native":
        return native
    from dominosa.squares.solvers import cpsat

    return cpsat


def quickest_solver(figure: Figure) -> Solver:
    """For telling whether clues leave one layout."""
    return solver_named("native" if figure.order <= LISTABLE_ORDER else "cpsat")
