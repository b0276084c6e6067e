"""A figure filled with tiles."""

from dataclasses import dataclass

from dominosa.core.cells import Grid, Solution
from dominosa.squares.drawable import Drawable
from dominosa.squares.figure import CELL, Figure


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
