"""Drafts, as /book and /make use them. The other screens' tests have their own."""

import json
import os
from base64 import b64decode

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.page.browsing import is_in_view
from tests.web.drafting import (
    PATIENT,
    VERSIONS,
    another_tab,
    listed,
    restored,
    sample,
    stored_address,
)
from tests.web.serving import NARROW, PHONE, check_accessible, settled
from tests.web.test_book import post
from tests.web.test_make import FONT, pictures


def no_preview(route):
    route.fulfill(status=503, json={"error": "No preview."})


@pytest.fixture
def book(visit):
    """Opens /book. Previews take time, and these tests need none."""

    def open_page(address="/book", *device):
        page = visit("about:blank", *device)
        page.context.route("**/book/preview*", no_preview)
        page.goto(address)
        return page

    return open_page


def title(page):
    return page.locator("#front [name=title]")


def titled(page, text):
    title(page).fill(text)
    return stored_address(page)


def test_looking_leaves_no_draft_and_a_bare_address_opens_the_latest(book):
    page = book()
    title(page).wait_for()
    assert listed(page).count() == 0
    page.keyboard.press("Escape")
    winter = titled(page, "Winter")
    page.locator("#afresh").click()
    expect(title(page)).to_have_value("")
    assert titled(page, "Summer") != winter
    page.goto("/book")
    expect(title(page)).to_have_value("Summer")
    page.goto(winter)
    expect(title(page)).to_have_value("Winter")


def test_tabs_on_one_draft_follow_each_other_and_tabs_on_two_never_meet(book):
    page = book()
    titled(page, "Winter")
    twin, other = another_tab(page), another_tab(page, "/book?draft=new")
    titled(other, "Summer")
    twin.locator("[name=author]").fill("Ann")
    expect(page.locator("[name=author]")).to_have_value("Ann")
    page.locator("[name=font]").set_input_files(FONT)
    expect(twin.locator(".chosen button")).to_contain_text(FONT.name)
    for tab, wanted in ((page, "Winter"), (twin, "Winter"), (other, "Summer")):
        tab.reload()
        expect(title(tab)).to_have_value(wanted)
    expect(other.locator("[name=author]")).to_have_value("")
    assert other.locator(".chosen button").count() == 0


def test_a_window_learns_what_another_saved_as_it_closed(book):
    page = book()
    titled(page, "Winter")
    twin = settled(another_tab(page))
    twin.evaluate("() => { BroadcastChannel.prototype.postMessage = () => {} }")
    titled(twin, "Spring")
    twin.close()
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(title(page)).to_have_value("Spring")


def test_opening_a_book_replaces_no_draft(book, client):
    archive = post(client, "download", {"title": "Printed"}).content
    page = book()
    mine = titled(page, "Mine")
    upload = {"name": 'a "b".zip', "mimeType": "application/zip", "buffer": archive}
    page.locator("#opened").set_input_files(upload)
    expect(title(page)).to_have_value("Printed", **PATIENT)
    assert stored_address(page) != mine
    page.go_back()
    expect(title(page)).to_have_value("Mine")


def test_the_list_opens_and_removes_drafts(book):
    page = book("/book", NARROW)
    winter = titled(page, "<b>Winter</b>")
    page.goto("/book?draft=new")
    titled(page, "Summer")
    rows = listed(page)
    expect(rows.locator("b")).to_have_text(["Summer", "<b>Winter</b>"])
    rows.last.get_by_role("link").click()
    expect(title(page)).to_have_value("<b>Winter</b>")
    page.once("dialog", lambda question: question.accept())
    with page.expect_navigation():
        listed(page).last.get_by_role("button").click()
    page.goto(winter)
    expect(page.locator("#drafts-notice")).to_contain_text("not in this browser")
    expect(listed(page).locator("b")).to_have_text(["Summer"])
    check_accessible(page)


def test_a_tab_whose_draft_was_removed_elsewhere_keeps_its_work(book):
    page = book()
    twin = another_tab(page, titled(page, "Winter"))
    title(twin).wait_for()
    page.once("dialog", lambda question: question.accept())
    with page.expect_navigation():
        listed(page).get_by_role("button").click()
    expect(listed(twin)).to_have_count(0)
    twin.keyboard.press("Escape")
    twin.locator("[name=author]").fill("Ann")
    stored_address(twin)
    page.goto("/book")
    expect(title(page)).to_have_value("Winter")


def test_a_browser_that_cannot_store_says_so_and_still_works(book):
    page = book()
    page.add_init_script("indexedDB.open = () => { throw new DOMException('', 'SecurityError') }")
    page.reload()
    title(page).fill("Winter")
    expect(page.locator("#drafts-notice")).to_contain_text("cannot keep your work")


