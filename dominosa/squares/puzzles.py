"""What is printed for people to solve: clue puzzles and open challenges."""

from dataclasses import dataclass

from dominosa.core.cells import Cell
from dominosa.core.words import listing, plural
from dominosa.squares.conditions import Conditions, check_conditions
from dominosa.squares.drawable import Drawable
from dominosa.squares.figure import Figure, square_cells
from dominosa.squares.layout import Layout
from dominosa.squares.progress import NO_PROGRESS, Progress, check_progress


@dataclass(frozen=True)
class CluePuzzle(Drawable):
    """A figure with some squares numbered (`clues.pins`) and dominoes drawn (`clues.dominoes`).

    A generated puzzle has exactly one arrangement, its `answer`. One that was typed has no
    `answer` until it is solved.
    """

    figure: Figure
    clues: Conditions
    answer: Layout | None = None
    title: str = ""
    progress: Progress = NO_PROGRESS

    def __post_init__(self) -> None:
        check_conditions(self.figure, self.clues)
        check_progress(self.figure, self.progress)

    @property
    def shown(self) -> dict[Cell, int]:
        """The number in each cell of the numbered squares."""
        figure = self.figure
        spread = {
            cell: number
            for pinned, number in self.clues.pins
            for cell in square_cells(figure.squares[figure.square_at(pinned)])
        }
        return spread | dict(self.clues.pins)  # clues that clash in one square all stay in sight


@dataclass(frozen=True)
class Challenge(Drawable):
    """A bare figure and conditions that `solutions` layouts meet. `answer` is one of them."""

    figure: Figure
    conditions: Conditions
    solutions: int
    answer: Layout
    title: str = ""
    progress: Progress = NO_PROGRESS

    def __post_init__(self) -> None:
        check_progress(self.figure, self.progress)

    @property
    def text(self) -> str:
        """The conditions and the number of solutions, in words to print under the outline."""
        figure, conditions = self.figure, self.conditions
        pins = [f"four {n}s in {_square_name(figure, cell)}" for cell, n in conditions.pins]
        tasks = [f"put {listing(pins)}"] if pins else []
        tasks += [f"keep every {number} off the rim" for number in conditions.off_rim]
        tasks += [
            f"cover {_place(one)} and {_place(other)} with one tile"
            for one, other in conditions.dominoes
        ]
        task = listing(tasks).capitalize() or "Fill the figure in any way"
        verb = "is" if self.solutions == 1 else "are"
        return f"{task}. There {verb} {plural(self.solutions, 'solution')}."


AnyFigure = Figure | Layout | CluePuzzle | Challenge
"""A figure in any form that can be stored or drawn."""


def figure_in(item: AnyFigure) -> Figure:
    return item if isinstance(item, Figure) else item.figure


def corner_squares(figure: Figure) -> dict[Cell, str]:
    """The squares at the ends of the top and bottom rows, with what a person would call them."""
    names: dict[Cell, str] = {}
    for side, row in (("top", figure.squares[0][0]), ("bottom", figure.squares[-1][0])):
        first, *others = (corner for corner in figure.squares if corner[0] == row)
        names |= {first: f"{side} left", others[-1]: f"{side} right"} if others else {first: side}
    return names


def _square_name(figure: Figure, cell: Cell) -> str:
    name = corner_squares(figure).get(figure.squares[figure.square_at(cell)])
    return f"the {name} square" if name else f"the square at {_place(cell)}"


def _place(cell: Cell) -> str:
    return f"row {cell[0] + 1}, column {cell[1] + 1}"
