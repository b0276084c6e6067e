"""`/figures`: the atlas, and the counts and layouts of any figure."""

from contextlib import suppress
from dataclasses import asdict
from itertools import islice
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response

from dominosa.actions.figures import FigureQuery, figure_in_word, from_atlas
from dominosa.actions.solve import count_entry
from dominosa.core.errors import InputError, TimeLimitError
from dominosa.core.options import options_of
from dominosa.core.phrases import Phrase
from dominosa.kinds import Entry, Search
from dominosa.squares import CountProgress, Counts, lay_out
from dominosa.squares.atlas import SYMMETRIES
from dominosa.squares.count import COUNTABLE_ORDER
from dominosa.squares.figure import ORDERS, square_count
from dominosa.squares.named import NAMED
from dominosa.squares.solvers import LISTABLE_ORDER
from dominosa.web.pages import page
from dominosa.web.puzzles import SECONDS, entry_in, picture_of_layout
from dominosa.web.work import LONG, QUICK, tell, work

router = APIRouter()

Start = Annotated[int, Query(ge=0, le=10_000)]
_FIGURES_AT_ONCE, _LAYOUTS_AT_ONCE = 24, 12
_SECONDS_TO_ANSWER = 20


@router.get("/figures")
async def figures(request: Request) -> Response:
    sets = [{"order": order, "squares": square_count(order)} for order in ORDERS]
    facts = {"sets": sets, "quickOrder": LISTABLE_ORDER, "countedOrder": COUNTABLE_ORDER}
    facts["minutes"] = LONG.seconds // 60
    return page(request, "figures", ["editor"], facts=facts, named=NAMED, symmetries=SYMMETRIES)


@router.get("/_/figures/atlas")
async def atlas(request: Request, start: Start = 0) -> Any:
    given: dict[str, Any] = {
        name: (options_of(FigureQuery)[name].parse or str)(text)
        for name in ("symmetry", "holes", "within", "solutions")
        if (text := request.query_params.get(name))
    }
    return await work(request, _atlas, FigureQuery(**given), start)


@router.get("/_/figures/outline")
async def outline(figure: str) -> Any:
    return figure_in_word(figure).outline


@router.post("/_/figures/count")
async def count(request: Request, long: bool = False) -> Any:
    lane = LONG if long else QUICK
    seconds = lane.seconds - _SECONDS_TO_ANSWER
    return await work(request, _count, await request.body(), seconds, lane=lane)


@router.post("/_/figures/layouts")
async def layouts(request: Request, start: Start = 0) -> Any:
    return await work(request, _layouts, await request.body(), start)


def _atlas(query: FigureQuery, start: int) -> dict[str, object]:
    found = from_atlas(query)
    shown = [
        {
            "name": figure.name,
            "solutions": counts.solutions,
            "picture": picture_of_layout(lay_out(figure)),
        }
        for figure, counts in islice(found.items(), start, start + _FIGURES_AT_ONCE)
    ]
    return {"total": len(found), "figures": shown}


def _figure_in(data: bytes) -> Entry:
    if (entry := entry_in(data)).kind.is_grid:
        raise InputError(Phrase("unread.figure"))
    return entry


def _count(data: bytes, seconds: int) -> dict[str, object]:
    def report(progress: CountProgress) -> None:
        tell(share=progress.share, secondsLeft=progress.seconds_left, **_tally(progress.counts))

    found = count_entry(_figure_in(data), Search(time_limit=seconds, progress=report))
    assert found.details
    return _tally(found.details)


def _tally(counts: Counts) -> dict[str, Any]:
    """The counts are text, since a script would round them."""
    facts = asdict(counts)
    return {name: str(value) if type(value) is int else value for name, value in facts.items()}


def _layouts(data: bytes, start: int) -> dict[str, object]:
    entry, pictures, is_all = _figure_in(data), [], False
    with suppress(TimeLimitError):
        found = entry.kind.solutions(entry.subject, Search(time_limit=SECONDS))
        for layout in islice(found, start, start + _LAYOUTS_AT_ONCE):
            pictures.append(picture_of_layout(layout))
        is_all = next(found, None) is None
    return {"pictures": pictures, "isAll": is_all}
