"""Uploads that crowd in or break off, and the machine that the app is put on."""

import asyncio
import socket
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import httpx
from fastapi import FastAPI, Request

from dominosa.web import intake
from tests.web.serving import serving

MEGABYTE = bytes(10**6)


def test_an_upload_that_breaks_off_leaves_no_traceback(server, client):
    address = urlsplit(server.url)
    for path in ("/_/solve/hint", "/_/book/open"):
        head = (
            f"POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: 2000000\r\n"
            "Content-Type: multipart/form-data; boundary=x\r\n\r\n--x\r\n"
        )
        with socket.create_connection((address.hostname, address.port)) as connection:
            connection.sendall(head.encode() + MEGABYTE)
    assert client.post("/_/make/preview?order=3").status_code == 200
    assert "Traceback" not in (server.folder / "log").read_text()


def test_work_is_done_in_a_temporary_folder_with_a_long_name(tmp_path):
    with serving(tmp_path, temporary_name="long" * 30) as running:
        answer = httpx.post(f"{running.url}/_/make/preview?order=3", timeout=120, trust_env=False)
    assert answer.json()["pages"]


def crowd(uploads):
    """The statuses of so many uploads of 1 MB at once, and the most that were at work together."""
    app = FastAPI()
    app.add_middleware(intake.Intake)
    at_work, counts = set(), []

    @app.post("/")
    async def read(request: Request):
        at_work.add(request)
        counts.append(len(at_work))
        assert await request.body() == MEGABYTE
        await asyncio.sleep(0.01)
        at_work.remove(request)

    async def send_all():
        async with httpx.AsyncClient(transport=httpx.ASGITransport(app)) as client:
            sent = (client.post("http://localhost/", content=MEGABYTE) for _ in range(uploads))
            return [answer.status_code for answer in await asyncio.gather(*sent)]

    with ThreadPoolExecutor(1) as thread:  # Playwright may have a loop running in this one
        return thread.submit(asyncio.run, send_all()).result(), max(counts)


def test_large_uploads_take_turns(monkeypatch):
    monkeypatch.setattr(intake, "_MOST_BYTES_AT_WORK", 2 * len(MEGABYTE))
    assert crowd(10) == ([200] * 10, 2)


def test_uploads_past_the_room_on_disk_are_told_that_the_app_is_busy(monkeypatch):
    monkeypatch.setattr(intake, "_MOST_BYTES_ON_DISK", 3 * len(MEGABYTE))
    assert crowd(5)[0] == [200] * 3 + [503] * 2
