import pytest

import dominosa
from dominosa.web.screens.home import offers
from tests.page.browsing import solve_by_hints
from tests.web.serving import PHONE, settled


def cells(page):
    return page.get_by_role("gridcell").count()


def choose_size(page, rows, columns):
    page.get_by_role("button", name="New puzzle").click()
    page.get_by_role("button", name=f"{rows} \N{MULTIPLICATION SIGN} {columns}", exact=True).click()


def test_a_puzzle_is_played_at_once_and_its_moves_are_kept(visit):
    page = settled(visit("/", PHONE))
    for name in ("Hint", "Why", "Do it"):
        page.get_by_role("button", name=name).click()
    page.reload()
    assert cells(settled(page)) == 56
    assert page.get_by_text("1 / 28").is_visible()


def test_a_new_puzzle_has_any_size_and_level_and_back_leaves_it(visit):
    page = settled(visit("/"))
    choose_size(page, 5, 6)
    page.get_by_role("button", name="Hard").click()
    page.locator("#board").get_by_text("Hard").wait_for()
    assert cells(page) == cells(settled(visit(page.url))) == 30
    page.go_back()
    page.get_by_role("heading", name="Today").wait_for()
    assert cells(page) == 56


def test_a_size_is_offered_its_own_levels_with_the_visitors_count(visit):
    page = settled(visit("/?order=2&level=medium&seed=1", PHONE))
    solve_by_hints(page)
    choose_size(page, 3, 4)
    easy, medium = page.get_by_role("group", name="Level").get_by_role("button").all_text_contents()
    assert easy == "Easy Solved: 0" and medium.startswith("Medium Solved: 1 · Best:")


@pytest.mark.parametrize("order", [2, 3])
@pytest.mark.parametrize("level", dominosa.Level)
def test_a_small_size_is_offered_just_the_levels_that_can_be_made(order, level):
    if (order, level) in offers():
        assert dominosa.grade(dominosa.generate(order, level, seed=1, verify=False)).level is level
    else:
        with pytest.raises(dominosa.GaveUpError):
            dominosa.generate(order, level, seed=1, verify=False)
