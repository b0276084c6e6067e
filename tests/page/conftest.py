import pytest

from dominosa import Sheet
from dominosa.kinds import entry_of
from dominosa.page import to_html


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a page of puzzles from disk, with its clock stopped.

    Any error in it, or any outside request, fails the test.
    """
    troubles, contexts = [], []

    def is_own(address):
        return address.startswith(tmp_path.as_uri())

    def open_page(*subjects, options=(), script="", framed="", address="", now=None, **sheet):
        path = tmp_path / "page.html"
        entries = [entry_of(subject).examined_for_play() for subject in subjects]
        path.write_text(to_html(entries, Sheet(**sheet)), "utf-8")
        if framed:
            (path := tmp_path / "host.html").write_text(f"<iframe src=page.html {framed}></iframe>")
        contexts.append(context := browser.new_context(**dict(options), reduced_motion="reduce"))
        context.on("console", lambda message: troubles.append(message.text))
        context.on("weberror", lambda failure: troubles.append(failure.error.stack))
        context.on("request", lambda request: is_own(request.url) or troubles.append(request.url))
        context.clock.install(time=0)
        context.clock.pause_at(now or 3600)  # on a busy machine, a tap would pass for a long press
        page = context.new_page()
        page.add_init_script(script)
        page.goto(path.as_uri() + address)
        return page.frames[-1] if framed else page

    yield open_page
    for context in contexts:
        context.close()
    assert troubles == []
