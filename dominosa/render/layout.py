"""Sharing items out over pages."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from dominosa.core.errors import InputError
from dominosa.render.faces import MOST_PIPS
from dominosa.render.items import Item
from dominosa.render.panels import Fit, Scale, draw_panel, fit_panel
from dominosa.render.shapes import Drawing, Size
from dominosa.render.style import Style

# The ways to divide a page for so many items, as (columns, rows).
_Division = tuple[int, int]
_PUZZLE_DIVISIONS = {6: ((2, 3), (3, 2)), 4: ((2, 2),), 2: ((1, 2), (2, 1)), 1: ((1, 1),)}
_ANSWER_DIVISIONS = {
    **{30: ((5, 6),), 24: ((4, 6),), 20: ((4, 5),), 16: ((4, 4),), 15: ((3, 5),)},
    **{12: ((3, 4),), 9: ((3, 3),), 8: ((2, 4),), 6: ((2, 3), (3, 2)), 4: ((2, 2),)},
    **{2: ((1, 2), (2, 1)), 1: ((1, 1),)},
}
_PUZZLE_GAP = Size(26, 20)
_ANSWER_GAP = Size(13, 9)
_STROKE_ROOM = 1.0  # a frame is drawn astride the edge of its panel


class FitError(InputError):
    """An item is not legible in its room. Each of `remedies` is settings that would make it so."""

    def __init__(self, problem: str, remedies: Sequence[Mapping[str, int | bool]]) -> None:
        super().__init__(problem)
        self.remedies = remedies


@dataclass(frozen=True)
class Page:
    """The items of one page, and how each is arranged."""

    items: Sequence[Item]
    fits: Sequence[Fit]
    division: _Division
    area: Size
    scale: Scale
    style: Style

    def draw(self, references: Mapping[int | None, str] | None = None) -> Drawing:
        """`references` has a note for each item's number."""
        room, gap = _room(self.area, self.division, self.scale), _gap(self.scale)
        spare = room.height - max(fit.size.height for fit in self.fits)
        # Spare height goes between the rows, but answers and short rows stay near the top.
        top = 0 if self.scale.compact else min(spare / 2, 24)
        pitch = room.height - max(0, spare - 48) + gap.height
        shapes = []
        for index, (item, fit) in enumerate(zip(self.items, self.fits, strict=True)):
            row, column = divmod(index, self.division[0])
            note = references.get(item.number, "") if references else ""
            x = column * (room.width + gap.width) + (room.width - fit.size.width) / 2
            panel = draw_panel(item, fit, self.scale, self.style, note)
            shapes.append(panel.at(_STROKE_ROOM + x, top + row * pitch))
        return Drawing(*self.area, tuple(shapes))


def paginate(
    items: Sequence[Item], area: Size, scale: Scale, style: Style, per_page: int | None = None
) -> list[Page]:
    """Without `per_page`, each page takes as many items as it holds in comfort."""
    counts = [per_page] if per_page else _counts(len(items), scale)
    pages: list[Page] = []
    start = 0
    while start < len(items):
        for count in counts:
            page = _page(items[start : start + count], count, area, scale, style)
            if page and (count == counts[-1] or all(fit.is_comfortable for fit in page.fits)):
                break
        else:
            raise _refusal(items[start : start + count], count, area, scale, style)
        pages.append(page)
        start += count
    return pages


def _divisions(scale: Scale) -> Mapping[int, Sequence[_Division]]:
    return _ANSWER_DIVISIONS if scale.compact else _PUZZLE_DIVISIONS


def _gap(scale: Scale) -> Size:
    return _ANSWER_GAP if scale.compact else _PUZZLE_GAP


def _counts(total: int, scale: Scale) -> list[int]:
    """The numbers a page to try, falling. A few items are not shrunk to leave a page half empty."""
    counts = list(_divisions(scale))
    enough = min((count for count in counts if count >= total), default=counts[0])
    return [count for count in counts if count <= enough]


def _room(area: Size, division: _Division, scale: Scale) -> Size:
    (columns, rows), gap = division, _gap(scale)
    width = (area.width - 2 * _STROKE_ROOM + gap.width) / columns - gap.width
    return Size(width, (area.height - _STROKE_ROOM + gap.height) / rows - gap.height)


def _page(items: Sequence[Item], count: int, area: Size, scale: Scale, style: Style) -> Page | None:
    def candidates() -> Iterator[Page]:
        for division in _divisions(scale)[count]:
            room = _room(area, division, scale)
            tried = (fit_panel(item, room, scale, style) for item in items)
            fits = list(filter(None, takewhile(bool, tried)))
            if len(fits) == len(items):
                yield Page(items, fits, division, area, scale, style)

    return max(candidates(), key=lambda page: min(fit.cell for fit in page.fits), default=None)


def _refusal(items: Sequence[Item], count: int, area: Size, scale: Scale, style: Style) -> FitError:
    def fits(count: int, **changes: bool) -> bool:
        changed = replace(style, **changes)  # type: ignore[arg-type]
        return all(_page([item], count, area, scale, changed) for item in items)

    item = next((item for item in items if not _page([item], count, area, scale, style)), items[0])
    name = f"{'answer' if scale.compact else 'puzzle'} {item.number or 1}"
    if style.pips and item.highest > MOST_PIPS:
        return FitError(f"pips go up to {MOST_PIPS}, and {name} goes higher", [{"pips": False}])
    fewer = [other for other in _divisions(scale) if other < count and fits(other)]
    remedies: list[Mapping[str, int | bool]] = [{"per_page": fewer[0]}] if fewer else []
    switches = [key for key in ("checklist", "large_print", "pips") if getattr(style, key)]
    remedies += [{key: False} for key in switches if fits(count, **{key: False})]
    if not remedies and fits(1, **dict.fromkeys(switches, False)):
        remedies.append(
            {**({"per_page": 1} if count > 1 else {}), **dict.fromkeys(switches, False)}
        )
    size = f"{item.board.rows}x{item.board.columns}"
    where = f"{count} to a page" if count > 1 else "on the page"
    return FitError(f"{name} ({size}) does not fit legibly {where}", remedies)
