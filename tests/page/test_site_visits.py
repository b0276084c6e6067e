"""A site is rebuilt between visits, on a host that caches, under a sub-path."""

from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import quote

import pytest

from tests.page.browsing import PHONE, is_in_view, marks_on, press, solve_by_hints
from tests.page.sites import SITE, SMALL_GRIDS, data_in, hosting, unpack

NARROW = PHONE | {"viewport": {"width": 320, "height": 568}}
_IS_STORED = """async ([index, edition]) => {
  const stored = await caches.match(index);
  return Boolean(navigator.serviceWorker.controller) && stored?.headers.get("Edition") === edition;
}"""


def moment(text):
    """Such as "07 12:00", in January 2025 and in UTC."""
    return datetime.fromisoformat(f"2025-01-{text}").replace(tzinfo=UTC)


@pytest.fixture
def host(run, tmp_path):
    with hosting(tmp_path) as host:
        yield host


@pytest.fixture
def night(run):
    def job(day, *flags):
        dates = ["--start-date", "2025-01-06", "--until", f"2025-01-{day:02}"]
        result = run("generate", *SMALL_GRIDS, *SITE, *dates, *flags)
        assert result.exit_code == 0, result.stderr

    return job


@pytest.fixture
def arrive(browser, host):
    """A new visitor's tab. An error in a script, or a request to another host, fails the test."""
    troubles, contexts = [], []

    def open_site(now, address="site/", **options):
        contexts.append(context := browser.new_context(**options, reduced_motion="reduce"))
        context.on("weberror", lambda failure: troubles.append(failure.error.stack))
        context.on("console", lambda line: "Policy" in line.text and troubles.append(line.text))
        context.on(
            "request", lambda sent: sent.url.startswith(host.address) or troubles.append(sent.url)
        )
        context.clock.install(time=0)
        context.clock.pause_at(moment(now))
        page = context.new_page()
        page.goto(host.address + address, wait_until="commit")
        return page

    yield open_site
    for context in contexts:
        context.close()
    assert troubles == []


def shows(page, day):
    page.wait_for_selector(f"[name=choose] time:text-is('{day} Jan 2025')")
    return True


def come_back(page, now, address=None):
    """By a bookmark, which unlike a reload takes whatever a cache has."""
    address = address or page.url
    page.goto("about:blank")
    page.clock.set_system_time(moment(now))
    page.goto(address, wait_until="commit")


def wake(page, now):
    page.clock.set_system_time(moment(now))
    page.evaluate("document.dispatchEvent(new Event('visibilitychange', { bubbles: true }))")


def wait_until_stored(page, index="site/index.html"):
    edition = data_in(index)["site"]["edition"]
    for _ in range(600):
        if page.evaluate(_IS_STORED, [f"/{quote(index)}", edition]):
            return
        page.wait_for_timeout(50)
    pytest.fail("the site was not stored")


def go_offline(page, host):
    host.is_down = True
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")


def make_a_move(page):
    page.keyboard.type("hhh")
    page.wait_for_selector("[data-mark]", state="attached")
    return marks_on(page)


def streak_after_solving(page):
    solve_by_hints(page)
    return page.text_content(".score").split(" · ")[1]


def test_a_streak_grows_for_a_visitor_whose_date_is_ahead(night, arrive):
    """In Auckland, 20:00 UTC is the next morning. The job runs at midnight UTC."""
    night(6)
    page = arrive("06 20:00", timezone_id="Pacific/Auckland")
    for day in (6, 7, 8):
        assert shows(page, day) and streak_after_solving(page) == f"Streak: {day - 5}"
        night(day + 1)
        come_back(page, f"{day + 1:02} 20:00")
    night(11)
    come_back(page, "11 20:00")
    assert shows(page, 11)
    press(page, "previous")
    assert shows(page, 10)
    solve_by_hints(page)
    assert "Streak" not in page.text_content(".score")
    press(page, "newest")
    assert shows(page, 11) and streak_after_solving(page) == "Streak: 1"


def test_a_visitor_whose_date_is_behind_waits_for_their_own_midnight(night, arrive):
    night(7)
    page = arrive("07 03:00", timezone_id="America/Los_Angeles")
    assert shows(page, 6) and streak_after_solving(page) == "Streak: 1"
    assert page.is_hidden("[name=newest]")
    wake(page, "07 16:00")
    assert shows(page, 7) and streak_after_solving(page) == "Streak: 2"


