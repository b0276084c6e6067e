"""The picture that a notebook shows for a puzzle."""

from dataclasses import replace

from dominosa.core.errors import InputError
from dominosa.core.puzzle import Puzzle
from dominosa.render.items import Item, puzzle_item
from dominosa.render.options import Sheet
from dominosa.render.sheets import draw_picture, style_of
from dominosa.render.svg import to_svg

_MOST_LISTED_TILES = 136  # the double-fifteen set; a longer list would bury the grid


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
