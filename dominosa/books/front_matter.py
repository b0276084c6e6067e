"""The first pages of a book: title, copyright and contents."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from dominosa.books.prose import (
    BODY_TEXT,
    chapter_heading,
    check_height,
    flow,
    paragraphs_of,
)
from dominosa.books.recipe import Recipe
from dominosa.core.errors import located
from dominosa.core.verdicts import Level
from dominosa.render.dominoes import draw_domino
from dominosa.render.shapes import (
    CENTRE,
    DARK,
    FAINT,
    RIGHT,
    THIN,
    Drawing,
    Lines,
    Size,
    overlaid,
    space,
    stack,
    widened,
)
from dominosa.render.style import Style, tidy

# A pinwheel of four tiles whose touching ends match. A half is a row, a column and a number.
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
    level: Level | None = None


def book_title(recipe: Recipe, style: Style) -> str:
    return style.language.say("title.puzzle") if recipe.title is None else recipe.title


def book_subtitle(recipe: Recipe, style: Style) -> str:
    return style.language.say("book.subtitle") if recipe.subtitle is None else recipe.subtitle


def title_page(recipe: Recipe, area: Size, style: Style) -> Drawing:
    width = area.width
    with located("title"):
        title = style.headline(book_title(recipe, style), width, round(width / 8), CENTRE, lines=2)
    with located("subtitle"):
        under = style.paragraph(book_subtitle(recipe, style), width, width / 22, CENTRE, ink=DARK)
    with located("author"):
        author = style.paragraph(recipe.author, width, width / 20, CENTRE, bold=True)
    with located("publisher"):
        foot = style.paragraph(recipe.publisher, width, BODY_TEXT, CENTRE)
    emblem = _emblem(min(width / 7, area.height / 12), style)
    top = stack([stack([title, under], 6), emblem, author], area.height / 14, CENTRE)
    with located("title, subtitle, author and publisher"):
        check_height(stack([top, foot], 12), area)
    y = 0.4 * (area.height - foot.height - top.height)
    return Drawing(*area, (widened(top, width).at(0, y), foot.at(0, area.height - foot.height)))


def copyright_page(recipe: Recipe, area: Size, style: Style) -> Drawing:
    """The notice keeps its line breaks, and stands at the foot of the page."""
    with located("copyright"):
        parts = [style.paragraph(part, area.width, 8.5) for part in paragraphs_of(recipe.copyright)]
        title = style.paragraph(tidy(book_title(recipe, style)), area.width, 8.5, bold=True)
        isbn = style.paragraph(recipe.isbn and f"ISBN {recipe.isbn}", area.width, 8.5)
        notice = stack([title, *parts, isbn], 8)
        check_height(notice, area)
    return Drawing(*area, (notice.at(0, area.height - notice.height),))


def contents_pages(headings: Sequence[Heading], area: Size, style: Style) -> list[Drawing]:
    blocks = [chapter_heading(style.language.say("book.contents"), area.width, style)]
    for heading in headings:
        blocks += [
            space(9),
            _contents_line(heading._replace(title=tidy(heading.title)), area.width, style),
        ]
    return flow(blocks, area)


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
    return stack([overlaid(title, line), style.paragraph(heading.detail, room, 9.5, ink=DARK)])


def _emblem(cell: float, style: Style) -> Drawing:
    style = replace(style, pips=True)
    shapes = tuple(
        draw_domino((one, other), cell, style, top != bottom).at(left * cell, top * cell)
        for (top, left, one), (bottom, _, other) in _EMBLEM
    )
    return Drawing(3 * cell, 3 * cell, shapes)
