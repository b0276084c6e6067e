"""A long count on /figures is kept, goes on from where it was, and may take any number of turns."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from dominosa.core.cells import cell_name
from dominosa.squares.named import NAMED
from tests.marks import slow_if_interpreted
from tests.squares.test_long_counts import PINNED, PINS
from tests.web.serving import DESKTOP, NARROW, check_accessible

pytestmark = slow_if_interpreted

PATIENT = {"timeout": 60_000}
SAMPLE = Path(__file__).with_name("count-version-1.json")
FIGURE = {"figure": NAMED["grand"].outline, "clues": {"pins": list(PINS.items())}}
PINNED_GRAND = "/figures?figure=grand&pins=" + ",".join(
    f"{cell_name(cell)}={number}" for cell, number in PINS.items()
)
KEPT = """() => Object.keys(localStorage)
  .filter((key) => key.startsWith("dominosa-count:"))
  .map((key) => JSON.parse(localStorage[key]).tally)"""


def done_in(state):
    return json.loads(state)["sums"]["done"]


def states_sent(page):
    sent = []
    page.on(
        "request",
        lambda request: "long=true" in request.url and sent.append(request.post_data_json["state"]),
    )
    return sent


def count_for_a_while(page):
    page.locator("#count").click()
    expect(page.locator("#solutions")).to_contain_text(re.compile("at least [1-9]"), **PATIENT)


def test_a_count_goes_on_from_the_state_that_it_gave(client):
    def turn(state, seconds):
        address = f"/_/figures/count?long=true&seconds={seconds}"
        return client.post(address, json=FIGURE | {"state": state}).json()

    first = turn("", 0.3)
    last = turn(first["state"], 60)
    assert (last["exact"], last["share"]) == (True, 1)
    assert (last["arrangements"], last["patterns"]) == ("19440", "6096")
    assert turn(last["state"], 1e-6) == last


@pytest.mark.parametrize("state", ["nonsense", "\ud800", 7, '{"version": 2, "sums": {}}'])
def test_a_state_that_does_not_suit_is_named(client, state):
    answer = client.post(
        "/_/figures/count?long=true", content=json.dumps(FIGURE | {"state": state})
    )
    assert (answer.status_code, answer.json()["field"]) == (422, "state")


def test_a_count_outlives_a_reload_back_a_stray_tap_and_a_double_click(visit):
    page = visit("/figures", DESKTOP, guarded=True)
    sent = states_sent(page)
    go_on = page.get_by_role("button", name="Go on counting")
    page.locator("#named").get_by_role("link", name="grand").click()
    count_for_a_while(page)

    page.reload()
    expect(page.locator("#solutions")).to_contain_text("at least", **PATIENT)
    expect(page.locator("#long")).to_contain_text("is counted, and kept")
    check_accessible(page)
    go_on.click()

    page.go_back()
    expect(page.locator("#atlas")).to_be_visible(**PATIENT)
    page.go_forward()
    go_on.click()

    page.locator("#r5c8").click()
    expect(page.locator("#findings")).to_be_hidden()
    page.locator("#undo").click()
    go_on.click()

    page.locator("#count-status").get_by_role("button", name="Stop").dblclick()
    expect(go_on).to_be_visible()
    expect(page.locator("#solutions")).to_contain_text("at least")
    assert len(sent) == 4 and sent[0] == ""
    progress = list(map(done_in, sent[1:]))
    assert progress[0] > 0 and progress == sorted(progress)


def test_a_count_takes_one_turn_after_another(visit):
    page = visit("/figures?figure=grand")
    sent = states_sent(page)
    page.route(
        "**/_/figures/count?long=true",
        lambda route: route.continue_(url=f"{route.request.url}&seconds=2"),
    )
    with page.expect_request(lambda request: len(sent) == 2, **PATIENT):
        page.locator("#count").click()
    assert sent[0] == "" and done_in(sent[1]) > 0
    expect(page.locator("#count-status progress")).to_be_visible()


def test_a_finished_count_shows_at_once(visit):
    page = visit(PINNED_GRAND, NARROW)
    sent = states_sent(page)
    page.locator("#count").tap()
    expect(page.locator("#patterns")).to_have_text(f"{PINNED.patterns:,}", **PATIENT)
    turns = len(sent)
    for again in (page, page.context.new_page()):
        again.goto(PINNED_GRAND)
        expect(again.locator("#solutions")).to_have_text(f"{PINNED.solutions:,}", **PATIENT)
        expect(again.locator("#count")).to_be_hidden()
    assert len(sent) == turns


def test_the_latest_counts_are_kept_and_a_damaged_one_starts_again(visit):
    page = visit("/figures?figure=grand")
    page.evaluate("""() => {
      for (let time = 0; time < 250; time++) {
        localStorage[`dominosa-count:${time}`] = JSON.stringify({ version: 1, time, tally: {} });
      }
    }""")
    count_for_a_while(page)
    page.locator("#count-status").get_by_role("button", name="Stop").click()
    assert len(page.evaluate(KEPT)) == 200
    assert page.evaluate("[50, 51].map((n) => `dominosa-count:${n}` in localStorage)") == [
        False,
        True,
    ]

    page.evaluate("""() => {
      const key = Object.keys(localStorage).find((name) => name.includes("#"));
      localStorage[key] = localStorage[key].replace("sums", "mess");
    }""")
    sent = states_sent(page)
    with page.expect_request(lambda request: "long=true" in request.url and sent[-1:] == [""]):
        page.locator("#count").click()
    assert "mess" in sent[0]
    expect(page.locator(".error")).to_have_count(0)


def test_a_count_that_the_first_version_kept_is_shown(visit):
    page = visit("/figures")
    page.evaluate("(kept) => Object.assign(localStorage, kept)", json.loads(SAMPLE.read_text()))
    page.goto(PINNED_GRAND)
    expect(page.locator("#patterns")).to_have_text(f"{PINNED.patterns:,}", **PATIENT)
