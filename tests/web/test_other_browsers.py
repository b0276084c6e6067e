"""The app's main paths in Safari's engine and in Firefox, through Selenium."""

from base64 import b64decode
from contextlib import ExitStack
from pathlib import Path

import pytest
from selenium.common import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException as Stale,
)
from selenium.webdriver.support.wait import WebDriverWait

from tests.page.drivers import firefox, webkit
from tests.web.test_book import members, picture
from tests.web.test_make import FONT

PUZZLES = Path(__file__).parents[2] / "puzzles"
NOT_YET = (ElementClickInterceptedException, ElementNotInteractableException, Stale)

# WebKit's test browser would ask where to save, in a window that Selenium cannot reach.
_CATCH_DOWNLOAD = """
  const createObjectURL = URL.createObjectURL;
  const reader = new FileReader();
  window.caught = null;
  URL.createObjectURL = (blob) => (reader.readAsDataURL(blob), createObjectURL(blob));
  HTMLAnchorElement.prototype.click = function () {
    reader.onload = () => (window.caught = [this.download, reader.result.split(",")[1]]);
  };
"""


class Visitor:
    def __init__(self, driver, server, folder):
        self.driver = driver
        self.folder = folder
        self._url = server.url

    def until(self, condition):
        return WebDriverWait(self.driver, 60, 0.05, NOT_YET).until(lambda _: condition())

    def open(self, address):
        self.driver.get(self._url + address)

    def all(self, selector):
        return self.driver.find_elements("css selector", selector)

    def find(self, selector):
        """The first that shows."""
        return self.until(lambda: next((e for e in self.all(selector) if e.is_displayed()), None))

    def press(self, selector):
        """Once it is ready to be pressed: see static/guard.js."""
        is_ready = "return getComputedStyle(arguments[0]).pointerEvents !== 'none'"

        def pressed():
            control = self.find(selector)
            self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", control)
            self.driver.execute_async_script("requestAnimationFrame(arguments[0])")
            return self.driver.execute_script(is_ready, control) and not control.click()

        self.until(pressed)

    def choose(self, selector, path):
        self.until(lambda: self.all(selector))[0].send_keys(str(path))

    def value(self, selector):
        return self.find(selector).get_property("value")

    def settle(self):
        self.find("#desk[aria-busy=false]")
        assert [error.text for error in self.all(".error")] == []

    def download(self, selector):
        """The file that a button gives."""
        if self.driver.name == "firefox":
            before = set(self.folder.iterdir())
            self.press(selector)
            self.until(lambda: self._finished_downloads() - before)
            [path] = self._finished_downloads() - before
            return path
        self.driver.execute_script(_CATCH_DOWNLOAD)
        self.press(selector)
        name, data = self.until(lambda: self.driver.execute_script("return window.caught"))
        (self.folder / name).write_bytes(b64decode(data))
        return self.folder / name

    def _finished_downloads(self):
        """Firefox begins with an empty file and a .part."""
        paths = set(self.folder.iterdir())
        if any(path.suffix == ".part" for path in paths):
            return set()
        return {path for path in paths if path.stat().st_size}


@pytest.fixture(scope="module", params=["webkit", "firefox"])
def visitor(request, server, tmp_path_factory):
    folder = tmp_path_factory.mktemp("downloads")
    saving = {
        "browser.download.folderList": 2,
        "browser.download.dir": str(folder),
        "pdfjs.disabled": True,
    }
    with ExitStack() as stack:
        driver = webkit(stack) if request.param == "webkit" else firefox(stack, saving)
        stack.enter_context(driver).set_window_size(1100, 850)
        yield Visitor(driver, server, folder)


def test_a_sheet_with_a_font_is_reloaded_and_downloaded(visitor, client):
    visitor.open("/make?seed=1&order=3&count=1")
    visitor.settle()
    visitor.choose("[name=font]", FONT)
    visitor.until(lambda: "draft=" in visitor.driver.current_url)
    visitor.settle()
    visitor.driver.refresh()
    visitor.settle()
    font = {"font": (FONT.name, FONT.read_bytes())}
    same = client.post("/_/make/download?seed=1&order=3&count=1", files=font).content
    assert visitor.download("#download").read_bytes() == same


def test_a_book_is_downloaded_and_its_zip_opens_beside_the_draft(visitor, client):
    (small := visitor.folder / "small.toml").write_text(
        'print_on_demand=false\nlessons=false\n[[section]]\norder=3\nlevel="easy"\ncount=2'
    )
    (front := visitor.folder / "front.jpg").write_bytes(picture())
    visitor.open("/book")
    visitor.find("#open")
    visitor.choose("#opened", small)
    visitor.until(lambda: visitor.value("[name='count@1']") == "2")
    visitor.find("[name=title]").send_keys("Winter")
    visitor.choose("[name=cover_image]", front)
    visitor.until(lambda: visitor.all(".chosen button"))
    visitor.settle()
    visitor.driver.refresh()
    archive = visitor.download("#download")
    first = members(archive.read_bytes())
    assert (archive.name, first["front.jpg"]) == ("Winter.zip", front.read_bytes())

    visitor.find("[name=title]").send_keys(" and more")
    visitor.choose("#opened", archive)
    visitor.until(lambda: visitor.value("[name=title]") == "Winter")
    again = members(visitor.download("#download").read_bytes())
    assert [again[name] for name in first if name.endswith(".pdf")] == [
        first[name] for name in first if name.endswith(".pdf")
    ]
    visitor.driver.back()
    visitor.until(lambda: "and more" in visitor.value("[name=title]"))


def test_a_photo_is_played_followed_in_another_tab_and_printed(visitor):
    pytest.importorskip("cv2")
    driver = visitor.driver
    visitor.open("/solve")
    visitor.find("#r1c1")
    visitor.choose("[name=file]", PUZZLES / "screenshot.png")
    visitor.find("#play")
    laid, address, first_tab = (
        len(visitor.all(".domino")),
        driver.current_url,
        driver.current_window_handle,
    )
    driver.switch_to.new_window("window")
    driver.get(address)
    visitor.find("#photo")
    visitor.press("#r1c1")
    visitor.press("#across")
    second_tab = driver.current_window_handle
    for tab in (second_tab, first_tab):
        driver.switch_to.window(tab)
        visitor.until(lambda: len(visitor.all(".domino")) == laid + 1)
    driver.switch_to.window(second_tab)
    driver.close()
    driver.switch_to.window(first_tab)
    visitor.press("#play")
    visitor.until(lambda: len(visitor.all("[data-mark]")) == laid + 1)
    visitor.press("[name=hint]")
    visitor.find("[name=hint]:not([data-stage='0'])")
    driver.back()
    assert visitor.download("#print").read_bytes().startswith(b"%PDF")


def test_a_figure_is_pinned_and_counted_and_today_s_puzzle_is_kept(visitor):
    visitor.open("/figures?figure=classic")
    visitor.find(".square")
    visitor.press("#numbers label:last-child")
    visitor.press("#r3c9")
    visitor.find(".pinned")
    visitor.open("/")
    for stage in "120":
        visitor.press("[name=hint]")
        visitor.find(f"[name=hint][data-stage='{stage}']")
    visitor.open("/figures")
    visitor.find("#cards li")
    visitor.press("#drafts")
    visitor.press("#drafts-list a")
    visitor.until(lambda: visitor.find("#solutions").text == "97,920")
    visitor.open("/")
    visitor.until(lambda: visitor.all("[data-mark]"))
    assert "draft=" in visitor.driver.current_url
