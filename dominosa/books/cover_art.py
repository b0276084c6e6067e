"""A cover's colours and its picture: one of the book's puzzles, half solved."""

import colorsys
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from reportlab.lib.colors import Color, HexColor, linearlyInterpolatedColor

from dominosa.books.recipe import COVER_COLOURS
from dominosa.core.cells import Slot
from dominosa.render.dominoes import MOST_PIPS, digit_scale, domino_body, draw_domino
from dominosa.render.items import DrawnBoard, Item
from dominosa.render.shapes import (
    CENTRE,
    THIN,
    Colour,
    Drawing,
    Polygon,
    Rect,
    Shape,
    Size,
    dot,
    stack,
)
from dominosa.render.style import Style

_AMBER, _CORAL, _MINT, _NAVY, _BRICK = "#ffc233", "#f2614b", "#2fb5a5", "#14304f", "#b3261e"
# The accent and a third colour for dominoes, where the usual ones would not suit the ground.
_ACCENTS = {
    "red": (_AMBER, _NAVY),
    "plum": (_AMBER, _MINT),
    "yellow": (_BRICK, _MINT),
    "cream": (_BRICK, _MINT),
}
_IVORY, _CHARCOAL = (1.0, 0.98, 0.93), (0.09, 0.11, 0.16)

_USUAL_CELLS = 56
_LONGEST_SIDE = 10
_TILT = -7.0
_CARD_MARGIN = 0.36  # in cells
_WOOD, _RUBBER, _METAL = (0.95, 0.82, 0.62), (0.96, 0.6, 0.6), (0.76, 0.78, 0.8)


class Palette(NamedTuple):
    ground: Colour
    accent: Colour
    third: Colour
    paper: Colour = _IVORY
    dark: Colour = _CHARCOAL

    @property
    def text(self) -> Colour:
        return ink_on(self.ground)

    @property
    def soft(self) -> Colour:
        return _mixed(self.text, self.ground, 0.16)

    @property
    def line(self) -> Colour:
        return _mixed(self.ground, self.text, 0.3)

    @property
    def halo(self) -> Colour:
        """The ground made lighter, but no greyer."""
        hue, lightness, saturation = colorsys.rgb_to_hls(*self.ground)
        return colorsys.hls_to_rgb(hue, min(1, lightness + 0.09), saturation)

    @property
    def shadow(self) -> Colour:
        return _mixed(self.ground, (0, 0, 0), 0.4 if self.text == self.paper else 0.2)


def palette_of(name: str, accent: str | None = None) -> Palette:
    """Each is one of COVER_COLOURS, or a colour written #rrggbb."""
    ground = _colour(name)
    usual = _AMBER if ink_on(ground) == _IVORY else _NAVY, _CORAL
    suitable, third = _ACCENTS.get(name.lower(), usual)
    return Palette(ground, _colour(accent or suitable), _colour(third))


def _colour(name: str) -> Colour:
    return HexColor(COVER_COLOURS.get(name.lower(), name)).rgb()


def ink_on(ground: Colour) -> Colour:
    """Light or dark, whichever stands out more."""
    red, green, blue = (part**2.2 for part in ground)
    return _CHARCOAL if 0.21 * red + 0.72 * green + 0.07 * blue > 0.3 else _IVORY


def _mixed(one: Colour, other: Colour, share: float) -> Colour:
    return linearlyInterpolatedColor(Color(*one), Color(*other), 0, 1, share).rgb()


def draw_art(items: Sequence[Item], room: Size, palette: Palette, style: Style) -> Drawing:
    """Laid out round the middle of the room, in shares of the largest square that it holds."""
    side = min(room)
    x, y = room.width / 2, room.height / 2
    shown = min(items, key=lambda item: abs(len(item.board.numbers) - _USUAL_CELLS))
    card = _card(shown, 0.94 * side, palette, style)
    badge = _badge(len(items), 0.125 * side, palette, style)
    corner = 0.495 * side - badge.width / 2
    shapes = (
        dot(x, y, side / 2, palette.halo),
        _shadow(card, palette).turned(x + 0.012 * side, y + 0.02 * side, _TILT),
        card.turned(x, y, _TILT),
        _pencil(0.48 * side, palette).turned(x + 0.29 * side, y + 0.16 * side, 33),
        badge.turned(x + corner, y - corner, 9),
    )
    return Drawing(*room, shapes)


def _card(item: Item, span: float, palette: Palette, style: Style) -> Drawing:
    """A puzzle on paper, which takes `span` either way once it is tilted."""
    board, dominoes = _excerpt(item)
    columns, rows = board.columns + 2 * _CARD_MARGIN, board.rows + 2 * _CARD_MARGIN
    cos, sin = math.cos(math.radians(_TILT)), abs(math.sin(math.radians(_TILT)))
    cell = span / (max(columns, rows) * cos + min(columns, rows) * sin)
    grid = Drawing(0, 0, tuple(_half_solved(board, dominoes, cell, palette, style)))
    paper = Rect(0, 0, columns * cell, rows * cell, 0.3 * cell, 0, palette.paper)
    margin = _CARD_MARGIN * cell
    return Drawing(paper.width, paper.height, (paper, grid.at(margin, margin)))


