import io
import subprocess
import sys
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

import dominosa
from dominosa.books.recipe import Recipe, Section
from dominosa.core.options import options_of
from dominosa.core.phrases import language_codes
from dominosa.core.wording import load_language
from dominosa.grids.requests import NewGrids
from dominosa.render.options import Sheet
from dominosa.squares.kind import NewFigures
from tests.web.serving import DESKTOP, NARROW, check_accessible, settled

FONT = Path(dominosa.__file__).parent / "render" / "data" / "Lato-Bold.ttf"
SCREENS = {"/make": (Sheet, NewGrids, NewFigures), "/book": (Recipe, Section)}


@pytest.mark.parametrize("path", SCREENS)
def test_every_option_has_a_control_and_a_label_in_every_language(client, path):
    page = client.get(path).text
    for model in SCREENS[path]:
        for name, declared in options_of(model).items():
            assert f'name="{name}"' in page
            assert declared.file or "FILE" not in (declared.metavar or "")
            for code in language_codes():
                assert f"label.{name}" in load_language(code).phrases, code


def test_the_sheet_is_that_of_the_command(client, run):
    query = "count=4&level=easy&seed=1&lang=es&name-date&no-checklist&per-page=2&jobs=2"
    run("generate", *(f"--{flag}" for flag in query.split("&")), "-o", "a.pdf")
    answer = client.get(f"/sheet.pdf?{query}")
    assert answer.headers["Content-Type"] == "application/pdf"
    assert answer.content == Path("a.pdf").read_bytes()


@pytest.mark.skipif(sys.platform == "win32", reason="the command is for a POSIX shell")
@pytest.mark.parametrize(
    "query",
    [
        "order=3&count=2&title=Ann's $HOME&rules=0&pips=1&answers=separate",
        "what=series&order=3&count=2&width-mm=80,5&start-date=2027-01-02&days=mon,sat&format=svg",
        "what=page&order=3&count=2&level=easy,medium",
        "what=kit&parts=tiles,pairs&order=3&digits=1&lang=pl",
        "figure=bobbin&count=2&level=easy",
        "figure=.%23%23./.%23%23./%23%23%23%23/%23%23%23%23&challenge=1",
    ],
)
def test_the_command_that_is_shown_makes_the_same_files(client, tmp_path, query):
    command = client.post(f"/_/make/preview?seed=5&{query}").json()["command"]
    script = f'dominosa() {{ "{sys.executable}" -m dominosa "$@"; }}; {command}'
    subprocess.run(script, shell=True, check=True, cwd=tmp_path, capture_output=True)
    made = {path.name: path.read_bytes() for path in tmp_path.iterdir()}
    answer = client.post(f"/_/make/download?seed=5&{query}")
    if len(made) == 1:
        assert [answer.content] == list(made.values())
    else:
        archive = zipfile.ZipFile(io.BytesIO(answer.content))
        assert {name: archive.read(name) for name in archive.namelist()} == made


def test_the_preview_has_the_first_pages_of_the_download_with_text_as_text(client):
    query = {"count": 14, "order": 4, "level": "easy,medium", "per-page": 4, "title": "<b>&"}
    query |= {"seed": 3, "format": "svg", "answers": "none"}
    preview = client.post("/_/make/preview", params=query).json()
    archive = zipfile.ZipFile(io.BytesIO(client.post("/_/make/download", params=query).content))
    shown, made = (
        [text for text in ElementTree.fromstring(svg).itertext() if "/" not in text]
        for svg in (preview["pages"][2], archive.read(archive.namelist()[2]))
    )
    assert shown == made and "<b>&" in shown
    assert preview["notes"] == ["The preview has 12 puzzles. The download has all 14."]


@pytest.mark.parametrize(
    ("query", "field", "said"),
    [
        ("count=vier", "count", "„Anzahl der Rätsel“ braucht eine ganze Zahl, nicht „vier“."),
        ("count=0", "count", "„Anzahl der Rätsel“ muss eine Zahl ab 1 sein"),
        ("width-mm=nan", "width_mm", "„Breite (mm)“ muss zwischen 15 und 1.000 liegen"),
        ("start-date=1.1.27", "start_date", "„Erster Tag“ braucht ein Datum"),
        ("until=soon", "until", "„Veröffentlichen bis“ braucht ein Datum"),
        ("paper=a9", "paper", "a4, letter"),
        ("tiles=many", "tiles", "„Steinsatz“: 'many' ist als Satz nicht lesbar"),
        ("tile-mm=30", "tile_mm", "wirkt nur zusammen mit „Groß genug für echte Steine“"),
        ("figure=%23%23%23", "figure", "„Figur“: "),
        ("order=-1", "order", "ab 0"),
        ("cuont=3", None, "ist count gemeint?"),
    ],
)
def test_bad_input_gets_a_sentence_for_its_field(client, query, field, said):
    answer = client.get(f"/sheet.pdf?{query}", headers={"Accept-Language": "de"})
    assert (answer.status_code, answer.json()["field"]) == (422, field)
    assert said in answer.json()["error"]


