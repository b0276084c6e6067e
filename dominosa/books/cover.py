"""A paperback's wrap-round cover. Only its background reaches past the safe line."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from dominosa.books.cover_art import draw_art, ink_on, palette_of
from dominosa.books.interior import Interior
from dominosa.books.photos import fitted_photo
from dominosa.books.print_rules import spine_width
from dominosa.books.prose import body_text
from dominosa.books.recipe import Recipe, trim_size
from dominosa.books.title_pages import Heading, book_subtitle, book_title, book_volume, tallest
from dominosa.core.errors import InputError, located
from dominosa.core.messages import NamedOption, about
from dominosa.core.phrases import Phrase
from dominosa.render.dominoes import draw_chain
from dominosa.render.fonts import EM, glyph_of
from dominosa.render.items import rules_of
from dominosa.render.panels import level_dots
from dominosa.render.shapes import (
    CENTRE,
    INCH,
    RIGHT,
    THIN,
    Drawing,
    Rect,
    Shape,
    Size,
    Text,
    rule,
    side_by_side,
    space,
    stack,
    widened,
)
from dominosa.render.style import SMALLEST_TEXT, tidy

BLEED = 0.125 * INCH

_BARCODE_TOP = 1.45 * INCH  # above the foot of the back
_BARCODE_LEFT = 2.25 * INCH  # from the spine
_LEAST_PAGES_FOR_SPINE_TEXT = 79
_CLEAR_OF_FOLD = 0.0625 * INCH + 0.25  # the rule, and a little for rounding
_LARGEST_SPINE_TEXT = 20.0
_DESIGNED_FOR = Size(6 * INCH, 9 * INCH)
_WIDEST_BACK = 420.0
_LEAST_ART_SHARE = 0.3
_CHAIN = (2, 5, 3, 3, 6, 1)


def draw_cover(recipe: Recipe, interior: Interior, warn: Callable[[str], None]) -> Drawing:
    return _Cover(recipe, interior, warn).draw()


class _Cover:
    """Lengths grow with the trim: `_unit` is 1 on a 6x9 book."""

    def __init__(self, recipe: Recipe, interior: Interior, warn: Callable[[str], None]) -> None:
        self._recipe, self._interior, self._warn = recipe, interior, warn
        self._style = replace(interior.style, pips=True, large_print=False)
        self._say = self._style.language.say
        self._palette = palette_of(recipe.cover_colour, recipe.cover_accent)
        self._trim = width, height = trim_size(recipe.trim)
        self._unit = min(width / _DESIGNED_FOR.width, height / _DESIGNED_FOR.height)
        self._margin = max(0.3 * INCH, 32 * self._unit)
        self._area = Size(width - 2 * self._margin, height - 2 * self._margin)
        self._title = book_title(recipe, self._style)
        self._volume = book_volume(recipe, self._style)
        # A plain grid speaks for the book if it has any.
        self._items = sorted(interior.items, key=lambda item: bool(item.board.squares))

    def draw(self) -> Drawing:
        spine = spine_width(self._recipe, len(self._interior))
        width, height = 2 * (self._trim.width + BLEED) + spine, self._trim.height + 2 * BLEED
        inside = BLEED + self._margin
        shapes = (
            Rect(0, 0, width, height, stroke=0, fill=self._palette.ground),
            self._back().at(inside, inside),
            self._spine(spine).turned(width / 2, height / 2, 90),
            *self._front(inside + self._trim.width + spine, inside),
        )
        return Drawing(width, height, shapes)

    def _front(self, x: float, y: float) -> Iterator[Shape]:
        style, palette, unit, (width, height) = self._style, self._palette, self._unit, self._area
        tag = style.paragraph(self._tag().upper(), width, 12 * unit, CENTRE, True, palette.accent)
        title = style.headline(self._title, width, round(68 * unit), CENTRE, 2, palette.text, 1.06)
        subtitle = book_subtitle(self._recipe, style)
        under = style.paragraph(subtitle, width, 17 * unit, CENTRE, ink=palette.soft)
        volume = style.paragraph(self._volume, width, 24 * unit, CENTRE, True, palette.accent)
        top = stack([space(2 * unit), tag, title, under, volume], 7 * unit)
        author = style.paragraph(self._recipe.author, width, 21 * unit, CENTRE, True, palette.text)
        gap = 14 * unit
        room = Size(width, height - top.height - gap - (author.height and author.height + gap))
        if room.height < _LEAST_ART_SHARE * height:
            texts = {"title": title, "subtitle": under, "author": author}
            raise InputError(about(tallest(texts), Phrase("recipe.cover_full")))
        if self._recipe.cover_image:
            with located(NamedOption("cover_image")):
                photo = fitted_photo(self._recipe.cover_image, room, palette.ground, self._warn)
            yield photo._replace(x=x + photo.x, y=y + top.height + gap + photo.y)
        else:
            yield draw_art(self._items, room, palette, style).at(x, y + top.height + gap)
        yield from (top.at(x, y), author.at(x, y + height - author.height))

    def _tag(self) -> str:
        """What a buyer looks for first: how hard, and whether in large print."""
        levels = {item.level for item in self._items if item.level}
        names = [self._say(f"level.{level}") for level in sorted(levels, key=lambda one: one.rank)]
        if len(names) > 1:
            names = [self._say("cover.levels", easiest=names[0], hardest=names[-1])]
        large = [self._say("cover.large_print")] if self._recipe.large_print else []
        return " \N{MIDDLE DOT} ".join([*names, *large])

    def _back(self) -> Drawing:
        """The list of sections and the ornament give way to a long text."""
        style, palette, unit = self._style, self._palette, self._unit
        width, gap = min(self._area.width - 28 * unit, _WIDEST_BACK * unit), 22 * unit
        indent, floor = (self._area.width - width) / 2, self._trim.height - _BARCODE_TOP
        height = floor - self._margin - gap / 2
        name, size = tidy(self._title), round(26 * unit)
        lines = len(style.wrap(name, width, 0.75 * size, bold=True)[:2])  # rather than go small
        title = style.headline(name, width, size, lines=max(1, lines), ink=palette.text)
        heading = stack([space(10 * unit), title, rule(54 * unit, 3.5, palette.accent)], 10 * unit)
        texts = (self._back_text(width, points * unit) for points in (13, 12, 11, 10))
        sections = self._sections(self._interior.section_headings, width)
        chain = draw_chain(_CHAIN, 32 * unit, style, palette.accent, ink_on(palette.accent))
        choices = [[sections, widened(chain, width)], [sections], [widened(chain, width)], []]
        tried = (stack([heading, text, *extras], gap) for text in texts for extras in choices)
        if not (body := next((one for one in tried if one.height <= height), None)):
            raise InputError(about("back_text", Phrase("recipe.back_full")))
        beside_barcode = self._trim.width - _BARCODE_LEFT - self._margin - indent - gap / 2
        foot = style.paragraph(
            self._recipe.publisher, beside_barcode, 11 * unit, bold=True, ink=palette.soft
        )
        if foot.height > self._area.height - height:
            raise InputError(about("publisher", Phrase("recipe.barcode")))
        tops = 0.4 * (height - body.height), self._area.height - foot.height
        return Drawing(*self._area, (body.at(indent, tops[0]), foot.at(indent, tops[1])))

    def _back_text(self, width: float, size: float) -> Drawing:
        text, items = self._recipe.back_text, self._items
        if text is None:
            promise = "cover.unique" if all(item.level for item in items) else "cover.answers"
            text = f"{self._style.language.tell(rules_of(items[:1])[0])}\n\n{self._say(promise)}"
        with located(NamedOption("back_text")):
            blocks = list(body_text(text, width, self._style, size, self._palette.text))
        return stack(blocks[:-1])  # without the space after the last paragraph

    def _sections(self, headings: Sequence[Heading], width: float) -> Drawing:
        style, palette, size = self._style, self._palette, 12 * self._unit
        line = rule(width, THIN, palette.line)
        rows = [line]
        for title, detail, _, level in headings:
            name = style.paragraph(tidy(title), 0.42 * width, size, bold=True, ink=palette.text)
            numbers = style.paragraph(detail, 0.4 * width, 0.9 * size, RIGHT, ink=palette.soft)
            dots = level_dots(level, 0.24 * size, palette.accent) if level else Drawing(1, 0)
            cells = name, widened(dots, 0.18 * width), numbers
            rows += [side_by_side(cells, align=CENTRE), line]
        return stack(rows, 0.4 * size)

    def _spine(self, thickness: float) -> Drawing:
        """Lying flat. Capitals have no descenders, and so fit a thinner spine."""
        title = " \N{MIDDLE DOT} ".join(filter(None, [tidy(self._title), self._volume]))
        author = tidy(self._recipe.author)
        choices = (title, author), (title.upper(), author.upper()), (title, ""), (title.upper(), "")
        if len(self._interior) >= _LEAST_PAGES_FOR_SPINE_TEXT:
            for words in choices:
                with suppress(InputError):  # the font may lack a capital
                    if line := self._spine_line(*words, thickness - 2 * _CLEAR_OF_FOLD):
                        return line
        return Drawing(0, 0)

    def _spine_line(self, title: str, author: str, room: float) -> Drawing | None:
        typeface, length = self._style.typeface, self._area.height
        width = typeface.width(f"{title}    {author}", bold=True)
        glyphs = [glyph_of(character, typeface, True) for character in f"{title}{author}H"]
        top, bottom = max(one.top for one in glyphs) / EM, min(one.bottom for one in glyphs) / EM
        size = min(_LARGEST_SPINE_TEXT, room / (top - bottom), length / width)
        if size < SMALLEST_TEXT:
            return None
        y, align = size * (top + bottom) / 2, 0 if author else CENTRE
        name = Text(align * length, y, title, size, align, True, self._palette.text)
        by = Text(length, y, author, size, RIGHT, True, self._palette.accent)
        return Drawing(length, 0, (name, by))
