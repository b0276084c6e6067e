"""One item with its heading and checklist, as large as the room allows."""

import math
from functools import lru_cache
from typing import NamedTuple

from dominosa.core.tiles import TileSet
from dominosa.core.verdicts import Level
from dominosa.render import checklists
from dominosa.render.boards import draw_board
from dominosa.render.checklists import GAP_PER_CELL, TRIANGLE, Checklist, draw_checklist
from dominosa.render.dominoes import MOST_PIPS, smallest_cell
from dominosa.render.items import Item
from dominosa.render.records import digits_of, record_of
from dominosa.render.shapes import (
    BLACK,
    CENTRE,
    DARK,
    RIGHT,
    THIN,
    WHITE,
    Drawing,
    Ink,
    Rect,
    Size,
    dot,
    side_by_side,
    stack,
    widened,
)
from dominosa.render.style import Style, check_title, typed_lines

_GAP = 5.0
_NOTE_TEXT = 8.0
_CELL_STEP = 0.5
_PIPS_ROOM = 1.2  # pips take longer to read than digits in a cell of the same size


class Scale(NamedTuple):
    """The cell sizes that are allowed and preferred. A `compact` panel has a slight heading.

    Where pages are `scarce`, a cramped checklist is no reason to put fewer items on one.
    """

    least: float
    comfortable: float
    most: float
    compact: bool = False
    references: bool = False
    scarce: bool = False


TO_SOLVE = Scale(least=14, comfortable=24, most=56)
TO_BROWSE = Scale(least=0, comfortable=12, most=44)
TO_LOOK_UP = Scale(least=0, comfortable=12.5, most=24, compact=True)


class Arrangement(NamedTuple):
    """How a panel is arranged: its checklist goes `beside` the board, or else below it.

    Its `merit` is the size of its cells, weighted by how clear the checklist is.
    """

    cell: float
    size: Size
    checklist: Checklist | None
    beside: bool
    is_comfortable: bool
    merit: float


class _Footprint(NamedTuple):
    """All that the size of a panel depends on. Most items of a document share one."""

    rows: int
    columns: int
    highest: int
    tiles: TileSet | None
    title: str
    caption: str
    digits: int
    level: Level | None


def fit_panel(item: Item, room: Size, scale: Scale, style: Style) -> Arrangement | None:
    """The best arrangement that the room holds, or None if the item would not be legible in it."""
    return _best_fit(_footprint(item, style), room, scale, style)


def draw_panel(
    item: Item, fit: Arrangement, scale: Scale, style: Style, reference: str = ""
) -> Drawing:
    """`reference` says where the answer is, or on an answer where the puzzle is."""
    width = fit.size.width
    body = draw_board(item.board, fit.cell, style)
    if fit.checklist:
        parts = body, draw_checklist(fit.checklist, tuple(item.board.laid_tiles()), style)
        gap = fit.cell * GAP_PER_CELL
        body = side_by_side(parts, gap) if fit.beside else stack(parts, gap, CENTRE)
    body = widened(body, width)
    note = style.label(reference, _NOTE_TEXT, ink=DARK)
    if scale.compact:
        number = style.label("" if item.number is None else str(item.number), 9, bold=True)
        heading = side_by_side([number, note], _GAP, 0.7)
        return stack([heading, body], 1)
    title, notes = _captions(_footprint(item, style), width, style)
    left = side_by_side([_badge(item.number, style), title], 6, CENTRE)
    heading = _in_line(left, widened(level_mark(item.level, style), width, RIGHT))
    panel = stack([heading, notes, body, widened(note, width, RIGHT)], _GAP)
    return panel._replace(record=record_of(item), digits="" if style.pips else digits_of(item))


@lru_cache(maxsize=16)
def level_mark(level: Level | None, style: Style) -> Drawing:
    """The level's name, and a dot for each step up to it."""
    if level is None:
        return Drawing(0, 0)
    size = style.size(9.5)
    name = style.label(style.language.say(f"level.{level}"), size)
    return side_by_side([name, level_dots(level, 0.24 * size)], 0.6 * size, CENTRE)


def level_dots(level: Level, radius: float, ink: Ink = BLACK) -> Drawing:
    pitch = 3 * radius
    dots = tuple(
        dot(radius + rank * pitch, radius, radius, ink if rank <= level.rank else None, THIN, ink)
        for rank in range(len(Level))
    )
    return Drawing((len(Level) - 1) * pitch + 2 * radius, 2 * radius, dots)


def _footprint(item: Item, style: Style) -> _Footprint:
    board, words = item.board, style.language
    caption = " ".join(words.say(key, count=count) for key, count in item.caption)
    caption = f"{item.date}\n{caption}"  # on a line of its own, so that a series has one height
    tiles = item.tiles if style.checklist else None
    check_title(item.title)
    digits = 0 if item.number is None else len(str(item.number))
    size = board.rows, board.columns, item.highest
    return _Footprint(*size, tiles, item.title, caption, digits, item.level)


