"""What befalls a table in a real evening: double taps, lost links, slow servers, small phones."""

import json
import re
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect

from dominosa.games import Match, computer_player
from dominosa.games.records import record_text
from tests.page.browsing import is_in_view
from tests.web.serving import DESKTOP, NARROW, PHONE, check_accessible, one_moment, tap_now
from tests.web.sitting import moves_made, played_until, sit
from tests.web.test_table import Table, sql

SMALL = {**PHONE, "viewport": {"width": 360, "height": 640}}
LONG_NAME = "W" * 30
TO_THE_MATCH = re.compile(r"/_/table/[^/]+$")
expect.set_options(timeout=30_000)


def requests_of(page):
    """A function that lists the page's requests. It knows of each the moment it is made."""
    page.evaluate("""() => {
      const plain = fetch;
      window.asked = [];
      window.fetch = (address, options) => (asked.push(address), plain(address, options));
    }""")
    return lambda: page.evaluate("asked")


def sure_tile(deal):
    """The key of a tile that can be laid in one way only."""
    tiles = [str(move)[:3] for move in deal.moves if move.tiles]
    return next((f"#hand [data-key='{tile}']" for tile in tiles if tiles.count(tile) == 1), None)


def press(page, how, selector):
    if how == "tap":
        tap_now(page, selector)
    else:
        page.locator(selector).first.focus()
        page.keyboard.press("Enter")


HOWS = [("tap", PHONE), ("tap", DESKTOP), ("enter", DESKTOP)]
every_way = pytest.mark.parametrize(("how", "device"), HOWS, ids=["finger", "mouse", "keyboard"])


@every_way
def test_a_second_tap_neither_lays_a_tile_nor_shows_the_next_hand(visit, how, device):
    match = Match("italian", ["Ann", "Bob", "Cy"], seed=1)
    page = sit(visit, match, device, guarded=True)
    asked = requests_of(page)
    with one_moment(page):
        press(page, how, "#prompt button")
        page.wait_for_selector(".playable")
        press(page, how, ".playable")
    with one_moment(page):
        assert len(asked()) == 1
        press(page, how, ".playable")
        page.wait_for_selector("#prompt button")
        press(page, how, "#prompt button")
    assert len(asked()) == 2 and page.locator("#hand button").count() == 0


@every_way
def test_a_second_tap_in_hungarian_lays_no_second_tile(visit, how, device):
    match = played_until(
        lambda seed: Match("hungarian", ["Ann", "greedy"], seed=seed),
        lambda referee: referee.deal.turn == 0 and not referee.deal.history,
    )
    page = sit(visit, match, device, guarded=True)
    asked = requests_of(page)
    with one_moment(page):
        box = page.locator(".playable").bounding_box()
        press(page, how, ".playable")
        moves_made(page, 1)
        if how == "tap":
            under = "([x, y]) => document.elementFromPoint(x, y).closest('button')?.click()"
            page.evaluate(under, [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])
        else:
            page.keyboard.press("Enter")
    assert len(asked()) == 1 and page.locator(".chosen").count() == 0


def test_a_second_tap_on_the_last_tile_leaves_the_result_on_show(visit):
    match = played_until(
        lambda seed: Match("block", ["Ann", "greedy"], seed=seed),
        lambda referee: (
            referee.deal.turn == 0 and len(referee.deal.hands[0]) == 1 and sure_tile(referee.deal)
        ),
    )
    page = sit(visit, match, guarded=True)
    asked = requests_of(page)
    with one_moment(page):
        tap_now(page, ".playable")
        page.wait_for_selector(".result")
        tap_now(page, ".result button")
    assert len(asked()) == 1
    page.tap(".result button")
    expect(page.locator("#past-deals")).to_contain_text("Ann won the deal")


