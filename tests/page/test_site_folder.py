"""A site's folder is continued, never restarted."""

import json
import shutil
from datetime import date, timedelta
from pathlib import Path

import pytest
from PIL import Image

import dominosa
from dominosa.actions.publish import render
from dominosa.kinds import entry_of
from dominosa.page.site.edition import Edition
from tests.oracle import PUZZLES, brute_force
from tests.page.browsing import domino
from tests.page.samples import SMALL
from tests.page.sites import (
    SITE,
    SMALL_GRIDS,
    data_in,
    files_in,
    pages_in,
    series_in,
    shelves_in,
    unpack,
)

RECORD = Path("site/index-dominosa.json")
TODAY = date.today()


def day(later):
    return str(TODAY + timedelta(later))


@pytest.fixture
def night(run):
    def job(until, *flags, start="2025-01-06", status=0):
        dates = ["--start-date", start, "--until", until]
        result = run("generate", *SMALL_GRIDS, *SITE, *dates, *flags)
        assert result.exit_code == status, result.stderr
        return result

    return job


@pytest.fixture
def batch(run):
    """Writes a file of puzzles, and gives their texts."""

    def make(name, count, seed):
        run("generate", *SMALL_GRIDS, "--count", count, "--seed", seed, "-o", name)
        return [puzzle.grid for puzzle in dominosa.read_all(name)]

    return make


def grids_in_site():
    return [dominosa.parse(puzzle["text"]).grid for puzzle in series_in()]


def listed(key):
    return [puzzle[key] for puzzle in series_in()]


def disguises(grid):
    """Each turned and mirrored copy, renumbered in order of appearance."""
    for rows in (grid, grid[::-1]):
        for image in (rows, [row[::-1] for row in rows]):
            numbers = [number for row in image for number in row]
            yield tuple(map(numbers.index, numbers))


def test_a_night_makes_the_days_due_and_changes_none(night):
    night("2025-01-07", "--seed", 1)
    first = pages_in()
    night("2025-01-19", "--seed", 1)
    assert first.items() <= pages_in().items()
    assert listed("day") == [f"2025-01-{number:02}" for number in range(6, 20)]
    assert listed("number") == list(range(1, 15))
    before = files_in()
    assert "up to date" in night("2025-01-19").stderr and files_in() == before
    assert not any(b"2025-01-20" in content for content in before.values())
    packs = {pack["file"] for pack in data_in("site/index.html")["site"]["packs"]}
    assert {name for name in before if name.endswith(".js")} == {*packs, "index-dominosa-worker.js"}


def test_levels_and_weekdays_keep_their_turns(night):
    for until in range(6, 16):
        night(f"2025-01-{until:02}", "--level", "easy,medium,hard", "--days", "mon,wed,sat")
    assert [day[-2:] for day in listed("day")] == ["06", "08", "11", "13", "15"]
    names = [level["name"] for level in listed("level")]
    assert names == ["Easy", "Medium", "Hard", "Easy", "Medium"]


def test_no_puzzle_comes_twice_even_when_there_are_no_others(run):
    command = ["generate", "--order", 2, "--level", "easy", "--no-verify", "--seed", 1, *SITE]
    for days in range(3, 300, 3):
        result = run(*command, "--start-date", day(0), "--until", day(days))
        if result.exit_code:
            break
    assert result.exit_code == 3 and "repeats" in result.stderr
    forms = [min(disguises(grid)) for grid in grids_in_site()]
    assert len(set(forms)) == len(forms) > 3


def test_a_count_is_the_length_of_the_series(night):
    result = night("2025-01-10", "--count", 3, status=1)
    assert len(series_in()) == 3 and "none for 2025-01-09" in result.stderr


@pytest.mark.parametrize("start", ["2025-01-06", "2025-01-09"])
def test_a_later_batch_is_added(run, batch, start):
    first, second = batch("a.jsonl", 3, 1), batch("b.jsonl", 2, 2)
    run("print", "a.jsonl", *SITE, "--start-date", "2025-01-06", "--first-number", 101)
    pages, site_id = pages_in(), data_in("site/index.html")["id"]
    for files in (["b.jsonl"], ["b.jsonl"], ["a.jsonl", "b.jsonl"]):
        assert run("print", *files, *SITE, "--start-date", start).exit_code == 0
        assert grids_in_site() == first + second and pages.items() <= pages_in().items()
    assert listed("number") == [101, 102, 103, 104, 105] and listed("day")[-1] == "2025-01-10"
    assert data_in("site/index.html")["id"] == site_id


def test_a_site_without_days_is_added_to_and_is_not_mixed_with_one(run, batch):
    grids = batch("a.jsonl", 2, 1) + batch("b.jsonl", 2, 2)
    for name in ("a.jsonl", "b.jsonl"):
        run("print", name, *SITE)
    assert grids_in_site() == grids and list(pages_in()) == [f"index-{n}.html" for n in range(1, 5)]
    before = files_in()
    result = run("generate", *SITE, "--start-date", "2025-01-06")
    assert result.exit_code == 2 and "leave out --start-date" in result.stderr
    assert files_in() == before


