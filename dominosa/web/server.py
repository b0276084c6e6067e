"""The screens, their files and the guard, put together and served."""

import mimetypes
import pkgutil
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module
from pathlib import Path

import uvicorn
from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from pydantic import ValidationError
from starlette.exceptions import HTTPException

from dominosa.core.errors import DominosaError
from dominosa.web import screens, work
from dominosa.web.intake import Intake
from dominosa.web.pages import TEMPLATES, error_response
from dominosa.web.safety import MOST_MEGABYTES, STATIC, Access, Guard

_PACKAGE = Path(__file__).parents[1]
_SECONDS_TO_FINISH = 1
# A proxy must be the one to close an idle connection, or it may send on one that has just gone.
# Caddy does so after two minutes.
_SECONDS_IDLE = 150

TEMPLATES.globals["megabytes"] = MOST_MEGABYTES


def create_app(access: Access) -> FastAPI:
    names = [each.name for each in pkgutil.iter_modules(screens.__path__, f"{screens.__name__}.")]

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        async with work.crews(names) as app.state.crews:
            yield

    app = FastAPI(lifespan=lifespan, openapi_url=None)
    app.state.access = access
    app.add_middleware(Intake)
    app.add_middleware(Guard, access=access)
    for kind in (DominosaError, HTTPException, RequestValidationError, ValidationError, Exception):
        app.add_exception_handler(kind, error_response)
    for module in (work, *map(import_module, names)):
        app.include_router(module.router)
    mimetypes.add_type("text/javascript", ".js")  # Windows' registry may say otherwise
    for address in STATIC:
        app.mount(address, StaticFiles(directory=_PACKAGE / address.removeprefix("/_/")))
    return app


def serve(listener: socket.socket, access: Access) -> None:
    """Until a signal comes. Requests are not logged: an address may hold a key or a title."""
    app = create_app(access)
    config = uvicorn.Config(
        app,
        log_level="warning",
        server_header=False,
        proxy_headers=access.is_public,
        timeout_keep_alive=_SECONDS_IDLE,
        timeout_graceful_shutdown=_SECONDS_TO_FINISH,
    )
    app.state.server = uvicorn.Server(config)  # an event stream ends on its `should_exit`
    app.state.server.run([listener])
