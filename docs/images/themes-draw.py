"""Draws the picture of docs/guides/themes.md. Run it from anywhere."""

from pathlib import Path

from dominosa import generate
from dominosa.grids.generator.shapes import NamedShape, named_shapes
from dominosa.render.boards import draw_board
from dominosa.render.items import puzzle_item
from dominosa.render.options import Sheet
from dominosa.render.pdf import to_png
from dominosa.render.shapes import CENTRE, Drawing, padded, side_by_side, stack
from dominosa.render.sheets import style_of

STYLE = style_of(Sheet())
CELL = 11
ACROSS = 4


def board(size: NamedShape) -> Drawing:
    puzzle = generate(size.order, "easy", seed=1, shape=size.name)
    return draw_board(puzzle_item(puzzle).board, CELL, STYLE)


def panel(name: str, sizes: list[NamedShape]) -> Drawing:
    boards = side_by_side([board(size) for size in sizes], CELL, CENTRE)
    return stack([STYLE.label(name, 13, True), boards], 6, CENTRE)


panels = [panel(name, sizes) for name, sizes in named_shapes().items()]
rows = [side_by_side(panels[at : at + ACROSS], 3 * CELL) for at in range(0, len(panels), ACROSS)]
picture = padded(stack(rows, 16, CENTRE), 12)
Path(__file__).with_name("shapes.png").write_bytes(to_png(picture, STYLE.typeface, 96))
