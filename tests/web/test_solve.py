"""/solve over HTTP."""

import io
import json
from base64 import b64decode
from pathlib import Path

import pytest

import dominosa
from dominosa.core.phrases import language_codes
from dominosa.web.safety import MOST

PUZZLES = Path(__file__).parents[2] / "puzzles"
CLASSIC = dominosa.read(PUZZLES / "classic.txt")
ROWS = [list(row) for row in CLASSIC.grid]
AMBIGUOUS = [[0, 0, 0, 1], [1, 1, 0, 2], [1, 2, 2, 2]]


@pytest.fixture
def post(client):
    def send(action, body, lang="en", **query):
        content = json.dumps(body) if isinstance(body, dict) else body
        headers = {"Accept-Language": lang}
        return client.post(f"/_/solve/{action}", content=content, params=query, headers=headers)

    return send


def test_each_puzzle_of_a_file_is_offered_and_a_bad_one_spoils_no_other(post):
    text = f"title: Über\n{CLASSIC}\nplaced: r1c1-r1c2\n\n1 2 3\n4 5\n\n{CLASSIC}"
    first, bad, last = post("read", text.encode("utf-16")).json()["drafts"]
    assert (first["title"], first["placed"]) == ("Über", [[[0, 0], [0, 1]]])
    assert "error" in bad
    assert (last["grid"], last["tiles"]) == (ROWS, "0..6")


def test_a_workbook_is_read(post):
    book, saved = pytest.importorskip("openpyxl").Workbook(), io.BytesIO()
    for row in ROWS:
        book.active.append(row)
    book.save(saved)
    assert post("read", saved.getvalue()).json()["drafts"][0]["grid"] == ROWS


def test_a_picture_comes_back_straightened_and_is_not_kept(post, server):
    pytest.importorskip("cv2")
    [draft] = post("read", (PUZZLES / "screenshot.png").read_bytes()).json()["drafts"]
    assert dominosa.Puzzle(draft["grid"]).grid == dominosa.read(PUZZLES / "screenshot.png").grid
    assert b64decode(draft["photo"].split(",")[1]).startswith(b"\xff\xd8")
    assert not list(server.temporary.glob("dominosa-*"))


def test_a_word_names_a_figure_but_never_a_file(post):
    assert post("read", "bobbin").json()["drafts"][0]["title"] == "bobbin"
    [draft] = post("read", str(PUZZLES / "classic.txt")).json()["drafts"]
    assert "error" in draft


def test_what_the_reader_needs_to_be_told_is_asked_for_by_its_field(post):
    [draft] = post("read", "0 1 2 3\n4 5 6 6").json()["drafts"]
    assert (draft["field"], "“Tile set: 0..6 partial”" in draft["error"]) == ("tiles", True)
    [draft] = post("read", "0 1 2 3\n4 5 6 6", tiles="0..6 partial").json()["drafts"]
    assert draft["tiles"] == "0..6 partial"


@pytest.mark.parametrize("field", ["tiles", "size", "encoding"])
def test_a_bad_statement_names_its_field(post, field):
    answer = post("read", f"title: One\n{CLASSIC}", **{field: "nonsense"}).json()
    assert answer.get("drafts", [answer])[0]["field"] == field


def test_limits_are_told(post):
    answer = post("read", "0 0 1\n0 1 1\n\n" * (MOST["count"] + 1)).json()
    assert (len(answer["drafts"]), answer["isCut"]) == (MOST["count"], True)
    wide = {"grid": [[0] * 62], "tiles": "0-0 " * 31}
    assert "up to 60 rows and columns" in post("read", wide).json()["drafts"][0]["error"]
    assert post("judge", wide).status_code == 422


@pytest.mark.parametrize("action", ["judge", "play", "hint", "print"])
@pytest.mark.parametrize("body", [b"", b"\xff\x00", b'{"grid": [[1, "x"]]}', b'{"figure": ["#"]}'])
def test_what_is_no_puzzle_is_refused(post, action, body):
    assert post(action, body).status_code == 422


def test_a_judgement_has_the_level_or_the_count(post):
    unique = post("judge", {"grid": ROWS}).json()
    assert (unique["verdict"], unique["level"]) == ("unique", dominosa.grade(CLASSIC).level)
    assert unique["answer"]["alt"].count(",") == 27
    several = post("judge", {"grid": AMBIGUOUS}).json()
    assert int(several["count"]) == dominosa.count(AMBIGUOUS) > 1


@pytest.mark.parametrize("lang", language_codes())
def test_corrections_are_those_of_diagnose_in_the_visitor_s_language(post, lang):
    found = post("judge", (PUZZLES / "mistyped.txt").read_bytes(), lang).json()
    diagnosis = dominosa.diagnose(dominosa.read(PUZZLES / "mistyped.txt"))
    best = diagnosis.corrections[0]
    assert found["corrections"][0]["changes"] == json.loads(json.dumps(best.changes))
    assert (found["corrections"][0]["text"] == str(best)) == (lang == "en")
    assert (found["problems"] == list(diagnosis.problems)) == (lang == "en")


def test_a_hint_starts_from_the_position(post):
    *laid, last = (
        "-".join(f"r{row + 1}c{column + 1}" for row, column in slot)
        for slot in dominosa.solve(CLASSIC).solution
    )
    assert post("hint", f"{CLASSIC}\nplaced: {' '.join(laid)}").json()[-1]["gives"] == [last]
    wall = last.replace("-", "|")
    assert post("hint", f"{CLASSIC}\nwalls: {last}").json()[0]["takes"] == [wall]
    [refusal] = post("hint", (PUZZLES / "mistyped.txt").read_bytes()).json()
    assert refusal == {"text": "This puzzle has no solution.", "gives": []}


@pytest.mark.parametrize("name", ["classic.txt", "figure-clues.txt", "figure-hole.txt"])
def test_any_kind_is_printed(post, name):
    assert post("print", (PUZZLES / name).read_bytes(), "de").content.startswith(b"%PDF")


def test_a_grid_too_large_to_print_gets_only_advice_that_the_screen_can_follow(post):
    def strip(columns):
        rows = [list(range(columns)), list(range(1, columns + 1))]
        return {"grid": rows, "tiles": " ".join(f"{low}-{low + 1}" for low in range(columns))}

    refusal = post("print", strip(40), paper="letter").json()
    assert refusal["error"].endswith("on this paper; try “Paper: A3”.")
    assert post("print", strip(40), paper="a3").content.startswith(b"%PDF")
    assert "even on A3" in post("print", strip(60)).json()["error"]
