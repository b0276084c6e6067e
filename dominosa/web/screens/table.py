"""`/table`: the games. The browser asks for each change, even for a computer's move."""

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
from dominosa.core.errors import DominosaError, InputError, LimitError, located
from dominosa.core.messages import NamedOption
from dominosa.core.options import Option
from dominosa.core.phrases import Phrase
from dominosa.core.wording import load_language
from dominosa.games import Match
from dominosa.games.match import check_names
from dominosa.games.records import parse_match, record_text
from dominosa.games.referee import Referee
from dominosa.games.rules import RULES, rules_for
from dominosa.render.options import Sheet
from dominosa.web.forms import values_of
from dominosa.web.matches import DAYS_KEPT, GoneError, Place, StaleError, Store, client_name
from dominosa.web.pages import Refusal, download, language_of, page
from dominosa.web.safety import shared_links
from dominosa.web.scenes import Scene, past_scene, referee_of, scene, summary
from dominosa.web.work import work

LENGTHS = {
    "target": Option("target", int, None, "", least=1, most=500),
    "deals": Option("deals", int, None, "", least=1, most=50),
}
MOST_KILOBYTES = 100

_SEED_BITS = 53  # too many to search for the one that deals a known hand
_MOST_SUMMARIES = 100  # in one request
_SECONDS_BETWEEN_LOOKS = 0.2
_LOOKS_BETWEEN_PULSES = 20  # by which a screen knows that the app still answers

router = APIRouter()


class NewMatch(BaseModel):
    game: str
    players: list[str] = Field(max_length=10)
    target: int | str | None = None
    """As it was typed, like `deals`. Without one, the game's usual holds."""
    deals: int | str | None = None
    apart: bool = False
    """Whether each person has a screen of their own."""


class Links(BaseModel):
    links: list[str] = Field(max_length=_MOST_SUMMARIES)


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
    tell = load_language(language_of(request)).tell
    limits = {"lengths": LENGTHS, "days": DAYS_KEPT, "bytes": MOST_KILOBYTES * 1000}
    return page(request, "table", link=None, games=RULES, limits=limits, tell=tell)


@router.get("/table/{link}")
async def seat_page(request: Request, link: str) -> Response:
    _stored(_store().find(link).record)
    return page(request, "table", ["match"], link=link)


@router.get("/_/table/pictures/{game}")
async def picture(request: Request, game: str) -> Response:
    if game not in RULES:
        raise Refusal(404, "app.not_found")
    return Response(picture_svg(game, Sheet(lang=language_of(request))), media_type="image/svg+xml")


@router.post("/_/table/new")
async def start(request: Request, new: NewMatch) -> str:
    with located(NamedOption("game")):
        rules_for(new.game)
    with located(NamedOption("players")):
        rules_for(new.game, len(new.players))
        check_names(new.players)
    target = _length(new.game, "target", new.target)
    deals = _length(new.game, "deals", new.deals)
    match = _shuffled(new.game, new.players, target, deals)
    people = Referee(match).people
    return _keep(request, match, people if new.apart and people else [None])


@router.post("/_/table/open")
async def open_record(request: Request) -> str:
    data = await request.body()
    with located(NamedOption("record")):
        if len(data) > MOST_KILOBYTES * 1000:
            raise LimitError(Phrase("record.too_large", most=MOST_KILOBYTES))
        try:
            text = decode(data)
        except InputError:
            raise InputError(Phrase("record.foreign")) from None
        match = parse_match(text, "")
    return _keep(request, match, [None])


@router.post("/_/table/summaries")
async def summaries(request: Request, asked: Links) -> list[Scene]:
    """A row of "Your matches" for each of the links that still leads to a match."""
    places = []
    for link in asked.links:
        with suppress(GoneError):
            places.append(_store().find(link))
    return await work(request, _summaries, places, language_of(request)) if places else []


@router.get("/_/table/{link}")
async def look(request: Request, link: str, seat: int | None = None) -> Scene:
    """At a shared screen, `seat` asks for the hand of the person to move."""
    place = _store().find(link)
    referee = referee_of(_stored(place.record))
    language = load_language(language_of(request))
    return scene(referee, _viewer(place, referee, seat), language) | {
        "step": place.step,
        "revision": place.revision,
        "isShared": place.own.number is None and len(referee.people) > 1,
        "isHost": place.is_host,
        "hasRecord": place.finished is not None,
        "company": _company(place),
        "invitations": _invitations(request, place),
    }


@router.post("/_/table/{link}")
async def apply_order(request: Request, link: str, order: Order, seat: int | None = None) -> Scene:
    """The scene after an order, with any `note` on it and the move that a `hint` suggests."""
    place = _store().find(link)
    referee = referee_of(_stored(place.record))
    if order.action in ("advance", "deal", "rematch"):
        await _go_on(request, place, referee, order)
        return await look(request, link, seat)
    if order.step != place.step:
        raise StaleError
    viewer = _viewer(place, referee, seat)
    note: list[str] = []
    hint = None
    if order.action == "hint":
        hint, note = await work(request, referee.hint, viewer)
    elif order.action == "undo":
        note = [referee.undo(viewer)]
        _save(place, referee.match)
    else:
        referee.play(viewer, order.move)
        _save(place, referee.match)
    tell = load_language(language_of(request)).tell
    said = {"note": " ".join(map(tell, note)), "hint": hint and str(hint)}
    return await look(request, link, seat) | said


