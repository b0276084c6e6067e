"""The order of a book's pages, their margins and their numbers."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import count, groupby
from typing import NamedTuple

from dominosa.books import front_matter, openings
from dominosa.books.front_matter import Heading
from dominosa.books.how_to_play import how_to_play
from dominosa.books.key_checks import trim_size
from dominosa.books.lessons import Lesson
from dominosa.books.prose import body_text, chapter_heading, flow
from dominosa.books.recipe import Recipe, Section
from dominosa.books.teaching import Syllabus, lesson_blocks
from dominosa.core.errors import InputError, located
from dominosa.core.phrases import load_language
from dominosa.core.words import listing
from dominosa.render.fonts import load_typeface
from dominosa.render.items import Item, answer_items
from dominosa.render.pagination import FitError, Page, evened, paginate
from dominosa.render.panels import TO_LOOK_UP, Scale
from dominosa.render.shapes import DARK, INCH, LEFT, RIGHT, Drawing, Size, side_by_side, widened
from dominosa.render.style import Style, tidy

_FOOTER_TEXT = 9.0
_FOOTER_GAP = 8.0
_NARROWEST_PAGE = 2.75 * INCH
_NARROWEST_LARGE_PRINT_PAGE = 4 * INCH


class _Leaf(NamedTuple):
    """A page, drawn on demand. Without a `running` title it shows no page number either."""

    draw: Callable[[], Drawing]
    running: str | None = None


_BLANK = _Leaf(lambda: Drawing(0, 0))


class Interior:
    """Every page of a book. `sections` holds the items of each section of the recipe."""

    def __init__(
        self, recipe: Recipe, sections: Sequence[Sequence[Item]], gutter: float, scale: Scale
    ) -> None:
        with located("font"):
            typeface = load_typeface(recipe.font)
        with located("lang"):
            language = load_language(recipe.lang)
        self.style = Style(typeface, language, recipe.pips, recipe.large_print, recipe.checklist)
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
            raise InputError("trim: too little of the page is left; raise it, or lower the margins")
        self._leaves: list[_Leaf] = []
        self._headings: list[Heading] = []
        self.items = [item for items in sections for item in items]
        # What each item says of its counterpart, filled in as the pages are counted.
        self._to_answers: dict[int | None, str] = {}
        self._to_puzzles: dict[int | None, str] = {}
        numbers = count(1)
        numbered = [[replace(item, number=next(numbers)) for item in items] for items in sections]
        # The contents come first but are known last. If they outgrow their room, all moves on.
        room, contents = 0, [_BLANK.draw()]
        while len(contents) > room:
            room = len(contents)
            self._add_all(numbered, room)
            contents = front_matter.contents_pages(self._headings, self._area, self.style)
        self._leaves[2 : 2 + len(contents)] = [_leaf(page) for page in contents]

    def __len__(self) -> int:
        return len(self._leaves)

    @property
    def section_headings(self) -> list[Heading]:
        return [heading for heading in self._headings if heading.detail]

    def draw(self) -> Iterator[Drawing]:
        for number, leaf in enumerate(self._leaves, 1):
            x = self._gutter if number % 2 else self._margin
            shapes = [leaf.draw().at(x, self._margin)]
            if leaf.running is not None:
                y = self._margin + self._area.height + _FOOTER_GAP
                shapes.append(self._footer(number, leaf.running).at(x, y))
            yield Drawing(*self._trim, tuple(shapes))

    def add_notes(self) -> None:
        """One more leaf, for the reader to write on."""
        heading = chapter_heading(self._say("book.notes"), self._area.width, self.style)
        self._leaves += [*map(_leaf, flow([heading], self._area)), _BLANK]

    def _add_all(self, sections: Sequence[Sequence[Item]], contents_pages: int) -> None:
        recipe, area, style = self._recipe, self._area, self.style
        self._headings = []
        self._leaves = [_leaf(front_matter.title_page(recipe, area, style)), _BLANK]
        if recipe.copyright or recipe.isbn:
            self._leaves[1] = _leaf(front_matter.copyright_page(recipe, area, style))
        self._leaves += [_BLANK] * contents_pages
        self._add_prose("introduction", recipe.introduction_title, recipe.introduction)
        for rules in openings.common_rules(recipe.sections, sections):
            pages = how_to_play(rules, area, style, self._scale.scarce)
            self._add_chapter(self._say("book.how_to_play"), pages)
        answers, syllabus = [], Syllabus()
        for number, (section, items) in enumerate(zip(recipe.sections, sections, strict=True), 1):
            own = style if section.pips is None else replace(style, pips=section.pips)
            with located(f"section {number}"):
                lessons = [] if recipe.lessons is False else syllabus.lessons_for(items)
                self._add_section(number, section, items, lessons, own)
            answers.append((answer_items(items), own))
        self._add_answers(answers)
        self._add_prose("closing", recipe.closing_title, recipe.closing)
        self._turn_to_right_page()

    def _add_prose(self, key: str, title: str | None, text: str) -> None:
        if text.strip():
            title = title or self._say(f"book.{key}")
            with located(f"{key}_title"):
                heading = chapter_heading(title, self._area.width, self.style)
            with located(key):
                pages = flow([heading, *body_text(text, self._area.width, self.style)], self._area)
            self._add_chapter(title, pages)

    def _add_chapter(self, title: str, pages: Sequence[Drawing]) -> None:
        self._headings.append(Heading(title, "", len(self) + 1))
        self._leaves += [_leaf(page, title) for page in pages]

    def _add_opening(
        self, heading: Heading, text: str, pips: int, lessons: Sequence[Drawing] = ()
    ) -> None:
        self._turn_to_right_page()
        self._headings.append(heading._replace(page=len(self) + 1))
        first, *rest = openings.opening_pages(heading, text, pips, lessons, self._area, self.style)
        self._leaves += [_leaf(first), *(_leaf(page, heading.title) for page in rest)]

    def _add_section(
        self,
        number: int,
        section: Section,
        items: Sequence[Item],
        lessons: Sequence[Lesson],
        style: Style,
    ) -> None:
        heading, text = openings.section_words(section, items, style)
        taught = lesson_blocks(lessons, self._area.width, replace(style, pips=False))
        self._add_opening(heading, text, number, list(taught))
        per_page = section.per_page or self._recipe.per_page
        self._add_pages(self._paginate(items, self._scale, style, per_page), heading.title)

    def _add_answers(self, sections: Sequence[tuple[Sequence[Item], Style]]) -> None:
        title = self._say("page.answers")
        self._add_opening(Heading(title), self._say("about.answers"), openings.DOUBLE_SIX)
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
            remedies = [*map(_as_keys, error.remedies)] or ["a larger trim", "a lower order"]
            raise InputError(f"{error}; try {listing(remedies, 'or')}") from None

    def _add_pages(self, pages: Sequence[Page], title: str) -> None:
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
        text = tidy(running if is_right else front_matter.book_title(self._recipe, style))
        lines = style.wrap(text, 0.75 * width, style.size(_FOOTER_TEXT))
        name = style.label(lines[0] + "..." if len(lines) > 1 else text, _FOOTER_TEXT, ink=DARK)
        line = side_by_side([name, folio] if is_right else [folio, name], 10)
        return widened(line, width, RIGHT if is_right else LEFT)


def _leaf(drawing: Drawing, running: str | None = None) -> _Leaf:
    return _Leaf(lambda: drawing, running)


def _as_keys(remedy: Mapping[str, int | bool]) -> str:
    return " with ".join(f"{key} = {str(value).lower()}" for key, value in remedy.items())
