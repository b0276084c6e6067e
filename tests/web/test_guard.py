"""No control acts in the moment after it appears or moves, on any screen."""

import pytest

from dominosa.web.pages import NAVIGATION
from tests.web.serving import DESKTOP, PHONE, one_moment, tap_now

# A tall page with one button, and ways to draw others. `pressed` lists those that have acted.
STAGE = """() => {
  window.pressed = [];
  window.main = document.querySelector("main");
  window.button = (id) => {
    const made = Object.assign(document.createElement("button"), { id, textContent: id });
    made.style.cssText = "display: block; width: 200px; height: 60px";
    made.onclick = () => pressed.push(id);
    return made;
  };
  main.style.height = "3000px";
  main.replaceChildren(button("first"), button("second"));
}"""


@pytest.fixture(params=[PHONE, DESKTOP], ids=["finger", "mouse"])
def stage(request, visit):
    page = visit("/table", request.param, guarded=True)
    page.evaluate(STAGE)
    return page


@pytest.mark.parametrize("screen", ["", *NAVIGATION])
def test_every_screen_loads_it(client, screen):
    assert "/guard.js" in client.get(f"/{screen}").text


def test_a_control_waits_after_it_appears_changes_or_moves_but_not_when_redrawn(stage):
    changes = {
        "main.append(button('third'))": "#third",
        "third.textContent = 'fourth'": "#third",
        "first.remove()": "#second",
    }
    for change, selector in changes.items():
        with one_moment(stage):
            stage.evaluate(change)
            tap_now(stage, selector)
    assert stage.evaluate("pressed") == []
    with one_moment(stage):
        stage.evaluate("second.replaceWith(button('second'))")
        tap_now(stage, "#second")
        tap_now(stage, "#second")
    assert stage.evaluate("pressed") == ["second", "second"]


def test_a_tap_that_scrolls_the_page_does_not_press_what_arrives(stage):
    stage.evaluate("""() => {
      first.onclick = () => scrollBy(0, 60);
      onscroll = () => main.classList.add("scrolled");
    }""")
    with one_moment(stage):
        tap_now(stage, "#first")
        stage.wait_for_selector(".scrolled")
        tap_now(stage, "#second")
    assert stage.evaluate("pressed") == []
    stage.click("#second")
    assert stage.evaluate("pressed") == ["second"]


def test_the_visitor_s_own_scrolling_holds_nothing(visit):
    page = visit("/table", guarded=True)
    page.evaluate(STAGE)
    page.evaluate("() => { onscrollend = () => main.classList.add('scrolled'); }")
    with one_moment(page):
        tap_now(page, "#first")
        page.mouse.wheel(0, 50)
        page.wait_for_selector(".scrolled")
        tap_now(page, "#second")
    assert page.evaluate("pressed") == ["first", "second"]


def test_enter_twice_does_not_press_the_control_that_is_handed_the_focus(visit):
    page = visit("/table", guarded=True)
    page.evaluate(STAGE)
    page.evaluate("first.addEventListener('click', () => second.focus())")
    page.focus("#first")
    with one_moment(page):
        page.keyboard.press("Enter")
        page.keyboard.press("Enter")
        page.keyboard.press("Space")
    assert page.evaluate("pressed") == ["first"]
    with one_moment(page):
        page.keyboard.press("Shift+Tab")
        page.keyboard.press("Enter")
    assert page.evaluate("pressed") == ["first", "first"]
