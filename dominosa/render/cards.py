"""The rules of a table game on one page."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import count, repeat
from typing import NamedTuple

from dominosa.core.errors import InputError
from dominosa.render.dominoes import draw_chain
from dominosa.render.options import PAPERS, Sheet
from dominosa.render.shapes import (
    CENTRE,
    FAINT,
    INCH,
    RIGHT,
    THIN,
    Drawing,
    rule,
    side_by_side,
    stack,
    widened,
)
from dominosa.render.sheets import style_of
from dominosa.render.style import Style

_MARGIN = 0.75 * INCH
_TEXT_PER_WIDTH = 1 / 32
_SMALLEST_TEXT = 8.0
_ORNAMENT = (1, 4, 4, 6)


class Card(NamedTuple):
    """Its words are phrases, or plain text. `terms` has a row of values under each label."""

    title: str
    terms: Mapping[str, Sequence[int]]
    rules: Sequence[str]
    rulings: Sequence[str]


def draw_card(card: Card, sheet: Sheet) -> Drawing:
    """In the largest text that the page holds."""
    paper, style = PAPERS[sheet.paper or "a4"], replace(style_of(sheet), pips=True)
    width = paper.width - 2 * _MARGIN
    size = width * _TEXT_PER_WIDTH
    while (body := _body(card, width, size, style)).height > paper.height - 2 * _MARGIN:
        if (size := size - 0.25) < _SMALLEST_TEXT:
            raise InputError(f"{card.title}: the rules do not fit on one page; shorten them")
    return Drawing(*paper, (body.at(_MARGIN, _MARGIN),))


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
    table = _table(card.terms, size, style)
    ornament = draw_chain(_ORNAMENT, 2.3 * size, style)
    beside = widened(ornament, width - table.width, RIGHT)
    parts = [
        title,
        side_by_side([table, beside], align=CENTRE) if beside.width > ornament.width else table,
        style.paragraph(words.say("kit.setup"), width, size),
        part("kit.play", map(str, count(1)), card.rules, size),
        part("kit.rulings", repeat("\N{BULLET}"), card.rulings, 0.85 * size),
    ]
    return stack(parts, 1.1 * size)


def _table(terms: Mapping[str, Sequence[int]], size: float, style: Style) -> Drawing:
    labels = [style.label(style.language.tell(label), size, bold=True) for label in terms]
    first, column = max(label.width for label in labels) + size, 2.4 * size
    line = rule(first + column * max(map(len, terms.values())), THIN, FAINT)
    rows = [line]
    for label, values in zip(labels, terms.values(), strict=True):
        cells = (widened(style.label(str(value), size), column) for value in values)
        rows += [side_by_side([label._replace(width=first), *cells]), line]
    return stack(rows, 0.2 * size)
