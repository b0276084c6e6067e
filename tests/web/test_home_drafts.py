"""The drafts of the home screen, in Chromium."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.page.browsing import is_in_view, marks_on, solve_by_hints
from tests.web.drafting import PATIENT, VERSIONS, listed, restored, stored_address
from tests.web.serving import NARROW, settled

SMALL = "/?order=2&level=easy&seed=1"


def heading(page):
    return page.get_by_role("heading", level=1)


def make_a_move(page):
    for name in ("Hint", "Why", "Do it"):
        settled(page).get_by_role("button", name=name).click()
    stored_address(page)
    return marks_on(page)


def numbers(page):
    return settled(page).locator("#board .board").text_content()


def test_a_half_played_puzzle_of_the_day_outlasts_midnight(visit, client):
    page = visit("/")
    moves, grid = make_a_move(page), numbers(page)
    query = "order=6&level=easy&seed=1"
    data = client.get(f"/_/home/puzzle?{query}").json()
    tomorrow = json.dumps({"day": "2099-01-01", "query": query, "data": data})

    def after_midnight(route):
        answer = route.fetch()
        script = re.compile(r'(?<=id="today" type="application/json">).*(?=</script>)')
        route.fulfill(response=answer, body=script.sub(lambda _: tomorrow, answer.text()))

    page.route(re.compile(r"[0-9]/(\?.*)?$"), after_midnight)
    page.goto("/")
    assert (numbers(page), marks_on(page)) == (grid, moves)
    expect(heading(page)).to_contain_text("The puzzle of ")
    page.get_by_role("link", name="Today").click()
    expect(heading(page)).to_contain_text("Today")
    assert numbers(page) != grid and not marks_on(page)


def test_a_tab_left_overnight_loads_again_and_keeps_its_moves(visit):
    page = visit("/")
    moves = make_a_move(page)
    wake = "document.dispatchEvent(new Event('visibilitychange'))"
    page.evaluate(f"window.isSamePage = true; {wake}")
    assert settled(page).evaluate("window.isSamePage")
    page.clock.set_fixed_time("2099-01-01T08:00:00")
    with page.expect_navigation():
        page.evaluate(wake)
    assert marks_on(settled(page)) == moves


def test_one_s_own_puzzle_waits_at_the_bare_address_until_it_is_solved(visit):
    page = visit(SMALL)
    moves = make_a_move(page)
    page.goto("/")
    assert marks_on(settled(page)) == moves
    solve_by_hints(page)
    stored_address(page)
    page.goto("/")
    expect(heading(settled(page))).to_contain_text("Today")
    expect(listed(page)).to_contain_text(["Easy · solved"])


def test_the_draft_has_the_moves_that_the_board_could_not_store(visit):
    page = visit("about:blank")
    page.add_init_script("Storage.prototype.setItem = () => { throw new DOMException('full'); }")
    page.goto(SMALL)
    moves = make_a_move(page)
    page.reload()
    assert marks_on(settled(page)) == moves


def test_on_a_phone_a_solved_puzzle_offers_the_next_and_its_board_is_in_view(visit):
    page = settled(visit(SMALL, NARROW))
    solve_by_hints(page)
    page.mouse.wheel(0, 300)
    page.get_by_role("button", name="Next puzzle").last.tap()
    expect(page).not_to_have_url(re.compile("seed=1&"))
    expect(page.locator("#board")).to_be_focused(**PATIENT)
    assert is_in_view(page, "#board .board") and not marks_on(page)
    assert page.get_by_role("gridcell").count() == 12


@pytest.mark.parametrize("version", VERSIONS)
def test_stored_moves_open_and_are_listed(visit, version):
    page = settled(restored(visit, version, "home"))
    assert marks_on(page) == {"r4c5-r4c6"}
    assert listed(page).count() == 1
