"""The key that `--host` asks for, in a browser."""

import time

import pytest
from fastapi import FastAPI, Request

from dominosa.web.safety import Access, shared_links
from tests.web.serving import PHONE, serving


def test_a_phone_is_told_legibly_and_keeps_the_keys_of_two_apps_past_its_session(browser, tmp_path):
    (tmp_path / "other").mkdir()
    with (
        serving(tmp_path, "--host", "127.0.0.1") as one,
        serving(tmp_path / "other", "--host", "127.0.0.1") as other,
        browser.new_context(**PHONE, locale="de") as phone,
    ):
        page = phone.new_page()
        assert page.goto(one.url).status == 403
        assert page.evaluate("innerWidth") == PHONE["viewport"]["width"]
        assert "QR-Code" in page.inner_text("h2")
        for app in (one, other):
            page.goto(f"{app.url}/table?key={app.key}")
        assert [page.goto(f"{app.url}/table").status for app in (one, other)] == [200, 200]
        assert all(cookie["expires"] > time.time() + 30 * 86400 for cookie in phone.cookies())


@pytest.mark.parametrize(
    ("client", "host", "offered"),
    [
        ("127.0.0.1", "localhost:1", ["10.0.0.5:1", "10.1.0.2:1"]),
        ("192.168.56.1", "192.168.56.1:1", ["10.0.0.5:1", "10.1.0.2:1"]),
        ("10.1.0.9", "10.1.0.2:1", ["10.1.0.2:1"]),
        ("127.0.0.1", "proxy.example", ["proxy.example"]),
    ],
)
def test_an_invitation_has_an_address_that_a_phone_can_reach(client, host, offered):
    app = FastAPI()
    app.state.access = Access("k", origins=["http://10.0.0.5:1", "http://10.1.0.2:1"])
    asked = {"type": "http", "path": "/", "headers": [(b"host", host.encode())]}
    request = Request({**asked, "app": app, "client": (client, 2), "query_string": b""})
    assert shared_links(request, "/seat") == [f"http://{each}/seat?key=k" for each in offered]
