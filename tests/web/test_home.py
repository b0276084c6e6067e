from tests.web.serving import PHONE, settled


def cells(page):
    return page.get_by_role("gridcell").count()


def test_a_puzzle_is_played_at_once_and_its_moves_are_kept(visit):
    page = settled(visit("/", PHONE))
    for name in ("Hint", "Why", "Do it"):
        page.get_by_role("button", name=name).click()
    page.reload()
    assert cells(settled(page)) == 56
    assert page.get_by_text("1 / 28").is_visible()


def test_a_new_puzzle_has_any_size_and_level_and_back_leaves_it(visit):
    page = settled(visit("/"))
    page.get_by_label("Size").select_option(label="5 \N{MULTIPLICATION SIGN} 6, numbers 0 to 4")
    page.get_by_label("Level").select_option("hard")
    page.get_by_role("button", name="New puzzle").click()
    page.locator("#board").get_by_text("Hard").wait_for()
    assert cells(page) == cells(settled(visit(page.url))) == 30
    page.go_back()
    page.get_by_role("heading", name="Today").wait_for()
    assert cells(page) == 56
