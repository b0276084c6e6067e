"""Taking in the bodies of requests, so that many large ones at once do not fill the memory."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from tempfile import SpooledTemporaryFile
from typing import IO

from fastapi import Request
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from dominosa.web.pages import Refusal, error_response

_SMALL_BYTES = 250_000
_MOST_BYTES_ON_DISK = 600_000_000
_MOST_BYTES_AT_WORK = 30_000_000  # each is copied a few times on its way to a worker
_MOST_SECONDS_WAITING = 30
_CHUNK_BYTES = 2**20


class Intake:
    """Middleware. A large body waits in a temporary file until there is room to work on it.

    So a slow upload keeps nobody waiting, and one that breaks off never reaches a screen.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._bytes_on_disk = 0
        self._bytes_at_work = 0
        self._work_ended = asyncio.Condition()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["method"] in ("GET", "HEAD"):
            return await self._app(scope, receive, send)
        request = Request(scope, receive)
        try:
            async with self._body_of(request) as (body, size), self._room_for(size):
                await self._app(scope, _replaying(body, size, receive), send)
        except ClientDisconnect:
            pass
        except Refusal as refusal:
            await error_response(request, refusal)(scope, receive, send)

    @asynccontextmanager
    async def _body_of(self, request: Request) -> AsyncIterator[tuple[IO[bytes], int]]:
        size = 0
        try:
            with SpooledTemporaryFile(_SMALL_BYTES) as body:
                async for chunk in request.stream():
                    size += len(chunk)
                    self._bytes_on_disk += len(chunk)
                    if size > _SMALL_BYTES and self._bytes_on_disk > _MOST_BYTES_ON_DISK:
                        raise Refusal(503, "app.busy")
                    body.write(chunk)
                body.seek(0)
                yield body, size
        finally:
            self._bytes_on_disk -= size

    @asynccontextmanager
    async def _room_for(self, size: int) -> AsyncIterator[None]:
        if size <= _SMALL_BYTES:
            yield
            return
        try:
            async with asyncio.timeout(_MOST_SECONDS_WAITING), self._work_ended:
                await self._work_ended.wait_for(
                    lambda: self._bytes_at_work + size <= _MOST_BYTES_AT_WORK
                )
                self._bytes_at_work += size
        except TimeoutError:
            raise Refusal(503, "app.busy") from None
        try:
            yield
        finally:
            self._bytes_at_work -= size
            async with self._work_ended:
                self._work_ended.notify_all()


def _replaying(body: IO[bytes], size: int, receive: Receive) -> Receive:
    """Gives the body, and after it what the server says, which is that the visitor has gone."""
    has_more = True

    async def replay() -> Message:
        nonlocal has_more
        if not has_more:
            return await receive()
        chunk = body.read(_CHUNK_BYTES)
        has_more = body.tell() < size
        return {"type": "http.request", "body": chunk, "more_body": has_more}

    return replay
