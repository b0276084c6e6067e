"""/solve in Chromium."""

import json
from itertools import chain
from pathlib import Path

import pytest
from playwright.sync_api import expect

import dominosa
from tests.page.browsing import Mouse, domino, is_in_view, marks_on, name
from tests.render.reading import read_pdf
from tests.web.drafting import (
    PATIENT,
    VERSIONS,
    another_tab,
    listed,
    restored,
    sample,
    stored_address,
)
from tests.web.serving import DESKTOP, NARROW, PHONE, check_accessible, one_moment, tap_now

PUZZLES = Path(__file__).parents[2] / "puzzles"
CLASSIC = dominosa.read(PUZZLES / "classic.txt")
EIGHTS = Path(__file__).parents[1] / "pictures" / "samples" / "faint-eights.jpg"


@pytest.fixture
def solving(visit):
    def open_page(device=PHONE, **options):
        page = visit("/solve", device, **options)
        page.wait_for_selector("#r1c1")
        return page

    return open_page


def numbers(page):
    return page.get_by_role("gridcell").all_inner_texts()


def told(page, text):
    expect(page.locator("#verdict")).to_contain_text(text, **PATIENT)


def give(page, kind, text):
    """Drops a file with this text on the page, or pastes the text."""
    script = """([kind, text]) => {
      const given = new DataTransfer();
      if (kind === "drop") given.items.add(new File([text], "mine.txt"));
      else given.setData("text/plain", text);
      const made = kind === "drop" ? DragEvent : ClipboardEvent;
      document.dispatchEvent(new made(kind, { dataTransfer: given, clipboardData: given }));
    }"""
    with page.expect_response("**/read?*"):
        page.evaluate(script, [kind, text])


def test_a_grid_takes_56_taps_and_a_slip_one_more(solving):
    page = solving(NARROW, locale="de", color_scheme="dark")
    assert page.get_by_role("button", name="Foto").is_visible()
    keys = page.locator("#numbers button")
    boxes = [key.bounding_box() for key in keys.all()]
    for number in chain(*dominosa.read(PUZZLES / "mistyped.txt").grid):
        page.touchscreen.tap(boxes[number]["x"] + 18, boxes[number]["y"] + 25)
    told(page, "5 kommt 7-mal vor")
    for number, count in {4: "8/8", 5: "7/8", 6: "9/8"}.items():
        expect(keys.nth(number)).to_have_accessible_name(f"{number} {count}")
    check_accessible(page)
    page.locator("#corrections li", has_text="r4c2").get_by_role("button").tap()
    told(page, "Genau eine Lösung")
    assert numbers(page) == list(map(str, chain(*CLASSIC.grid)))


def test_it_is_played_with_hints_and_back_or_a_reload_loses_nothing(solving):
    page = solving(DESKTOP)
    page.keyboard.type("".join(str(CLASSIC).split()))
    page.get_by_role("link", name="Play").click()
    hint = page.locator("[name=hint]")
    for stage in "120":
        hint.click()
        expect(hint).to_have_attribute("data-stage", stage, **PATIENT)
    page.reload()
    expect(page.locator("[name=undo]")).to_be_enabled(**PATIENT)
    check_accessible(page)
    page.go_back()
    told(page, "Exactly one solution")
    assert numbers(page) == str(CLASSIC).split()
    page.get_by_role("button", name="Answer").click()
    assert page.locator("#answer").evaluate("image => image.naturalWidth")
    with page.expect_download() as download:
        page.get_by_role("button", name="Print").click()
    assert download.value.path().read_bytes().startswith(b"%PDF")
    check_accessible(page)


def test_a_doubt_on_a_photo_takes_one_tap(solving):
    pytest.importorskip("cv2")
    page, true = solving(), dominosa.read(PUZZLES / "screenshot.png").grid

    def blurred(route):
        answer = route.fetch().json()
        [draft] = answer["drafts"]
        draft["grid"][1][2] = true[1][2] ^ 1
        draft |= {"doubtfulCells": [[1, 2]], "placed": [], "doubtfulSlots": [[[2, 0], [2, 1]]]}
        route.fulfill(json=answer)

    page.route("**/read?*", blurred)
    page.set_input_files("[name=camera]", PUZZLES / "screenshot.png")
    told(page, "No solution")
    page.reload()
    expect(page.locator("#doubts")).to_contain_text("2 places")
    assert "data:image/jpeg" in page.locator("#photo").evaluate(
        "e => getComputedStyle(e).background"
    )
    page.locator("#numbers button").nth(true[1][2]).tap()
    box = page.locator("#r3c2").bounding_box()
    page.touchscreen.tap(box["x"], box["y"] + box["height"] / 2)
    expect(page.locator("#r3c1")).to_have_accessible_name(f"r3c1, {true[2][0]}, domino with r3c2")
    expect(page.locator("#doubts")).to_be_hidden()
    expect(page.locator("#actions")).to_be_visible(**PATIENT)
    check_accessible(page)


