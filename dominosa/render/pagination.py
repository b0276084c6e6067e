"""Sharing items out over pages."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, starmap, takewhile
from typing import Any

from dominosa.core.errors import InputError
from dominosa.core.messages import NamedOption
from dominosa.core.phrases import Listing, Phrase
from dominosa.render.dominoes import MOST_PIPS
from dominosa.render.items import Item
from dominosa.render.panels import TO_BROWSE, Arrangement, Scale, draw_panel, fit_panel
from dominosa.render.shapes import FAINT, THIN, Drawing, Placed, Size, rule, side_by_side
from dominosa.render.style import Style, too_long

_Division = tuple[int, int]
# The ways to divide a page, as (columns, rows), from the most items to the fewest.
_FOR_PUZZLES = ((2, 3), (3, 2), (2, 2), (1, 2), (2, 1), (1, 1))
_FOR_LAYOUTS = ((3, 4), (3, 3), (2, 4), *_FOR_PUZZLES)
_FOR_ANSWERS = ((6, 7), (5, 6), (4, 6), (4, 5), (4, 4), (3, 5), *_FOR_LAYOUTS)
_PUZZLE_GAP = Size(26, 20)
_ANSWER_GAP = Size(13, 9)
STROKE_ROOM = 1.0  # a frame is drawn astride the edge of its panel


class FitError(InputError):
    """An item is not legible in its room. Each of `remedies` is settings that would make it so."""

    def __init__(self, problem: str, remedies: Sequence[Mapping[str, int | bool]]) -> None:
        super().__init__(problem)
        self.remedies = remedies

    def __reduce__(self) -> tuple[Any, ...]:
        return FitError, (self.message, self.remedies)

    def advice(self, as_change: Callable[[str, int | bool], object] = NamedOption) -> list[object]:
        """Each remedy as a value for a phrase."""
        return [Listing(tuple(starmap(as_change, remedy.items()))) for remedy in self.remedies]


def with_remedies(fault: str, remedies: Sequence[object]) -> Phrase:
    return Phrase("fit.try", fault=fault, remedies=Listing(tuple(remedies), "or"))


@dataclass(frozen=True)
class Page:
    """The items of one page, and how each is arranged."""

    items: Sequence[Item]
    fits: Sequence[Arrangement]
    seats: Sequence[int]
    division: _Division
    area: Size
    scale: Scale
    style: Style

    def draw(self, references: Mapping[int | None, str] | None = None) -> Drawing:
        """`references` has a note for each item's number."""
        room, gap = _room(self.area, self.division, self.scale), _gap(self.scale)
        band = _band(self.items, self.style)
        spare = room.height - band - max(fit.size.height for fit in self.fits)
        # Spare height goes between the rows, but answers and short rows stay near the top.
        top = band if self.scale.compact else min(spare / 2, 24)
        pitch = Size(room.width + gap.width, room.height - max(0, spare - 48) + gap.height)
        shapes = list(self._sheet_headings(pitch)) if band else []
        for seat, item, fit in zip(self.seats, self.items, self.fits, strict=True):
            row, column = divmod(seat, self.division[0])
            note = references.get(item.number, "") if references else ""
            x = column * pitch.width + (room.width - fit.size.width) / 2
            panel = draw_panel(item, fit, self.scale, self.style, note)
            shapes.append(panel.at(STROKE_ROOM + x, top + row * pitch.height))
        return Drawing(*self.area, tuple(shapes))

    def _sheet_headings(self, pitch: Size) -> Iterator[Placed]:
        columns = self.division[0]
        seated = zip(self.items, self.seats, strict=True)
        for sheet, group in groupby(seated, lambda pair: pair[0].sheet):
            seats = [seat for _, seat in group]
            row, column = divmod(seats[0], columns)
            label = _sheet_label(sheet, self.style)
            width = min(len(seats), columns) * pitch.width - _ANSWER_GAP.width
            line = rule(max(0, width - label.width - 6), THIN, FAINT)
            heading = side_by_side([label, line], 6, 0.5)
            yield heading.at(STROKE_ROOM + column * pitch.width, row * pitch.height)


def paginate(
    items: Sequence[Item], area: Size, scale: Scale, style: Style, per_page: int | None = None
) -> list[Page]:
    """Without `per_page`, each page takes as many items as it holds in comfort."""
    counts = [per_page] if per_page else _counts(items, scale)
    pages: list[Page] = []
    start = 0
    while start < len(items):
        # Looking past the page shows whether the last sheet on it is whole.
        ahead = items[start : start + counts[0] + 1]
        for count in counts:
            is_last = count == counts[-1]
            page = _page(ahead, count, area, scale, style, 0 if is_last else scale.comfortable)
            if page and (is_last or all(fit.is_comfortable for fit in page.fits)):
                break
        else:
            raise _refusal(ahead[:count], count, area, scale, style)
        pages.append(page)
        start += len(page.items)
    return pages


