"""Where the results of a `squares` command go: the terminal, a text file or a drawing."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path

import click

from dominosa.cli.console import ascii_only, say, say_json
from dominosa.cli.sheets import announce, check_sheet, print_items, wants_drawing
from dominosa.core.cells import Cell
from dominosa.core.errors import InputError
from dominosa.core.files import check_output, write_atomically
from dominosa.render.figures import figure_item
from dominosa.render.options import Sheet
from dominosa.render.terminal import draw_grid
from dominosa.squares import CluePuzzle, Figure, Layout
from dominosa.squares.puzzles import AnyFigure

_JSON_SUFFIXES = (".json", ".jsonl")

output_option = click.option(
    "-o", "--output", metavar="FILE", help="Write a .pdf, .svg, .png, .txt, .json or .jsonl file."
)


class Results:
    """Prints each result as it comes, or gathers them for `save` if there is an output file."""

    def __init__(
        self, output: str | None, sheet: Sheet, as_json: bool, inputs: Iterable[Path] = ()
    ) -> None:
        self._output, self.sheet, self._as_json = output, sheet, as_json
        self._inputs = list(inputs)
        self._is_drawing = wants_drawing(output, sheet)
        self._suffix = Path(output or "").suffix.lower()
        self._items: list[AnyFigure] = []
        self._texts: list[str] = []
        self._gap = ""
        self.is_shown = output is None
        if output is None:
            return
        if self._is_drawing:
            check_sheet(output, sheet, inputs=self._inputs)
        elif self._suffix in (".txt", *_JSON_SUFFIXES):
            check_output(output, self._inputs)
        else:
            raise InputError(f"{output}: end the name in .pdf, .svg, .png, .txt, .json or .jsonl")

    def check_fits(self, figure: Figure) -> None:
        """Refuse a figure that is too large for the sheet, before any long work on it."""
        if self._output and self._is_drawing:
            check_sheet(self._output, self.sheet, figure_item(figure))

    def add(self, item: AnyFigure | None, text: str, record: Mapping[str, object]) -> None:
        """One result in its three forms: to draw, to read, and as JSON."""
        if self._as_json:
            say_json(record)
        elif self.is_shown and text:
            say(self._gap + text)
        if self._is_drawing and item is not None:
            self._items.append(item)
        elif self._suffix in _JSON_SUFFIXES:
            self._texts.append(json.dumps(record, separators=(",", ":")))
        elif self._suffix == ".txt" and text:
            self._texts.append(self._gap + text)
        self._gap = "\n" if text else self._gap

    def remark(self, text: str) -> None:
        """A line for people that is shown even when the results go to a file."""
        if not self._as_json:
            say(text)

    def save(self) -> None:
        if self._output and self._items:
            print_items(map(figure_item, self._items), self._output, self.sheet, self._inputs)
        elif self._output and self._texts:
            is_list = self._suffix == ".json" and len(self._texts) > 1
            text = "[" + ",\n".join(self._texts) + "]" if is_list else "\n".join(self._texts)
            write_atomically(self._output, text + "\n", self._inputs)
            announce([Path(self._output)])


def draw_layout(layout: Layout, marked: Iterable[Cell] = ()) -> str:
    return draw_grid(layout.grid, layout.dominoes, marked_cells=marked, ascii_only=ascii_only())


def draw_outline(puzzle: CluePuzzle) -> str:
    """The figure with its clues, and a dot in each other cell."""
    figure = puzzle.figure
    marks = dict.fromkeys(figure.cells, ".") | puzzle.shown
    grid = [[marks.get((r, c)) for c in range(figure.width)] for r in range(figure.height)]
    return draw_grid(grid, puzzle.clues.dominoes, ascii_only=ascii_only())
