"""`/figures`: the atlas, and the counts and layouts of any figure."""

from contextlib import suppress
from dataclasses import asdict
from itertools import islice
from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response

from dominosa.actions.figures import FigureQuery, figure_in_word, from_atlas
from dominosa.actions.solve import count_entry
from dominosa.core.errors import InputError, TimeLimitError, located
from dominosa.core.messages import NamedOption
from dominosa.core.options import options_of
from dominosa.core.phrases import Phrase
from dominosa.kinds import Entry, Search
from dominosa.squares import CountProgress, Counts, lay_out
from dominosa.squares.atlas import SYMMETRIES
from dominosa.squares.count import COUNTABLE_ORDER
from dominosa.squares.figure import ORDERS, square_count
from dominosa.squares.kind import conditions_on
from dominosa.squares.named import NAMED
from dominosa.squares.puzzles import figure_in
from dominosa.squares.solvers import LISTABLE_ORDER
from dominosa.squares.sums import StateFile
from dominosa.web.pages import page
from dominosa.web.puzzles import SECONDS, entry_in, picture_of_layout
from dominosa.web.work import LONG, tell, work

router = APIRouter()

Start = Annotated[int, Query(ge=0, le=10_000)]
_FIGURES_AT_ONCE, _LAYOUTS_AT_ONCE = 24, 12
_SECONDS_A_TURN = 60
"""Of a long count. The browser keeps its state, and asks again for as long as it takes."""
_STATE = Path("state.json")


@router.get("/figures")
async def figures(request: Request) -> Response:
    sets = [{"order": order, "squares": square_count(order)} for order in ORDERS]
    facts = {"sets": sets, "quickOrder": LISTABLE_ORDER, "countedOrder": COUNTABLE_ORDER}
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
async def count(
    request: Request,
    long: bool = False,
    seconds: Annotated[float, Query(gt=0, le=_SECONDS_A_TURN)] = _SECONDS_A_TURN,
) -> Any:
    """The body of a long count may have the `state` that an earlier answer gave."""
    data = await request.body()
    if long:
        return await work(request, _count_on, data, seconds, lane=LONG)
    return await work(request, _count, data)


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


def _count(data: bytes) -> dict[str, object]:
    return _tally(_counts_of(_figure_in(data), Search(time_limit=SECONDS)))


def _count_on(data: bytes, seconds: float) -> dict[str, object]:
    """In a worker, whose folder is its own."""
    entry = _figure_in(data)
    _STATE.write_text(str(entry.extras.get("state", "")), "ascii", "replace")
    subject = entry.any_figure
    state = StateFile(_STATE, figure_in(subject), conditions_on(subject, Search()), ())

    def facts(counts: Counts) -> dict[str, object]:
        sums = state.load()
        share = sums.done / sums.orbits if sums and sums.orbits else float(counts.exact)
        return {**_tally(counts), "share": share, "state": _STATE.read_text()}

    def report(progress: CountProgress) -> None:
        tell(secondsLeft=progress.seconds_left, **facts(progress.counts))

    search = Search(time_limit=seconds, state=str(_STATE), progress=report)
    with located(NamedOption("state")):
        return facts(_counts_of(entry, search))


def _counts_of(entry: Entry, search: Search) -> Counts:
    counts = count_entry(entry, search).details
    assert counts
    return counts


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
