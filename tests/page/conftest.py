import os

import pytest

from dominosa import Sheet
from dominosa.kinds import entry_of
from dominosa.page import to_html
from tests.page.browsing import CHROMIUM


@pytest.fixture(scope="package")
def browser():
    if not CHROMIUM:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not installed")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a page of puzzles from disk. Any error in it, or any request, fails the test."""
    troubles, contexts = [], []

    def open_page(*subjects, options=(), script="", framed="", **sheet):
        path = tmp_path / "page.html"
        entries = [entry_of(subject).examined() for subject in subjects]
        path.write_text(to_html(entries, Sheet(**sheet)), "utf-8")
        own = {path.as_uri()}
        if framed:
            (path := tmp_path / "host.html").write_text(f"<iframe src=page.html {framed}></iframe>")
            own.add(path.as_uri())
        contexts.append(context := browser.new_context(**dict(options), reduced_motion="reduce"))
        page = context.new_page()
        page.on("console", lambda message: troubles.append(message.text))
        page.on("pageerror", lambda error: troubles.append(error.stack))
        page.on("request", lambda request: request.url in own or troubles.append(request.url))
        page.add_init_script(script)
        page.goto(path.as_uri())
        return page.frames[-1] if framed else page

    yield open_page
    for context in contexts:
        context.close()
    assert troubles == []