def test_a_file_is_kept_as_it_was_chosen_whatever_its_name(visit, tmp_path):
    def cover_colour():
        source = settled(page).locator("#cover img").get_attribute("src")
        (shown := tmp_path / "shown.jpg").write_bytes(b64decode(source.split(",")[1]))
        with Image.open(shown) as image:
            red, _, blue = image.getpixel((image.width * 7 // 8, image.height * 3 // 5))
        return "red" if red > blue else "blue"

    def choose():
        with page.expect_response("**/book/preview*", **PATIENT):
            page.locator("[name=cover_image]").set_input_files(path)

    path = tmp_path / ("my front.png" if os.name == "nt" else 'my "front".png')
    page = settled(visit("/book"))
    Image.new("RGB", (190, 280), "red").save(path)
    choose()
    Image.new("RGB", (191, 281), "blue").save(path)
    titled(page, "Winter")
    page.reload()
    assert cover_colour() == "red"
    choose()
    assert cover_colour() == "blue"
    assert not page.get_by_role("alert").count()


def test_a_bookmark_of_a_sheet_keeps_its_choices_and_its_font_or_says_that_it_is_missing(visit):
    page = visit("/make?seed=1&order=3")
    plain = pictures(page)
    page.locator("[name=font]").set_input_files(FONT)
    bookmark, bold = stored_address(page), pictures(page)
    page.get_by_text("More choices").click()
    page.get_by_role("button", name=f"Remove {FONT.name}").click()
    assert pictures(page) == plain != bold
    assert pictures(another_tab(page, bookmark)) == bold
    assert pictures(another_tab(page, "/make")) == plain
    field = settled(visit(bookmark)).locator(".field:has([name=font])")
    expect(field.get_by_role("alert")).to_contain_text(f"{FONT.name} is not in this browser")


def test_an_error_leaves_the_field_in_use_in_place_and_goes_with_its_cause(visit):
    page = settled(visit("/make?seed=1&order=3", PHONE))
    page.get_by_label("Number of puzzles").fill("many")
    page.get_by_text("More choices").click()
    typed_in = page.locator("[name=score]")
    typed_in.evaluate("field => { field.scrollIntoView({ block: 'start' }); field.focus() }")
    place = settled(page).locator("[name=score]").bounding_box()["y"]
    page.keyboard.type(" ")
    assert settled(page).locator("[name=score]").bounding_box()["y"] == pytest.approx(place, abs=2)
    page.locator(".signpost").click()
    assert is_in_view(page, "#form .error")
    page.get_by_label("Number of puzzles").fill("2")
    assert not settled(page).locator(".error").count()

    page.route("**/download*", lambda route: route.fulfill(status=503, json={"error": "Busy."}))
    page.get_by_role("button", name="Download").click()
    expect(page.locator("#saving")).to_contain_text("Busy.")
    page.get_by_label("Number of puzzles").fill("1")
    assert not settled(page).locator(".error").count()


def test_no_field_shows_before_the_mode_is_known(visit):
    page = visit("about:blank")
    page.route("**/make.js", lambda route: route.fulfill(body="", content_type="text/javascript"))
    page.goto("/make")
    assert not page.locator("#form .field:visible").count()


@pytest.mark.parametrize(("version", "name"), [(1, "book"), (1, "book-of-figures"), (2, "book")])
def test_a_stored_book_opens_whole_and_once(visit, version, name):
    old = json.loads(sample(1, name)["local"]["dominosa:book"])
    page = settled(restored(visit, version, name))
    assert page.locator("#cover img").count() and not page.get_by_role("alert").count()
    tables = {"": old["recipe"]} | {f"@{n}": each for n, each in enumerate(old["sections"], 1)}
    page.route("**/book/preview*", no_preview)
    page.reload()
    for ending, table in tables.items():
        for key, value in table.items():
            if key == "cover_image":
                expect(page.locator(".chosen button")).to_contain_text(value)
            elif key == "checklist":
                expect(page.locator("[name=checklist]")).not_to_be_checked()
            else:
                expect(page.locator(f"[name='{key}{ending}']")).to_have_value(value)
    assert listed(page).count() == 1


@pytest.mark.parametrize("version", VERSIONS)
def test_a_stored_sheet_keeps_its_font(visit, version):
    page = restored(visit, version, "make")
    with_font = pictures(page)
    assert page.get_by_label("Title").input_value() == "Class 3"
    assert pictures(another_tab(page, "/make")) == with_font
    assert pictures(another_tab(page, page.url.replace("font=bold.ttf", ""))) != with_font
