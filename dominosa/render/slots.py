"""A puzzle, and perhaps an answer with it, in the room that a picture gives them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from dominosa.render import checklists
from dominosa.render.dominoes import smallest_cell
from dominosa.render.items import Item
from dominosa.render.panels import Scale, draw_panel, fit_panel
from dominosa.render.shapes import CENTRE, Drawing, Size, side_by_side, stack
from dominosa.render.style import Style

ENDLESS = 1e9
"""The width or the height of a room that has no limit."""
PREVIOUS_SHARE = 0.42
"""The size of an answer that goes with the next puzzle."""

_GAP = 12.0
_USUAL_CELL = 32.0


class Panel(NamedTuple):
    cell: float
    drawing: Drawing


def panel(item: Item, room: Size, style: Style, share: float = 1) -> Panel | None:
    """The board takes its share of the width, unless it must shrink to a given height."""
    usual = min(room.width / item.board.columns, room.height / item.board.rows)
    most = share * (_USUAL_CELL if min(room) > ENDLESS / 2 else usual)
    most = max(most, smallest_cell(item.highest, style))
    scale = Scale(most if room.height > ENDLESS / 2 else 0, 0, most, scarce=True)
    fit = fit_panel(item, room, scale, style)
    return fit and Panel(fit.cell, draw_panel(item, fit, scale, style))


def with_answer(
    items: Sequence[Item], room: Size, style: Style, share: float, blank: int | None
) -> Drawing | None:
    """The way that leaves the puzzle largest. The room of the `blank` item stays empty."""
    puzzle, answer = items

    def shown(index: int, drawing: Drawing) -> Drawing:
        return drawing._replace(shapes=()) if index == blank else drawing

    def ways(small: Drawing) -> Iterator[Panel]:
        above = Size(room.width, room.height - small.height - _GAP)
        listed = _list_beside(puzzle, Size(room.width - small.width - _GAP, small.height), style)
        if listed and (top := panel(replace(puzzle, tiles=None), above, style)):
            between = max(_GAP, top.drawing.width - listed.width - small.width)
            foot = side_by_side([shown(0, listed), small], between)
            yield Panel(top.cell, stack([shown(0, top.drawing), foot], _GAP, CENTRE))
        if top := panel(puzzle, above, style):
            yield Panel(top.cell, stack([shown(0, top.drawing), small], _GAP, CENTRE))
        if left := panel(puzzle, Size(room.width - small.width - _GAP, room.height), style):
            yield Panel(left.cell, side_by_side([shown(0, left.drawing), small], _GAP, 1))

    # A given height may leave room only for the smallest answer that can be read.
    answers = (panel(answer, room, style, part) for part in (share, 0.6 * share, 0))
    tried = [
        (way.cell * min(1, small.cell / (share * way.cell)) ** 0.25, way.drawing)
        for small in answers
        if small
        for way in ways(shown(1, small.drawing))
    ]
    return max(tried, key=lambda way: way[0], default=(0, None))[1]


def _list_beside(puzzle: Item, room: Size, style: Style) -> Drawing | None:
    """The list of tiles, to stand beside an answer in a column of a given width."""
    if not (puzzle.tiles and style.checklist) or room.width > ENDLESS / 2:
        return None
    tiles, cells = puzzle.tiles, (40, 34, 28, 0)
    sizes = [checklists.slim(tiles, checklists.tile_size(tiles, at, style), style) for at in cells]
    lists = [
        checklists.spread_down(listed, room.height)
        for tile in sizes
        for listed in checklists.within(tiles, tile, room, style)
        if listed.size.width <= room.width and listed.size.height <= room.height
    ]
    best = max(lists, key=lambda listed: listed.pattern.worth, default=None)
    return best and checklists.draw_checklist(best, tuple(puzzle.board.laid_tiles()), style)
