"""Choosing and drawing shapes on /make and in a book's section."""

import json

import pytest
from playwright.sync_api import expect

from dominosa.grids.generator.shapes import named_shapes
from tests.web.serving import NARROW, check_accessible, settled
from tests.web.test_book import members, picture, post
from tests.web.test_next_time import asked, downloaded


def themed(page):
    settled(page).get_by_text("Shape and theme").first.click()
    return page


def test_a_shape_is_chosen_by_its_picture_in_a_size_that_it_has(visit):
    page = themed(visit("/make?order=3&level=easy&seed=1", NARROW))
    assert page.locator(".pictures button svg").count() == len(named_shapes()) + 2
    page.get_by_role("button", name="Heart").click()
    assert (asked(page)["shape"], asked(page)["order"]) == ("heart", "4")
    assert "--shape heart" in settled(page).locator("#command").text_content()
    page.get_by_role("button", name="Draw your own").click()
    check_accessible(page)


def test_an_outline_is_drawn_and_typed_into_and_its_address_holds_it(visit):
    page = themed(visit("/make?order=3&level=easy&count=1&seed=1"))
    page.get_by_role("button", name="Draw your own").click()
    page.locator("#r2c2").click()
    expect(page.locator(".tally")).to_have_text("1 cell is missing for the numbers 0 to 3.")
    settled(page).locator(".shapes").get_by_role("alert").wait_for()
    page.locator("#r2c2").click()
    page.keyboard.type("2031")
    page.locator("#editing").get_by_role("button", name="3").click()
    page.locator("#r5c6").click()
    assert asked(page)["shape"] == "2031#/#####/#####/####3"
    assert not settled(page).locator(".error").count()

    other = themed(visit(page.url))
    other.get_by_role("button", name="Draw your own").click()
    assert other.locator("#editing .fixed").all_inner_texts() == list("20313")


def test_a_drawing_comes_back_after_a_tap_on_another_shape(visit):
    page = themed(visit("/make?shape=20%23%23/%23%23%23%23/%23%23%23%23&level=easy&seed=1"))
    for name in ("Heart", "Draw your own"):
        page.get_by_role("button", name=name).click()
    assert asked(page)["shape"] == "20##/####/####"


def test_the_error_of_an_unfinished_outline_does_not_move_it(visit):
    page = themed(visit("/make?shape=heart&level=easy&count=1&seed=1", NARROW))
    page.get_by_role("button", name="Draw your own").click()
    cell = page.locator("#r2c3")
    cell.evaluate("(cell) => cell.scrollIntoView({block: 'center'})")
    before = cell.bounding_box()["y"]
    cell.tap()
    settled(page).locator(".shapes").get_by_role("alert").wait_for()
    assert cell.bounding_box()["y"] == pytest.approx(before, abs=1)


@pytest.mark.parametrize(
    ("query", "advice"),
    [
        ({"shape": "heart", "order": 5}, "“Size: numbers 0 to 4”"),
        ({"shape": "heart", "tiles": "0..5"}, "“Tile set: 0..4”"),
    ],
)
def test_advice_on_a_shape_s_size_names_what_the_form_shows(client, query, advice):
    error = client.post("/_/make/preview", params=query).json()["error"]
    assert error.startswith("“Shape: Heart”") and advice in error


def test_a_section_takes_shapes_in_turn_and_a_picture(visit):
    page = settled(visit("/book"))
    for _ in range(3):
        page.get_by_title("Remove this section").last.click()
    page.locator("[name='count@1']").fill("40")
    themed(page)
    for name in ("Heart", "Star"):
        page.get_by_role("button", name=name).click()
    upload = {"name": "snow.jpg", "mimeType": "image/jpeg", "buffer": picture()}
    page.locator("[name='image@1']").set_input_files(upload)
    page.get_by_text("snow.jpg").wait_for(state="attached")
    files = members(downloaded(page)[1])
    grids = [json.loads(line)["grid"] for line in files["book.puzzles.jsonl"].splitlines()]
    outlines = {
        tuple("".join("." if cell is None else "#" for cell in row) for row in grid)
        for grid in grids
    }
    assert outlines == {named_shapes()[name][0].rows for name in ("heart", "star")}
    assert b"/DCTDecode" in files["book.pdf"] and "snow.jpg" in files


@pytest.mark.parametrize("shape", ["log", "./log", "../log"])
def test_a_shape_is_never_taken_for_a_file_of_the_server(client, shape):
    answers = (
        client.post("/_/make/preview", params={"shape": shape}),
        post(client, "preview", sections=[{"shape": shape}]),
    )
    assert [answer.json()["field"] for answer in answers] == ["shape", "shape@1"]