def test_undo_holds_while_a_computer_s_move_is_fetched_and_keeps_its_place(visit):
    page = sit(visit, Match("french", ["Ann", "greedy"], seed=1), SMALL)
    place, held = page.locator("#undo").bounding_box(), []

    def hold_the_first_advance(route):
        if route.request.post_data_json["action"] == "advance" and not held:
            held.append(route)
            page.evaluate("document.body.classList.add('held')")
        else:
            route.continue_()

    page.route(TO_THE_MATCH, hold_the_first_advance)
    page.locator(".playable").first.tap()
    page.wait_for_selector(".held")
    assert page.locator("#undo").bounding_box() == place
    page.tap("#undo")
    held[0].continue_()
    expect(page.locator("#note")).to_contain_text("and all since")
    assert page.locator("#hand button").count() == 8
    assert page.locator("#undo").bounding_box() == place


def phones(visit, table):
    pages = [visit(f"/table/{link}", PHONE) for link in table.links]
    for page in pages:
        page.click("#rules .primary")
    return pages


def test_the_host_gives_a_new_link_and_every_seat_is_told_even_one_that_was_away(
    visit, client, server
):
    host, lost, away = phones(visit, Table(client, server, "block", ["Ann", "Bob", "Cy"], True))
    lost_address = lost.url
    lost.close()
    lost = lost.context.new_page()  # on which a 404 is no fault
    lost.goto(lost_address)
    lost.wait_for_selector("#hand button")
    hand, address = lost.locator("#hand").aria_snapshot(), away.url
    away.goto("/table")
    expect(host.locator("#invitations .card")).to_have_count(0)
    assert not lost.get_by_text("New link").first.is_visible()
    host.get_by_label("New link for Bob").tap()
    expect(lost.locator("main")).to_contain_text("If the seat was given a new link")
    new_link = host.input_value("#invitations input")
    assert is_in_view(host, "#invitations img")
    found = visit(new_link, PHONE)
    found.click("#rules .primary")
    assert found.locator("#hand").aria_snapshot() == hand
    away.goto(address)
    for page in (host, away):
        expect(page.locator("#renewed")).to_contain_text("The seat of Bob has a new link")
    away.tap("#close-renewals")
    away.reload()
    expect(away.locator("#links")).to_contain_text("new link: ")
    assert not away.is_visible("#renewals")

    own = host.url
    with host.expect_navigation():
        host.get_by_label("New link for Ann").tap()
    expect(away.locator("#renewed")).to_have_text(re.compile("^The seat of Ann[^B]*$"))
    assert host.url != own and client.get(own).status_code == 404
    check_accessible(host)


def test_each_phone_sees_the_result_and_who_waits_until_both_go_on(visit, client, server):
    table = Table(client, server, "french", ["Ann", "Bob"], apart=True)
    ann, bob = phones(visit, table)
    address = bob.url
    bob.goto("/table")
    while not table.look()["verdict"]:
        table.step()
    ann.tap(".result button")
    expect(ann.locator(".readiness")).to_have_text("Waiting for Bob.")
    bob.goto(address)
    expect(bob.locator(".result")).to_contain_text("won the match")
    expect(bob.locator(".readiness")).to_have_text("Ready for a rematch: Ann.")
    bob.tap(".result button")
    for page in (ann, bob):
        expect(page.locator("#hand button")).to_have_count(8)
        assert page.inner_text("#note") == ""


def test_a_server_that_hangs_is_noticed_and_play_goes_on_when_it_answers(visit):
    page = sit(visit, Match("french", ["Ann", "greedy"], seed=1))
    page.clock.install()
    page.route("**/_/table/*", lambda route: None)
    page.route("**/events", lambda route: None)
    page.locator(".playable").first.tap()
    page.clock.fast_forward(2000)
    expect(page.locator("#prompt")).to_contain_text("Waiting for the app")
    page.clock.fast_forward(7000)
    expect(page.locator("#note")).to_contain_text("does not answer")

    page.evaluate("dispatchEvent(new Event('online'))")  # for a stream that stays silent
    page.clock.fast_forward(11_000)
    expect(page.locator("#offline")).to_be_visible()
    assert "Your turn" not in page.inner_text("#prompt") + page.title()
    page.unroute_all(behavior="ignoreErrors")
    page.clock.fast_forward(11_000)
    expect(page.locator("#offline")).to_be_hidden()
    page.wait_for_selector(".playable")
    expect(page.locator("#prompt")).to_contain_text("Your turn")