@pytest.mark.parametrize("workers", ["allow", "block"])
@pytest.mark.parametrize("has_proxy", [False, True])
def test_a_bookmark_a_reload_and_an_old_tab_lead_to_the_new_day(
    night, arrive, host, workers, has_proxy
):
    host.proxy_cache = {} if has_proxy else None
    night(6)
    page = arrive("06 12:00", "site/index.html#2025-01-06", service_workers=workers)
    assert shows(page, 6)
    moves = make_a_move(page)
    night(7)
    come_back(page, "07 12:00")
    assert shows(page, 7)
    night(8)
    wake(page, "08 12:00")
    assert shows(page, 8)
    night(9)
    page.clock.set_system_time(moment("09 12:00"))
    page.reload(wait_until="commit")
    assert shows(page, 9) and page.url == f"{host.address}site/index.html"
    page.evaluate("location.hash = 1")
    assert shows(page, 6) and marks_on(page) == moves


def test_a_host_that_clings_to_the_old_index_is_tried_again_later(night, arrive, host):
    night(6)
    old = Path("site/index.html").read_bytes()
    night(7)
    new = Path("site/index.html").read_bytes()
    Path("site/index.html").write_bytes(old)
    page = arrive("07 12:00", "site/index-dominosa.css", service_workers="block")
    with page.expect_event("framenavigated", lambda frame: "edition" in frame.url):
        page.goto(f"{host.address}site/", wait_until="commit")
    page.wait_for_selector("[name=newest].primary")
    assert shows(page, 6)
    Path("site/index.html").write_bytes(new)
    wake(page, "07 12:10")
    assert shows(page, 7)


def test_a_player_at_midnight_keeps_the_board_and_is_offered_the_new_day(night, arrive):
    night(6)
    page = arrive("06 23:55", timezone_id="UTC")
    assert shows(page, 6)
    moves = make_a_move(page)
    night(7)
    wake(page, "07 00:05")
    page.wait_for_selector("[name=newest].primary")
    assert shows(page, 6) and marks_on(page) == moves
    press(page, "newest")
    assert shows(page, 7)


def test_a_pack_that_the_night_has_replaced_is_found(night, arrive):
    night(9)
    page = arrive("09 12:00", service_workers="block")
    assert shows(page, 9)
    press(page, "previous")
    night(10)
    press(page, "previous")
    assert shows(page, 7)


def test_without_scripts_the_index_shows_the_newest_day_and_leads_to_others(night, arrive):
    night(8)
    page = arrive("08 12:00", java_script_enabled=False)
    assert page.text_content("h2") == "2025-01-08" and page.locator("td:visible").count() == 20
    page.click("text=2025-01-06")
    page.wait_for_selector("h2:text('2025-01-06')")


def test_all_plays_offline_after_one_visit_and_a_new_version_loses_no_move(night, arrive, host):
    night(18, "--practice", 1)
    page = arrive("18 12:00", **PHONE)
    assert shows(page, 18)
    wait_until_stored(page)
    go_offline(page, host)
    come_back(page, "18 13:00", f"{host.address}site/index-2025-01-07.html")
    assert shows(page, 7)
    moves = make_a_move(page)
    for shelf in data_in("site/index.html")["site"]["shelves"]:
        press(page, "practice")
        page.click(f"[data-size='{shelf['size']}']")
        page.click(f"[data-level={shelf['level']}]")
        page.wait_for_url(f"**#{shelf['size']}-{shelf['level']}-1")
        page.keyboard.type("h")
        page.wait_for_selector(".card[data-tone=hint]")

    host.is_down = False
    night(19, "--title", "Second version")
    come_back(page, "19 12:00", f"{host.address}site/")
    assert shows(page, 19)
    wait_until_stored(page)
    go_offline(page, host)
    come_back(page, "19 13:00", f"{host.address}site/index.html")
    assert shows(page, 19) and page.text_content("h1") == "Second version"
    page.evaluate("location.hash = '2025-01-07'")
    assert shows(page, 7) and marks_on(page) == moves


def test_chromium_would_install_it(night, arrive):
    night(6)
    page = arrive("06 12:00")
    assert shows(page, 6)
    session = page.context.new_cdp_session(page)
    assert session.send("Page.getAppManifest")["errors"] == []
    errors = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {error["errorId"] for error in errors} <= {"in-incognito"}


