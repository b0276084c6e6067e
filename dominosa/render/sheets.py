"""Items composed as worksheet pages, or as a picture each."""

from bisect import bisect
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from dominosa.core.errors import InputError
from dominosa.core.messages import NamedOption
from dominosa.core.phrases import Number, Phrase
from dominosa.core.wording import load_language
from dominosa.render.dominoes import MOST_PIPS
from dominosa.render.examples import worked_example
from dominosa.render.fonts import load_typeface
from dominosa.render.items import Genre, Item, answer_items, rules_of
from dominosa.render.options import PAPERS, WIDEST_MM, Sheet
from dominosa.render.pagination import STROKE_ROOM, FitError, evened, paginate, with_remedies
from dominosa.render.panels import TO_BROWSE, TO_LOOK_UP, TO_SOLVE, Scale
from dominosa.render.shapes import (
    CENTRE,
    DARK,
    INCH,
    MM,
    RIGHT,
    THIN,
    Drawing,
    Lines,
    Size,
    overlaid,
    padded,
    rule,
    side_by_side,
    space,
    stack,
    widened,
)
from dominosa.render.slots import ENDLESS, PREVIOUS_SHARE, panel, with_answer
from dominosa.render.style import LARGE_PRINT_TEXT, Style

MARGIN = 0.5 * INCH

_FULL_SIZE_MARGIN = 0.25 * INCH
_GAP = 12.0
_FOOTER_TEXT = 8.0
_PICTURE_MARGIN = 10.0
_LEAST_HEADER_WIDTH = 260.0
_HIGHEST_FOR_THE_YOUNG = 4
_SIMPLER = {
    f"rules.{key}": Phrase(f"rules.{simple}")
    for simple, keys in {
        "simple": ["puzzle"],
        "simple_listed": ["copies", "listed", "partial", "partial_listed"],
        "simple_figure": ["figure", "challenge"],
    }.items()
    for key in keys
}
_LARGER_PAPER = {"a4": "a3", "letter": "tabloid"}


def style_of(sheet: Sheet) -> Style:
    typeface, language = load_typeface(sheet.font), load_language(sheet.lang)
    return Style(typeface, language, sheet.pips, sheet.large_print, sheet.checklist)


class Pages:
    """A run of pages under one header. It is laid out at once, and drawn a page at a time."""

    def __init__(self, items: Sequence[Item], sheet: Sheet, paper: Size, scale: Scale) -> None:
        answers = scale is TO_LOOK_UP
        self._style = style = style_of(sheet)
        self._paper = paper
        self.notes: Mapping[int | None, str] = {}
        """What stands beside an item's number."""
        self._margin = _FULL_SIZE_MARGIN if sheet.full_size and not answers else MARGIN
        width = paper.width - 2 * self._margin
        self._header = _header(items, sheet, style, width, answers)
        self._note = ""
        if sheet.full_size and not answers:
            self._note = style.language.say("page.full_size", mm=f"{sheet.tile_mm:g}")
        self._top = self._margin + self._header.height + (_GAP if self._header.height else 0)
        self._bottom = paper.height - self._margin - style.label("0", _FOOTER_TEXT).height
        area = Size(width, self._bottom - self._top - _GAP / 2)
        per_page = None if answers else 1 if sheet.full_size else sheet.per_page
        pages = paginate(items, area, scale, style, per_page)
        self.pages = evened(pages) if answers else pages

    def __len__(self) -> int:
        return len(self.pages)

    def answers(self) -> list[Item]:
        """Grouped by their sheets, where that tells the reader anything."""
        is_grouped = len(self) > 1 and any(len(page.items) > 1 for page in self.pages)
        return answer_items(
            replace(item, sheet=number if is_grouped else None)
            for number, page in enumerate(self.pages, 1)
            for item in page.items
        )

    def draw(self, first: int, total: int) -> Iterator[Drawing]:
        for number, page in enumerate(self.pages, first):
            count = f"{number} / {total}" if total > 1 else ""
            footer = overlaid(
                self._style.label(self._note, _FOOTER_TEXT, ink=DARK),
                widened(self._style.label(count, _FOOTER_TEXT, ink=DARK), page.area.width, RIGHT),
            )
            parts = (
                (self._header, self._margin),
                (page.draw(self.notes), self._top),
                (footer, self._bottom),
            )
            yield Drawing(*self._paper, tuple(part.at(self._margin, y) for part, y in parts))


