"""The drafts of /figures, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from tests.page.browsing import Mouse, marks_on
from tests.web.drafting import PATIENT, VERSIONS, another_tab, listed, restored, stored_address
from tests.web.serving import PHONE


def squares(page):
    return page.locator("#frame .square")


def draw_tiny(page):
    for cell in ("#r4c5", "#r6c4", "#r6c6"):
        page.locator(cell).click(position={"x": 5, "y": 5})
    return stored_address(page)


def test_a_pin_on_an_atlas_figure_leaves_one_s_own_drawing_alone(visit):
    page = visit("/figures?figure=")
    own = draw_tiny(page)
    page.get_by_role("link", name="Atlas").click()
    page.get_by_role("link", name="classic").click()
    page.get_by_role("radio", name="6").check()
    page.locator("#r3c9").click()
    assert stored_address(page) != own
    page.get_by_role("link", name="Atlas").click()
    expect(page.locator("#own")).to_have_attribute("href", own[own.index("?") :])
    page.get_by_role("link", name="Draw your own").click()
    expect(squares(page)).to_have_count(3)
    expect(listed(page).locator("b")).to_have_text(["classic", "Your figure"])


def test_clear_begins_another_drawing_and_tabs_on_one_follow_each_other(visit):
    page = visit("/figures?figure=")
    twin = another_tab(page, draw_tiny(page))
    twin.locator("#r4c5").click()
    expect(squares(page)).to_have_count(2)
    page.get_by_role("button", name="Clear").click()
    page.locator("#r4c5").click()
    stored_address(page)
    twin.reload()
    expect(squares(twin)).to_have_count(2)
    for left in (0, 2):
        page.get_by_role("button", name="Undo").click()
        expect(squares(page)).to_have_count(left)


def test_the_pen_outlasts_a_reload(visit):
    page = visit("/figures?figure=classic", PHONE)
    page.get_by_role("radio", name="6").check()
    stored_address(page)
    page.reload()
    expect(page.get_by_role("radio", name="6")).to_be_checked()
    page.locator("#r3c9").tap()
    assert (squares(page).count(), page.locator("#frame .pinned").count()) == (14, 1)


def test_back_after_a_change_plays_the_draft_as_it_is_now(visit):
    page = visit("/figures?figure=tiny")
    page.get_by_role("link", name="Play").click()
    page.locator("#board .board").wait_for(**PATIENT)
    Mouse(page).lay(((0, 1), (0, 2)))
    page.locator("#to-editor").click()
    page.get_by_role("radio", name="1").check()
    page.locator("#r6c5").click()
    stored_address(page)
    page.go_back()
    page.locator("#board .board").wait_for(**PATIENT)
    assert marks_on(page) == {"r1c2-r1c3", "r3c1=1"}


def test_a_played_figure_keeps_its_moves_over_back_and_a_pin(visit):
    page = visit("/figures?figure=tiny")
    page.get_by_role("link", name="Play").click()
    page.locator("#board .board").wait_for(**PATIENT)
    Mouse(page).lay(((0, 1), (0, 2)))
    page.go_back()
    page.get_by_role("radio", name="1").check()
    page.locator("#r6c5").click()
    page.get_by_role("link", name="Play").click()
    page.locator("#board .board").wait_for(**PATIENT)
    assert marks_on(page) == {"r1c2-r1c3", "r3c1=1"}


@pytest.mark.parametrize("version", VERSIONS)
def test_a_stored_drawing_has_its_pin_and_its_moves(visit, version):
    page = restored(visit, version, "figures", "/figures")
    expect(page.locator("#own")).to_have_attribute("href", re.compile("draft="))
    page.get_by_role("link", name="Draw your own").click()
    expect(page.locator("#frame .pinned")).to_have_count(1)
    page.get_by_role("link", name="Play").click()
    page.locator("#board .board").wait_for(**PATIENT)
    assert marks_on(page) == {"r1c2=1", "r1c2-r1c3"}
