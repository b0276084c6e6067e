import httpx
import pytest

from tests.web.serving import DESKTOP, QUICK_FINGERS, serving


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("app")) as running:
        yield running


@pytest.fixture
def client(server):
    with httpx.Client(base_url=server.url, timeout=120, trust_env=False) as client:
        yield client


@pytest.fixture
def visit(browser, server):
    """Opens an address as a new visitor. An error in a script or an outside request fails.

    Only with `guarded=True` do controls wait a moment after they appear or move.
    """
    troubles, contexts = [], []
    own = (server.url, "data:", "blob:")

    def logged(message):
        if not message.text.startswith("Failed to load resource") or "404" in message.text:
            troubles.append(f"{message.text} {message.location}")

    def open_page(path, device=DESKTOP, guarded=False, **options):
        options = {"base_url": server.url, "reduced_motion": "reduce", **device, **options}
        contexts.append(context := browser.new_context(**options))
        if not guarded:
            context.add_init_script(QUICK_FINGERS)
        page = context.new_page()
        page.on("console", logged)
        page.on("pageerror", lambda error: troubles.append(error.stack))
        page.on("request", lambda sent: sent.url.startswith(own) or troubles.append(sent.url))
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert troubles == []
