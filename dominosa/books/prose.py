"""Running text, broken over pages."""

import re
from collections.abc import Iterable, Iterator

from dominosa.core.errors import InputError
from dominosa.render.shapes import Drawing, Size, rule, space, stack
from dominosa.render.style import Style

BODY_TEXT = 11.0

_LEADING = 1.42


def chapter_heading(title: str, width: float, style: Style) -> Drawing:
    return stack([style.headline(title, width, 24), rule(width, 1.5), space(10)], 6)


def paragraphs_of(text: str) -> list[str]:
    """An empty line starts a paragraph, and other line breaks are spaces."""
    return [part for part in re.split(r"\n\s*\n", text) if part.strip()]


def body_text(text: str, width: float, style: Style) -> Iterator[Drawing]:
    """Blocks to fill pages with. No line of a paragraph is left alone at a page's top or foot."""
    size = style.size(BODY_TEXT)
    for paragraph in paragraphs_of(text):
        lines = [
            style.paragraph(line, width, size, leading=_LEADING)
            for line in style.wrap(paragraph, width, size)
        ]
        if len(lines) < 4:
            yield stack(lines)
        else:
            yield from (stack(lines[:2]), *lines[2:-2], stack(lines[-2:]))
        yield space(0.7 * size)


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
        raise InputError("the text does not fit on its page; shorten it, or choose a larger trim")