def test_bad_input_is_kept_beside_its_cause_and_replaces_nothing(solving):
    page = solving(DESKTOP)
    page.keyboard.type("314")
    give(page, "drop", "0 1 2 3\n4 5 6 6")
    expect(page.locator(".field:has(#tiles) .error")).to_contain_text("no usual tile set")
    page.reload()
    page.get_by_role("button", name="Read mine.txt again").click()
    page.locator(".error").wait_for()
    page.locator("#tiles").fill("0..6 partial")
    assert not page.locator(".error").count()
    assert numbers(page)[:4] == ["3", "1", "4", ""]
    page.get_by_role("button", name="Read it").click()
    told(page, "solutions")
    page.get_by_role("button", name="Undo").click()
    told(page, "53 cells to go")
    assert numbers(page)[:4] == ["3", "1", "4", ""]

    give(page, "paste", "Dear Ann")
    expect(page.locator(".field:has(#text) .error")).to_be_visible()
    page.reload()
    expect(page.get_by_role("textbox", name="Rows of numbers")).to_have_value("Dear Ann")


def test_one_of_several_is_chosen_and_each_keeps_its_changes(solving):
    page = solving(DESKTOP)
    figure = (PUZZLES / "figure-clues.txt").read_text()
    give(page, "paste", f"title: <b>One</b>\n0 0 1\n0 1 1\n\n{figure}")
    expect(page.locator("#puzzles label").first).to_contain_text("<b>One</b>")
    page.locator("#r1c1").click()
    page.keyboard.press("Delete")
    page.get_by_role("radio").nth(1).check()
    told(page, "Exactly one solution")
    assert page.locator("#figure").is_visible()
    page.get_by_role("radio").first.check()
    told(page, "One cell to go")
    check_accessible(page)


def test_other_sizes_holes_and_sets_by_keyboard(solving):
    page = solving(DESKTOP)
    page.locator("#usual").select_option("11 12 0..10")
    page.locator("#r1c1").click()
    page.keyboard.type("101 .2")
    page.keyboard.press("Backspace")
    page.keyboard.type("3")
    assert numbers(page)[:5] == ["10", "1", "", "3", ""]

    page.get_by_role("button", name="Clear").click()
    page.locator("#usual").select_option("other")
    for key, value in {"rows": "3", "columns": "99"}.items():
        page.locator(f"#{key}").fill(value)
        page.keyboard.press("Tab")
    expect(page.locator(".field:has(#columns) .error")).to_contain_text("from 1 to 60")
    for key, value in {"columns": "3", "listed": "1-2, 2-3 3-4 1-4"}.items():
        page.locator(f"#{key}").fill(value)
        page.keyboard.press("Tab")
    page.locator("#r1c1").click()
    page.keyboard.type("1224.3143")
    told(page, "Exactly one solution")
    page.keyboard.press("Shift+ArrowLeft")
    expect(page.locator("#r3c2")).to_have_accessible_name("r3c2, 4, domino with r3c3")


def photographed(page, picture=PUZZLES / "screenshot.png"):
    pytest.importorskip("cv2")
    page.set_input_files("[name=camera]", picture)
    page.locator("#play").wait_for(**PATIENT)
    return page


def laid(page):
    """How many dominoes the editor shows."""
    return page.locator("#frame .domino").count()


def play(page):
    page.locator("#play").click()
    page.locator("#board .board").wait_for(**PATIENT)
    return Mouse(page)


def test_a_second_tab_and_clear_lose_no_photo(solving):
    page = photographed(solving())
    read, address = numbers(page), stored_address(page)
    other = another_tab(page, "/solve?draft=new")
    other.wait_for_selector("#r1c1")
    give(other, "paste", str(CLASSIC))
    told(other, "Exactly one solution")
    page.get_by_role("button", name="Clear").click()
    page.reload()
    told(page, "Enter the 56 numbers")
    rows = listed(page)
    expect(rows.locator("b")).to_have_text(["Without a title", "screenshot.png"])
    rows.last.get_by_role("link").click()
    page.locator("#photo").wait_for()
    assert (numbers(page), page.url) == (read, address)