def evened(pages: Sequence[Page]) -> list[Page]:
    """The pages, with all boards of one size as small as the smallest of them."""
    cells: dict[tuple[int, int], float] = {}
    for page in pages:
        for item, fit in zip(page.items, page.fits, strict=True):
            cells[item.board.size] = min(fit.cell, cells.get(item.board.size, fit.cell))

    def refitted(page: Page) -> Iterator[Arrangement]:
        for item, fit in zip(page.items, page.fits, strict=True):
            scale = page.scale._replace(most=cells[item.board.size])
            yield fit_panel(item, fit.size, scale, page.style) or fit

    return [replace(page, fits=list(refitted(page))) for page in pages]


def _divisions(scale: Scale) -> Mapping[int, Sequence[_Division]]:
    """By the number of items that they hold."""
    ways = _FOR_ANSWERS if scale.compact else _FOR_LAYOUTS if scale is TO_BROWSE else _FOR_PUZZLES
    return {count: list(alike) for count, alike in groupby(ways, math.prod)}


def _gap(scale: Scale) -> Size:
    return _ANSWER_GAP if scale.compact else _PUZZLE_GAP


def _counts(items: Sequence[Item], scale: Scale) -> list[int]:
    """The numbers a page to try, falling. A few items are not shrunk to leave a page half empty."""
    on_a_sheet = max(Counter(item.sheet for item in items if item.sheet).values(), default=1)
    counts = [
        count
        for count, ((columns, _), *_) in _divisions(scale).items()
        if columns % on_a_sheet == 0 or on_a_sheet % columns == 0
    ]
    enough = min((count for count in counts if count >= len(items)), default=counts[0])
    return [count for count in counts if count <= enough]


def _room(area: Size, division: _Division, scale: Scale) -> Size:
    (columns, rows), gap = division, _gap(scale)
    width = (area.width - 2 * STROKE_ROOM + gap.width) / columns - gap.width
    return Size(width, (area.height - STROKE_ROOM + gap.height) / rows - gap.height)


def _sheet_label(sheet: int | None, style: Style) -> Drawing:
    return style.label(style.language.say("page.sheet", number=sheet), 11, bold=True)


def _band(items: Sequence[Item], style: Style) -> float:
    """The height kept above each row for the headings of sheets."""
    return _sheet_label(items[0].sheet, style).height + 2 if items[0].sheet else 0


def _seats(items: Sequence[Item], division: _Division) -> list[int]:
    """A place for each item that the page takes. A sheet runs over no more rows than it must."""
    columns, rows = division
    seats: list[int] = []
    for _, group in groupby(items, lambda item: item.sheet):
        first, size = seats[-1] + 1 if seats else 0, len(list(group))
        if first % columns + size > columns:
            first += -first % columns
        if seats and first + size > columns * rows:
            break
        seats += range(first, min(first + size, columns * rows))
    return seats


def _page(
    items: Sequence[Item], count: int, area: Size, scale: Scale, style: Style, least: float = 0
) -> Page | None:
    """Cells under `least` are not tried, which saves most of the search."""
    sought = scale._replace(least=max(scale.least, least))

    def candidates() -> Iterator[Page]:
        for division in _divisions(scale)[count]:
            (width, height), seats = _room(area, division, scale), _seats(items, division)
            room, seated = Size(width, height - _band(items, style)), items[: len(seats)]
            tried = (fit_panel(item, room, sought, style) for item in seated)
            fits = list(filter(None, takewhile(bool, tried)))
            if len(fits) == len(seated):
                yield Page(seated, fits, seats, division, area, scale, style)

    def rank(page: Page) -> tuple[bool, float]:
        return min((fit.is_comfortable, fit.merit) for fit in page.fits)

    return max(candidates(), key=rank, default=None)


def _refusal(
    items: Sequence[Item], count: int, area: Size, scale: Scale, style: Style
) -> InputError:
    def fits(count: int, **changes: bool) -> bool:
        changed = replace(style, **changes)  # type: ignore[arg-type]
        return all(_page([item], count, area, scale, changed) for item in items)

    item = next((item for item in items if not _page([item], count, area, scale, style)), items[0])
    name = Phrase("place.answer" if scale.compact else "place.puzzle", number=item.number or 1)
    if style.pips and item.highest > MOST_PIPS:
        return FitError(Phrase("fit.pips", most=MOST_PIPS, name=name), [{"pips": False}])
    if not fits(1) and _page([replace(item, title="")], 1, area, scale, style):
        return too_long(item.title)
    fewer = [other for other in _divisions(scale) if other < count and fits(other)]
    remedies: list[Mapping[str, int | bool]] = [{"per_page": fewer[0]}] if fewer else []
    switches = [key for key in ("checklist", "large_print", "pips") if getattr(style, key)]
    remedies += [{key: False} for key in switches if fits(count, **{key: False})]
    if not remedies and fits(1, **dict.fromkeys(switches, False)):
        remedies.append(
            {**({"per_page": 1} if count > 1 else {}), **dict.fromkeys(switches, False)}
        )
    size = f"{item.board.rows}x{item.board.columns}"
    return FitError(Phrase("fit.crowded", name=name, size=size, count=count), remedies)
