"""What is printed for people to solve: clue puzzles and open challenges."""

from dataclasses import dataclass

from dominosa.core.cells import Cell, Grid, Solution
from dominosa.core.notebook import Drawable
from dominosa.core.phrases import Listing, Phrase
from dominosa.core.position import NO_PROGRESS, Pin, Position
from dominosa.squares.conditions import NO_CONDITIONS, Conditions, check_conditions, check_progress
from dominosa.squares.figure import CELL, Figure, square_cells
from dominosa.squares.named import as_figure


@dataclass(frozen=True)
class Layout(Drawable):
    """One arrangement: the number of each of `figure.squares`, and where the dominoes lie."""

    figure: Figure
    numbers: tuple[int, ...]
    dominoes: Solution

    @property
    def grid(self) -> Grid:
        """The number in each cell, with None for a gap."""
        return tuple(
            tuple(
                self.numbers[self.figure.square_at((row, column))] if mark == CELL else None
                for column, mark in enumerate(marks)
            )
            for row, marks in enumerate(self.figure.outline)
        )


@dataclass(frozen=True)
class CluePuzzle(Drawable):
    """A figure with some squares numbered (`clues.pins`) and dominoes drawn (`clues.dominoes`).

    A generated puzzle has exactly one arrangement, its `answer`. One that was typed has no
    `answer` until it is solved. A player's `progress` is kept apart from the clues.
    """

    figure: Figure
    clues: Conditions
    answer: Layout | None = None
    title: str = ""
    progress: Position = NO_PROGRESS

    def __post_init__(self) -> None:
        check_conditions(self.figure, self.clues)
        check_progress(self.figure, self.progress)

    @property
    def shown(self) -> dict[Cell, int]:
        """The number in each cell of the numbered squares."""
        return spread(self.figure, self.clues.pins)


@dataclass(frozen=True)
class Challenge(Drawable):
    """A bare figure and conditions that `solutions` layouts meet. `answer` is one of them."""

    figure: Figure
    conditions: Conditions
    solutions: int
    answer: Layout
    title: str = ""
    progress: Position = NO_PROGRESS

    def __post_init__(self) -> None:
        check_progress(self.figure, self.progress)

    @property
    def text(self) -> Phrase:
        """The conditions and the number of solutions, in words to print under the outline."""
        figure, conditions = self.figure, self.conditions
        pins = tuple(
            Phrase("challenge.pin", number=number, square=_square_name(figure, cell))
            for cell, number in conditions.pins
        )
        tasks = [Phrase("challenge.put", pins=Listing(pins))] if pins else []
        tasks += [Phrase("challenge.off_rim", number=number) for number in conditions.off_rim]
        tasks += [
            Phrase("challenge.domino", one=_place(one), other=_place(other))
            for one, other in conditions.dominoes
        ]
        task = Listing(tuple(tasks)) if tasks else Phrase("challenge.any")
        return Phrase("challenge.text", Task=task, count=self.solutions)


AnyFigure = Figure | Layout | CluePuzzle | Challenge
"""A figure in any form that can be stored or drawn."""


def figure_in(item: AnyFigure) -> Figure:
    return item if isinstance(item, Figure) else item.figure


def as_clue_puzzle(item: AnyFigure | str) -> CluePuzzle:
    """All that is given, as clues: nothing for a bare figure, and everything for a layout."""
    match item:
        case Layout(figure, numbers, dominoes):
            clues = Conditions(zip(figure.squares, numbers, strict=True), dominoes=dominoes)
            return CluePuzzle(figure, clues, item, figure.name)
        case Challenge():
            return CluePuzzle(item.figure, item.conditions, item.answer, item.title, item.progress)
        case CluePuzzle():
            return item
    figure = as_figure(item)
    return CluePuzzle(figure, NO_CONDITIONS, title=figure.name)


def spread(figure: Figure, pins: tuple[Pin, ...]) -> dict[Cell, int]:
    """Each pin's number in all its square. Pins that clash in one square all stay in sight."""
    squares = {figure.squares[figure.square_at(cell)]: number for cell, number in pins}
    return {cell: n for corner, n in squares.items() for cell in square_cells(corner)} | dict(pins)


def corner_squares(figure: Figure) -> dict[Cell, str]:
    """The squares at the ends of the top and bottom rows, with the keys of their names."""
    names: dict[Cell, str] = {}
    for side, row in (("top", figure.squares[0][0]), ("bottom", figure.squares[-1][0])):
        first, *others = (corner for corner in figure.squares if corner[0] == row)
        names |= {first: f"{side}_left", others[-1]: f"{side}_right"} if others else {first: side}
    return names


def _square_name(figure: Figure, cell: Cell) -> Phrase:
    if name := corner_squares(figure).get(figure.squares[figure.square_at(cell)]):
        return Phrase(f"challenge.{name}")
    return Phrase("challenge.square_at", place=_place(cell))


def _place(cell: Cell) -> Phrase:
    return Phrase("challenge.place", row=cell[0] + 1, column=cell[1] + 1)