def _excerpt(item: Item) -> tuple[DrawnBoard, dict[Slot, list[int]]]:
    """The board, or a corner of a large one, and the dominoes of its answer in that."""
    numbers, answer = item.board.numbers, item.answer or item.board
    if max(item.board.size) > _LONGEST_SIDE:
        top, left = min(numbers)
        numbers = {at: n for at, n in numbers.items() if at[0] < top + 7 and 0 <= at[1] - left < 8}
    else:
        top = left = 0
    dominoes = {
        ((one[0] - top, one[1] - left), (other[0] - top, other[1] - left)): [
            answer.numbers[one] or 0,
            answer.numbers[other] or 0,
        ]
        for one, other in answer.dominoes
        if one in numbers and other in numbers
    }
    return DrawnBoard(
        {(row - top, column - left): n for (row, column), n in numbers.items()}
    ), dominoes


def _half_solved(
    board: DrawnBoard, dominoes: dict[Slot, list[int]], cell: float, palette: Palette, style: Style
) -> Iterator[Shape]:
    """Real tiles cover the grid from its lower left corner, and the next few are pencilled in."""

    def distance(slot: Slot) -> float:
        return sum(column / board.columns - row / board.rows for row, column in slot)

    in_order = sorted(dominoes, key=distance)
    laid = in_order[: round(0.42 * len(in_order))]
    covered = {place for slot in laid for place in slot}
    ruling, size = (
        _mixed(palette.paper, palette.dark, 0.2),
        cell * digit_scale(board.highest, style),
    )
    for (row, column), number in board.numbers.items():
        yield Rect(column * cell, row * cell, cell, cell, 0, THIN, None, ruling)
        if number is not None and (row, column) not in covered:
            x, y = (column + 0.5) * cell, (row + 0.5) * cell
            yield style.centred(x, y, str(number), style.size(size), True, palette.dark)
    for (top, left), (bottom, _) in in_order[len(laid) :][: len(in_order) // 9]:
        outline = domino_body(0.9 * cell, top != bottom, palette.paper)
        longer = {"height" if top != bottom else "width": 1.82 * cell}
        outline = outline._replace(fill=None, stroke=cell / 18, ink=palette.third, **longer)
        yield Drawing(0, 0, (outline,)).at((left + 0.05) * cell, (top + 0.05) * cell)
    deep = palette.ground if palette.text == palette.paper else palette.dark
    fills = _contrasting(laid, (deep, palette.accent, palette.third))
    faces = replace(style, pips=max(map(max, dominoes.values()), default=0) <= MOST_PIPS)
    for slot, fill in fills.items():
        (top, left), (bottom, _) = slot
        tile = draw_domino(dominoes[slot], cell, faces, top != bottom, fill, ink_on(fill))
        yield tile.at(left * cell, top * cell)


def _contrasting(slots: Sequence[Slot], colours: Sequence[Colour]) -> dict[Slot, Colour]:
    """For each domino in turn, the colour that the fewest of its neighbours have."""
    fills: dict[Slot, Colour] = {}
    for slot in slots:
        near = [
            fill
            for other, fill in fills.items()
            if any(math.dist(one, end) == 1 for one in slot for end in other)
        ]
        fills[slot] = min(colours, key=near.count)
    return fills


def _shadow(card: Drawing, palette: Palette) -> Drawing:
    paper = card.shapes[0]
    assert isinstance(paper, Rect)
    return card._replace(shapes=(paper._replace(fill=palette.shadow),))


def _pencil(length: float, palette: Palette) -> Drawing:
    """With its point to the left."""
    thick = length / 12.5
    cone, end = 1.9 * thick, length - 1.6 * thick

    def point(share: float, fill: Colour) -> Polygon:
        x, half = share * cone, share * thick / 2
        return Polygon(((0, thick / 2), (x, thick / 2 - half), (x, thick / 2 + half)), fill)

    faces = (_mixed(palette.accent, tone, 0.22) for tone in ((1, 1, 1), palette.accent, (0, 0, 0)))
    shapes: tuple[Shape, ...] = (
        Rect(end, 0, length - end, thick, 0.3 * thick, 0, _RUBBER),
        point(1, _WOOD),
        point(0.36, palette.dark),
        *(
            Rect(cone, at * thick / 3, end - cone, thick - at * thick / 3, 0, 0, fill)
            for at, fill in enumerate(faces)
        ),
        Rect(end, 0, 0.7 * thick, thick, 0, 0, _METAL),
    )
    return Drawing(length, thick, shapes)


def _badge(count: int, unit: float, palette: Palette, style: Style) -> Drawing:
    """A word to a line, with the number large. `unit` is the radius, unless that number is long."""
    lines, ink, number = [], ink_on(palette.third), style.language.count(count)
    radius = unit * max(1, 0.78 * style.typeface.width(number, bold=True) / 1.55)
    for line in style.language.say("cover.count", count=count).split(" "):
        most, span = (0.78, 1.55) if number in line else (0.32, 1.4)
        size = min(most * unit, span * radius / style.typeface.width(line, bold=True))
        lines.append(style.paragraph(line, 2 * radius, size, CENTRE, True, ink, leading=1))
    words = stack(lines)
    rim, disc = (
        dot(radius, radius, share * radius, fill)
        for share, fill in ((1, palette.paper), (0.93, palette.third))
    )
    return Drawing(2 * radius, 2 * radius, (rim, disc, words.at(0, radius - 0.54 * words.height)))