def test_a_file_that_has_run_out_is_an_error_after_the_rest_is_published(run, batch):
    grids = batch("a.jsonl", 3, 1)
    job = ["print", "a.jsonl", *SITE, "--start-date", "2025-01-06", "--until"]
    assert run(*job, "2025-01-06").exit_code == 0
    result = run(*job, "2025-01-09")
    assert result.exit_code == 1 and "run out: there is none for 2025-01-09" in result.stderr
    assert grids_in_site() == grids and run(*job, "2025-01-08").exit_code == 0
    sheet = dominosa.Sheet(split=True, start_date=date(2025, 1, 6), until=date(2025, 1, 9))
    with pytest.warns(UserWarning, match="run out"):
        dominosa.write_sheet(dominosa.read_all("a.jsonl"), "site/index.html", sheet)


def test_a_file_with_a_bad_puzzle_changes_nothing(run, batch):
    batch("a.jsonl", 2, 1)
    run("print", "a.jsonl", *SITE, "--start-date", "2025-01-06")
    before = files_in()
    Path("bad.txt").write_text("no puzzle")
    result = run("print", "bad.txt", PUZZLES / "classic.txt", *SITE, "--start-date", "2025-01-06")
    assert result.exit_code == 2 and "left as it was" in result.stderr and files_in() == before


def test_until_takes_the_future_offline_and_nothing_else(run, batch):
    grids = batch("a.jsonl", 14, 1)
    job = ["print", "a.jsonl", *SITE, "--start-date", day(-1)]
    run(*job)
    future = series_in()[2:]
    Path(f"site/index-{day(30)}.html").write_text("mine")
    Path("site/index-dominosa-0123456789ab.js").write_text("mine")
    shutil.copy(f"site/index-{day(0)}.html", f"site/index-{day(31)}.html")
    run("print", "a.jsonl", "-o", f"site/index-{day(32)}.html")
    theirs = {name: files_in()[name] for name in pages_in() if name >= f"index-{day(30)}"}
    assert run(*job, "--until", "today").exit_code == 0
    assert listed("day") == [day(-1), day(0)] and theirs.items() <= files_in().items()
    assert Path("site/index-dominosa-0123456789ab.js").exists()
    online = b"".join(data for name, data in files_in().items() if name not in theirs).decode(
        "latin-1"
    )
    for puzzle in future:
        assert not any(text in online for text in (puzzle["id"], puzzle["day"]))
    run(*job, "--until", day(12))
    assert grids_in_site() == grids and series_in()[2:] == future


def test_a_site_that_has_not_begun_is_emptied(run, batch):
    batch("a.jsonl", 2, 1)
    job = ["print", "a.jsonl", *SITE, "--start-date", day(5)]
    run(*job)
    assert run(*job, "--until", "today").exit_code == 0
    assert not pages_in() and data_in("site/index.html")["site"]["firstDay"] == day(5)


def test_a_clock_that_goes_back_costs_no_day(night):
    night("2025-01-10")
    before = files_in()
    night("2025-01-07")
    assert files_in() == before


def test_past_days_that_were_taken_offline_come_back_the_same(run, night):
    run("generate", *SMALL_GRIDS, *SITE, "--start-date", "2025-01-06", "--count", 4)
    pages, puzzles = pages_in(), series_in()
    night("2025-01-07")
    assert series_in() == puzzles[:2] and len(pages_in()) == 2
    night("2025-01-10")
    assert series_in()[:4] == puzzles and pages.items() < pages_in().items()


def test_a_strangers_file_is_not_overwritten(night):
    night("2025-01-06")
    Path("site/index-2025-01-07.html").write_text("mine")
    before = files_in()
    assert "did not write this file" in night("2025-01-07", status=2).stderr
    assert files_in() == before


def test_a_lost_page_pack_or_record_is_made_again(night):
    night("2025-01-17")
    before = files_in()
    [pack, _] = data_in("site/index.html")["site"]["packs"]
    for name in ("index-2025-01-07.html", pack["file"], RECORD.name):
        Path("site", name).unlink()
        night("2025-01-17")
        assert files_in() == before
    Path("site", pack["file"]).unlink()
    Path("site/index-2025-01-07.html").unlink()
    assert (
        "2025-01-07.html: this published puzzle is missing" in night("2025-01-18", status=2).stderr
    )


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"version": 2, "puzzles": 5}', "a newer version"),
        ('{"version": 1, "puzz', "damaged"),
        ("[]", "damaged"),
        ('{"version":1,"puzzles":[{"id":"","fingerprint":"","number":1,"day":"../a"}]}', "damaged"),
    ],
)
def test_a_record_that_cannot_be_read_stops_the_run(night, content, message):
    night("2025-01-06")
    RECORD.write_text(content)
    before = files_in()
    said = night("2025-01-07", status=2).stderr
    assert f"{RECORD}: " in said and message in said and files_in() == before