def test_two_tabs_on_one_grid_follow_each_other_in_the_editor_and_in_play(solving):
    page = solving(DESKTOP)
    give(page, "paste", str(CLASSIC))
    twin = another_tab(page, stored_address(page))
    first, second = dominosa.solve(CLASSIC).solution[:2]
    play(page).lay(first)
    expect(twin.locator("#frame .domino")).to_have_count(1)
    twin.locator(f"#{name(second[0])}").click()
    twin.locator("#across" if second[0][0] == second[1][0] else "#down").click()
    page.locator(f"[data-mark={domino(second)}]").wait_for(state="attached")
    assert marks_on(page) == {domino(first), domino(second)}


def test_moves_of_play_reach_the_editor_and_print_and_outlast_an_edit(solving):
    page = solving(DESKTOP)
    give(page, "paste", str(CLASSIC))
    lifted, *kept = slots = dominosa.solve(CLASSIC).solution[:3]
    mouse = play(page)
    for slot in slots:
        mouse.lay(slot)
    page.go_back()
    expect(page.locator("#frame .domino")).to_have_count(3)
    page.locator(f"#{name(lifted[0])}").click()
    page.locator("#across" if lifted[0][0] == lifted[1][0] else "#down").click()
    page.reload()
    with page.expect_request("**/print?*") as printing:
        page.get_by_role("button", name="Print").click()
    assert dominosa.parse(printing.value.post_data).placed == tuple(kept)
    play(page)
    assert marks_on(page) == set(map(domino, kept))


def test_a_wrong_domino_is_left_out_of_the_print_with_a_note_and_stays_in_play(solving, tmp_path):
    page = solving(DESKTOP, locale="es")
    give(page, "paste", "2 0 0 0 1\n1 1 2 3 3\n0 3 2 3 2\n0 3 2 1 1\nplaced: r1c1-r1c2")
    with page.expect_download(**PATIENT) as printing:
        page.locator("#print").click()
    printing.value.save_as(tmp_path / "a.pdf")
    assert read_pdf(tmp_path / "a.pdf")[0].grids()[0].dominoes == ()
    expect(page.locator("#print-status")).to_contain_text("se ha impreso sin ellas")
    page.locator("#play").click()
    page.wait_for_selector("[name=hint]", **PATIENT)
    assert marks_on(page) == {domino(((0, 0), (0, 1)))}


def test_a_file_that_is_read_during_play_ends_the_play_of_the_last_puzzle(solving):
    page = solving(DESKTOP)
    give(page, "paste", str(CLASSIC))
    held = []
    page.route("**/read?*", lambda route: held.append(route))
    with page.expect_request("**/read?*"):
        page.set_input_files("[name=file]", PUZZLES / "figure-hole.txt")
    play(page)
    held[0].continue_()
    expect(page.locator("#figure")).to_be_visible(**PATIENT)
    assert not page.locator("#board .board").count()


def test_typed_text_outlasts_a_file_and_undo_outlasts_clear_twice(solving):
    page = solving(DESKTOP)
    page.keyboard.type("314")
    page.locator("#paste").click()
    page.locator("#text").fill("1 2 3, half typed")
    give(page, "drop", str(CLASSIC))
    told(page, "Exactly one")
    page.get_by_role("button", name="Clear").dblclick()
    page.get_by_role("button", name="Undo").click()
    told(page, "Exactly one")
    page.evaluate("history.go(-3)")
    told(page, "53 cells to go")
    expect(page.locator("#text")).to_have_value("1 2 3, half typed")


def test_a_size_that_is_changed_and_changed_back_loses_nothing(solving):
    page = solving(DESKTOP)
    give(page, "paste", f"{CLASSIC}\nplaced: r1c7-r1c8")
    told(page, "Exactly one solution")
    page.locator("#usual").select_option("8 7 0..6")
    told(page, "7 cells to go")
    page.reload()
    page.locator("#usual").select_option("7 8 0..6")
    assert (numbers(page), laid(page)) == (str(CLASSIC).split(), 1)


