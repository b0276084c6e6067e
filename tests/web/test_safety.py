"""Who is answered, and the limits, over HTTP against a real server."""

import asyncio
import re
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import psutil
import pytest
import uvicorn
from fastapi import FastAPI, Request

from dominosa.web.pages import Refusal
from dominosa.web.safety import Access
from dominosa.web.work import LONG, Crew, Lane, work
from tests.web.serving import serving

SLOW = "/sheet.pdf?count=500&order=15&level=expert&seed=1"


def until(holds):
    for _ in range(1200):
        if found := holds():
            return found
        time.sleep(0.05)
    raise AssertionError("it never happened")


def at_work(server):
    """The workers that are in the folder of a request."""
    found = []
    for process in psutil.Process(server.process.pid).children(recursive=True):
        with suppress(psutil.Error):
            found += [process] * (Path(process.cwd()).parent == server.temporary.resolve())
    return found


def folders(server):
    return list(server.temporary.glob("dominosa-*"))


def asking(server, path):
    """A request that lasts until its socket is closed."""
    line = socket.create_connection(("127.0.0.1", urlsplit(server.url).port))
    line.sendall(f"GET {path} HTTP/1.1\r\nHost: localhost\r\nX-Job: slow\r\n\r\n".encode())
    return line


def test_it_listens_on_loopback_only(server):
    lines = psutil.Process(server.process.pid).net_connections()
    assert {line.laddr.ip for line in lines if line.status == "LISTEN"} == {"127.0.0.1"}


@pytest.mark.parametrize(
    ("host", "status"),
    [("localhost:1", 200), ("other.example", 403), ("localhost.other.example", 403), ("", 403)],
)
def test_a_foreign_host_is_refused(client, host, status):
    assert client.get("/", headers={"Host": host}).status_code == status


@pytest.mark.parametrize(
    "headers",
    [
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
        {"Origin": "http://other.example"},
        {"Origin": "null"},
        {"Referer": "http://other.example/page"},
    ],
)
def test_another_site_may_link_to_a_screen_but_start_no_work(client, headers):
    assert client.get("/make", headers=headers).status_code == 200
    assert client.get("/sheet.pdf", headers=headers).status_code == 403
    assert client.post("/_/make/preview", headers=headers).status_code == 403


def test_with_a_host_nothing_is_answered_without_the_key(tmp_path):
    with (
        serving(tmp_path, "--host", "127.0.0.1") as server,
        httpx.Client(base_url=server.url, timeout=60, trust_env=False) as client,
    ):
        assert len(server.key) >= 16
        assert len([server.process.stdout.readline() for _ in range(10)][-1]) > 30  # the QR code
        for path in ("/", "/_/web/static/app.js", "/nothing", "/?key=wrong", "/?key=%C3%A9"):
            assert client.get(path).status_code == 403
        assert client.get(f"/sheet.pdf?key={server.key}&order=3").content.startswith(b"%PDF")
        assert client.get("/", headers={"Host": "laptop.example"}).status_code == 200  # by cookie


def test_stopping_it_at_work_leaves_nothing_behind(tmp_path):
    with serving(tmp_path) as server, asking(server, SLOW):
        [worker] = until(lambda: at_work(server))
        server.process.terminate()
        server.process.wait()
        until(lambda: not worker.is_running())
        assert not folders(server)


def test_in_public_there_is_no_key_but_a_rate_for_each_client(tmp_path):
    with (
        serving(tmp_path, "--public") as server,
        httpx.Client(base_url=server.url, timeout=60, trust_env=False) as client,
    ):
        linked = {"Host": "school.example", "Sec-Fetch-Site": "cross-site"}
        assert client.get("/sheet.pdf?order=3", headers=linked).status_code == 200
        one, other = ({"X-Forwarded-For": name} for name in ("one", "other"))
        answers = (client.get("/_/progress/x", headers=one) for _ in range(2000))
        refused = next(answer for answer in answers if answer.status_code != 200)
        assert (refused.status_code, refused.headers["Retry-After"]) == (429, "10")
        assert client.get("/_/progress/x", headers=other).status_code == 200


@pytest.mark.parametrize("flag", ["lang", "font", "shape", "exclude", "output", "figure"])
def test_an_address_names_no_file(client, server, flag):
    (secret := server.folder / "secret.toml").write_text('[title]\npuzzle = "Hidden"\n')
    there, missing = (
        client.get("/sheet.pdf", params={flag: path}) for path in (secret, f"{secret}x")
    )
    assert (there.status_code, missing.status_code) == (422, 422)
    assert there.json()["error"][:40] == missing.json()["error"][:40]


