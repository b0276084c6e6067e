"""The pages of a class kit: the rules of a table game, and tiles to cut out."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count, repeat
from typing import NamedTuple

from dominosa.core.errors import InputError
from dominosa.core.tiles import Tile, TileSet
from dominosa.render.dominoes import MOST_PIPS, draw_domino
from dominosa.render.options import Sheet
from dominosa.render.pagination import STROKE_ROOM
from dominosa.render.shapes import (
    BLACK,
    DARK,
    FAINT,
    INCH,
    MM,
    THIN,
    WHITE,
    Drawing,
    Rect,
    Shape,
    padded,
    rule,
    side_by_side,
    space,
    stack,
    widened,
)
from dominosa.render.sheets import MARGIN, style_of
from dominosa.render.style import Style

_CARD_MARGIN = 0.75 * INCH
_TEXT_PER_WIDTH = 1 / 32
_SMALLEST_TEXT = 8.0
_GAP = 14.0

Picture = Sequence[tuple[float, float, tuple[int, int] | str]]
"""Tiles and labels from the bottom up, each after the x and y of its middle, in cells."""


class Card(NamedTuple):
    """Its words are phrases, or plain text. `terms` has a row of values under each label."""

    title: str
    picture: Picture
    terms: Mapping[str, Sequence[int]]
    rules: Sequence[str]
    rulings: Sequence[str]


def draw_card(card: Card, sheet: Sheet) -> Drawing:
    """In the largest text that the page holds."""
    paper, style = sheet.paper_size, style_of(sheet)
    width = paper.width - 2 * _CARD_MARGIN
    size = width * _TEXT_PER_WIDTH
    while (body := _body(card, width, size, style)).height > paper.height - 2 * _CARD_MARGIN:
        if (size := size - 0.25) < _SMALLEST_TEXT:
            raise InputError(f"{card.title}: the rules do not fit on one page; shorten them")
    return Drawing(*paper, (body.at(_CARD_MARGIN, _CARD_MARGIN),))


def _body(card: Card, width: float, size: float, style: Style) -> Drawing:
    words = style.language

    def part(key: str, marks: Iterable[str], entries: Sequence[str], text: float) -> Drawing:
        lines = (
            side_by_side(
                [
                    style.paragraph(mark, 1.6 * size, text, bold=True),
                    style.paragraph(words.tell(entry), width - 1.6 * size, text),
                ]
            )
            for mark, entry in zip(marks, entries, strict=False)
        )
        return stack([style.label(words.say(key), 1.2 * size, bold=True), *lines], 0.4 * text)

    title = stack([style.headline(words.tell(card.title), width, 2.3 * size), rule(width, 1.5)], 5)
    parts = [
        title,
        widened(draw_picture(card.picture, 2.7 * size, style), width),
        _table(card.terms, size, style),
        style.paragraph(words.say("kit.setup"), width, size),
        part("kit.play", map(str, count(1)), card.rules, size),
        part("kit.rulings", repeat("\N{BULLET}"), card.rulings, 0.85 * size),
    ]
    return stack(parts, 1.1 * size)


def draw_picture(picture: Picture, cell: float, style: Style) -> Drawing:
    """Some tiles in play. A double lies across the others."""
    style, parts = replace(style, pips=True), []
    for x, y, thing in picture:
        if isinstance(thing, str):
            part = style.label(style.language.tell(thing), 0.36 * cell, bold=True)
        else:
            face = draw_domino(thing, cell, style, thing[0] == thing[1], fill=None, ink=BLACK)
            body = Rect(0, 0, face.width, face.height, 0.14 * cell, cell / 24, WHITE)
            part = face._replace(shapes=(body, *face.shapes))
        parts.append(part.at(x * cell - part.width / 2, y * cell - part.height / 2))
    if not parts:
        return space(0)
    left, top = min(part.x for part in parts), min(part.y for part in parts)
    width = max(part.x + part.drawing.width for part in parts) - left
    height = max(part.y + part.drawing.height for part in parts) - top
    whole = Drawing(width, height, tuple(part.at(x - left, y - top) for x, y, part in parts))
    return padded(whole, cell / 24)


def _table(terms: Mapping[str, Sequence[int]], size: float, style: Style) -> Drawing:
    labels = [style.label(style.language.tell(label), size, bold=True) for label in terms]
    first, column = max(label.width for label in labels) + size, 2.4 * size
    line = rule(first + column * max(map(len, terms.values())), THIN, FAINT)
    rows = [line]
    for label, values in zip(labels, terms.values(), strict=True):
        cells = (widened(style.label(str(value), size), column) for value in values)
        rows += [side_by_side([label._replace(width=first), *cells]), line]
    return stack(rows, 0.2 * size)


def cutout_pages(tiles: TileSet, sheet: Sheet) -> Iterator[Drawing]:
    """The tiles touch, so that one cut serves two of them."""
    style = replace(style_of(sheet), pips=sheet.pips and tiles.order <= MOST_PIPS)
    paper, say, cell = sheet.paper_size, style.language.say, sheet.tile_mm * MM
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
