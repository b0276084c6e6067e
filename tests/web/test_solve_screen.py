"""/solve in Chromium."""

from itertools import chain
from pathlib import Path

import pytest
from playwright.sync_api import expect

import dominosa
from tests.web.serving import DESKTOP, NARROW, PHONE, check_accessible

PUZZLES = Path(__file__).parents[2] / "puzzles"
CLASSIC = dominosa.read(PUZZLES / "classic.txt")
PATIENT = {"timeout": 30_000}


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
    assert [keys.nth(number).inner_text().split()[1] for number in (4, 5, 6)] == [
        "8/8",
        "7/8",
        "9/8",
    ]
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
    page.locator("#tiles").fill("0..6 partial")
    assert numbers(page)[:4] == ["3", "1", "4", ""]
    page.get_by_role("button", name="Read it").click()
    told(page, "solutions")
    page.get_by_role("button", name="Undo").click()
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
    for name, value in {"rows": "3", "columns": "99"}.items():
        page.locator(f"#{name}").fill(value)
        page.keyboard.press("Tab")
    expect(page.locator(".field:has(#columns) .error")).to_contain_text("from 1 to 60")
    for name, value in {"columns": "3", "listed": "1-2, 2-3 3-4 1-4"}.items():
        page.locator(f"#{name}").fill(value)
        page.keyboard.press("Tab")
    page.locator("#r1c1").click()
    page.keyboard.type("1224.3143")
    told(page, "Exactly one solution")
    page.keyboard.press("Shift+ArrowLeft")
    expect(page.locator("#r3c2")).to_have_accessible_name("r3c2, 4, domino with r3c3")
