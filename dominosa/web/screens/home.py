"""`/`: a puzzle to play at once, and the way to each screen."""

from datetime import date
from functools import lru_cache
from typing import Any
from urllib.parse import urlencode

from fastapi import APIRouter, Request, Response

from dominosa.actions.generate import generate
from dominosa.core.options import options_of
from dominosa.core.progress import Listener
from dominosa.core.verdicts import Level
from dominosa.grids.requests import NewGrids
from dominosa.page import page_data
from dominosa.render.options import Sheet
from dominosa.web.forms import values_of
from dominosa.web.pages import language_of, page
from dominosa.web.puzzles import SECONDS, entry_in
from dominosa.web.safety import MOST
from dominosa.web.work import work

router = APIRouter()

_USUAL_ORDER = 6
_LEAST_ORDER = 2
_LEVELS_OF_LEAST_ORDER = (Level.EASY, Level.MEDIUM)
"""No 3x4 puzzle is harder. Each larger size has every level."""


@router.get("/")
def home(request: Request) -> Response:
    today = _puzzle_of(date.today(), language_of(request))
    return page(request, "home", ["level"], today=today, offers=offers())


def offers() -> list[tuple[int, Level]]:
    """Each order, with each level that its puzzles can have."""
    return [
        (order, level)
        for order in range(_LEAST_ORDER, MOST["order"] + 1)
        for level in (_LEVELS_OF_LEAST_ORDER if order == _LEAST_ORDER else Level)
    ]


@router.get("/_/home/puzzle")
async def new_puzzle(request: Request, order: str, level: Level, seed: int) -> Any:
    wanted = NewGrids(
        **values_of(options_of(NewGrids), {"order": order}), level=(level,), seed=seed
    )
    return await work(request, _playable, wanted, language_of(request))


@router.post("/_/home/puzzle")
async def kept_puzzle(request: Request) -> Any:
    """That of a draft, which has it as text."""
    return await work(request, _playable_again, await request.body(), language_of(request))


@lru_cache(maxsize=10)
def _puzzle_of(day: date, lang: str) -> dict[str, Any]:
    """It takes milliseconds and no choice of a visitor's, so it need not wait for a worker."""
    seed = day.toordinal()
    wanted = NewGrids(order=_USUAL_ORDER, level=(Level.EASY,), seed=seed, no_verify=True)
    query = urlencode({"order": _USUAL_ORDER, "level": Level.EASY, "seed": seed})
    return {"day": day.isoformat(), "query": query, "data": _playable(wanted, lang)}


def _playable_again(text: bytes, lang: str) -> dict[str, Any]:
    return page_data([entry_in(text).examined(SECONDS)], Sheet(lang=lang))


def _playable(wanted: NewGrids, lang: str) -> dict[str, Any]:
    return page_data(list(generate(wanted, Listener())), Sheet(lang=lang))