def test_a_change_that_published_days_cannot_follow_is_told(night):
    night("2025-01-06")
    said = night("2025-01-07", "--answers", "none", "--lang", "de", "--title", "Neu").stderr
    assert "only new ones follow the change to --answers and --lang" in said
    assert ["help" in puzzle for puzzle in series_in()] == [True, False]
    assert data_in("site/index.html")["title"] == "Neu"


def test_json_names_each_new_puzzles_page(night):
    night("2025-01-06")
    lines = night("2025-01-08", "--json").stdout.splitlines()
    pages = [str(Path(f"site/index-2025-01-0{day}.html")) for day in (7, 8)]
    assert [json.loads(line)["files"] for line in lines] == [[page] for page in pages]


def test_a_site_of_version_1_1_is_continued(run, night):
    """Its second batch began at number 1 again, and hid the first."""
    unpack("site-release-1.1.zip")
    pages, site_id = pages_in(), data_in("site/index.html")["id"]
    published = [data_in(Path("site", name))["puzzles"][0] for name in pages]
    job = ["print", "first.jsonl", "second.jsonl", *SITE, "--start-date", "2025-01-06", "--until"]
    assert run(*job, "2025-01-09").exit_code == 0
    assert series_in() == published[:4] and "index-2025-01-10.html" not in pages_in()
    assert run(*job, "2025-01-10").exit_code == 0
    night("2025-01-11")
    assert series_in()[:5] == published and listed("number") == [1, 2, 1, 2, 3, 4]
    del pages["index-2025-01-10.html"]
    assert pages.items() < pages_in().items() and data_in("site/index.html")["id"] == site_id


def test_a_record_of_version_1_still_knows_its_puzzles(run):
    unpack("site-version-1.zip")
    record, published = json.loads(RECORD.read_text()), series_in()
    result = run("print", "puzzles.jsonl", *SITE, "--start-date", "2025-01-06", "--practice", 1)
    assert (
        result.exit_code == 0 and "already: 3" in result.stderr and "warning" not in result.stderr
    )
    assert series_in()[:2] == published and len(series_in()) == 3
    assert json.loads(RECORD.read_text())["practice"] == record["practice"]


def test_practice_is_topped_up_and_kept(run, night):
    assert run("generate", "-o", "site/index.html", "--practice", 1).exit_code == 0
    first = shelves_in()
    levels = [level.value for level in dominosa.Level]
    grids = [f"{size}-{level}" for size in ("5x6", "7x8", "9x10") for level in levels]
    assert list(first) == [*grids, "figures-easy", "figures-medium", "figures-hard"]
    assert not series_in() and not pages_in()
    for name, [puzzle] in first.items():
        subject = dominosa.parse(puzzle["text"])
        size, level = name.split("-")
        grade = dominosa.squares.grade if size == "figures" else dominosa.grade
        assert grade(subject).level == level and puzzle["help"]["steps"]
        if size == "5x6":
            [answer] = brute_force(subject)
            assert set(puzzle["help"]["answers"][0].split()) == set(map(domino, answer))
    night("2025-01-06", "--practice", 2, "--givens", 1)
    night("2025-01-07", "--givens", 1)
    second = shelves_in()
    assert all(second[name][:1] == puzzles for name, puzzles in first.items())
    assert len({puzzle["id"] for name in grids for puzzle in second[name]}) == 30
    assert not any(puzzle["givens"] for puzzles in second.values() for puzzle in puzzles)


def test_the_manifest_has_real_icons_and_the_title_as_text(night):
    night("2025-01-06", "--title", '</script>"Ünï')
    manifest = json.loads(Path("site/index-dominosa.webmanifest").read_text())
    assert manifest["name"] == data_in("site/index.html")["title"] == '</script>"Ünï'
    for icon in manifest["icons"]:
        with Image.open(Path("site", icon["src"])) as picture:
            assert icon["sizes"] == f"{picture.width}x{picture.height}"


def test_a_rendered_site_is_whole_and_can_be_continued(run, night):
    """The app gives one as a ZIP."""
    sheet = dominosa.Sheet(split=True, start_date=date(2025, 1, 6))
    Path("site").mkdir()
    for path, file in render([entry_of(SMALL).examined()], Path("index.html"), sheet).items():
        Path("site", path).write_bytes(file.data)
    night("2025-01-07")
    assert grids_in_site()[0] == SMALL.grid and listed("number") == [1, 2]


def test_of_two_runs_at_once_the_later_changes_nothing(night, monkeypatch):
    night("2025-01-06")
    fill_shelves = Edition.fill_shelves
    published = {}

    def overtaken(*arguments):
        monkeypatch.setattr(Edition, "fill_shelves", fill_shelves)
        night("2025-01-07")
        published.update(files_in())
        fill_shelves(*arguments)

    monkeypatch.setattr(Edition, "fill_shelves", overtaken)
    assert "another run" in night("2025-01-07", status=2).stderr
    assert files_in() == published
