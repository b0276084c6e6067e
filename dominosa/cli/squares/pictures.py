"""Square figures on a terminal."""

from collections.abc import Iterable

from dominosa.cli.console import ascii_only, terminal_width
from dominosa.core.cells import Cell
from dominosa.render.terminal import draw_grid
from dominosa.squares import CluePuzzle, Layout


def draw_layout(layout: Layout, marked: Iterable[Cell] = ()) -> str:
    return draw_grid(
        layout.grid,
        layout.dominoes,
        marked_cells=marked,
        ascii_only=ascii_only(),
        room=terminal_width(),
    )


def draw_outline(puzzle: CluePuzzle) -> str:
    """The figure with its clues, and a dot in each other cell."""
    figure = puzzle.figure
    marks = dict.fromkeys(figure.cells, ".") | puzzle.shown
    grid = [[marks.get((r, c)) for c in range(figure.width)] for r in range(figure.height)]
    return draw_grid(grid, puzzle.clues.dominoes, ascii_only=ascii_only(), room=terminal_width())
