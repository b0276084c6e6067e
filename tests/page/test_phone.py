"""A finger gets what it meant, and what matters is on the screen."""

from dataclasses import replace
from itertools import product

import pytest

import dominosa
from dominosa import squares
from tests.page.browsing import (
    PHONE,
    Finger,
    domino,
    is_in_view,
    marks_on,
    message,
    middle,
    press,
)
from tests.page.samples import CLASSIC, CLUED, SMALL

NARROW = PHONE | {"viewport": {"width": 320, "height": 568}}
LARGE = dominosa.generate(order=20, level="easy", seed=1)


def point(page, row, column):
    """Counted in cells from the top left corner of the board."""
    (x, y), (_, below) = middle(page, (0, 1)), middle(page, (1, 1))
    return x + (column - 1.5) * (below - y), y + (row - 0.5) * (below - y)


def test_a_tap_anywhere_in_a_square_chooses_it(visit):
    page = visit(CLUED.figure, options=PHONE)
    finger = Finger(page)
    finger.lay(laid := ((0, 1), (0, 2)))
    for row, column in product((0.1, 0.5, 1, 1.9), (1.1, 2, 2.5)):
        finger.tap(point(page, row, column))
    page.tap('[data-number="2"]')
    assert marks_on(page) == {domino(laid), "r1c2=2"}
    page.tap('[data-number="2"]')
    finger.lay(laid)
    assert not marks_on(page) and "again to take either back" in message(page)
    press(page, "domino_tool")
    finger.tap(middle(page, *laid))
    assert marks_on(page) == {domino(laid)}
    finger.tap(middle(page, laid[0]))
    assert not marks_on(page)


def test_most_of_a_cell_chooses_it_and_no_tap_removes_a_domino_beside_it(visit):
    page = visit(CLASSIC, options=PHONE)
    finger = Finger(page)
    for row, column in product((2.22, 2.78), repeat=2):
        finger.tap(point(page, row, column))
    assert not marks_on(page)
    page.keyboard.press("Escape")
    finger.lay(laid := ((2, 3), (3, 3)))
    for _ in range(2):
        finger.tap(point(page, 2.5, 2.95))
    assert marks_on(page) == {domino(laid)}


def test_a_swipe_scrolls_and_a_drag_may_begin_with_a_rest(visit):
    page = visit(CLASSIC, options=NARROW)
    finger = Finger(page)
    finger.drag(point(page, 1.5, 2.3), point(page, 1.5, 3.4), rest=600)
    assert marks_on(page) == {"r2c3-r2c4"}
    finger.drag(*(middle(page, (row, 5)) for row in range(6, 0, -1)))
    assert marks_on(page) == {"r2c3-r2c4"} and page.evaluate("scrollY") > 50


@pytest.mark.parametrize("order", [4, 6])
def test_a_short_swipe_removes_no_domino(visit, order):
    laid = [((row, 2), (row, 3)) for row in range(4)]
    puzzle = dominosa.generate(order=order, seed=1)
    page = visit(replace(puzzle, placed=laid), options=PHONE)
    x, y = middle(page, (3, 2))
    Finger(page).drag((x, y), (x, y - 40), (x, y - 80))
    assert marks_on(page) == set(map(domino, laid))


def test_only_a_slow_drag_displaces_dominoes(visit):
    page = visit(replace(CLASSIC, placed="r3c3-r3c4 r4c3-r4c4"), options=PHONE)
    ends = middle(page, (2, 2)), middle(page, (3, 2))
    Finger(page).drag(*ends)
    assert marks_on(page) == {"r3c3-r3c4", "r4c3-r4c4"} and "in the way" in message(page)
    Finger(page).drag(*ends, rest=500)
    assert marks_on(page) == {"r3c3-r4c3"}


@pytest.mark.parametrize("place", [(0.5, 1.5), (0.5, 1.75), (1, 2)])
def test_a_slow_tap_chooses_a_square(visit, place):
    page = visit(CLUED.figure, options=PHONE)
    Finger(page).drag(point(page, *place), rest=700)
    page.tap('[data-number="2"]')
    assert marks_on(page) == {"r1c2=2"}


def test_the_card_tells_what_a_drag_does(visit):
    page = visit(LARGE, options=PHONE)
    assert "A drag moves the board" in message(page)
    page.keyboard.type("---")
    assert "drag from one to the other" in message(page)
    assert "drag from one to the other" in message(visit(LARGE))


