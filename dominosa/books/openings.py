"""The pages that open a section of a book."""

from collections.abc import Sequence
from dataclasses import replace
from math import inf

from dominosa.books.front_matter import Heading
from dominosa.books.prose import body_text, check_height, flow
from dominosa.books.recipe import Section
from dominosa.core.errors import located
from dominosa.core.phrases import Phrase
from dominosa.render.dominoes import draw_domino
from dominosa.render.items import Genre, Item, rules_of
from dominosa.render.panels import level_dots
from dominosa.render.shapes import CENTRE, Drawing, Size, rule, space, stack, widened
from dominosa.render.style import Style

DOUBLE_SIX = 12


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


def opening_pages(
    heading: Heading, text: str, pips: int, lessons: Sequence[Drawing], area: Size, style: Style
) -> list[Drawing]:
    """A section's title under a tile with so many pips. It moves up for a lesson that fits."""
    width, shown = area.width, (pips - 1) % DOUBLE_SIX + 1
    tile = draw_domino((shown - shown // 2, shown // 2), width / 10, replace(style, pips=True))
    with located("title"):
        title = style.headline(heading.title, width, round(width / 10), CENTRE, lines=2)
    mark = level_dots(heading.level, 4.5) if heading.level else rule(60, 1.5)
    detail = style.paragraph(heading.detail, width, 13, CENTRE, bold=True)
    with located("text"):
        words = stack(list(body_text(text, 0.86 * width, style, align=CENTRE))[:-1])
        parts = [tile, title, mark, space(1), detail, words]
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
