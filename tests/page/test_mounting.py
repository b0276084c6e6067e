"""The board in another document: from its own files, under a strict policy, with engine hints."""

import json
from dataclasses import replace

import pytest

from dominosa import Sheet
from dominosa.formats import read_entries
from dominosa.kinds import entry_of
from dominosa.page import FOLDER, hint_data, page_data
from tests.page.browsing import Mouse, domino, is_solved, marks_on, message, press, wall
from tests.page.samples import CLUED, SMALL, SOLUTION, WRONG

HOST = """<!doctype html><link rel="stylesheet" href="styles/dominosa.css">
<h1 class="title">Host</h1><button class="card">Own</button><input>
<div id="one"></div><div id="two"></div>"""
MOUNT = """async ([id, data]) => {
  const { mount } = await import("/scripts/mount.js");
  const hints = ({ text }) => window.ask(text);
  window[`board_${id}`] = mount(document.getElementById(id), data, { hints });
}"""
STYLE = "all => all.map(one => [...one.computedStyleMap()].filter(([k]) => k[0] != '-').join())"


@pytest.fixture
def host(browser, tmp_path):
    def serve(route):
        name = route.request.url.removeprefix("http://localhost/")
        if name:
            return route.fulfill(path=FOLDER / name)
        policy = {"Content-Security-Policy": "default-src 'self'"}
        return route.fulfill(body=HOST, content_type="text/html", headers=policy)

    def ask(text):
        (tmp_path / "asked.txt").write_text(text)
        [(_, entry)] = read_entries(tmp_path / "asked.txt")
        return json.loads(json.dumps(hint_data(entry.kind.hint(entry.subject, None))))

    page, troubles = browser.new_page(), []
    page.on("console", lambda line: troubles.append(line.text))
    page.on("pageerror", lambda error: troubles.append(error.stack))
    page.route("**/*", serve)
    page.expose_function("ask", ask)
    page.goto("http://localhost/")
    yield page
    page.close()
    assert troubles == []


def mount(page, subject, element="one"):
    data = page_data([entry_of(subject)], Sheet(), with_help=False)
    page.evaluate(MOUNT, [element, json.loads(json.dumps(data))])


def ask_for(page, button):
    press(page, button)
    page.wait_for_selector(".message:not(:text('Thinking'))")
    return message(page)


@pytest.mark.parametrize("subject", [SMALL, CLUED], ids=["grid", "figure"])
def test_the_engine_leads_to_the_end(host, subject):
    mount(host, subject)
    for _ in range(40):
        if not is_solved(host):
            assert ask_for(host, "hint").startswith("Look at")
            host.eval_on_selector("[name=hint]", "hint => { hint.click(); hint.click() }")
    assert is_solved(host) and host.evaluate("board_one.position.isSolved")


def test_the_engine_is_sent_the_position(host):
    mount(host, SMALL)
    assert ask_for(host, "check") == "No mistakes so far."
    Mouse(host).wall(SOLUTION[0])
    assert ask_for(host, "check") == f"The wall across {domino(SOLUTION[0])} is wrong."
    press(host, "hint")
    assert not marks_on(host)


def test_a_hint_that_fails_or_comes_late(host):
    mount(host, SMALL)
    host.evaluate("() => { window.ask = () => Promise.reject() }")
    assert ask_for(host, "hint").startswith("No answer came")
    host.evaluate("() => { window.ask = () => new Promise((done) => { window.done = done }) }")
    press(host, "hint")
    Mouse(host).lay(SOLUTION[0])
    host.evaluate("done([{text: 'Late', gives: []}])")
    assert message(host).startswith("Tap between")


def test_two_boards_keep_to_their_elements(host):
    mount(host, SMALL)
    mount(host, replace(SMALL, walls=WRONG[:1]), "two")
    host.evaluate("marks => board_one.setPosition(marks)", [domino(SOLUTION[0]), "nonsense"])
    host.press("input", "u")
    host.press("#two .board", "u")
    assert host.evaluate("board_one.position.text").endswith(f"placed: {domino(SOLUTION[0])}\n")
    assert host.evaluate("board_two.position.marks") == [wall(WRONG[0])]
    host.press("#one .board", "u")
    assert host.evaluate("board_one.position.marks") == []
    host.evaluate("board_one.unmount(), board_two.unmount()")
    assert host.inner_html("#one") == host.inner_html("#two") == ""
    styled = host.eval_on_selector_all("body > *", STYLE)
    host.evaluate("document.styleSheets[0].disabled = true")
    plain = host.eval_on_selector_all("body > *", STYLE)
    assert [one.replace("color-scheme,light", "color-scheme,normal") for one in styled] == plain