def test_your_matches_keeps_those_of_the_first_release_and_says_how_each_stands(
    visit, client, server
):
    def stored(match):
        return client.post("/_/table/open", content=record_text(match)).json()

    over = Match("block", ["Ann", "greedy"], seed=1, target=20)
    over.play_out([computer_player("greedy")] * 2)
    unfinished = stored(Match("french", ["Ann", "greedy"], seed=1))
    links = [*(stored(over) for _ in range(9)), unfinished, "expired"]
    [path] = server.folder.rglob("matches.sqlite")
    sql(path, "UPDATE matches SET changed = changed - 29 * 86400")
    [sample] = json.loads(Path(__file__).with_name("your-matches-version-1.json").read_bytes())
    long_ago = (time.time() - 40 * 86400) * 1000
    visits = [sample | {"link": link, "time": long_ago} for link in links]
    page = visit("/table", NARROW, locale="de")
    page.evaluate("text => localStorage.setItem('dominosa-matches', text)", json.dumps(visits))
    page.goto(f"/table/{links[0]}")
    page.wait_for_selector(".result")
    page.goto("/table")
    rows = page.locator("#recent li")
    expect(rows).to_have_count(10)
    assert re.match(
        r"Französisches Domino\s+Ann 0\s+Computer 0\s+Du bist dran", rows.first.inner_text()
    )
    assert f"Ann {over.totals[0]}\nComputer {over.totals[1]}" in rows.last.inner_text()
    assert "gewinnt die Partie" in rows.last.inner_text()
    assert "expired" not in page.evaluate("localStorage.getItem('dominosa-matches')")
    check_accessible(page)


@pytest.mark.parametrize(
    ("game", "players", "least_held"), [("hungarian", 2, 12), ("draw", 2, 16), ("italian", 5, 5)]
)
@pytest.mark.parametrize("device", [SMALL, NARROW], ids=["360", "320"])
def test_the_whole_hand_and_the_table_fit_a_small_phone(visit, game, players, least_held, device):
    match = played_until(
        lambda seed: Match(game, [LONG_NAME, *["greedy"] * (players - 1)], seed=seed),
        lambda referee: referee.needs_choice and len(referee.deal.hands[0]) >= least_held,
    )
    page = sit(visit, match, device, locale="de")
    page.wait_for_selector(".playable")
    assert is_in_view(page, "#seats li, #felt, #prompt, #hand button, #tools button")
    assert page.evaluate("document.documentElement.scrollWidth") == device["viewport"]["width"]


def test_a_long_name_stays_on_the_screen_in_an_invitation_and_at_a_shared_screen(
    visit, client, server
):
    for apart in (True, False):
        table = Table(client, server, "pairs", [LONG_NAME, "M" * 30], apart)
        for _ in range(6):
            table.step()
        page = visit(f"/table/{table.link}", NARROW)
        page.click("#rules .primary")
        assert page.evaluate("[innerWidth, document.documentElement.scrollWidth]") == [320, 320]


def test_the_lobby_names_a_limit_beside_its_control_and_says_who_the_first_seat_is(visit, tmp_path):
    page = visit("/table", PHONE, locale="es")
    page.click("summary")
    page.fill("#target", "501")
    page.click("summary")
    page.click("#lobby .primary")
    error = page.locator(".field:has(#target[aria-invalid]) .error")
    expect(error).to_have_text(re.compile("«Objetivo».* 500"))
    assert error.is_visible()
    page.fill("#target", "500")
    expect(error).to_have_count(0)
    (tmp_path / "film.json").write_bytes(bytes(200_000))
    page.set_input_files("#record", tmp_path / "film.json")
    expect(page.locator(".field:has(#open) .error")).to_contain_text("100 kB")
    assert not page.is_visible("#first-seat")
    page.check("[value=french]")
    assert "el jugador más joven" in page.inner_text("#first-seat")
