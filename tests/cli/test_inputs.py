from pathlib import Path

import click
import pytest
from click.testing import CliRunner

from dominosa.cli.console import Status
from dominosa.cli.inputs import puzzle_files
from dominosa.core.errors import TimeLimitError


@click.command()
@puzzle_files
def show(inputs):
    def handle(name, entry):
        puzzle = entry.puzzle
        if puzzle.title == "slow":
            raise TimeLimitError
        click.echo(f"{name}: {puzzle.height}x{puzzle.width} {puzzle.tiles}")
        return Status.NO if puzzle.title == "no" else None

    click.echo(f"batch: {inputs.is_batch}")
    raise SystemExit(int(inputs.run_entries(handle)))


@pytest.fixture
def invoke(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("one.txt").write_text("1 0 0\n0 1 1\n")
    Path("many.txt").write_text("no\n100\n011\n\n100\n01\n\n1:000111\n")
    return lambda *args, input=None: CliRunner().invoke(show, args, input, catch_exceptions=False)


@pytest.mark.parametrize(
    ("argument", "name"),
    [
        ("one.txt", "one.txt"),
        ("-", "standard input"),
        ("1:100011", "1:100011"),
        ("sgtpuzzles:dominosa:1:100011", "sgtpuzzles:dominosa:1:10..."),
    ],
)
def test_one_puzzle(invoke, argument, name):
    result = invoke(argument, input="100/011".encode("utf-16"))
    assert (result.exit_code, result.output) == (0, f"batch: False\n{name}: 2x3 0..1\n")


def test_a_file_named_like_an_id_is_a_file(invoke):
    Path("6db").write_text("0 0")
    assert "6db: 1x2" in invoke("6db").stdout


def test_bad_input_is_reported_and_the_rest_still_runs(invoke):
    result = invoke("missing.txt", "many.txt", "6db#1", "one.txt")
    assert result.exit_code == 2
    assert result.stdout.splitlines() == [
        "batch: True",
        "many.txt #1: 2x3 0..1",
        "many.txt #3: 2x3 0..1",
        "one.txt: 2x3 0..1",
    ]
    missing, ragged, seed = result.stderr.splitlines()
    assert missing == "error: missing.txt: cannot read it: No such file or directory"
    assert ragged == "error: many.txt #2: line 6: this row has 2 cells, but other rows have 3"
    assert seed.startswith("error: 6db#1: this is a random seed")


@pytest.mark.parametrize(("titles", "status"), [(["no", "yes"], 1), (["slow", "no"], 3)])
def test_the_status_is_the_highest(invoke, titles, status):
    text = "".join(f"title: {title}\n100\n011\n" for title in titles)
    assert invoke("-", input=text).exit_code == status


def test_the_flags_settle_a_reading(invoke):
    assert "--size 2x3 or --size 1x6" in invoke("-", input="1 0 0 0 1 1").stderr
    assert "2x3 0..1" in invoke("-", "--size", "2x3", input="1 0 0 0 1 1").stdout
    assert "2x3 1..2" in invoke("one.txt", "--tiles", "1..2").stdout


@pytest.mark.parametrize("flag", ["--size", "--tiles"])
def test_a_bad_flag(invoke, flag):
    result = invoke("one.txt", flag, "big")
    assert result.exit_code == 2
    assert f"Invalid value for '{flag}'" in result.stderr