@lru_cache(maxsize=1024)
def _best_fit(footprint: _Footprint, room: Size, scale: Scale, style: Style) -> Arrangement | None:
    if style.pips and footprint.highest > MOST_PIPS:
        return None
    if _captions(footprint, room.width, style)[1].height > room.height:
        return None
    least = max(scale.least, smallest_cell(footprint.highest, style))
    cell = min(
        max(scale.most, least), room.width / footprint.columns + 1e-9, room.height / footprint.rows
    )
    comfortable = scale.comfortable * (_PIPS_ROOM if style.pips else 1)
    best, best_rank = None, (False, 0.0)
    while cell >= least and (cell >= comfortable, cell * TRIANGLE) > best_rank:
        board = Size(footprint.columns * cell, footprint.rows * cell)
        bodies = _bodies(footprint.tiles, cell, board, room.width, style)
        for checklist, beside, body, legibility in bodies:
            is_cramped = checklist and checklist.is_cramped
            is_comfortable = cell >= comfortable and (scale.scarce or not is_cramped)
            rank = is_comfortable, cell * legibility
            if rank > best_rank and (size := _panel_size(footprint, body, room, scale, style)):
                best, best_rank = Arrangement(cell, size, checklist, beside, *rank), rank
        cell = max(least, cell - _CELL_STEP) if cell > least else 0
    return best


class _Body(NamedTuple):
    """A board with its checklist. `legibility` is the list's worth, as a factor on the cell."""

    checklist: Checklist | None
    beside: bool
    size: Size
    legibility: float


@lru_cache(maxsize=1024)  # panels that differ only in their headings try the same cells
def _bodies(
    tiles: TileSet | None, cell: float, board: Size, width: float, style: Style
) -> list[_Body]:
    """The ways to put a checklist with the board."""
    if tiles is None:
        return [_Body(None, False, board, TRIANGLE)]
    gap = cell * GAP_PER_CELL
    usual_tile = checklists.tile_size(tiles, cell, style)
    bodies = []
    for listed, beside in checklists.choices(tiles, cell, board, width, style):
        list_width, list_height = listed.size
        if beside:
            size = Size(board.width + gap + list_width, max(board.height, list_height))
        else:
            size = Size(max(board.width, list_width), board.height + gap + list_height)
        legibility = listed.pattern.worth * math.sqrt(listed.tile.height / usual_tile.height)
        bodies.append(_Body(listed, beside, size, legibility))
    return bodies


def _panel_size(
    footprint: _Footprint, body: Size, room: Size, scale: Scale, style: Style
) -> Size | None:
    width = max(body.width, _heading_width(footprint.digits, footprint.level, scale, style))
    if width > room.width + 1e-6 or body.height > room.height:
        return None
    if scale.compact:
        height = style.label("0", 9).height + 1 + body.height
    else:
        notes = _captions(footprint, width, style)[1].height
        reference = style.label("0", _NOTE_TEXT).height if scale.references else 0
        parts = _badge(0, style).height, notes, reference
        height = body.height + sum(part + _GAP for part in parts if part)
    return Size(width, height) if height <= room.height else None


@lru_cache(maxsize=64)
def _heading_width(digits: int, level: Level | None, scale: Scale, style: Style) -> float:
    """Room for the number beside the level or the longest page reference."""
    phrase = "book.puzzle_page" if scale.compact else "book.answer_page"
    reference = style.label(style.language.say(phrase, page=888) * scale.references, _NOTE_TEXT)
    if scale.compact:
        return style.label("8" * digits, 9, bold=True).width + _GAP + reference.width
    badge = _badge(int("8" * digits) if digits else None, style)
    return max(badge.width + 10 + level_mark(level, style).width, reference.width)


def _captions(footprint: _Footprint, width: float, style: Style) -> tuple[Drawing, Drawing]:
    """What goes in the heading's line, and what goes under it."""
    caption = style.paragraph(footprint.caption, width, 9.5)
    title = style.label(footprint.title, 10, bold=True)
    taken = 6 + _heading_width(footprint.digits, footprint.level, TO_SOLVE, style)
    if title.width + taken <= width and len(typed_lines(footprint.title)) < 2:
        return title, caption
    return Drawing(0, 0), stack([style.paragraph(footprint.title, width, 9.5, bold=True), caption])


def _badge(number: int | None, style: Style) -> Drawing:
    if number is None:
        return Drawing(0, 0)
    size = style.size(11)
    height = 1.5 * size
    width = max(height, style.typeface.width(str(number), bold=True) * size + 0.8 * size)
    back = Rect(0, 0, width, height, 0.2 * height, stroke=0, fill=BLACK)
    digits = style.centred(width / 2, height / 2, str(number), size, bold=True, ink=WHITE)
    return Drawing(width, height, (back, digits))


def _in_line(left: Drawing, right: Drawing) -> Drawing:
    height = max(left.height, right.height)
    placed = tuple(part.at(0, (height - part.height) / 2) for part in (left, right))
    return Drawing(max(left.width, right.width), height, placed)
