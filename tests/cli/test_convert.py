import json
from pathlib import Path

import pytest


@pytest.mark.parametrize(
    ("flags", "output"),
    [
        ([], "1 0 0\n0 1 1\n\n0 0 0\n1 1 1\n"),
        (["--to", "csv"], "1,0,0\n0,1,1\n\n0,0,0\n1,1,1\n"),
        (["--to", "tatham", "-o", "-"], "1:100011\n1:000111\n"),
    ],
)
def test_to_the_screen(run, flags, output):
    result = run("convert", "1:100011", "-", *flags, input="[[0,0,0],[1,1,1]]")
    assert (result.exit_code, result.output) == (0, output)


def test_json_lines_keep_their_other_keys(run):
    record = {"grid": [[0, 0]], "solution": [[[0, 0], [0, 1]]], "level": "easy", "score": 1.5}
    assert run("convert", "-", "-o", "a.jsonl", input=json.dumps(record)).exit_code == 0
    assert json.loads(Path("a.jsonl").read_text()) == {"version": 1, **record}


def test_a_refused_puzzle_is_left_out(run):
    result = run("convert", "-", "--to", "tatham", "-o", "ids", input="10/01/01\n100/011")
    assert result.exit_code == 2
    assert "standard input #1: a Tatham game ID cannot hold this puzzle" in result.stderr
    assert Path("ids").read_text() == "1:100011\n"


def test_what_a_format_leaves_out_is_told(run):
    result = run("convert", "-", "--to", "link", input="Sunday\n100\n011\nwalls: r1c1-r1c2")
    assert result.exit_code == 0
    assert result.stderr == "warning: the link format leaves out titles and progress\n"


@pytest.mark.parametrize(
    ("source", "output", "message"),
    [
        ("a.txt", "a.txt", "is also an input"),
        ("missing.txt", "a.txt", "a.txt was not written"),
        ("a.txt", "a.doc", "cannot tell the format"),
    ],
)
def test_no_file_is_lost(run, source, output, message):
    Path("a.txt").write_text("100/011")
    result = run("convert", source, "-o", output)
    assert result.exit_code == 2
    assert message in result.stderr
    assert [path.read_text() for path in Path().iterdir()] == ["100/011"]


def test_uva_maps_obey_the_time_limit(run):
    result = run("convert", "1:100011", "--to", "uva", "--time-limit", 0)
    assert (result.exit_code, result.stdout) == (3, "")
