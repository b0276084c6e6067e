"""/figures, over HTTP and in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from dominosa import squares
from tests.render.reading import read_pdf
from tests.web.serving import DESKTOP, NARROW, check_accessible

CLASSIC = str(squares.Figure.from_rows([4, 3, 3, 4]))
PATIENT = {"timeout": 60_000}


def test_the_atlas_is_filtered_and_paged(client):
    wanted = squares.all_figures(symmetry="none", holes=[2], within=(8, 10), solutions=[20160])
    query = {"symmetry": "none", "holes": 2, "within": "8x10", "solutions": 20160, "start": 3}
    found = client.get("/_/figures/atlas", params=query).json()
    assert found["total"] == len(wanted) > 3
    assert [each["name"] for each in found["figures"]] == [each.name for each in wanted][3:27]


@pytest.mark.parametrize(
    "path", ["atlas?holes=x", "atlas?symmetry=x", "atlas?start=-1", "outline?figure=log"]
)
def test_a_bad_query_is_refused(client, path):
    assert client.get(f"/_/figures/{path}").status_code == 422


@pytest.mark.parametrize("action", ["count", "layouts"])
@pytest.mark.parametrize("body", ["0 0 1\n0 1 1", "##\n##"])
def test_what_is_no_figure_is_refused(client, action, body):
    assert client.post(f"/_/figures/{action}", content=body).status_code == 422


def test_the_classic_figure_has_its_counts_and_34_layouts(client):
    counts = client.post("/_/figures/count", content=CLASSIC).json()
    assert (counts["solutions"], counts["distinct"], counts["exact"]) == ("342720", "34", True)
    pages = [
        client.post(f"/_/figures/layouts?start={start}", content=CLASSIC).json()
        for start in (0, 12, 24)
    ]
    assert len({each["alt"] for page in pages for each in page["pictures"]}) == 34
    assert [page["isAll"] for page in pages] == [False, False, True]


def test_from_the_atlas_to_a_pinned_figure_its_play_and_back(visit):
    page = visit("/figures", NARROW, locale="de", color_scheme="dark")
    page.get_by_label("Symmetrie").select_option("half-turn")
    expect(page.locator("#total")).to_have_text("4 Figuren", **PATIENT)
    check_accessible(page)
    page.get_by_role("link", name="atlas-1 ").tap()
    expect(page.locator("#solutions")).to_have_text("342.720", **PATIENT)
    page.get_by_role("radio", name="6").check()
    page.locator("#r3c9").tap()
    page.reload()
    expect(page.locator("#solutions")).to_have_text("97.920", **PATIENT)
    check_accessible(page)
    page.get_by_role("link", name="Spielen").tap()
    page.locator("[name=hint]").tap()
    expect(page.locator("[name=hint]")).to_have_attribute("data-stage", "1", **PATIENT)
    page.go_back()
    page.go_back()
    expect(page.locator("#cards li")).to_have_count(4, **PATIENT)


def test_an_outline_is_drawn_by_keys_kept_and_made_into_puzzles(visit):
    page = visit("/figures?figure=")
    page.locator("#r1c1").wait_for()
    page.get_by_role("grid").focus()
    keys = "Down Down Down Right Right Right Space Down Down Space Down Down Space"
    for key in keys.split():
        page.keyboard.press(key if key == "Space" else f"Arrow{key}")
    expect(page.locator("#impossible")).to_be_visible(**PATIENT)
    page.get_by_role("button", name="Clear").click()
    for cell in ("#r4c5", "#r6c4", "#r6c6"):
        page.locator(cell).click(position={"x": 5, "y": 5})
    solutions = squares.count("tiny", solver="native").solutions
    expect(page.locator("#solutions")).to_have_text(str(solutions), **PATIENT)
    page.goto("/figures")
    expect(page.locator("#own")).to_have_attribute("href", re.compile("%23"))
    page.get_by_role("link", name="Draw your own").click()
    page.get_by_role("link", name="Make puzzles").click()
    assert page.url.endswith("/make?figure=.%23%23.%2F.%23%23.%2F%23%23%23%23%2F%23%23%23%23")


def test_the_conditions_that_were_counted_are_what_is_printed(visit, tmp_path):
    page = visit("/figures?figure=classic&off_rim=0", DESKTOP)
    page.get_by_role("radio", name="6").check()
    page.locator("#r3c9").click()
    conditions = squares.Conditions({(0, 7): 6}, off_rim=[0])
    solutions = f"{squares.count('classic', conditions).solutions:,}"
    expect(page.locator("#solutions")).to_have_text(solutions, **PATIENT)
    page.get_by_role("link", name="Make puzzles").click()
    with page.expect_download(**PATIENT) as saving:
        page.locator("#download").click()
    saving.value.save_as(tmp_path / "a.pdf")
    sheet = read_pdf(tmp_path / "a.pdf")[0]
    assert solutions in sheet.text and "rim" in sheet.text
    expect(page.locator("#command")).to_contain_text("--pins r1c7=6 --off-rim 0")


def test_clue_puzzles_on_a_large_figure_keep_its_pins(client):
    query = "figure=grand&pins=r1c1=10&off-rim=3&level=easy&count=1&seed=1&what=page"
    [puzzle] = client.post(f"/_/make/preview?{query}").json()["board"]["puzzles"]
    assert {"r1c1=10", "r1c3≠3"} <= set(puzzle["clues"])
    wrong = client.post("/_/make/preview?figure=classic&pins=r3c1=1&count=1")
    assert (wrong.status_code, wrong.json()["field"]) == (422, "pins")


def test_a_long_count_shows_its_estimate_and_can_be_stopped(visit):
    page = visit("/figures?figure=grand", DESKTOP)
    page.get_by_role("button", name="Count").click()
    expect(page.locator("#estimate")).to_contain_text("95% interval", **PATIENT)
    page.locator("#count-status").get_by_role("button", name="Stop").click()
    expect(page.get_by_role("button", name="Go on counting")).to_be_visible()
    expect(page.locator("#solutions")).to_contain_text("at least")
    check_accessible(page)
