"""What a visitor is sent, in their language: a page, a download or an error."""

import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from pydantic import ValidationError
from starlette.exceptions import HTTPException

from dominosa.core.errors import DominosaError
from dominosa.core.messages import InSection, NamedOption, places_of
from dominosa.core.phrases import ENGLISH, Language, Phrase, language_codes, options_in
from dominosa.core.wording import load_language

NAVIGATION = ("make", "book", "solve", "figures", "table")
_TABLES_OF_CHOICES = {"level": "level", "needs": "lesson_title", "shape": "shape_name"}
TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.globals.update(
    navigation=NAVIGATION,
    languages={code: load_language(code).say("app.language_name") for code in language_codes()},
)


class Refusal(HTTPException):
    """An error with a status of its own, and the key and values of its phrase."""

    def __init__(self, status: int, key: str, **values: object) -> None:
        headers = {"Retry-After": "10"} if status in (429, 503) else None
        super().__init__(status, Phrase(key, **values), headers)


def language_of(request: Request) -> str:
    """The code of the one chosen with the switch, or else of the browser's first that we speak."""
    accepted = re.findall(r"(?:^|,)\s*([a-z]+)", request.headers.get("accept-language", "").lower())
    wanted = [request.cookies.get("dominosa-lang", ""), *accepted]
    return next(filter(language_codes().__contains__, wanted), ENGLISH)


def page(
    request: Request, screen: str, tables: Sequence[str] = (), status: int = 200, **context: Any
) -> HTMLResponse:
    """Its script can say the phrases of `[app]`, of the screen's table and of further `tables`."""
    code = language_of(request)
    language = load_language(code)
    phrases = {**load_language(ENGLISH).phrases, **language.phrases}
    prefixes = tuple(f"{table}." for table in ("app", "drafts", screen, *tables))
    words = {key: phrase for key, phrase in phrases.items() if key.startswith(prefixes)}
    template = TEMPLATES.get_template(f"{screen}.html")
    return HTMLResponse(
        template.render(context, screen=screen, lang=code, say=language.say, words=words), status
    )


def download(name: str, data: bytes) -> Response:
    kind = "application/pdf" if name.endswith(".pdf") else "application/octet-stream"
    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='', errors='replace')}"
    return Response(data, media_type=kind, headers={"Content-Disposition": disposition})


class Worded(NamedTuple):
    """A message as a sentence, and the name of the control that it stands beside."""

    sentence: str
    field: str | None


def worded(message: str, language: Language) -> Worded:
    """Options go by their labels."""
    text = language.wording_options(partial(_label, language)).tell(message)
    places = places_of(message)
    starts_with_file = bool(places) and type(places[0]) is str
    if not starts_with_file:
        text = text[:1].upper() + text[1:]
    if not text.endswith((".", "?", "!")):
        text += "."
    return Worded(text, _field_of(message))


def _label(language: Language, option: NamedOption) -> str:
    name, setting = option
    label = language.phrases.get(f"label.{name}", name.replace("_", " "))
    if setting is not None:
        label = language.say("place.at", place=label, message=_choice(language, name, setting))
    return language.say("app.quoted", text=label)


def _choice(language: Language, name: str, setting: object) -> object:
    """A value as its control shows it."""
    if isinstance(setting, bool):
        return language.say(f"choice.switch_{int(setting)}")
    table = _TABLES_OF_CHOICES.get(name)
    key = f"{table}.{setting}" if table else f"choice.{name}_{setting}"
    if name == "order" and key not in language.phrases:
        return language.say("choice.order", order=setting)
    return language.phrases.get(key, setting)


def _field_of(message: str) -> str | None:
    """A book's form names the controls of a section like count@2."""
    name = next((option.name for option in options_in(message)), None)
    for place in places_of(message):
        if isinstance(place, InSection):
            return f"{name or 'kind'}@{place.number}"
    return name


def error_response(request: Request, error: Exception) -> Response:
    """JSON for a script, as `{error, field}`, and a page for a visitor who came by an address."""
    language = load_language(language_of(request))
    message: str = Phrase("app.failed")
    status, headers = 500, None
    if isinstance(error, DominosaError):
        status, message = 422, error.message
    elif isinstance(error, RequestValidationError | ValidationError):
        status, message = 422, Phrase("app.malformed")
    elif isinstance(error, HTTPException):
        status, headers = error.status_code, error.headers
        usual = Phrase("app.not_found" if status == 404 else "app.malformed")
        message = error.detail if isinstance(error.detail, Phrase) else usual
    sentence, field = worded(message, language)
    response: Response = JSONResponse({"error": sentence, "field": field}, status)
    if "text/html" in request.headers.get("accept", ""):
        response = page(request, "error", status=status, sentence=sentence)
    response.headers.update(headers or {})
    return response
