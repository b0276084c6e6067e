"""The title page, the copyright page, the contents, and the page that opens each section."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from math import inf
from typing import NamedTuple

from dominosa.books.photos import fitted_photo
from dominosa.books.prose import (
    BODY_TEXT,
    body_text,
    chapter_heading,
    check_height,
    flow,
    paragraphs_of,
)
from dominosa.books.recipe import Recipe, Section
from dominosa.core.errors import located
from dominosa.core.messages import NamedOption
from dominosa.core.phrases import Phrase
from dominosa.core.verdicts import Level
from dominosa.render.dominoes import draw_domino
from dominosa.render.items import Genre, Item, rules_of
from dominosa.render.panels import level_dots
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
    rule,
    space,
    stack,
    widened,
)
from dominosa.render.style import Style, tidy

DOUBLE_SIX = 12

_IMAGE_SHARE = 0.4  # of the height of a page, at most
_PAPER = (1.0, 1.0, 1.0)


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


def book_volume(recipe: Recipe, style: Style) -> str:
    return style.language.say("book.volume", number=recipe.volume) if recipe.volume else ""


def title_page(recipe: Recipe, area: Size, style: Style) -> Drawing:
    width = area.width
    with located(NamedOption("title")):
        title = style.headline(book_title(recipe, style), width, round(width / 8), CENTRE, lines=2)
    with located(NamedOption("subtitle")):
        under = style.paragraph(book_subtitle(recipe, style), width, width / 22, CENTRE, ink=DARK)
    with located(NamedOption("author")):
        author = style.paragraph(recipe.author, width, width / 20, CENTRE, bold=True)
    with located(NamedOption("publisher")):
        foot = style.paragraph(recipe.publisher, width, BODY_TEXT, CENTRE)
    emblem = _emblem(min(width / 7, area.height / 12), style)
    volume = style.paragraph(book_volume(recipe, style), width, width / 20, CENTRE, bold=True)
    top = stack([stack([title, under, volume], 6), emblem, author], area.height / 14, CENTRE)
    texts = {"title": title, "subtitle": under, "author": author, "publisher": foot}
    with located(NamedOption(tallest(texts))):
        check_height(stack([top, foot], 12), area)
    y = 0.4 * (area.height - foot.height - top.height)
    return Drawing(*area, (widened(top, width).at(0, y), foot.at(0, area.height - foot.height)))


def tallest(texts: Mapping[str, Drawing]) -> str:
    """The key of the one to shorten, where they do not fit together."""
    return max(texts, key=lambda key: texts[key].height)


def copyright_page(recipe: Recipe, area: Size, style: Style) -> Drawing:
    """The notice keeps its line breaks, and stands at the foot of the page."""
    with located(NamedOption("copyright")):
        parts = [style.paragraph(part, area.width, 8.5) for part in paragraphs_of(recipe.copyright)]
        title = style.paragraph(tidy(book_title(recipe, style)), area.width, 8.5, bold=True)
        number = recipe.isbn.strip()
        isbn = style.paragraph(number and f"ISBN {number}", area.width, 8.5)
        notice = stack([title, *parts, isbn], 8)
        check_height(notice, area)
    return Drawing(*area, (notice.at(0, area.height - notice.height),))


def dedication_page(recipe: Recipe, area: Size, style: Style) -> Drawing:
    """It keeps its line breaks."""
    width, parts = 0.8 * area.width, paragraphs_of(recipe.dedication)
    with located(NamedOption("dedication")):
        if style.markdown:
            text = "\n\n".join(part.strip().replace("\n", "  \n") for part in parts)
            words = stack(body_text(text, width, style, 13, align=CENTRE))
        else:
            words = stack([style.paragraph(part, width, 13, CENTRE) for part in parts], 9)
        check_height(words, area)
    return Drawing(*area, (words.at(0.1 * area.width, 0.3 * (area.height - words.height)),))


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


def common_rules(sections: Sequence[Section], contents: Sequence[Sequence[Item]]) -> list[Phrase]:
    """The rules for "How to play": an odd set's stay out where its own opening states them."""
    grids = [
        (item, section.text is None and not item.uses_each_tile_once)
        for section, items in zip(sections, contents, strict=True)
        for item in items
        if item.genre is Genre.PUZZLE
    ]
    untold = rules_of(item for item, is_told in grids if not is_told)
    return untold or rules_of(item for item, _ in grids)


def section_words(section: Section, items: Sequence[Item], style: Style) -> tuple[Heading, str]:
    """A section's heading and the text under it. Only plain Dominosa goes by its level alone."""
    words, genre = style.language, items[0].genre
    level, *others = {item.level for item in items}
    level = None if others else level
    is_plain = genre is Genre.PUZZLE and all(item.uses_each_tile_once for item in items)
    title = words.say(f"section.{genre}")
    if level:
        name = words.say(f"level.{level}")
        title = (
            name if genre is Genre.PUZZLE else words.say("section.level", title=title, level=name)
        )
    about = words.say(f"about.{level}") if level else ""
    text = about if is_plain else "\n\n".join(map(words.tell, rules_of(items)))
    heading = Heading(section.title or title, _detail(items, style), level=level)
    return heading, text if section.text is None else section.text


def opening_tile(pips: int, area: Size, style: Style) -> Drawing:
    """It stands over a section's title, and has so many pips."""
    shown = (pips - 1) % DOUBLE_SIX + 1
    halves = shown - shown // 2, shown // 2
    return draw_domino(halves, area.width / 10, replace(style, pips=True))


def opening_image(path: str, area: Size, warn: Callable[[str], None]) -> Drawing:
    """It takes the tile's place."""
    room = Size(area.width, _IMAGE_SHARE * area.height)
    with located(NamedOption("image")):
        photo = fitted_photo(path, room, _PAPER, warn)
    return Drawing(photo.width, photo.height, (photo._replace(x=0, y=0),))


def opening_pages(
    heading: Heading,
    text: str,
    emblem: Drawing,
    lessons: Sequence[Drawing],
    area: Size,
    style: Style,
) -> list[Drawing]:
    """A section's title under its emblem. It moves up for a lesson that fits."""
    width = area.width
    with located(NamedOption("title")):
        title = style.headline(heading.title, width, round(width / 10), CENTRE, lines=2)
    mark = level_dots(heading.level, 4.5) if heading.level else rule(60, 1.5)
    detail = style.paragraph(heading.detail, width, 13, CENTRE, bold=True)
    with located(NamedOption("text")):
        words = stack(list(body_text(text, 0.86 * width, style, align=CENTRE))[:-1])
        parts = [emblem, title, mark, space(1), detail, words]
        top = widened(stack(parts, 7 if lessons else 12, CENTRE), width)
        check_height(top, area)
    first, *rest = flow([top, space(10), *lessons], area)
    if first.height - top.height < min((one.height for one in lessons if one.shapes), default=inf):
        return [Drawing(*area, (top.at(0, 0.36 * (area.height - top.height)),)), *rest]
    return [stack([space(0 if rest else 0.3 * (area.height - first.height)), first]), *rest]


def _detail(items: Sequence[Item], style: Style) -> str:
    """The numbers of a section's puzzles, and their size if they share one."""
    first, last, say = items[0].number, items[-1].number, style.language.say
    numbers = say("book.one" if first == last else "book.range", first=first, last=last)
    (rows, columns), *others = {item.board.size for item in items}
    if others or items[0].genre is not Genre.PUZZLE:
        return numbers
    return say("book.sized", numbers=numbers, rows=rows, columns=columns)
