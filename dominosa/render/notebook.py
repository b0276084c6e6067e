"""The pictures that a notebook shows. None leaves it to show text.

A result, a hint and a generated puzzle are read by their attributes: their packages lie above.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from dominosa.core.cells import Cell, Solution
from dominosa.core.errors import InputError
from dominosa.core.puzzle import Puzzle
from dominosa.render.boards import draw_board
from dominosa.render.items import DrawnBoard, Item, numbers_of, puzzle_item
from dominosa.render.options import Sheet
from dominosa.render.shapes import DARK, Drawing, Shape, dot, padded, side_by_side, stack
from dominosa.render.sheets import draw_picture, style_of
from dominosa.render.style import Style
from dominosa.render.svg import to_svg

_MOST_LISTED_TILES = 136  # the double-fifteen set; a longer list would bury the grid
_CELL = 28.0
_TEXT = 10.0
_LEAST_TEXT_WIDTH = 360.0


def puzzle_svg(puzzle: Puzzle) -> str:
    """The grid with its title, progress and checklist. Nothing is solved for it."""
    return item_svg(puzzle_item(puzzle))


def item_svg(item: Item) -> str:
    sheet = Sheet(checklist=len(item.tiles or ()) <= _MOST_LISTED_TILES)
    try:
        picture = draw_picture([item], sheet)
    except InputError:  # a title that the font lacks must not stop the grid from showing
        picture = draw_picture([replace(item, title="")], sheet)
    return to_svg(picture, style_of(sheet).typeface)


def result_svg(result: Any) -> str | None:
    """The solution. Two stand side by side, with the dominoes in which they differ shaded."""
    if result.puzzle is None:
        return None
    found: list[Solution] = [one for one in (result.solution, result.other) if one]
    shared = tuple(set(found[0]).intersection(*found)) if found else ()
    numbers = numbers_of(result.puzzle.grid)
    boards = [DrawnBoard(numbers, one, unshaded=shared) for one in found or [()]]
    return _boards_svg(boards, [f"verdict: {result.verdict}"])


def generated_svg(made: Any) -> str:
    """The puzzle beside its solution."""
    numbers = numbers_of(made.puzzle.grid)
    boards = [DrawnBoard(numbers), DrawnBoard(numbers, made.solution, finished=True)]
    return _boards_svg(boards, [f"{made.level}, score {made.score}" if made.level else "shuffle"])


def hint_svg(hint: Any) -> str | None:
    """The position, with the cells in question ringed, and a domino to lay or lift shaded."""
    if (puzzle := hint.puzzle) is None:
        return None
    wrong = [mistake.slot for mistake in hint.mistakes]
    laid = tuple(slot for step in hint.steps for slot in step.placed)
    struck = tuple(slot for step in hint.steps for slot in step.struck)
    settled = tuple(slot for slot in puzzle.placed if slot not in wrong)
    board = DrawnBoard(
        numbers_of(puzzle.grid), puzzle.placed + laid, puzzle.walls + struck, unshaded=settled
    )
    ringed = {cell for step in hint.steps for cell in step.cells}.union(*wrong, *hint.choices)
    return _boards_svg([board], str(hint).splitlines(), ringed)


def _boards_svg(boards: list[DrawnBoard], lines: list[str], ringed: Iterable[Cell] = ()) -> str:
    style = style_of(Sheet())
    row = side_by_side([_ruled(board, ringed, style) for board in boards], gap=_CELL / 2)
    width = max(row.width, _LEAST_TEXT_WIDTH)
    words = [style.paragraph(line, width, _TEXT) for line in lines]
    return to_svg(padded(stack([row, *words], gap=_TEXT / 2), _TEXT), style.typeface)


def _ruled(board: DrawnBoard, ringed: Iterable[Cell], style: Style) -> Drawing:
    """With its rows and columns named as a hint names them."""

    def shapes() -> Iterator[Shape]:
        yield draw_board(board, _CELL, style).at(_CELL, _CELL)
        for row in range(1, board.rows + 1):
            yield style.centred(0.5 * _CELL, (row + 0.5) * _CELL, f"r{row}", 8, ink=DARK)
        for column in range(1, board.columns + 1):
            yield style.centred((column + 0.5) * _CELL, 0.6 * _CELL, f"c{column}", 8, ink=DARK)
        for row, column in sorted(ringed):
            yield dot((column + 1.5) * _CELL, (row + 1.5) * _CELL, 0.36 * _CELL, None, stroke=0.75)

    return Drawing((board.columns + 1) * _CELL, (board.rows + 1) * _CELL, tuple(shapes()))
