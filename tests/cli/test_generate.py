import json
from itertools import chain
from pathlib import Path

import pytest

import dominosa
from dominosa.grids.grade import add_givens
from dominosa.kinds import entry_of
from tests.marks import slow_if_interpreted
from tests.render.reading import read_pdf


def made_by(run, *flags):
    result = run("generate", "--seed", 1, "--no-verify", "--json", *flags)
    return list(map(json.loads, result.stdout.splitlines()))


def test_levels_take_turns(run):
    made = made_by(run, "--level", "Easy,hard", "--count", 3)
    assert [one["level"] for one in made] == ["easy", "hard", "easy"]


def test_a_score_chooses_its_own_level(run):
    [made] = made_by(run, "--score", "150..160")
    assert made["level"] == "hard" and 150 <= made["score"] <= 160


def test_what_has_run_is_kept_out_and_not_overwritten(run):
    few = "--order", 2, "--level", "easy", "--count", 20
    first, *others = (one["grid"] for one in made_by(run, *few))
    dominosa.write([row[::-1] for row in first], "a.txt")
    dominosa.write(others, "b.jsonl")
    later = [one["grid"] for one in made_by(run, *few, "--exclude=a.txt", "--exclude=b.jsonl")]
    assert len({entry_of(grid).identity for grid in (first, *others, *later)}) == 40
    assert run("generate", "--exclude", "a.txt", "-o", "a.txt").exit_code == 2


def test_the_next_batch_of_a_seed_has_no_near_twins(run):
    [old] = made_by(run, "--level", "easy", "-o", "a.jsonl")
    [new] = made_by(run, "--exclude", "a.jsonl")
    same = [a == b for a, b in zip(chain(*old["grid"]), chain(*new["grid"]), strict=True)]
    assert sum(same) < len(same) / 3


@slow_if_interpreted
@pytest.mark.parametrize(("givens", "level"), [(9, "Hard"), (20, "Easy")])
def test_givens_keep_the_level_where_that_can_be_had(run, givens, level):
    flags = "--level", "hard", "--count", 2, "--seed", 1, "--no-verify", "--givens", givens
    result = run("generate", *flags, "-o", "a.pdf")
    assert read_pdf(Path("a.pdf"))[0].text.count(level) == 2
    assert ("make 2 of 2 puzzles easier" in result.stderr) == (level == "Easy")


def test_a_few_givens_leave_a_seed_its_puzzles(run):
    [plain], [given] = made_by(run), made_by(run, "--givens", 2, "-o", "a.svg")
    assert given == plain | {"files": ["a.svg"]}


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--level", "easy,cruel"], "'cruel' is not a level"),
        (["--score", "9..1"], "lower number first"),
        (["--score", "1..9", "--shuffle"], "either --shuffle or --score"),
        (["--exclude", "nowhere.txt"], "nowhere.txt"),
        (["--tiles", "0..6 partial"], "give --shape"),
    ],
)
def test_a_bad_request_is_refused(run, flags, message):
    result = run("generate", *flags)
    assert result.exit_code == 2 and message in result.stderr


def test_pins_add_up_and_a_file_comes_before_a_shape_s_name(run):
    [made] = made_by(run, "--shape", "heart", "--pin", "r3c4=1", "--pin", "r3c5=4,r4c1=0")
    assert made["tinted"] == [[2, 3], [2, 4], [3, 0]] and made["grid"][2][3:5] == [1, 4]
    Path("heart").write_text("####\n#20#\n####\n")
    [made] = made_by(run, "--shape", "heart", "--level", "easy", "--no-tint")
    assert made["grid"][1][1:3] == [2, 0] and len(made["grid"]) == 3 and "tinted" not in made


def test_a_theme_is_printed_the_same_from_json_lines(run):
    theme = "--seed", 1, "--count", 2, "--pin", "r1c1=2", "--needs", "forced-twin"
    run("generate", *theme, "--example", "-o", "now.svg", "--paper", "a4")
    run("generate", *theme, "--example", "--no-tint", "-o", "plain.svg", "--paper", "a4")
    run("generate", *theme, "-o", "kept.jsonl")
    run("print", "kept.jsonl", "--example", "-o", "later.svg", "--paper", "a4")
    now, plain, later = (
        min(Path().glob(f"{name}*")).read_text() for name in ("now", "plain", "later")
    )
    assert now == later and now.count("<rect") == plain.count("<rect") + 2
    run("print", "kept.jsonl", "--example", "-o", "lesson.pdf")
    assert "The forced twin" in read_pdf(Path("lesson.pdf"))[0].text


def test_givens_leave_the_needed_technique(run):
    for made in made_by(run, "--count", 8, "--needs", "twin-pair", "--givens", 3, "-o", "a.pdf"):
        given = add_givens(dominosa.Puzzle(made["grid"]), 3)
        assert "twin-pair" in dominosa.grade(given, from_position=True).techniques


def test_a_key_of_the_user_s_own_called_needs_is_kept(run):
    Path("own.jsonl").write_text('{"grid": [[0, 0, 1], [0, 1, 1]], "needs": ["ink"]}\n')
    assert json.loads(run("convert", "own.jsonl", "--to", "jsonl").stdout)["needs"] == ["ink"]
