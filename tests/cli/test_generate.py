import json

import pytest

import dominosa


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
    first, second, third = (one["grid"] for one in made_by(run, "--count", 3))
    dominosa.write([row[::-1] for row in first], "a.txt")
    dominosa.write(second, "b.csv")
    assert made_by(run, "--exclude", "a.txt", "--exclude", "b.csv")[0]["grid"] == third
    assert run("generate", "--exclude", "a.txt", "-o", "a.txt").exit_code == 2


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--level", "easy,cruel"], "'cruel' is not a level"),
        (["--score", "9..1"], "lower number first"),
        (["--score", "1..9", "--shuffle"], "either --shuffle or --score"),
        (["--exclude", "nowhere.txt"], "nowhere.txt"),
        (["--tiles", "0..6 partial"], "give a shape"),
    ],
)
def test_a_bad_request_is_refused(run, flags, message):
    result = run("generate", *flags)
    assert result.exit_code == 2 and message in result.stderr