def pictures(page):
    return settled(page).locator("#pages img").evaluate_all("all => all.map((one) => one.src)")


def test_the_address_holds_the_sheet_over_a_reload_and_back(visit, client):
    page = visit("/make")
    page.get_by_label("Title").fill("Class <3>")
    page.get_by_label("Size").first.select_option("4")
    page.get_by_text("Help for the solver").click()
    page.get_by_label("A list of tiles to tick off").uncheck()
    first, address = pictures(page), page.url
    page.get_by_role("button", name="Other puzzles").click()
    assert pictures(page) != first
    page.go_back()
    expect(page.locator("#pages img").first).to_have_attribute("src", first[0], timeout=60_000)
    assert pictures(page) == first == pictures(visit(address))
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    same = client.get(address.replace("/make", "/sheet.pdf")).content
    assert Path(download.value.path()).read_bytes() == same


def test_each_preset_and_each_product_has_a_preview(visit):
    page, seen = visit("/make"), set()
    for choice in [
        *page.locator("#presets button").all(),
        *page.locator("[name=what]").all()[::-1],
    ]:
        choice.click()
        seen.add((*pictures(page), page.locator("#board").is_visible()))
        assert page.get_by_role("alert").all_inner_texts() == []
    assert len(seen) >= 8


def test_an_error_stands_beside_its_field_and_what_was_typed_stays(visit):
    page = visit("/make?seed=1&level=easy,hard&no-rules&order=4&start-date=2027-01-01&days=sat-mon")
    page.get_by_label("Number of puzzles").fill("many")
    page.reload()
    field = settled(page).locator(".field:has([name=count])")
    assert "needs a whole number" in field.get_by_role("alert").inner_text()
    assert field.locator("input").input_value() == "many"
    field.locator("input").fill("2")
    assert pictures(page) and not page.get_by_role("alert").count()
    assert "--level easy,hard" in (command := page.locator("#command").text_content())
    assert "--no-rules" in command and "--days mon,sat,sun" in command
    page.get_by_label("Title").fill("\N{SNOWMAN}")
    assert "has no" in page.locator(".field:has([name=title])").get_by_role("alert").inner_text()


def test_a_font_is_used_and_stays_in_the_browser_alone(visit, server):
    page = visit("/make?seed=1&order=3")
    plain = pictures(page)
    page.locator("[name=font]").set_input_files(FONT)
    page.wait_for_url("**/*font=*")  # the file is read first
    bold = pictures(page)
    page.reload()
    assert plain != bold == pictures(page)
    assert not [*server.folder.rglob("*.ttf"), *server.temporary.rglob("*.ttf")]


def test_a_long_download_shows_progress_and_can_be_stopped(visit):
    page = settled(visit("/make?seed=1&order=9&level=expert"))  # or it might end unseen
    page.get_by_label("Number of puzzles").fill("500")
    page.get_by_role("button", name="Download").click()
    page.locator("#saving progress[max='500']").wait_for()
    page.locator("#saving").get_by_role("button", name="Stop").click()
    page.locator("#saving progress").wait_for(state="detached")


@pytest.mark.parametrize(("device", "theme"), [(NARROW, "dark"), (DESKTOP, "light")])
@pytest.mark.parametrize("path", ["/", "/make", "/book"])
def test_a_screen_is_accessible(visit, path, device, theme):
    page = settled(visit(path, device, color_scheme=theme, locale="de"))
    page.locator("details").evaluate_all("all => all.forEach((one) => { one.open = true })")
    check_accessible(page)


def test_a_site_with_practice_puzzles_comes_as_one_zip(client):
    query = {"what": "page", "order": 3, "practice": 1, "seed": 1}
    archive = zipfile.ZipFile(io.BytesIO(client.post("/_/make/download", params=query).content))
    assert {"dominosa-1.html", "dominosa-1-dominosa-worker.js"} < set(archive.namelist())
    assert b'"level":"fiendish"' in archive.read("dominosa-1.html")
