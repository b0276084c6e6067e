"""Running text, broken over pages."""

import re
from collections.abc import Iterable, Iterator

from dominosa.books.markdown import LEADING, markdown_paragraphs
from dominosa.core.errors import InputError
from dominosa.core.messages import NamedOption
from dominosa.core.phrases import Phrase
from dominosa.render.pagination import STROKE_ROOM
from dominosa.render.shapes import (
    BLACK,
    CENTRE,
    LEFT,
    Drawing,
    Ink,
    Size,
    padded,
    rule,
    side_by_side,
    space,
    stack,
)
from dominosa.render.style import Style, tidy

BODY_TEXT = 11.0
PICTURE_GAP = 16.0

_NARROWEST_COLUMN = 9.5  # times the size of its text
_LIST_MARK = re.compile(r"^[ \t]*([-*\u2022]|[0-9]{1,2}[.)])[ \t]+(?=\S)", re.MULTILINE)


def chapter_heading(title: str, width: float, style: Style) -> Drawing:
    return stack([style.headline(title, width, 24), rule(width, 1.5), space(10)], 6)


def paragraphs_of(text: str) -> list[str]:
    """An empty line starts a paragraph."""
    return [part for part in re.split(r"\n\s*\n", text) if part.strip()]


def body_text(
    text: str,
    width: float,
    style: Style,
    size: float = BODY_TEXT,
    ink: Ink = BLACK,
    align: float = LEFT,
) -> Iterator[Drawing]:
    """Blocks to fill pages with. No line of a paragraph is left alone at a page's top or foot.

    A heading stays with the lines after it.
    """
    size, held = style.size(size), list[Drawing]()
    paragraphs = markdown_paragraphs if style.markdown else _plain
    for lines, is_heading in paragraphs(text, width, style, size, ink, align):
        if is_heading:
            held += [space(0.6 * size), *lines, space(0.3 * size)]
            continue
        if len(lines) < 4:
            yield stack(held + lines)
        else:
            yield from (stack(held + lines[:2]), *lines[2:-2], stack(lines[-2:]))
        yield space(0.7 * size)
        held = []
    if held:
        yield from (stack(held), space(0.7 * size))


def _plain(
    text: str, width: float, style: Style, size: float, ink: Ink, align: float
) -> Iterator[tuple[list[Drawing], bool]]:
    """A line break is a space, unless the next line is an entry of a list."""

    def set_in(words: str, width: float, align: float = LEFT) -> Drawing:
        return style.paragraph(words, width, size, align, ink=ink, leading=LEADING)

    for paragraph in paragraphs_of(text):
        opening, *entries = map(tidy, _LIST_MARK.split(paragraph))
        if align != LEFT and not entries:
            lines = [set_in(opening, width, align)]
        else:
            lines = [set_in(line, width) for line in style.wrap(opening, width, size)]
        marks = ["\N{BULLET}" if mark in "-*" else mark for mark in entries[::2]]
        indent = 0.6 * size + max((style.label(mark, size).width for mark in marks), default=0)
        for mark, entry in zip(marks, entries[1::2], strict=True):
            for index, line in enumerate(style.wrap(entry, width - indent, size)):
                parts = set_in("" if index else mark, indent), set_in(line, width - indent)
                lines.append(side_by_side(parts))
        yield lines, False


def illustrated(
    picture: Drawing, title: str, text: str, width: float, style: Style, beside: bool = False
) -> Drawing:
    """Words under a picture where they would be left too narrow a column, or else `beside` it."""
    picture = padded(picture, STROKE_ROOM)
    room = width - picture.width - PICTURE_GAP
    is_beside = beside or room >= _NARROWEST_COLUMN * style.size(BODY_TEXT)
    heading, words = (
        style.paragraph(part, room if is_beside else width, BODY_TEXT, bold=bold)
        for part, bold in ((title, True), (text, False))
    )
    if is_beside:
        return side_by_side([picture, stack([heading, words], 2)], PICTURE_GAP, CENTRE)
    return stack([heading, picture, words], 6)


def flow(blocks: Iterable[Drawing], area: Size) -> list[Drawing]:
    """Pages of blocks. A space that falls between two pages is dropped."""
    pages: list[list[Drawing]] = []
    room = 0.0
    for block in blocks:
        check_height(block, area)
        if block.height > room and block.shapes:
            pages.append([])
            room = area.height
        if block.height <= room:
            pages[-1].append(block)
        room -= block.height
    return [stack(page) for page in pages]


def check_height(drawing: Drawing, area: Size) -> None:
    if drawing.height > area.height:
        raise InputError(Phrase("recipe.long_text", trim=NamedOption("trim")))