def test_two_sites_share_a_folder_and_leave_its_other_pages_alone(run, arrive, host):
    for name, seed in (("index", 1), ("a #2", 2)):
        run(
            "generate",
            *SMALL_GRIDS,
            "--seed",
            seed,
            "--title",
            name,
            "--split",
            "-o",
            f"site/{name}.html",
        )
    Path("site/about.html").write_text("About")
    page = arrive("06 12:00", "site/a%20%232.html")
    wait_until_stored(page, "site/a #2.html")
    page.goto(f"{host.address}site/")
    wait_until_stored(page)
    page.goto(f"{host.address}site/about.html")
    assert page.text_content("body") == "About"
    go_offline(page, host)
    for address, title in (("", "index"), ("a%20%232.html", "a #2")):
        page.goto(f"{host.address}site/{address}")
        page.wait_for_selector(f".heading h1:text-is('{title}')")


def test_a_puzzle_that_cannot_be_had_is_told_and_can_be_tried_again(night, arrive, host):
    night(9)
    page = arrive("09 12:00", service_workers="block")
    assert shows(page, 9)
    host.is_down = True
    press(page, "previous", "previous")
    page.wait_for_selector(".message:has-text('could not be loaded')")
    host.is_down = False
    press(page, "previous")
    assert shows(page, 7)


def test_practice_gives_an_unsolved_puzzle_and_counts_the_solved(run, arrive, host):
    run("generate", "-o", "site/index.html", "--practice", 2)
    page = arrive("06 12:00", **NARROW)
    page.wait_for_selector(".board")
    assert page.locator("[data-cell]").count() == 56

    def choose_small_and_hard():
        press(page, "practice")
        page.click("[data-size='5x6']")
        tally = page.text_content("[data-level=hard] small")
        assert is_in_view(page, "[data-size], [data-level]")
        page.click("[data-level=hard]")
        return tally

    for number, seconds in ((1, 75), (2, 40)):
        choose_small_and_hard()
        page.wait_for_url(f"**#5x6-hard-{number}")
        page.clock.run_for(seconds * 1000)
        solve_by_hints(page)
    assert page.text_content(".score").endswith("Solved: 2 of 2 · Best:\N{NO-BREAK SPACE}0:40")
    press(page, "restart", "agree")
    solve_by_hints(page)
    press(page, "onward")
    page.keyboard.press("Escape")
    come_back(page, "07 12:00", f"{host.address}site/")
    page.wait_for_selector(".level:has-text('Hard')")
    assert choose_small_and_hard() == "Solved: 2 of 2 · Best:\N{NO-BREAK SPACE}0:40"


@pytest.mark.parametrize("workers", ["allow", "block"])
def test_a_visitor_of_version_1_1_keeps_moves_streak_and_addresses(night, arrive, host, workers):
    unpack("site-release-1.1.zip")
    page = arrive("08 12:00", service_workers=workers)
    assert shows(page, 8) and streak_after_solving(page) == "Streak: 1"
    come_back(page, "09 12:00", f"{host.address}site/")
    assert shows(page, 9) and streak_after_solving(page) == "Streak: 2"
    come_back(page, "10 12:00", f"{host.address}site/")
    assert shows(page, 10)
    moves = make_a_move(page)
    press(page, "clock")

    night(10)
    session = page.context.new_cdp_session(page)
    session.send("Network.clearBrowserCache")
    page.reload(wait_until="commit")
    page.wait_for_url(f"{host.address}site/index.html")
    assert shows(page, 10) and marks_on(page) == moves and page.is_hidden(".time")
    assert streak_after_solving(page) == "Streak: 3"
    night(11)
    come_back(page, "11 12:00", f"{host.address}site/index-2025-01-06.html")
    assert shows(page, 6)
    page.click("[name=newest].primary")
    assert shows(page, 11) and streak_after_solving(page) == "Streak: 4"


def test_a_cached_index_of_version_1_1_leads_to_the_new_one(night, arrive, host):
    unpack("site-release-1.1.zip")
    host.proxy_cache = {}
    host.content_at("/site/")
    night(11)
    assert shows(arrive("11 12:00"), 11)


def test_a_site_plays_in_a_sandboxed_frame(night, arrive):
    night(9)
    Path("frame.html").write_text(
        '<iframe src="site/#2025-01-06" sandbox="allow-scripts"></iframe>'
    )
    page = arrive("09 12:00", "frame.html")
    page.frame_locator("iframe").locator("time:text-is('6 Jan 2025')").wait_for()
