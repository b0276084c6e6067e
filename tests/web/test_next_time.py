"""The second book, volume and week, and the app in a second language."""

import io
import json
import tomllib
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

from dominosa.actions.archives import zipped
from tests.web.drafting import PATIENT, stored_address
from tests.web.serving import settled
from tests.web.test_book import grids, members, post

SECTIONS = [
    {"order": "4", "level": "easy", "count": "2"},
    {"order": "4", "level": "hard", "count": "3"},
]
VERSION_1 = Path(__file__).with_name("book-version-1.zip")


def opened(visit, data):
    page = settled(visit("/book"))
    upload = {"name": "one.zip", "mimeType": "application/zip", "buffer": data}
    page.locator("#opened").set_input_files(upload)
    page.get_by_text("It keeps the puzzles").first.wait_for(**PATIENT)
    return page


def downloaded(page):
    with page.expect_download(**PATIENT) as download:
        page.locator("#download").click()
    return download.value.suggested_filename, Path(download.value.path()).read_bytes()


def made_with(data):
    recipe = tomllib.loads(members(data)["book.resolved.toml"].decode())
    return [(section["level"], section["count"]) for section in recipe["section"]]


def kept_out(data):
    files = members(data)
    names = tomllib.loads(files["book.toml"].decode())["exclude"]
    return {str(json.loads(line)["grid"]) for name in names for line in files[name].splitlines()}


def asked(page):
    address = page.evaluate("location.href")  # `page.url` hears of a change a moment later
    return {name: value for name, [value] in parse_qs(urlsplit(address).query).items()}


def test_every_new_book_has_a_seed_of_its_own(visit, client):
    pages = [settled(visit("/book")) for _ in range(2)]
    assert len({page.locator("[name=seed]").input_value() for page in pages}) == 2
    one, two = (post(client, "download", {"seed": ""}, SECTIONS).content for _ in range(2))
    assert grids(one) != grids(two)


def test_a_corrected_book_s_next_volume_keeps_its_settings_and_all_earlier_puzzles_out(
    visit, client
):
    other = post(client, "download", {"seed": "7"}, SECTIONS).content
    recipe = {"title": "Winter", "exclude": ["other.zip"], "isbn": "978-0-00-000000-2"}
    first = post(client, "download", recipe, SECTIONS, {"other.zip": other}).content

    page = opened(visit, first)
    page.locator("[name=author]").fill("The editors")
    name, corrected = downloaded(page)
    assert (name, grids(corrected)) == ("Winter.zip", grids(first))

    page = opened(visit, corrected)
    volume_1 = stored_address(page)
    page.locator("[name=volume]").fill("2")
    name, second = downloaded(page)
    assert name == "Winter - Volume 2.zip"
    assert made_with(second) == [("easy", 2), ("hard", 3)]
    assert kept_out(second) == grids(first) | grids(other)
    assert grids(second).isdisjoint(kept_out(second))
    assert page.locator("[name=isbn]").input_value() == ""
    page.goto(volume_1)
    page.get_by_text("It keeps the puzzles").first.wait_for(**PATIENT)

    third = post(client, "download", {"exclude": ["two.zip"]}, SECTIONS, {"two.zip": second})
    assert kept_out(third.content) == grids(second) | kept_out(second)


def test_volume_after_volume_is_typed_into_one_form(visit, client):
    first = post(client, "download", {"volume": "9"}, SECTIONS).content
    page = opened(visit, first)
    volume = page.locator("[name=volume]")
    for _ in SECTIONS:
        page.get_by_role("button", name="Make them anew").first.click()
    printed = grids(first)
    for number in ("10", "11"):
        volume.clear()
        volume.press_sequentially(number)
        name, book = downloaded(page)
        assert (name, kept_out(book)) == (f"Dominosa - Volume {number}.zip", printed)
        printed |= grids(book)
    for number in ("10", "9"):
        page.go_back()
        expect(volume).to_have_value(number, **PATIENT)


