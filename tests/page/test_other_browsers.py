"""The main paths in Safari's engine and in Firefox, through Selenium."""

from contextlib import ExitStack
from datetime import date, timedelta

import pytest
from selenium.webdriver import ActionChains
from selenium.webdriver.support.wait import WebDriverWait

import dominosa
from tests.page.browsing import name, wall
from tests.page.drivers import firefox, webkit
from tests.page.samples import CLUED, SMALL, SOLUTION, WRONG
from tests.page.sites import hosting


class Window:
    def __init__(self, driver, host):
        self.driver, self.host = driver, host

    def open(self, file, *subjects, **sheet):
        dominosa.write_sheet(subjects, self.host.folder / file, dominosa.Sheet(**sheet))
        self.driver.get(self.host.address + file)

    def find(self, selector):
        wait = WebDriverWait(self.driver, 20, poll_frequency=0.05)
        return wait.until(lambda driver: driver.find_element("css selector", selector))

    def press(self, *buttons):
        for button in buttons:
            self.find(f"[name={button}]").click()

    def actions(self):
        return ActionChains(self.driver, duration=0)

    def drag(self, *cells):
        """With one cell, it is a click."""
        actions = self.actions()
        pointer = actions.w3c_actions.pointer_action
        for cell in cells:
            face = self.find(f"[data-cell={name(cell)}] .reach")
            box = self.driver.execute_script("return arguments[0].getBoundingClientRect()", face)
            pointer.move_to_location(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            if cell == cells[0]:
                pointer.pointer_down()
        pointer.pointer_up()
        actions.perform()


@pytest.fixture(scope="module", params=[webkit, firefox])
def window(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    with ExitStack() as stack:
        driver = stack.enter_context(request.param(stack))
        driver.set_window_size(1100, 850)
        yield Window(driver, stack.enter_context(hosting(folder)))


def test_a_grid_and_a_figure_are_played_to_the_end(window):
    window.open("a.html", SMALL, CLUED)
    board, tools = window.find(".board").rect, window.find(".tools").rect
    assert board["width"] > 300 and board["x"] + board["width"] < tools["x"]
    window.press("wall_tool")
    for cell in WRONG[0]:
        window.drag(cell)
    window.find(f'[data-mark="{wall(WRONG[0])}"]')
    window.driver.refresh()
    window.press("undo")
    assert "|" not in window.find(".board").get_attribute("innerHTML")
    for slot in SOLUTION:
        window.drag(*slot)
    assert window.find(".message").text.startswith("Solved")
    window.press("restart", "agree", "undo", "onward")
    assert window.driver.current_url.endswith("#2")
    for corner, number in zip(CLUED.figure.squares, CLUED.answer.numbers, strict=True):
        window.drag(corner)
        window.actions().send_keys(str(number)).perform()
    window.actions().send_keys("h" * 3 * len(CLUED.answer.dominoes)).perform()
    assert "All puzzles solved" in window.find(".solved .score").text


def test_a_daily_site_leads_to_today_and_has_a_calendar(window):
    first = date.today() - timedelta(1)
    window.open("index.html", SMALL, CLUED, SMALL, split=True, start_date=first)
    window.press("choose")
    assert window.driver.current_url.endswith("/index.html")
    if first.month != date.today().month:
        window.find("[title='Previous month']").click()
    window.find(f"[data-address='{first}']").click()
    window.find(".dominosa:not(.figure) .board")
    style = "getComputedStyle(arguments[0]).getPropertyValue('-webkit-user-select')"
    assert window.driver.execute_script(f"return {style}", window.find("[name=hint]")) == "none"


def test_a_site_plays_offline_after_one_visit(window, monkeypatch):
    first = date.today() - timedelta(2)
    window.open("offline/index.html", CLUED, SMALL, SMALL, split=True, start_date=first)
    is_stored = """return caches.match("index.html").then((index) =>
      index && navigator.serviceWorker.controller?.scriptURL.includes("/offline/"))"""
    WebDriverWait(window.driver, 20, 0.05).until(lambda driver: driver.execute_script(is_stored))
    window.driver.execute_script("localStorage.clear()")  # another test has solved this figure
    monkeypatch.setattr(window.host, "is_down", True)
    window.driver.get(f"{window.host.address}offline/index-{first}.html")
    window.find(".dominosa.figure .board")
    window.press("hint")
    window.find(".card[data-tone=hint]")