def puzzle_pages(items: Sequence[Item], sheet: Sheet) -> Pages:
    if sheet.full_size:
        return _full_size_pages(items, sheet)
    scale = TO_BROWSE if all(item.board.finished for item in items) else TO_SOLVE
    return _pages(items, sheet, scale)


def answer_pages(puzzles: Pages, sheet: Sheet, notes: Mapping[int | None, str]) -> Pages:
    pages = _pages(puzzles.answers(), sheet, TO_LOOK_UP)
    pages.notes = notes
    return pages


def _pages(items: Sequence[Item], sheet: Sheet, scale: Scale) -> Pages:
    try:
        return Pages(items, sheet, sheet.paper_size, scale)
    except FitError as error:
        raise _with_advice(error, sheet) from None


def draw_pages(*runs: Pages) -> Iterator[Drawing]:
    """The runs as one document, numbered right through."""
    first, total = 1, sum(map(len, runs))
    for run in runs:
        yield from run.draw(first, total)
        first += len(run)


def draw_picture(items: Sequence[Item], sheet: Sheet, blank: int | None = None) -> Drawing:
    """An item and perhaps an answer, with only the header that was asked for and no paper.

    The room of the item at the place `blank` is left empty.
    """
    if sheet.pips and any(item.highest > MOST_PIPS for item in items):
        raise InputError(Phrase("fit.pips_picture", most=MOST_PIPS, pips=NamedOption("pips")))
    if picture := _picture(items, sheet, blank):
        return picture
    loose = replace(sheet, height_mm=None)
    is_too_narrow = not _picture(items, loose)
    name = "width_mm" if is_too_narrow else "height_mm"
    given = getattr(sheet, name) or 0

    def fits(mm: Any) -> bool:
        return bool(_picture(items, replace(loose, **{name: mm})))

    larger = range(int(given) + 1, WIDEST_MM + 1)
    enough = bisect(larger, False, key=fits)
    if is_too_narrow:
        fault = Phrase("fit.narrow", columns=items[0].board.columns, mm=Number(given))
    else:
        fault = Phrase("fit.low", mm=Number(given))
    if enough < len(larger):
        remedy: object = NamedOption(name, larger[enough])
    else:
        remedy = Phrase("fit.without", option=NamedOption(name))
    raise InputError(with_remedies(fault, [remedy]))


def _picture(items: Sequence[Item], sheet: Sheet, blank: int | None = None) -> Drawing | None:
    style = style_of(sheet)
    margin = STROKE_ROOM if sheet.width_mm or sheet.height_mm or sheet.bare else _PICTURE_MARGIN
    column, height = (mm and mm * MM - 2 * margin for mm in (sheet.width_mm, sheet.height_mm))
    asked = replace(sheet, title=sheet.title or "", rules=bool(sheet.rules or sheet.simple_rules))
    width = column or _LEAST_HEADER_WIDTH * (1.5 if sheet.large_print else 1)
    header = _header(items[:1], asked, style, width)
    room = Size(column or ENDLESS, (height or ENDLESS) - (header.height and header.height + _GAP))
    shown = [Item(item.board) for item in items] if sheet.bare else items
    share = PREVIOUS_SHARE if sheet.answers == "previous" else 1
    if len(items) > 1:
        body = with_answer(shown, room, style, share, blank)
    else:
        is_answer = items[0].board.finished and items[0].genre is not Genre.LAYOUT
        alone = panel(shown[0], room, style, share if is_answer else 1)
        body = alone.drawing if alone else None
    if body is None or header.width > width + STROKE_ROOM:
        return None
    if body.width > width and not height:
        header = _header(items[:1], asked, style, body.width)
    picture = stack([header._replace(shapes=()) if blank == 0 else header, body], _GAP, CENTRE)
    picture = widened(picture, column or picture.width)
    return padded(picture._replace(height=height or picture.height), margin)


