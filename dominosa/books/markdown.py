"""Markdown as lines of print: bold, italics, headings and lists. Other markup stays as typed."""

import unicodedata
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from dominosa.render.fonts import Overhang
from dominosa.render.shapes import LEFT, Drawing, Ink, Text
from dominosa.render.style import Style

if TYPE_CHECKING:
    from markdown_it.token import Token

LEADING = 1.42

_RULES = ["heading", "lheading", "list", "emphasis", "newline", "escape"]
_HEADING_SIZES = {"h1": 1.45, "h2": 1.25}  # times that of the text
_INDENT = 1.8  # likewise


class _Letter(NamedTuple):
    text: str
    bold: bool
    italic: bool


def markdown_paragraphs(
    text: str, width: float, style: Style, size: float, ink: Ink, align: float
) -> Iterator[tuple[list[Drawing], bool]]:
    """The lines of each paragraph or list, and whether it is a heading."""
    from markdown_it import MarkdownIt

    tokens = MarkdownIt("zero").enable(_RULES).parse(unicodedata.normalize("NFC", text))
    lines: list[Drawing] = []
    mark, heading = "", ""
    for token in tokens:
        if token.type == "heading_open":
            heading = token.tag
        elif token.type == "list_item_open":
            mark = token.info + token.markup if token.info else "\N{BULLET}"
        elif token.type == "inline":
            own = size * _HEADING_SIZES.get(heading, 1)
            indent = min(width / 2, _INDENT * size * (token.level // 2))
            letters = list(_letters(token.children or (), bold=bool(heading)))
            for line in _wrapped(letters, (width - indent) / own, style):
                drawn = _line(line, own, ink, style)
                x = indent + (width - drawn.width) * (LEFT if indent else align)
                label = _line([_Letter(mark, False, False)], own, ink, style)
                marks = [label.at(indent - label.width - 0.4 * size, 0)] if mark else []
                lines.append(Drawing(width, drawn.height, (*marks, drawn.at(x, 0))))
                mark = ""
        elif token.level == 0 and token.nesting < 0:
            yield lines, token.type == "heading_close"
            lines = []
        if token.type == "heading_close":
            heading = ""


def _letters(tokens: Sequence["Token"], bold: bool) -> Iterator[_Letter]:
    depth = {"strong": int(bold), "em": 0, "": 0, "br": 0}
    for token in tokens:
        depth[token.tag] += token.nesting
        text = {"softbreak": " ", "hardbreak": "\n"}.get(token.type, token.content)
        for letter in text.replace("\t", " "):
            yield _Letter(letter, depth["strong"] > 0, depth["em"] > 0)


def _wrapped(letters: list[_Letter], room: float, style: Style) -> Iterator[list[_Letter]]:
    """Only a word that is wider than the room is broken."""
    line: list[_Letter] = []
    for letter in letters:
        if letter.text == "\n":
            yield line
            line = []
            continue
        line.append(letter)
        if len(line) > 1 and _inked_width(line, style) > room:
            spaces = [at for at, one in enumerate(line) if one.text == " "]
            yield line[: spaces[-1] if spaces else -1]
            line = line[spaces[-1] + 1 if spaces else -1 :]
    if line:
        yield line


def _inked_width(letters: list[_Letter], style: Style) -> float:
    advance = sum(style.typeface.width(letter.text, letter.bold) for letter in letters)
    return advance + sum(_overhang(letters, style))


def _overhang(letters: list[_Letter], style: Style) -> Overhang:
    if not letters:
        return Overhang(0, 0)
    first = style.typeface.overhang(*letters[0])
    last = style.typeface.overhang(*letters[-1])
    return Overhang(first.left, last.right)


def _line(letters: list[_Letter], size: float, ink: Ink, style: Style) -> Drawing:
    baseline = size * (LEADING + style.typeface.cap_height) / 2
    overhang = _overhang(letters, style)
    x = size * overhang.left
    runs = []
    for (bold, italic), run in groupby(letters, lambda letter: (letter.bold, letter.italic)):
        text = "".join(letter.text for letter in run)
        runs.append(Text(x, baseline, text, size, LEFT, bold, ink, italic))
        x += size * style.typeface.width(text, bold)
    return Drawing(x + size * overhang.right, size * LEADING, tuple(runs))
