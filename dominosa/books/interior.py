"""A book's pages: their order, margins and numbers, and fitting them to the print rules."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import count, groupby
from typing import NamedTuple

from dominosa.books import title_pages
from dominosa.books.lessons import Syllabus, how_to_play, lesson_blocks
from dominosa.books.print_rules import LEAST_PAGES, check_print_rules, least_gutter, most_pages
from dominosa.books.prose import body_text, chapter_heading, flow
from dominosa.books.recipe import Recipe, Section, trim_size
from dominosa.books.title_pages import Heading
from dominosa.core.errors import InputError, located
from dominosa.core.messages import InSection, NamedOption, about
from dominosa.core.phrases import Phrase
from dominosa.core.wording import load_language
from dominosa.render.fonts import load_typeface
from dominosa.render.items import Item, answer_items
from dominosa.render.lessons import Lesson
from dominosa.render.pagination import FitError, Page, evened, paginate, with_remedies
from dominosa.render.panels import TO_LOOK_UP, TO_SOLVE, Scale
from dominosa.render.shapes import (
    DARK,
    INCH,
    LEFT,
    RIGHT,
    Drawing,
    Shape,
    Size,
    photos_in,
    side_by_side,
    widened,
)
from dominosa.render.style import Style, tidy

_FOOTER_TEXT = 9.0
_FOOTER_GAP = 8.0
_NARROWEST_PAGE = 2.75 * INCH
_NARROWEST_LARGE_PRINT_PAGE = 4 * INCH
_GUTTER_COMFORT = 0.375  # inches past the least, so that a pencil need not reach into the fold


class _Leaf(NamedTuple):
    """A page, drawn on demand. Without a `running` title it shows no page number either."""

    draw: Callable[[], Drawing]
    running: str | None = None
    has_photo: bool = False


_BLANK = _Leaf(lambda: Drawing(0, 0))


class Interior:
    """Every page of a book. `sections` holds the items of each section of the recipe."""

    def __init__(
        self, recipe: Recipe, sections: Sequence[Sequence[Item]], gutter: float, scale: Scale
    ) -> None:
        typeface = load_typeface(recipe.font or None)
        with located(NamedOption("lang")):
            language = load_language(recipe.lang)
        switches = recipe.pips, recipe.large_print, recipe.checklist, recipe.markdown
        self.style = Style(typeface, language, *switches)
        self._recipe, self._say, self._scale = recipe, language.say, scale
        self._trim = trim_size(recipe.trim)
        self._margin, self._gutter = recipe.margin * INCH, gutter * INCH
        footer = self.style.label("0", _FOOTER_TEXT).height + _FOOTER_GAP
        self._area = Size(
            self._trim.width - self._margin - self._gutter,
            self._trim.height - 2 * self._margin - footer,
        )
        narrowest = _NARROWEST_LARGE_PRINT_PAGE if recipe.large_print else _NARROWEST_PAGE
        if min(self._area) < narrowest:
            raise InputError(about("trim", Phrase("recipe.no_room")))
        self.warnings: list[str] = []
        self._leaves: list[_Leaf] = []
        self._headings: list[Heading] = []
        self._puzzle_starts: list[int] = []
        self.items = [item for items in sections for item in items]
        # What each item says of its counterpart, filled in as the pages are counted.
        self._to_answers: dict[int | None, str] = {}
        self._to_puzzles: dict[int | None, str] = {}
        self._contents_page = 5 if recipe.dedication.strip() else 3
        numbers = count(1)
        numbered = [[replace(item, number=next(numbers)) for item in items] for items in sections]
        # The contents come first but are known last. If they outgrow their room, all moves on.
        room, contents = 0, [_BLANK.draw()]
        while len(contents) > room:
            room = len(contents)
            self._add_all(numbered, room)
            contents = title_pages.contents_pages(self._headings, self._area, self.style)
        start = self._contents_page - 1
        self._leaves[start : start + len(contents)] = [_leaf(page) for page in contents]

    def __len__(self) -> int:
        return len(self._leaves)

    @property
    def section_headings(self) -> list[Heading]:
        return [heading for heading in self._headings if heading.detail]

    @property
    def first_pages(self) -> list[int]:
        """The numbers of the title page, the contents, and the first page of each part."""
        headed = (heading.page for heading in self._headings)
        return sorted({1, 3, self._contents_page, *headed, *self._puzzle_starts})

    def page(self, number: int) -> Drawing:
        leaf = self._leaves[number - 1]
        x = self._gutter if number % 2 else self._margin
        content = leaf.draw()
        shapes: list[Shape] = [content.at(x, self._margin)]
        if leaf.has_photo:
            shapes += photos_in(content, x, self._margin)
        if leaf.running is not None:
            y = self._margin + self._area.height + _FOOTER_GAP
            shapes.append(self._footer(number, leaf.running).at(x, y))
        return Drawing(*self._trim, tuple(shapes))

    def add_notes(self) -> None:
        """One more leaf, for the reader to write on."""
        heading = chapter_heading(self._say("book.notes"), self._area.width, self.style)
        self._leaves += [*map(_leaf, flow([heading], self._area)), _BLANK]

    def _add_all(self, sections: Sequence[Sequence[Item]], contents_pages: int) -> None:
        recipe, area, style = self._recipe, self._area, self.style
        self._headings = []
        self._puzzle_starts = []
        self.warnings = []
        self._leaves = [_leaf(title_pages.title_page(recipe, area, style)), _BLANK]
        if recipe.copyright or recipe.isbn.strip():
            self._leaves[1] = _leaf(title_pages.copyright_page(recipe, area, style))
        if recipe.dedication.strip():
            self._leaves += [_leaf(title_pages.dedication_page(recipe, area, style)), _BLANK]
        self._leaves += [_BLANK] * contents_pages
        self._add_prose("introduction", recipe.introduction_title, recipe.introduction)
        for rules in title_pages.common_rules(recipe.sections, sections):
            pages = how_to_play(rules, area, style, self._scale.scarce)
            self._add_chapter(self._say("book.how_to_play"), pages)
        answers, syllabus = [], Syllabus()
        for number, (section, items) in enumerate(zip(recipe.sections, sections, strict=True), 1):
            own = style if section.pips is None else replace(style, pips=section.pips)
            with located(InSection(number)):
                lessons = [] if recipe.lessons is False else syllabus.lessons_for(items)
                self._add_section(number, section, items, lessons, own)
            answers.append((answer_items(items), own))
        self._add_answers(answers)
        self._add_prose("closing", recipe.closing_title, recipe.closing)
        self._turn_to_right_page()

    def _add_prose(self, key: str, title: str | None, text: str) -> None:
        if text.strip():
            title = title or self._say(f"book.{key}")
            with located(NamedOption(f"{key}_title")):
                heading = chapter_heading(title, self._area.width, self.style)
            with located(NamedOption(key)):
                pages = flow([heading, *body_text(text, self._area.width, self.style)], self._area)
            self._add_chapter(title, pages)

    def _add_chapter(self, title: str, pages: Sequence[Drawing]) -> None:
        self._headings.append(Heading(title, "", len(self) + 1))
        self._leaves += [_leaf(page, title) for page in pages]

    def _add_opening(
        self, heading: Heading, text: str, emblem: Drawing, lessons: Sequence[Drawing] = ()
    ) -> None:
        self._turn_to_right_page()
        self._headings.append(heading._replace(page=len(self) + 1))
        first, *rest = title_pages.opening_pages(
            heading, text, emblem, lessons, self._area, self.style
        )
        self._leaves.append(_Leaf(lambda: first, has_photo=bool(photos_in(emblem))))
        self._leaves += [_leaf(page, heading.title) for page in rest]

    def _add_section(
        self,
        number: int,
        section: Section,
        items: Sequence[Item],
        lessons: Sequence[Lesson],
        style: Style,
    ) -> None:
        heading, text = title_pages.section_words(section, items, style)
        taught = lesson_blocks(lessons, self._area.width, replace(style, pips=False))
        if section.image:
            emblem = title_pages.opening_image(section.image, self._area, self.warnings.append)
        else:
            emblem = title_pages.opening_tile(number, self._area, self.style)
        self._add_opening(heading, text, emblem, list(taught))
        per_page = section.per_page or self._recipe.per_page
        self._add_pages(self._paginate(items, self._scale, style, per_page), heading.title)

    def _add_answers(self, sections: Sequence[tuple[Sequence[Item], Style]]) -> None:
        title = self._say("page.answers")
        tile = title_pages.opening_tile(title_pages.DOUBLE_SIX, self._area, self.style)
        self._add_opening(Heading(title), self._say("about.answers"), tile)
        pages = []
        for style, run in groupby(sections, key=lambda section: section[1]):
            answers = [answer for items, _ in run for answer in items]
            pages += self._paginate(answers, TO_LOOK_UP, style)
        self._add_pages(evened(pages), title)

    def _paginate(
        self, items: Sequence[Item], scale: Scale, style: Style, per_page: int | None = None
    ) -> list[Page]:
        try:
            return paginate(items, self._area, scale._replace(references=True), style, per_page)
        except FitError as error:
            remedies = error.advice() or [
                Phrase("fit.larger", option=NamedOption("trim")),
                Phrase("fit.smaller", option=NamedOption("order")),
            ]
            raise InputError(with_remedies(error.message, remedies)) from None

    def _add_pages(self, pages: Sequence[Page], title: str) -> None:
        self._puzzle_starts.append(len(self) + 1)
        for page in pages:
            if page.scale.compact:
                shown, noted, phrase = self._to_puzzles, self._to_answers, "book.answer_page"
            else:
                shown, noted, phrase = self._to_answers, self._to_puzzles, "book.puzzle_page"
            self._leaves.append(_Leaf(partial(page.draw, shown), title))
            noted |= {item.number: self._say(phrase, page=len(self)) for item in page.items}

    def _turn_to_right_page(self) -> None:
        if len(self) % 2:
            self._leaves.append(_BLANK)

    def _footer(self, number: int, running: str) -> Drawing:
        """The page number is at the outer edge, beside the book's title or the section's."""
        style, width, is_right = self.style, self._area.width, number % 2
        folio = style.label(str(number), _FOOTER_TEXT, bold=True)
        text = tidy(running if is_right else title_pages.book_title(self._recipe, style))
        lines = style.wrap(text, 0.75 * width, style.size(_FOOTER_TEXT))
        name = style.label(lines[0] + "..." if len(lines) > 1 else text, _FOOTER_TEXT, ink=DARK)
        line = side_by_side([name, folio] if is_right else [folio, name], 10)
        return widened(line, width, RIGHT if is_right else LEFT)


def _leaf(drawing: Drawing, running: str | None = None) -> _Leaf:
    return _Leaf(lambda: drawing, running)


def lay_out(
    recipe: Recipe,
    sections: Sequence[Sequence[Item]],
    count_pages: bool = True,
    warn: Callable[[str], None] = lambda text: None,
) -> Interior:
    """A book that is too long gives up what the recipe did not ask for, if that is enough.

    One that is a little short gets leaves for notes. Without `count_pages`, the print rules that
    depend on the length are not checked.
    """
    interior, most = _with_gutter(recipe, sections, TO_SOLVE), most_pages(recipe)
    for loss, plainer, scale in _economies(recipe) if count_pages and len(interior) > most else ():
        if len(shorter := _with_gutter(plainer, sections, scale)) <= most:
            warn(Phrase("on_demand.shortened", pages=len(interior), most=most, loss=loss))
            interior = shorter
            break
    for warning in interior.warnings:
        warn(warning)
    if count_pages:
        _pad(interior, recipe, warn)
    check_print_rules(recipe, len(interior) if count_pages else None)
    return interior


def page_count(recipe: Recipe, sections: Sequence[Sequence[Item]]) -> int:
    return len(_with_gutter(recipe, sections, TO_SOLVE))


def _pad(interior: Interior, recipe: Recipe, warn: Callable[[str], None]) -> None:
    """A saved book cannot get more puzzles, and an upgrade may set it closer than it was."""
    filled = len(interior)
    may_pad = recipe.print_on_demand and (recipe.is_resolved or filled == LEAST_PAGES - 2)
    while len(interior) < max(recipe.pages or 0, LEAST_PAGES * may_pad):
        interior.add_notes()
    if len(interior) > filled + 2:
        warn(Phrase("recipe.padded", filled=filled, spare=len(interior) - filled))
    if recipe.pages and filled > recipe.pages:
        warn(about("pages", Phrase("recipe.overrun", pages=filled)))


def _economies(recipe: Recipe) -> Iterator[tuple[str, Recipe, Scale]]:
    loss = Phrase("on_demand.closer")
    if recipe.lessons is None:
        recipe = replace(recipe, lessons=False)
        yield Phrase("on_demand.no_lessons"), recipe, TO_SOLVE
        loss = Phrase("on_demand.no_lessons_closer")
    yield loss, recipe, TO_SOLVE._replace(scarce=True)


def _with_gutter(recipe: Recipe, sections: Sequence[Sequence[Item]], scale: Scale) -> Interior:
    """The book with the gutter that its page count calls for, which the gutter may raise."""
    gutter, pages = -1.0, 0
    while (wanted := _gutter(recipe, pages)) > gutter:
        gutter = wanted
        interior = Interior(recipe, sections, gutter, scale)
        pages = len(interior)
    return interior


def _gutter(recipe: Recipe, pages: int) -> float:
    roomy = max(recipe.margin, least_gutter(pages) + _GUTTER_COMFORT)
    return roomy if recipe.gutter is None else recipe.gutter
