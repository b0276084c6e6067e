"""`/`: a puzzle to play at once, and the way to each screen."""

from datetime import date
from functools import lru_cache
from typing import Any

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
from dominosa.web.work import work

router = APIRouter()


@router.get("/")
def home(request: Request) -> Response:
    puzzle = _puzzle_of(date.today(), language_of(request))
    return page(request, "home", ["choice"], puzzle=puzzle)


@router.get("/_/home/puzzle")
async def new_puzzle(request: Request, order: str, level: Level, seed: int) -> Any:
    wanted = NewGrids(
        **values_of(options_of(NewGrids), {"order": order}), level=(level,), seed=seed
    )
    return await work(request, _playable, wanted, language_of(request))


@lru_cache(maxsize=10)
def _puzzle_of(day: date, lang: str) -> dict[str, Any]:
    """It takes milliseconds and no choice of a visitor's, so it need not wait for a worker."""
    return _playable(NewGrids(level=(Level.EASY,), seed=day.toordinal(), no_verify=True), lang)


def _playable(wanted: NewGrids, lang: str) -> dict[str, Any]:
    return page_data(list(generate(wanted, Listener())), Sheet(lang=lang))