def _full_size_pages(items: Sequence[Item], sheet: Sheet) -> Pages:
    cell = sheet.tile_mm * MM

    def on(paper: str) -> Pages | None:
        upright = PAPERS[paper]
        # The real tiles can stand in for a list that has no room.
        for asked in (sheet, replace(sheet, checklist=False)):
            for size in (upright, Size(upright.height, upright.width)):
                with suppress(FitError):
                    return Pages(items, asked, size, Scale(cell, cell, cell))
        return None

    if sheet.per_page not in (None, 1):
        raise InputError(
            Phrase(
                "fit.one_to_a_page", option=NamedOption("per_page"), other=NamedOption("full_size")
            )
        )
    if pages := on(sheet.paper or "a4"):
        return pages
    board = max((item.board for item in items), key=lambda board: board.rows * board.columns)
    fault = Phrase(
        "fit.full_size",
        width=Number(board.columns * sheet.tile_mm),
        height=Number(board.rows * sheet.tile_mm),
        paper=sheet.paper or "a4",
    )
    remedies: list[object] = [NamedOption("paper", paper) for paper in PAPERS if on(paper)]
    remedies.append(Phrase("fit.smaller", option=NamedOption("tile_mm")))
    raise InputError(with_remedies(fault, remedies))


def _with_advice(error: FitError, sheet: Sheet) -> FitError:
    remedies = error.advice(_as_change)
    if not remedies:
        if larger := _LARGER_PAPER.get(sheet.paper or "a4"):
            remedies.append(NamedOption("paper", larger))
        remedies.append(Phrase("fit.picture"))
    return FitError(with_remedies(error.message, remedies), error.remedies)


def _as_change(name: str, value: int | bool) -> object:
    """Not every switch has a flag that turns it off."""
    if value == getattr(Sheet, name):
        return Phrase("fit.without", option=NamedOption(name))
    return NamedOption(name, value)


def _header(
    items: Sequence[Item], sheet: Sheet, style: Style, width: float, answers: bool = False
) -> Drawing:
    say = style.language.say
    genre = items[0].genre if items else Genre.PUZZLE
    title = say(f"title.{genre}") if sheet.title is None else sheet.title
    if answers:
        title = say("page.answers_to", title=title.strip()) if title else say("page.answers")
    parts = [style.headline(title, width, 18 if answers else 24)]
    if title:
        parts.append(rule(width, 1.5))
    if sheet.name_date and not answers:
        parts += [space(4), _name_and_date(width, style)]
    is_simple = sheet.simple_rules
    if is_simple is None:
        is_simple = sheet.pips and all(item.highest <= _HIGHEST_FOR_THE_YOUNG for item in items)
    if sheet.rules is not False and not answers:
        size = LARGE_PRINT_TEXT if is_simple else 10
        rules = [_SIMPLER.get(one.key, one) if is_simple else one for one in rules_of(items)]
        parts += [style.paragraph(style.language.tell(one), width, size) for one in rules]
    if sheet.example and items and not items[0].board.finished:
        parts.append(worked_example(items[0], width, 13 if is_simple else 9.5, style))
    return stack(parts, 5)


def _name_and_date(width: float, style: Style) -> Drawing:
    def blank(key: str, room: float) -> Drawing:
        label = style.label(style.language.say(key), 11, bold=True)
        y = 0.85 * label.height
        line = Lines(((label.width + 5, y, room - THIN, y),), THIN, DARK)
        return Drawing(room, label.height, (label.at(0, 0), line))

    return side_by_side(
        [blank("page.name", 0.66 * width - 14), blank("page.date", 0.34 * width)], 14
    )