def test_ten_numbers_fit_a_narrow_screen_and_an_arrow_leads_to_more(visit):
    page = visit(dominosa.generate(order=9, level="easy", seed=1), LARGE, options=NARROW)
    page.locator(".numbers").scroll_into_view_if_needed()
    assert is_in_view(page, ".numbers button") and page.is_hidden(".more.next")
    page.keyboard.press("n")
    page.tap(".more.next")
    page.wait_for_selector(".more.previous")
    page.eval_on_selector(".numbers", "row => row.scrollTo(9999, 0)")
    page.wait_for_selector(".more.next", state="hidden")
    assert not page.locator(".numbers [aria-pressed=true]").count()


def test_wall_and_a_number_never_overwrite_a_square(visit):
    page = visit(CLUED.figure, options=PHONE)
    finger = Finger(page)
    finger.write((0, 1), 1)
    press(page, "wall_tool")
    finger.write((0, 1), 2)
    assert marks_on(page) == {"r1c2=1"} and "has its number" in message(page)
    finger.write((2, 0), 1)
    press(page, "check")
    assert marks_on(page) == {"r1c2=1", "r3c1≠1"} and message(page) == "No mistakes so far."


@pytest.mark.parametrize("lang", ["en", "de", "es", "fr", "pl"])
def test_the_first_narrow_screen_has_the_rule_the_board_and_every_tool(visit, lang):
    page = visit(CLASSIC, next(squares.clue_puzzles(seed=1)), options=NARROW, lang=lang)
    cut_off = "all => all.filter(one => one.scrollWidth > one.clientWidth).map(one => one.name)"
    for _ in range(2):
        assert is_in_view(page, ".goal, .board, .tools .button:visible")
        for _ in range(2):
            press(page, "hint")
            assert is_in_view(page, ".message, [name=hint]")
            assert page.eval_on_selector_all(".tools .button", cut_off) == []
        assert page.evaluate("document.documentElement.scrollWidth") == 320
        page.keyboard.press("n")
        page.evaluate("scrollTo(0, 0)")


def test_all_the_places_of_a_tile_are_shown_and_a_tap_zooms_back_in(visit):
    page = visit(LARGE, options=PHONE)
    width = page.locator(".board").bounding_box()["width"]
    page.tap('[data-tile="3-7"]')
    assert page.locator(".ghost").count() > 3 and is_in_view(page, ".ghost, .message")
    Finger(page).tap(middle(page, (19, 19), (19, 20)))
    assert not marks_on(page) and page.locator(".board").bounding_box()["width"] == width
    assert is_in_view(page, "[data-cell=r20c20]")


def test_undo_shows_its_place_and_the_rulers_stay(visit):
    page = visit(LARGE, options=PHONE)
    Finger(page).lay(((0, 0), (0, 1)))
    page.eval_on_selector(".viewport", "frame => frame.scrollTo(9999, 9999)")
    assert is_in_view(page, ".ruler span:last-child") and not is_in_view(page, "[data-cell=r1c1]")
    press(page, "undo")
    assert is_in_view(page, "[data-cell=r1c1], .changed")


def test_a_refused_move_and_a_full_wrong_board_are_told(visit):
    level = [((row, column), (row, column + 1)) for row in range(3) for column in (0, 2)]
    page = visit(replace(SMALL, placed=level[1:]), options=NARROW)
    Finger(page).wall(((0, 0), (1, 0)))
    assert "needs no wall" in message(page) and is_in_view(page, ".message")
    Finger(page).lay(level[0])
    assert "The board is full" in message(page) and is_in_view(page, ".message")


def test_a_phone_fits_all_and_a_large_grid_scrolls(visit):
    page = visit(CLASSIC, LARGE, options=PHONE, lang="de", title="Donaudampfschifffahrt" * 3)
    sizes = page.eval_on_selector_all(
        "button", "all => all.map(e => Math.min(e.offsetWidth, e.offsetHeight)).filter(Boolean)"
    )
    assert min(sizes) >= 36 and page.evaluate("document.documentElement.scrollWidth") == 360
    page.keyboard.press("n")
    page.evaluate(
        '[..."12"].map(key => document.dispatchEvent(new KeyboardEvent("keydown", {key})))'
    )
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.locator(".numbers [aria-pressed=true]").all_text_contents() == ["12"]
    page.eval_on_selector(".viewport", "frame => frame.scrollTo(9999, 9999)")
    Finger(page).tap(middle(page, (20, 20), (20, 21)))
    assert marks_on(page) == {"r21c21-r21c22"}
    page.keyboard.type("---")
    assert page.eval_on_selector(".viewport", "frame => frame.scrollWidth <= frame.clientWidth")
