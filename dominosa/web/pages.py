"""What a visitor is sent, in their language: a page, a download or an error."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from pydantic import ValidationError
from starlette.exceptions import HTTPException

from dominosa.core.errors import DominosaError
from dominosa.core.options import NAMED_OPTION
from dominosa.core.phrases import ENGLISH, Language, Phrase, language_codes
from dominosa.core.wording import load_language

NAVIGATION = ("make", "book", "solve", "figures", "table")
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

_SECTION = re.compile(r"section ([0-9]+): ")
_FIRST_WORD = re.compile(r"^[a-z]+ ")  # and not a file's name
_PLACE = re.compile(r"\b([a-z_]+): ")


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
    prefixes = tuple(f"{table}." for table in ("app", screen, *tables))
    words = {key: phrase for key, phrase in phrases.items() if key.startswith(prefixes)}
    template = TEMPLATES.get_template(f"{screen}.html")
    return HTMLResponse(
        template.render(context, screen=screen, lang=code, say=language.say, words=words), status
    )


def download(name: str, data: bytes) -> Response:
    kind = "application/pdf" if name.endswith(".pdf") else "application/octet-stream"
    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='', errors='replace')}"
    return Response(data, media_type=kind, headers={"Content-Disposition": disposition})


def worded(message: object, language: Language) -> tuple[str, str | None]:
    """A sentence with the labels of its options, and the option that it is about, if any."""
    text, about, section = language.tell(message), [], ""
    if within := _SECTION.match(text):
        text, section = text[within.end() :], within[1]

    def label(named: re.Match[str]) -> str:
        name, value = named[1].removeprefix("no_"), named[2]
        name = named[1] if f"label.{named[1]}" in language.phrases else name
        about.append(name)
        said = language.phrases.get(f"label.{name}", name.replace("_", " "))
        if value and value not in ("True", "False"):
            said += ": " + language.phrases.get(f"choice.{name}_{value}", value.strip("'"))
        return language.say("app.quoted", text=said)

    text = _PLACE.sub(
        lambda key: f"`{key[1]}`: " if f"label.{key[1]}" in language.phrases else key[0], text
    )
    text = NAMED_OPTION.sub(label, text)
    text = _FIRST_WORD.sub(lambda word: word[0].capitalize(), text)
    sentence, field = (
        text if text.endswith((".", "?", "!")) else f"{text}.",
        next(iter(about), None),
    )
    if section:  # a book's form names its controls like count@2
        return language.say(
            "app.in_section", number=section, text=sentence
        ), f"{field or 'kind'}@{section}"
    return sentence, field


def error_response(request: Request, error: Exception) -> Response:
    """JSON for a script, as `{error, field}`, and a page for a visitor who came by an address."""
    language = load_language(language_of(request))
    message: str = Phrase("app.failed")
    status, headers = 500, None
    if isinstance(error, DominosaError):
        status, message = 422, _translated(error, language)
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


def _translated(error: BaseException, language: Language) -> str:
    """`located` makes English text of a phrase, but the error that it caught still has it."""
    inner = error.__context__
    if isinstance(inner, DominosaError):
        return str(error).replace(str(inner), _translated(inner, language))
    return language.tell(error.args[0])
