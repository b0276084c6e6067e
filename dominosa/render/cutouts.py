"""A set of tiles to cut out, as large as the cells of a full-size sheet."""

from collections.abc import Iterator
from dataclasses import replace

from dominosa.core.tiles import Tile, TileSet
from dominosa.render.dominoes import draw_domino
from dominosa.render.faces import MOST_PIPS
from dominosa.render.options import PAPERS, Sheet
from dominosa.render.pagination import STROKE_ROOM
from dominosa.render.shapes import BLACK, DARK, MM, THIN, Drawing, Rect, Shape, rule, stack
from dominosa.render.sheets import MARGIN, style_of
from dominosa.render.style import Style

_GAP = 14.0


def cutout_pages(tiles: TileSet, sheet: Sheet) -> Iterator[Drawing]:
    """The tiles touch, so that one cut serves two of them."""
    style = replace(style_of(sheet), pips=sheet.pips and tiles.order <= MOST_PIPS)
    paper, say, cell = PAPERS[sheet.paper or "a4"], style.language.say, sheet.tile_mm * MM
    width = paper.width - 2 * MARGIN
    advice = f"{say('kit.cut')} {say('page.full_size', mm=f'{sheet.tile_mm:g}')}"
    title = style.headline(say("kit.tiles"), width, 24)
    header = stack([title, rule(width, 1.5), style.paragraph(advice, width, 10)], 5)
    top = MARGIN + header.height + _GAP
    columns = int((width - 2 * STROKE_ROOM) / cell)
    per_page = columns * int((paper.height - MARGIN - STROKE_ROOM - top) / (2 * cell))
    left, listed = (paper.width - columns * cell) / 2, list(tiles)
    for first in range(0, len(listed), per_page):
        shapes = [header.at(MARGIN, MARGIN)]
        for index, tile in enumerate(listed[first : first + per_page]):
            row, column = divmod(index, columns)
            drawing = _cutout(tile, cell, style, underlined=not style.pips and tiles.order >= 9)
            shapes.append(drawing.at(left + column * cell, top + 2 * row * cell))
        yield Drawing(*paper, tuple(shapes))


def _cutout(tile: Tile, cell: float, style: Style, underlined: bool) -> Drawing:
    """A line under each number tells a 6 from a 9."""
    shapes: list[Shape] = [
        Rect(0, 0, cell, 2 * cell, 0, THIN, None, DARK),
        draw_domino(tile, cell, style, upright=True, fill=None, ink=BLACK).at(0, 0),
    ]
    if underlined:
        line = rule(0.3 * cell, cell / 30)
        shapes += [line.at(0.35 * cell, (half + 0.77) * cell) for half in (0, 1)]
    return Drawing(cell, 2 * cell, tuple(shapes))
