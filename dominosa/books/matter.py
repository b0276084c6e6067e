"""The pages of a book that hold no puzzles: title, copyright, contents and dividers."""

from collections.abc import Sequence
from typing import NamedTuple

from dominosa.books.prose import BODY_TEXT, chapter_heading, check_height, flow, paragraphs_of
from dominosa.books.recipe import Recipe
from dominosa.core.blame import blaming
from dominosa.core.verdicts import Level
from dominosa.render.faces import draw_pips
from dominosa.render.panels import level_dots
from dominosa.render.shapes import (
    BLACK,
    CENTRE,
    DARK,
    FAINT,
    RIGHT,
    THIN,
    WHITE,
    Drawing,
    Lines,
    Rect,
    Shape,
    Size,
    overlaid,
    rule,
    space,
    stack,
    widened,
)
from dominosa.render.style import Style

DOUBLE_SIX = 12

_Half = tuple[int, int, int]
"""Row, column and number."""

# A pinwheel of four tiles whose touching ends match.
_EMBLEM = (
    ((0, 0, 6), (0, 1, 3)),
    ((0, 2, 3), (1, 2, 5)),
    ((2, 1, 4), (2, 2, 5)),
    ((1, 0, 6), (2, 0, 4)),
)


class Heading(NamedTuple):
    """A line of the contents."""

    title: str
    detail: str = ""
    page: int = 0


def book_title(recipe: Recipe, style: Style) -> str:
    return style.language.say("title.puzzle") if recipe.title is None else recipe.title


def title_page(recipe: Recipe, area: Size, style: Style) -> Drawing:
    width = area.width
    subtitle = style.language.say("book.subtitle") if recipe.subtitle is None else recipe.subtitle
    with blaming("title"):
        title = style.headline(book_title(recipe, style), width, round(width / 8), CENTRE, lines=2)
    with blaming("subtitle"):
        under = style.paragraph(subtitle, width, width / 22, CENTRE, grey=DARK)
    with blaming("author"):
        author = style.paragraph(recipe.author, width, width / 20, CENTRE, bold=True)
    with blaming("publisher"):
        foot = style.paragraph(recipe.publisher, width, BODY_TEXT, CENTRE)
    emblem = _black_tiles(_EMBLEM, min(width / 7, area.height / 12))
    top = stack([stack([title, under], 6), emblem, author], area.height / 14, CENTRE)
    with blaming("title, subtitle, author and publisher"):
        check_height(stack([top, foot], 12), area)
    y = 0.4 * (area.height - foot.height - top.height)
    return Drawing(*area, (widened(top, width).at(0, y), foot.at(0, area.height - foot.height)))


def copyright_page(recipe: Recipe, area: Size, style: Style) -> Drawing:
    """The notice keeps its line breaks, and stands at the foot of the page."""
    with blaming("copyright"):
        parts = [
            stack(style.paragraph(line, area.width, 8.5) for line in paragraph.splitlines())
            for paragraph in paragraphs_of(recipe.copyright)
        ]
        title = style.paragraph(book_title(recipe, style), area.width, 8.5, bold=True)
        isbn = style.paragraph(recipe.isbn and f"ISBN {recipe.isbn}", area.width, 8.5)
        notice = stack([title, *parts, isbn], 8)
        check_height(notice, area)
    return Drawing(*area, (notice.at(0, area.height - notice.height),))


def contents_pages(headings: Sequence[Heading], area: Size, style: Style) -> list[Drawing]:
    blocks = [chapter_heading(style.language.say("book.contents"), area.width, style)]
    for heading in headings:
        blocks += [space(9), _contents_line(heading, area.width, style)]
    return flow(blocks, area)


def divider(
    heading: Heading, text: str, level: Level | None, pips: int, area: Size, style: Style
) -> Drawing:
    """The page that opens a section, under a tile with so many pips."""
    width, shown = area.width, (pips - 1) % DOUBLE_SIX + 1
    tile = _black_tiles([((0, 0, shown - shown // 2), (0, 1, shown // 2))], width / 10)
    with blaming("title"):
        title = style.headline(heading.title, width, round(width / 10), CENTRE, lines=2)
    mark = level_dots(level, 4.5) if level else rule(60, 1.5)
    parts = [
        tile,
        title,
        mark,
        space(1),
        style.paragraph(heading.detail, width, 13, CENTRE, bold=True),
    ]
    with blaming("text"):
        parts += [
            style.paragraph(paragraph, 0.86 * width, BODY_TEXT, CENTRE, leading=1.42)
            for paragraph in paragraphs_of(text)
        ]
        drawing = widened(stack(parts, 12, CENTRE), width)
        check_height(drawing, area)
    return Drawing(*area, (drawing.at(0, 0.36 * (area.height - drawing.height)),))


def _contents_line(heading: Heading, width: float, style: Style) -> Drawing:
    size = style.size(12)
    room = width - style.label("8888", size).width - size
    title = style.paragraph(heading.title, room, size, bold=True)
    page = style.label(str(heading.page), size)
    last_line = style.label("".join(style.wrap(heading.title, room, size, True)[-1:]), size, True)
    top = max(0, title.height - page.height)
    y = top + 0.76 * page.height
    leader = Lines(((last_line.width + 6, y, width - page.width - 6, y),), THIN, FAINT)
    line = Drawing(width, top + page.height, (leader, widened(page, width, RIGHT).at(0, top)))
    return stack([overlaid(title, line), style.paragraph(heading.detail, room, 9.5, grey=DARK)])


def _black_tiles(tiles: Sequence[tuple[_Half, _Half]], cell: float) -> Drawing:
    inset = 0.045 * cell
    shapes: list[Shape] = []
    for halves in tiles:
        (top, left, _), (bottom, right, _) = halves
        width, height = (right - left + 1) * cell, (bottom - top + 1) * cell
        x, y = left * cell + inset, top * cell + inset
        shapes.append(Rect(x, y, width - 2 * inset, height - 2 * inset, 0.16 * cell, 0, BLACK))
        across, down = bottom - top, right - left
        ends = [((right + at * across) * cell, (bottom + at * down) * cell) for at in (0.2, 0.8)]
        shapes.append(Lines(((*ends[0], *ends[1]),), 1.2, WHITE))
        shapes += [
            draw_pips(number, cell, WHITE).at(column * cell, row * cell)
            for row, column, number in halves
        ]
    rows, columns = (1 + max(last[axis] for _, last in tiles) for axis in (0, 1))
    return Drawing(columns * cell, rows * cell, tuple(shapes))
