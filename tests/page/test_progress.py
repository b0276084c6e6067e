"""Nothing that a player has done is lost."""

import json
from dataclasses import replace
from pathlib import Path

from dominosa import squares
from tests.oracle import PUZZLES
from tests.page.browsing import (
    Keyboard,
    Mouse,
    domino,
    is_solved,
    marks_on,
    message,
    middle,
    press,
    second_tab,
    solve_by_hints,
)
from tests.page.samples import CLASSIC, SMALL, SOLUTION

VERSION_1 = json.loads(Path(__file__).with_name("version-1.json").read_text("utf-8"))


def reload_with(page, stored):
    script = "all => Object.entries(all).map(([k, v]) => localStorage[k] = JSON.stringify(v))"
    page.evaluate("localStorage.clear()")
    page.evaluate(script, stored)
    page.reload()


def time_on(page):
    return page.text_content(".time")


def test_tabs_follow_each_other(visit):
    older = visit(SMALL)
    newer = second_tab(older)
    for page, other, slot in zip([newer, older] * 3, [older, newer] * 3, SOLUTION, strict=True):
        Mouse(page).lay(slot)
        other.wait_for_selector(f'[data-mark="{domino(slot)}"]')
        page.clock.run_for(2000)  # in both tabs
    assert marks_on(older) == marks_on(newer) == set(map(domino, SOLUTION))
    assert message(older) == message(newer) == "Solved in 0:10!"
    press(newer, "undo")
    older.wait_for_selector(".dominosa:not(.solved)")


def test_a_tab_that_slept_through_a_solve_does_not_spoil_it(visit):
    deaf = "addEventListener('storage', (event) => event.stopImmediatePropagation())"
    older = visit(SMALL, script=deaf)
    newer = second_tab(older)
    newer.clock.run_for(9000)
    solve_by_hints(newer)
    older.clock.run_for(5000)
    Mouse(older).lay(((0, 1), (0, 2)))
    newer.reload()
    assert message(older) == message(newer) == "Solved in 0:09!"


def test_starting_again_asks_keeps_the_start_and_can_be_undone_after_a_reload(visit):
    page = visit(replace(SMALL, placed=SOLUTION[:1]))
    page.clock.run_for(9000)
    solve_by_hints(page)
    press(page, "restart", "cancel")
    assert is_solved(page)
    press(page, "restart", "agree")
    page.clock.run_for(1000)
    page.reload()
    assert marks_on(page) == {domino(SOLUTION[0])} and time_on(page) == "0:01"
    press(page, "undo")
    assert message(page) == "Solved in 0:09!" and page.text_content(".score") == "Hints: 5"


def test_a_solved_board_ignores_touch_and_keys(visit):
    page = visit(SMALL)
    solve_by_hints(page)
    Mouse(page).tap(middle(page, (0, 0)))
    Mouse(page).wall(SOLUTION[0])
    Keyboard(page).lay(((0, 1), (0, 2)))
    page.keyboard.press("Backspace")
    assert is_solved(page) and marks_on(page) == set(map(domino, SOLUTION))


def test_the_clock_stops_behind_the_help(visit):
    page = visit(SMALL)
    for button in ("[name=help]", "dialog .primary"):
        page.click(button)
        page.clock.run_for(3000)
    assert time_on(page) == "0:03"


def test_a_contest_has_its_own_progress_but_inherits_what_a_release_stored(visit):
    contest = visit(CLASSIC, answers="none")
    reload_with(contest, VERSION_1)
    assert marks_on(contest) == {"r1c1-r1c2", "r2c3|r3c3"}
    helped = visit(CLASSIC)
    solve_by_hints(helped)
    stored = {key: json.loads(text) for key, text in helped.evaluate("({...localStorage})").items()}
    contest = visit(CLASSIC, answers="none")
    reload_with(contest, stored)
    assert not marks_on(contest)


def test_stored_progress_of_each_version(visit):
    page = visit(CLASSIC, squares.read(PUZZLES / "figure-clues.txt")[0])
    reload_with(page, VERSION_1)
    grid, figure = (key for key in VERSION_1 if "marks" in VERSION_1[key])
    assert marks_on(page) == set(VERSION_1[figure]["marks"]) and page.is_hidden(".time")
    page.keyboard.press("p")
    assert marks_on(page) == set(VERSION_1[grid]["marks"])
    assert page.text_content(".time").startswith("1:0")
    reload_with(page, {grid: {"version": 1, "marks": ["r1c1-r9c9", 7, None, "r1c1-r1c2"]}})
    assert marks_on(page) == {"r1c1-r1c2"}
    reload_with(page, {grid: (newer := {"version": 2, "marks": ["r1c1-r1c2"]})})
    assert not marks_on(page)
    Mouse(page).lay(((0, 0), (1, 0)))
    assert json.loads(page.evaluate("key => localStorage[key]", grid)) == newer


def test_full_storage_costs_only_the_undoing_of_solved_puzzles(visit):
    page = visit(SMALL, CLASSIC)
    solve_by_hints(page)
    page.keyboard.press("n")
    page.evaluate("""() => {
      for (let size = 2 ** 23; size >= 1; size /= 2) {
        try { localStorage.filler = (localStorage.filler ?? "") + "x".repeat(size) } catch {}
      }
    }""")
    Mouse(page).lay(((0, 0), (1, 0)))
    page.reload()
    assert marks_on(page) == {"r1c1-r2c1"}
    page.keyboard.press("p")
    assert is_solved(page)
