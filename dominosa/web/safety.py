"""Who is answered, and how much they may ask."""

import re
import secrets
import time
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import urlencode

from fastapi import Request
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from dominosa.core.errors import LimitError
from dominosa.core.messages import about
from dominosa.core.phrases import Phrase
from dominosa.web.pages import Refusal, error_response, page

MOST_MEGABYTES = 25
MOST_REQUESTS, RATE_SECONDS = 200, 10
"""From one address, in public. A whole class may share an address."""
MOST = {"count": 500, "order": 15, "pages": 600}
"""The puzzles of a download, their highest number, and its pages."""
STATIC = ("/_/web/static", "/_/page/scripts", "/_/page/styles", "/_/render/data")
"""Folders of the package, so that a script's imports are the same on disk and when served."""

_LOOPBACK = re.compile(r"(localhost|127\.0\.0\.1)(:[0-9]+)?", re.IGNORECASE)
_KEY_SECONDS = 365 * 24 * 3600  # the key itself ends with the app
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data: blob:; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "private, no-cache",
}


class Access(NamedTuple):
    """With neither a key nor `is_public`, only this machine is answered."""

    key: str = ""
    is_public: bool = False
    origins: Sequence[str] = ()
    """Where a device on the home network may find the app, such as `http://192.168.1.5:8056`."""


def check_most(name: str, value: int) -> None:
    """Refuse more than the app's limit on something in MOST."""
    if value > MOST[name]:
        raise LimitError(about(name, Phrase(f"app.most_{name}", most=MOST[name])))


def shared_links(request: Request, path: str) -> list[str]:
    """The whole address of a path that has no query, with the key that another device needs.

    The address that a visitor on the app's own machine came by says nothing of what a phone can
    reach. They get one link for each network that may be the home's.
    """
    access: Access = request.app.state.access
    own_names = ("localhost", request.client.host if request.client else "")
    origins: Sequence[str] = [str(request.base_url).rstrip("/")]
    if access.key and request.url.hostname in own_names:
        origins = access.origins
    ending = f"{path}?key={access.key}" if access.key else path
    return [origin + ending for origin in origins]


def is_cross_site(request: Request) -> bool:
    """Browsers send Sec-Fetch-Site only to HTTPS and to loopback."""
    if site := request.headers.get("sec-fetch-site"):
        return site not in ("same-origin", "none")
    source = request.headers.get("origin") or request.headers.get("referer")
    return source is not None and source.split("/")[2:3] != [request.headers.get("host")]


class Guard:
    """Middleware that every request passes."""

    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app, self._access = app, access
        self._period, self._asked = 0, Counter[str]()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        request, key, received = Request(scope), self._access.key, 0
        brings_key = self._is_key(request.query_params.get("key", ""))

        async def counted() -> Message:
            nonlocal received
            message = await receive()
            _check_size(received := received + len(message.get("body", b"")))
            return message

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                if brings_key:
                    traits = f"Path=/; Max-Age={_KEY_SECONDS}; HttpOnly; SameSite=Lax"
                    headers.append("Set-Cookie", f"{_key_cookie(request)}={key}; {traits}")
            await send(message)

        answer = self._app
        if brings_key:
            rest = [pair for pair in request.query_params.multi_items() if pair[0] != "key"]
            scope["query_string"] = urlencode(rest).encode()
        if not brings_key and not self._admits(request):
            reason = "app.no_key" if key else "app.foreign_host"
            answer = page(request, "locked", status=403, reason=reason)
        else:
            try:
                self._check(request)
            except Refusal as refusal:
                answer = error_response(request, refusal)
        return await answer(scope, counted, with_headers)

    def _is_key(self, given: str) -> bool:
        return bool(given) and secrets.compare_digest(given.encode(), self._access.key.encode())

    def _admits(self, request: Request) -> bool:
        if self._access.key:
            return self._is_key(request.cookies.get(_key_cookie(request), ""))
        return self._access.is_public or bool(_LOOPBACK.fullmatch(request.headers.get("host", "")))

    def _check(self, request: Request) -> None:
        """Another site may link to a screen, and no more."""
        path = request.scope["path"]
        if is_cross_site(request) and (request.method != "GET" or path.startswith("/_/")):
            raise Refusal(403, "app.cross_site")
        _check_size(int(request.headers.get("content-length", 0)))
        if self._access.is_public and request.client and not path.startswith(STATIC):
            if (period := int(time.monotonic() / RATE_SECONDS)) != self._period:
                self._period, self._asked = period, Counter()
            self._asked[request.client.host] += 1
            if self._asked[request.client.host] > MOST_REQUESTS:
                raise Refusal(429, "app.too_often")


def _key_cookie(request: Request) -> str:
    """A browser keeps cookies by host alone, so two apps on one machine need two names."""
    _, port = request.scope["server"]
    return f"dominosa-key-{port}"


def _check_size(size: int) -> None:
    if size > MOST_MEGABYTES * 10**6:
        raise Refusal(413, "app.too_large", most=MOST_MEGABYTES)