@router.post("/_/table/{link}/seats/{number}")
async def renew_link(link: str, number: int) -> str:
    """The seat's new link. Its old one ends."""
    place = _store().find(link)
    if not place.is_host:
        raise Refusal(403, "table.only_host")
    for seat in place.seats:
        if seat.number == number:
            return _store().renew(seat.link)
    raise Refusal(404, "app.not_found")


@router.get("/_/table/{link}/events")
async def events(request: Request, link: str) -> Response:
    """Each event is a whole scene, and the first comes at once, so nothing can be missed."""
    if not _store().find(link).own.has_joined:
        with suppress(Refusal):  # a store that cannot be written can still be watched
            _store().join(link)

    async def scenes() -> AsyncIterator[str]:
        sent = None
        looks = 0
        with suppress(Refusal, DominosaError):  # the screen asks again, and is then told why
            while not request.app.state.server.should_exit:
                place = _store().find(link)
                looks += 1
                if place != sent:
                    sent = place
                    yield f"retry: 1000\ndata: {json.dumps(await look(request, link))}\n\n"
                elif looks % _LOOKS_BETWEEN_PULSES == 0:
                    yield "event: pulse\ndata: null\n\n"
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


def _length(game: str, name: str, typed: int | str | None) -> int | None:
    """The target or the number of deals, held to the app's limits and to the game."""
    text = "" if typed is None else str(typed).strip()
    if not text:
        return None
    length: int = values_of(LENGTHS, {name: text})[name]
    with located(NamedOption(name)):
        rules_for(game, **{name: length})
    return length


def _shuffled(game: str, players: Sequence[str], target: int | None, deals: int | None) -> Match:
    return Match(game, players, seed=secrets.randbits(_SEED_BITS), target=target, deals=deals)


def _keep(request: Request, match: Match, seats: Sequence[int | None]) -> str:
    """In public, each client has a share of the store."""
    client = None
    if request.app.state.access.is_public and request.client:
        client = client_name(request.client.host)
    return _store().add(record_text(match), match.over, seats, client)


def _save(place: Place, match: Match) -> None:
    _store().change(place.own.link, place.step, record_text(match), match.over)


def _stored(record: str) -> Match:
    try:
        return parse_match(record, "")
    except InputError as error:
        raise InputError(Phrase("table.match_damaged", reason=error.message)) from None


async def _go_on(request: Request, place: Place, referee: Referee, order: Order) -> None:
    """Every screen at a table asks for these, so it is no fault that another was first."""
    if order.step != place.step:
        return
    match = referee.match
    if order.action != _next_action(referee):
        raise StaleError
    if order.action == "advance":
        referee.deal.play(await work(request, referee.automatic_move))
    elif not _is_last_to_be_ready(place):
        return
    elif order.action == "deal":
        match.current_deal()
    else:
        match = _shuffled(match.game, match.players, match.rules.target, match.rules.deals)
    with suppress(StaleError):
        _save(place, match)


def _next_action(referee: Referee) -> str:
    if referee.match.over:
        return "rematch"
    if referee.deal.outcome:
        return "deal"
    return "move" if referee.needs_choice else "advance"


def _is_last_to_be_ready(place: Place) -> bool:
    """A result stays on every phone until each has asked to go on."""
    _store().set_ready(place.own.link, place.step)
    return all(seat.is_ready for seat in _store().find(place.own.link).seats)


def _viewer(place: Place, referee: Referee, asked: int | None) -> int | None:
    """Whose hand a link may see. A shared screen loses it as soon as the turn passes."""
    if place.own.number is not None:
        return place.own.number
    if len(referee.people) == 1:
        return referee.people[0]
    is_to_move = asked == referee.deal.turn and not referee.deal.outcome
    return asked if is_to_move and asked in referee.people else None


def _company(place: Place) -> list[Scene]:
    """The people who play on a phone each."""
    if len(place.seats) == 1:
        return []
    return [
        {
            "seat": seat.number,
            "hasJoined": seat.has_joined,
            "isReady": seat.is_ready,
            "renewed": seat.renewed,
        }
        for seat in place.seats
    ]


def _invitations(request: Request, place: Place) -> list[Scene]:
    """For the host, the links that nobody has followed yet."""
    waiting = [seat for seat in place.seats[1:] if place.is_host and not seat.has_joined]
    return [
        {"seat": seat.number, "link": link, "code": segno.make_qr(link).svg_data_uri(light="#fff")}
        for seat in waiting
        for link in shared_links(request, f"/table/{seat.link}")
    ]


def _summaries(places: Sequence[Place], code: str) -> list[Scene]:
    """In a worker, as each match is played through. One damaged record does not hide the rest."""
    rows = []
    for place in places:
        with suppress(InputError):
            referee = referee_of(parse_match(place.record, ""))
            row = summary(referee, _viewer(place, referee, None), load_language(code))
            rows.append(row | {"link": place.own.link, "changed": place.changed})
    return rows


def _finished(link: str) -> Match:
    """A record has every tile and the seed, so that of a match in play is never sent."""
    text = _store().find(link).finished
    if text is None:
        raise Refusal(409, "table.unfinished")
    return _stored(text)
