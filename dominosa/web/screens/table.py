"""`/table`: the five games. The browser asks for each change, even for a computer's move."""

import asyncio
import json
import secrets
from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from functools import cache
from typing import Annotated, Literal

import segno
from fastapi import APIRouter, Path, Request, Response
from fastapi.responses import StreamingResponse
from platformdirs import user_data_path
from pydantic import BaseModel, Field

from dominosa.actions.kit import picture_svg
from dominosa.core.decoding import decode
from dominosa.core.errors import InputError
from dominosa.core.wording import load_language
from dominosa.games import Match
from dominosa.games.records import parse_match, record_text
from dominosa.games.referee import Referee
from dominosa.games.rules import RULES
from dominosa.render.options import Sheet
from dominosa.web.matches import DAYS_KEPT, Place, Store
from dominosa.web.pages import Refusal, download, language_of, page
from dominosa.web.safety import shared_links
from dominosa.web.scenes import Scene, past_scene, referee_of, scene
from dominosa.web.work import work

MOST_TARGET, MOST_DEALS, MOST_KILOBYTES = 500, 50, 100

_SEED_BITS = 53  # too many to search for the one that deals a known hand
_SECONDS_BETWEEN_LOOKS = 0.2
_LOOKS_BETWEEN_SIGNS = 75  # a proxy closes a stream that is silent for long

router = APIRouter()


class NewMatch(BaseModel):
    game: str
    players: list[str] = Field(max_length=10)
    target: int | None = Field(None, le=MOST_TARGET)
    deals: int | None = Field(None, le=MOST_DEALS)
    apart: bool = False
    """Whether each person has a screen of their own."""


class Order(BaseModel):
    step: int
    """Of the scene in which it was given."""
    action: Literal["move", "advance", "hint", "undo", "deal", "rematch"]
    move: str = Field("", max_length=100)


@cache
def _store() -> Store:
    return Store(user_data_path("dominosa", appauthor=False) / "matches.sqlite")


@router.get("/table")
async def lobby(request: Request) -> Response:
    limits = {"target": MOST_TARGET, "deals": MOST_DEALS, "days": DAYS_KEPT}
    tell = load_language(language_of(request)).tell
    return page(request, "table", link=None, games=RULES, limits=limits, tell=tell)


@router.get("/table/{link}")
async def seat_page(request: Request, link: str) -> Response:
    _store().find(link)
    return page(request, "table", ["match"], link=link)


@router.get("/_/table/pictures/{game}")
async def picture(request: Request, game: str) -> Response:
    if game not in RULES:
        raise Refusal(404, "app.not_found")
    return Response(picture_svg(game, Sheet(lang=language_of(request))), media_type="image/svg+xml")


@router.post("/_/table/new")
async def start(new: NewMatch) -> str:
    match = _shuffled(new.game, new.players, new.target, new.deals)
    people = Referee(match).people
    seats = people if new.apart and people else [None]
    return _store().add(record_text(match), False, seats)


@router.post("/_/table/open")
async def open_record(request: Request) -> str:
    if len(data := await request.body()) > MOST_KILOBYTES * 1000:
        raise Refusal(413, "table.too_large", most=MOST_KILOBYTES)
    try:
        match = parse_match(decode(data), "")
    except InputError as error:
        raise Refusal(422, "table.bad_record", reason=str(error)) from None
    return _store().add(record_text(match), match.over, [None])


@router.get("/_/table/{link}")
async def look(request: Request, link: str, seat: int | None = None) -> Scene:
    """At a shared screen, `seat` asks for the hand of the person to move."""
    place = _store().find(link)
    referee = referee_of(parse_match(place.record, ""))
    invitations = [
        {"seat": guest, "link": address, "code": segno.make_qr(address).svg_data_uri(light="#fff")}
        for guest, secret in place.invitations.items()
        for address in shared_links(request, f"/table/{secret}")
    ]
    language = load_language(language_of(request))
    return scene(referee, _viewer(place, referee, seat), language) | {
        "step": place.step,
        "isShared": place.seat is None and len(referee.people) > 1,
        "hasRecord": place.finished is not None,
        "invitations": invitations,
    }


@router.post("/_/table/{link}")
async def apply_order(request: Request, link: str, order: Order, seat: int | None = None) -> Scene:
    """The scene after an order, with any `note` on it and the move that a `hint` suggests."""
    place, language = _store().find(link), load_language(language_of(request))
    if order.step != place.step:
        raise Refusal(409, "table.stale")
    referee = referee_of(match := parse_match(place.record, ""))
    viewer, note, hint = _viewer(place, referee, seat), [], None
    if order.action == "move":
        referee.play(viewer, order.move)
    elif order.action == "undo":
        note = [referee.undo(viewer)]
    elif order.action == "hint":
        hint, note = await work(request, referee.hint, viewer)
    elif order.action == "advance" and not (referee.deal.outcome or referee.needs_choice):
        referee.deal.play(await work(request, referee.automatic_move))
    elif order.action == "deal" and referee.deal.outcome and not match.over:
        match.current_deal()
    elif order.action == "rematch" and match.over:
        match = _shuffled(match.game, match.players, match.rules.target, match.rules.deals)
    else:
        raise Refusal(409, "table.stale")
    if not hint:
        _store().change(place.match, order.step, record_text(match), match.over)
    said = {"note": " ".join(map(language.tell, note)), "hint": hint and str(hint)}
    return await look(request, link, seat) | said


@router.get("/_/table/{link}/events")
async def events(request: Request, link: str) -> Response:
    """Each event is a whole scene, and the first comes at once, so nothing can be missed."""
    _store().find(link)
    _store().join(link)

    async def scenes() -> AsyncIterator[str]:
        sent, looks = None, 0
        with suppress(Refusal):  # the match has expired
            while not request.app.state.server.should_exit:
                if (place := _store().find(link)) != sent:
                    sent = place
                    yield f"retry: 1000\ndata: {json.dumps(await look(request, link))}\n\n"
                elif (looks := looks + 1) % _LOOKS_BETWEEN_SIGNS == 0:
                    yield ":\n\n"
                await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)

    unbuffered = {"X-Accel-Buffering": "no"}
    return StreamingResponse(scenes(), media_type="text/event-stream", headers=unbuffered)


@router.get("/_/table/{link}/record")
async def record(link: str) -> Response:
    match = _finished(link)
    return download(f"{match.game}.json", record_text(match).encode())


@router.get("/_/table/{link}/record/{position}")
async def review(request: Request, link: str, position: Annotated[int, Path(ge=0)]) -> Scene:
    return past_scene(_finished(link), position, load_language(language_of(request)))


def _shuffled(game: str, players: Sequence[str], target: int | None, deals: int | None) -> Match:
    return Match(game, players, seed=secrets.randbits(_SEED_BITS), target=target, deals=deals)


def _viewer(place: Place, referee: Referee, asked: int | None) -> int | None:
    """Whose hand a link may see. A shared screen loses it as soon as the turn passes."""
    if place.seat is not None:
        return place.seat
    if len(referee.people) == 1:
        return referee.people[0]
    is_to_move = asked == referee.deal.turn and not referee.deal.outcome
    return asked if is_to_move and asked in referee.people else None


def _finished(link: str) -> Match:
    """A record has every tile and the seed, so that of a match in play is never sent."""
    if (text := _store().find(link).finished) is None:
        raise Refusal(409, "table.unfinished")
    return parse_match(text, "")