@pytest.mark.parametrize("path", ["%2e%2e/safety.py", "..%2f..%2fcli/app.py", "/etc/hostname"])
def test_only_the_static_files_are_served(client, path):
    assert client.get(f"/_/web/static/{path}").status_code == 404


@pytest.mark.parametrize("is_chunked", [False, True])
def test_a_request_has_at_most_25_mb(client, is_chunked):
    head = b'--x\r\nContent-Disposition: form-data; name="files"; filename="a"\r\n\r\n'
    parts = [head, *[bytes(10**6)] * 25]
    answer = client.post(
        "/_/book/open",
        content=iter(parts) if is_chunked else b"".join(parts),
        headers={"Content-Type": "multipart/form-data; boundary=x"},
    )
    assert (answer.status_code, "25 MB" in answer.json()["error"]) == (413, True)


@pytest.mark.parametrize(
    ("query", "field", "limit"),
    [
        ("count=501", "count", "500 puzzles"),
        ("order=16", "order", "up to 15"),
        ("tiles=0..16", "tiles", "up to 15"),
        ("tiles=0..6 x9", "tiles", "136 tiles"),
    ],
)
def test_a_limit_is_named(client, query, field, limit):
    answer = client.get(f"/sheet.pdf?{query}")
    assert (answer.status_code, answer.json()["field"]) == (422, field)
    assert limit in answer.json()["error"]


def test_work_shows_progress_and_stops_when_its_visitor_leaves(client, server):
    with asking(server, "/sheet.pdf?count=500&order=9&level=expert&seed=1"):
        assert until(lambda: client.get("/_/progress/slow").json())["total"] == 500
        [worker] = at_work(server)
    until(lambda: not worker.is_running() and not folders(server))


def test_a_full_queue_answers_503_and_keeps_no_preview_waiting(client, server):
    lines = [asking(server, SLOW) for _ in range(LONG.workers + LONG.most_waiting)]
    until(lambda: len(folders(server)) == len(lines))
    assert client.get(SLOW).status_code == 503
    assert client.post("/_/make/preview?order=3").status_code == 200
    for line in lines:
        line.close()
    until(lambda: not folders(server))
    assert client.get("/sheet.pdf?order=3").status_code == 200


def test_a_worker_that_dies_costs_one_request(client, server):
    with ThreadPoolExecutor() as threads:
        answer = threads.submit(client.get, SLOW)
        until(lambda: at_work(server))[0].kill()
        assert answer.result().status_code == 500
    assert client.get("/sheet.pdf?order=3").status_code == 200


def test_idle_workers_that_die_are_replaced(client, server):
    client.get("/sheet.pdf?order=3")
    for helper in psutil.Process(server.process.pid).children():
        for worker in helper.children():
            with suppress(psutil.NoSuchProcess):
                worker.kill()
    time.sleep(0.5)
    assert 200 in [client.post("/_/make/preview?order=3").status_code for _ in range(2)]
    assert 200 in [client.get("/sheet.pdf?order=3").status_code for _ in range(2)]


@pytest.mark.parametrize(
    ("function", "amount", "said"),
    [(time.sleep, 60, "more than 1 seconds"), (bytearray, 2**33, "out of memory")],
)
def test_work_is_capped_in_time_and_memory(function, amount, said):
    async def run():
        app, lane = FastAPI(), Lane(workers=1, most_waiting=0, seconds=1)
        app.state.access, app.state.crews = Access(), {lane: Crew(lane)}
        app.state.server = uvicorn.Server(uvicorn.Config(app, log_config=None))
        request = Request({"type": "http", "app": app, "headers": []}, asyncio.Queue().get)
        try:
            with pytest.raises(Refusal, match=said):
                await work(request, function, amount, lane=lane)
            assert await work(request, abs, -1, lane=lane) == 1
        finally:
            await app.state.crews[lane].stop()

    with ThreadPoolExecutor() as threads:  # Playwright may have a loop in this one
        threads.submit(asyncio.run, run()).result()


@pytest.mark.parametrize("path", ["/", "/make", "/book", "/sheet.pdf?count=<script>x</script>"])
def test_no_script_is_inline_and_none_may_be(client, path):
    answer = client.get(path, headers={"Accept": "text/html"})
    policy = answer.headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'self';") and "unsafe" not in policy
    for tag in re.findall("<script[^>]*>", answer.text):
        assert " src=" in tag or 'type="application/json"' in tag


def test_a_port_in_use_gets_advice(run, server):
    result = run("app", "--no-open", "--port", urlsplit(server.url).port)
    assert (result.exit_code, "try another --port" in result.stderr) == (2, True)
