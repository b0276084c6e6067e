"""A puzzle a day, on one page and as a site."""

from dataclasses import replace
from datetime import UTC, date, datetime

import pytest

import dominosa
from tests.page.browsing import Mouse, message, press, solve_by_hints
from tests.page.samples import SMALL, SOLUTION, WRONG

DAYS = [replace(SMALL, walls=[slot]) for slot in WRONG[:6]]
SERIES = {"start_date": date(2027, 1, 30), "first_number": 15}


def noon(day):
    return datetime.fromisoformat(day).replace(hour=12, tzinfo=UTC)


@pytest.fixture(params=["one page", "site"])
def daily(request, visit, tmp_path):
    """Opens the series on a day."""

    def open_on(day, zone="UTC"):
        page = visit(*DAYS, now=noon(day), options={"timezone_id": zone}, **SERIES)
        if request.param == "site":
            index = tmp_path / "site" / "a #1.html"
            dominosa.write_sheet(DAYS, index, dominosa.Sheet(split=True, **SERIES))
            page.goto(index.as_uri(), wait_until="commit")
        return page

    return open_on


def shows(page, day):
    page.wait_for_selector(f"[name=choose]:has-text('{day} 2027')", timeout=10_000)
    return True


def go_to(page, address):
    page.evaluate("address => { location.hash = address }", address)


def test_it_opens_on_the_visitors_today_and_holds_back_later_days(daily):
    assert shows(daily("2027-02-01", "Pacific/Auckland"), "2 Feb")
    page = daily("2027-02-01")
    assert shows(page, "1 Feb") and page.get_attribute("[name=next]", "aria-disabled") == "true"
    go_to(page, "2027-02-02")
    page.wait_for_selector(".message:text('That puzzle comes out on 2 February 2027.')")
    press(page, "choose")
    assert page.locator(".choice").all_text_contents() == ["1"]
    page.click("[title='Previous month']")
    assert page.locator(".choice").all_text_contents() == ["30", "31"]
    page.click("[data-address='2027-01-30']")
    assert shows(page, "30 Jan") and "2027-01-30" in page.url
    for address, day in {"16": "31 Jan", "2027-02-01": "1 Feb"}.items():
        go_to(page, address)
        assert shows(page, day)


def test_before_the_first_day_and_after_the_last(daily):
    assert "comes out on 30 January 2027" in daily("2027-01-29").text_content(".waiting")
    assert shows(daily("2028-01-01"), "4 Feb")


def test_a_streak_counts_days_solved_in_time_and_is_shared(daily):
    page, scores = daily("2027-01-30"), []
    for day, shown in [("01-30", "30 Jan"), ("01-31", "31 Jan"), ("02-02", "2 Feb")]:
        page.clock.set_system_time(noon(f"2027-{day}"))
        go_to(page, f"2027-{day}")
        assert shows(page, shown)
        solve_by_hints(page)
        scores.append(page.text_content(".score").split(" · ")[1])
    assert scores == ["Streak: 1", "Streak: 2", "Streak: 1"]
    press(page, "onward")
    assert shows(page, "1 Feb")
    page.clock.run_for(65_000)
    for slot in SOLUTION:
        Mouse(page).lay(slot)
    page.evaluate("() => { navigator.clipboard.writeText = async (text) => { copied = text } }")
    press(page, "share")
    title, *result = page.evaluate("copied").splitlines()
    assert title.startswith("Dominosa · 1 February 2027")
    assert result == [message(page), "No hints · Streak: 1"] and "1:05" in result[0]


def test_a_tab_left_overnight_turns_to_the_new_day(daily):
    page = daily("2027-01-31")
    assert shows(page, "31 Jan")
    press(page, "previous")
    assert shows(page, "30 Jan")
    press(page, "next")
    page.clock.fast_forward("20:00:00")
    assert shows(page, "1 Feb") and "#" not in page.url


def test_an_address_opens_its_puzzle(visit):
    page = visit(*DAYS, address="#17", first_number=15)
    assert page.text_content("[name=choose] b") == "17"
    press(page, "next")
    assert page.url.endswith("#18")
