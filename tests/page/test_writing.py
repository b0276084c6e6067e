"""Getting a page, which needs no browser."""

import re
import webbrowser
from datetime import date, timedelta
from pathlib import Path

import pytest

import dominosa
from dominosa import page
from tests.oracle import PUZZLES
from tests.page.sites import data_in

CLASSIC = PUZZLES / "classic.txt"
DAILY = ["print", *[CLASSIC] * 4, "--start-date", "2027-01-04"]


@pytest.fixture
def opened(monkeypatch):
    addresses = []
    monkeypatch.setenv("DISPLAY", ":0")
    monkeypatch.setattr(webbrowser, "open", lambda address: addresses.append(address) or True)
    return addresses


def test_play_writes_a_new_page_and_opens_it(run, opened):
    Path("dominosa-1.html").write_text("mine")
    result = run("play", "Dominosa", "--order", 3, "--level", "easy", "--count", 2, "--seed", 1)
    path = Path(result.stdout.strip())
    assert (path.name, opened) == ("dominosa-2.html", [path.as_uri()])
    assert Path("dominosa-1.html").read_text() == "mine"
    found = [(len(one["cells"]), one["level"]["name"]) for one in data_in(path)["puzzles"]]
    assert found == [(20, "Easy")] * 2


def test_play_squares_in_another_language(run, opened):
    result = run("play", "squares", "--level", "easy", "--lang", "de", "--pips", "--no-open")
    data = data_in(result.stdout.strip())
    assert not opened and len(data["puzzles"][0]["squares"]) == 14 and len(data["pips"][5]) == 5
    assert data["words"]["play.hint"] == "Tipp"


def test_play_starts_from_a_saved_position_and_writes_its_page_once(run, opened, monkeypatch):
    monkeypatch.setattr(webbrowser, "open", lambda address: False)
    Path("saved.txt").write_text("0 0 1\n0 1 1\nplaced: r1c1-r1c2\nwalls: r2c2-r2c3\n")
    first, second = (run("play", "saved.txt") for _ in range(2))
    assert first.stdout == second.stdout and "No browser" in first.stderr
    assert data_in(first.stdout.strip())["puzzles"][0]["start"] == ["r1c1-r1c2", "r2c2|r2c3"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["play", "beginer"], "'beginer' is not one of dominosa, squares"),
        (["play", "squares", "--order", 6], "--order does not go with squares"),
        (["play", "squares", "--level", "expert"], "easy, medium or hard"),
        (["play", "dominosa", "--players", "a,b"], "--players does not go with dominosa"),
        (["play", "italian", "--no-open"], "--no-open does not go with a match"),
        (["play", CLASSIC, "--count", 2], "--count does not go with a file"),
        (["print", CLASSIC, "-o", "a.html", "--paper", "a3"], "--paper has no effect on an HTML"),
        (["print", CLASSIC, "-o", "a.html", "--answers", "separate"], "holds its own answers"),
        (["print", CLASSIC, "-o", "a.pdf", "--split"], "--split is only for an HTML page"),
        (["generate", "-o", "a/b.pdf", "--practice", 5], "--practice is only for an HTML page"),
        (["print", CLASSIC, "-o", "a.html", "--until", "today"], "no effect without --start-date"),
        ([*DAILY, "-o", "a/b.html", "--split", "--until", "2027-01-03"], "before the first day"),
    ],
)
def test_refusals(run, opened, arguments, message):
    result = run(*arguments)
    assert result.exit_code == 2 and message in " ".join(result.stderr.split())
    assert not opened and not list(Path().iterdir())


def test_generated_givens_cannot_be_moved(run):
    run("generate", "--order", 4, "--level", "easy", "--givens", 2, "--jobs", 1, "-o", "a.html")
    [puzzle] = data_in("a.html")["puzzles"]
    assert (len(puzzle["givens"]), puzzle["start"]) == (2, [])


def test_a_series_with_givens(tmp_path):
    sheet = dominosa.Sheet(first_number=7, start_date=date(2027, 1, 4), givens=2)
    dominosa.write_sheet([dominosa.read(CLASSIC)] * 2, tmp_path / "a.html", sheet)
    puzzles = data_in(tmp_path / "a.html")["puzzles"]
    assert [(one["number"], len(one["givens"])) for one in puzzles] == [(7, 2), (8, 2)]
    assert [one["day"] for one in puzzles] == ["2027-01-04", "2027-01-05"]


def test_puzzles_with_givens_keep_the_ids_under_which_a_release_stored_progress(run):
    """A figure that its givens made easier now gets others, and so is another puzzle."""
    run("squares", "generate", "--level", "easy", "--seed", 1, "-o", "easy.json")
    run("print", CLASSIC, "easy.json", "--givens", 2, "-o", "a.html")
    ids = [one["id"] for one in data_in("a.html")["puzzles"]]
    assert ids == ["169c7815103c65e6", "1eb165ad162820d4"]


def test_every_phrase_that_the_scripts_name_is_carried(tmp_path):
    dominosa.write_sheet(dominosa.read(CLASSIC), tmp_path / "a.html")
    sources = Path(page.__file__).parent.glob("scripts/**/*.js")
    text = "".join(path.read_text("utf-8") for path in sources)
    keys = set(re.findall(r'"((?:play|hint|step|list|clue|ending|book)\.\w+)"', text))
    assert keys - {"play.cross"} <= set(data_in(tmp_path / "a.html")["words"]) and len(keys) > 30


def test_later_days_are_left_out(run):
    run(*DAILY, "--every", 7, "--until", "2027-01-17", "-o", "a.html")
    assert [one["day"] for one in data_in("a.html")["puzzles"]] == ["2027-01-04", "2027-01-11"]
    assert "2027-01-18" not in Path("a.html").read_text("utf-8")
    yesterday = date.today() - timedelta(1)
    run(*DAILY[:-1], yesterday, "--until", "today", "-o", "b.html")
    assert data_in("b.html")["puzzles"][-1]["day"] == str(date.today())


def test_a_page_whose_puzzles_have_run_out_says_so(run):
    assert run(*DAILY, "--until", "2027-01-07", "-o", "a.html").exit_code == 0
    result = run(*DAILY, "--until", "2027-01-08", "-o", "b.html")
    assert result.exit_code == 1 and "there is none for 2027-01-08" in result.stderr
    assert len(data_in("b.html")["puzzles"]) == 4


def test_a_contest_warns_of_a_finished_position(run):
    Path("done.txt").write_text("0 0 1\n0 1 1\nplaced: r1c1-r2c1 r1c2-r2c2 r1c3-r2c3\n")
    Path("walled.txt").write_text("0 0 1\n0 1 1\nwalls: r1c1-r1c2 r1c2-r1c3\n")
    Path("begun.txt").write_text("0 0 1\n0 1 1\nplaced: r1c1-r2c1\n")
    run("squares", "solve", "tiny", "-o", "layout.json")
    files = ["done.txt", "walled.txt", "begun.txt", "layout.json", CLASSIC]
    warnings = run("print", *files, "--answers", "none", "-o", "a.html").stderr
    assert re.findall(r"puzzle (\d) opens finished", warnings) == ["1", "2", "4"]
    assert "finished" not in run("print", *files, "-o", "a.html").stderr