def test_a_slip_in_the_number_is_undone_by_typing_it_again(visit, client):
    first = post(client, "download", {"volume": "12"}, SECTIONS).content
    page = opened(visit, first)
    address = stored_address(page)
    for key in ("End", "Backspace", "2"):
        page.locator("[name=volume]").press(key)
    expect(page).to_have_url(address, **PATIENT)
    page.get_by_text("It keeps the puzzles").first.wait_for(**PATIENT)
    assert grids(downloaded(page)[1]) == grids(first)


def test_a_section_that_is_made_anew_has_other_puzzles_of_its_level(visit, client):
    first = post(client, "download", sections=SECTIONS).content
    page = opened(visit, first)
    page.get_by_role("button", name="Make them anew").last.click()
    _, second = downloaded(page)
    assert made_with(second) == made_with(first)
    assert len(grids(first) & grids(second)) == 2


def test_two_excluded_files_of_one_name_are_both_kept_out(client):
    old, new = b"0012\n0112\n2021\n", b"0001\n1102\n2122\n"
    first = post(client, "download", {"exclude": ["a.txt"]}, SECTIONS, {"a.txt": old}).content
    sent = {"one.zip": first, "a.txt": new}
    second = post(client, "download", {"exclude": list(sent)}, SECTIONS, sent).content
    assert {old, new} <= set(members(second).values())


def test_a_zip_of_version_1_opens_with_how_it_was_made(client):
    """One that had been corrected lacks book.toml, so its puzzles must tell."""
    files = members(VERSION_1.read_bytes())
    corrected = zipped({Path(name): data for name, data in files.items() if name != "book.toml"})
    for data, exclude in ((VERSION_1.read_bytes(), ["earlier-1.jsonl"]), (corrected, None)):
        draft = client.post("/_/book/open", files={"files": ("a.zip", io.BytesIO(data))}).json()
        made = [(one["order"], one["level"], one["count"]) for one in draft["sections"]]
        assert made == [(3, "easy", 2), (4, "hard", 1)]
        assert all(one["saved"] for one in draft["sections"])
        assert draft["recipe"].get("exclude") == exclude


def test_a_page_past_the_end_shows_the_last(client):
    assert len(post(client, "preview?start=9999").json()["pages"]) == 1


def test_another_week_of_a_series_has_other_puzzles_and_this_week_its_own(visit):
    page = settled(visit("/make?what=series&start-date=2027-01-04&first-number=1&order=3&seed=5"))
    page.get_by_text("Dates and numbers").click()
    seeds = []
    for name, value in (
        ("start_date", "2027-01-11"),
        ("first_number", "8"),
        ("start_date", "2027-01-04"),
        ("first_number", "1"),
    ):
        page.locator(f"[name={name}]").fill(value)
        seeds.append(asked(page)["seed"])
    assert len(set(seeds)) == 4 and seeds[-1] == "5"


def test_a_preset_that_brings_another_week_brings_other_puzzles(visit):
    page = settled(visit("/make?what=series&start-date=2020-01-06&order=3&seed=5"))
    page.locator("#presets [value=newspaper]").click()
    assert asked(page)["seed"] != "5"


def test_the_sheet_follows_the_app_s_language_unless_it_has_its_own(visit):
    page = settled(visit("/make"))
    printed_in = page.locator("#form [name=lang]")
    page.locator("#language").select_option("es")
    expect(printed_in).to_have_value("es", **PATIENT)
    printed_in.select_option("pl")
    stored_address(page)
    page.locator("#language").select_option("de")
    expect(page.locator("html")).to_have_attribute("lang", "de")
    assert settled(page).locator("#form [name=lang]").input_value() == "pl"


def test_an_opened_book_keeps_its_language_when_the_app_changes_its_own(visit, client):
    page = opened(visit, post(client, "download", sections=SECTIONS).content)
    stored_address(page)
    page.locator("#language").select_option("de")
    expect(page.locator("html")).to_have_attribute("lang", "de")
    assert settled(page).locator("#form [name=lang]").input_value() == "en"