def test_every_correction_is_marked_and_offered_and_none_is_preferred(solving):
    rows = [list(row) for row in CLASSIC.grid]
    rows[0][6] = 6
    corrections = dominosa.diagnose(rows).corrections
    cells = {name(change.cell) for each in corrections for change in each.changes}
    page = solving()
    give(page, "paste", "\n".join(" ".join(map(str, row)) for row in rows))
    expect(page.locator("#question")).to_contain_text("differs from your paper", **PATIENT)
    assert page.locator("#corrections li").count() == len(corrections) > 4
    assert not page.locator("#corrections .primary").count()
    marked = page.get_by_role("gridcell", name="may be wrong")
    assert set(marked.evaluate_all("all => all.map((cell) => cell.id)")) == cells
    page.locator("#r1c7").tap()
    page.locator("#corrections button").first.tap()
    told(page, "Exactly one solution")
    assert numbers(page) == str(CLASSIC).split()


def test_faint_eights_are_one_tap_away_and_so_is_the_way_back(solving):
    page = photographed(solving(), EIGHTS)
    read = numbers(page)
    page.get_by_role("button", name="Read 0 as 8").tap()
    assert numbers(page) == [number.replace("0", "8") for number in read]
    expect(page.locator("#doubts")).to_be_hidden()
    assert page.locator("#numbers b").all_inner_texts() == list("12345678")
    page.locator("#play").wait_for(**PATIENT)
    page.reload()
    page.get_by_role("button", name="Read 8 as 0").tap()
    assert numbers(page) == read


def test_on_a_phone_play_is_in_view_and_a_tap_on_a_read_number_lays_nothing(solving):
    page = photographed(solving(NARROW))
    assert is_in_view(page, "#play") and "hint" in page.locator("#play").inner_text()
    before = laid(page)
    digit = page.locator("#r2c2 span").bounding_box()
    for across, down in ((0.1, 0.9), (0.9, 0.1), (-0.2, 0.9), (0.9, -0.2)):
        page.locator("#r1c1").tap()
        page.touchscreen.tap(
            digit["x"] + across * digit["width"], digit["y"] + down * digit["height"]
        )
        expect(page.locator("#r2c2")).to_have_attribute("aria-selected", "true")
    assert laid(page) == before


def test_what_cannot_be_printed_is_told_beside_its_control_until_it_is_mended(solving):
    page = solving(locale="es")
    give(page, "paste", f"title: Hola \N{GRINNING FACE}\n{CLASSIC}")
    page.locator("#print").click()
    expect(page.locator(".field:has(#title) .error")).to_contain_text("Título", **PATIENT)
    page.locator("#title").fill("Hola")
    assert not page.locator(".error").count()
    page.locator("#listed").fill("0-0 0-99")
    page.keyboard.press("Tab")
    expect(page.locator(".field:has(#listed) .error")).to_contain_text("hasta 60")


@pytest.mark.parametrize("device", [NARROW, PHONE], ids=["narrow", "phone"])
def test_the_guard_drops_no_tap_of_a_quick_typist(visit, device):
    page = visit("/solve", device, guarded=True)
    page.wait_for_selector("#r1c1")
    boxes = [key.bounding_box() for key in page.locator("#numbers button").all()]
    with one_moment(page):
        for number in chain(*CLASSIC.grid):
            page.touchscreen.tap(boxes[number]["x"] + 18, boxes[number]["y"] + 25)
    assert numbers(page) == str(CLASSIC).split()


def test_the_last_number_tapped_twice_presses_nothing_else(visit):
    page = visit("/solve", NARROW, guarded=True)
    page.locator("#usual").select_option("3 4 0..2")
    page.locator("#r1c1").tap()
    page.keyboard.type("00011102122")
    last = page.locator("#numbers button").last
    last.scroll_into_view_if_needed()
    with one_moment(page):
        tap_now(page, "#numbers button:last-child")
        page.locator("#play").wait_for(**PATIENT)
        tap_now(page, "#play")
    assert not page.url.endswith("#play")


@pytest.mark.parametrize("version", VERSIONS)
def test_a_stored_draft_has_its_photo_its_moves_and_its_unread_file(visit, version):
    stored = sample(1, "solve")
    [state] = [value for key, value in stored["databases"][0]["stores"]["kept"] if key == "solve:1"]
    [moves] = [json.loads(text)["marks"] for text in stored["local"].values() if "marks" in text]
    page = restored(visit, version, "solve")
    page.locator("#photo").wait_for()
    assert numbers(page) == list(map(str, chain(*state["drafts"]["0"]["grid"])))
    expect(page.locator("#size")).to_have_value("2x4")
    expect(page.locator("#again")).to_have_text("Read mine.txt again")
    play(page)
    assert marks_on(page) == set(moves)
    page.go_back()
    expect(page.locator("#frame .wall")).to_have_count(1)
