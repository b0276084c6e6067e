import errno
import json
import os
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

import pytest

import dominosa
from dominosa import InputError
from dominosa.core.files import check_output

RECIPE = "print_on_demand = false\n[[section]]\ncount = 1\norder = 3\nlevel = 'easy'\n"
NEW = "generate", "--order", 3, "--no-verify", "--jobs", 1
RUNS = {
    "text": (*NEW, "--count", 2, "-o", "a.jsonl"),
    "sheet": (*NEW, "--answers", "separate", "-o", "a.pdf"),
    "pictures": (*NEW, "--count", 3, "-o", "a.svg"),
    "book": ("book", "r.toml", "-o", "a.pdf", "--jobs", 1),
}


def files():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


def test_a_bad_input_spares_the_earlier_output_unless_that_is_empty(run):
    Path("a.txt").write_text("mine")
    Path("b.txt").touch()
    for name in ("a.txt", "b.txt"):
        assert run("convert", "1:100011", "missing", "-o", name).exit_code == 2
    grid = b"1 0 0\n0 1 1\n"
    assert files() == {"a.txt": b"mine", "a-partial.txt": grid, "b.txt": grid}


@pytest.mark.parametrize(
    ("output", "name"),
    [("text", "a.jsonl"), ("sheet", "a-answers.pdf"), ("pictures", "a-3.svg"), ("book", "a.pdf")],
)
def test_a_read_only_file_is_refused_before_the_work(output, name, run):
    Path("r.toml").write_text(RECIPE)
    Path(name).touch(0o444)
    assert (
        run(*RUNS[output], "--time-limit", 0).stderr
        == f"error: {name}: cannot write it: it is read-only\n"
    )


def test_leftovers_get_a_warning_and_stay(run):
    run(*NEW, "--count", 3, "-o", "a.svg")
    assert "not part of this one: a-3.svg\n" in run(*NEW, "--count", 2, "-o", "a.svg").stderr
    run(*RUNS["sheet"])
    assert "not part of this one: a-answers.pdf\n" in run(*NEW, "-o", "a.pdf").stderr
    assert {"a-3.svg", "a-answers.pdf"} < files().keys()


def test_threads_may_write_one_file(run):
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda _: dominosa.write([[0, 0]], "a.txt"), range(40)))
    assert files() == {"a.txt": b"size: 1x2\n0 0\n"}


def test_a_series_spares_its_earlier_files(run):
    series = "-o", "a.svg", "--start-date", "2027-01-04"
    run("print", "1:100011", *series)
    before = files()
    assert run("print", "1:011100", "missing", *series).exit_code == 2
    assert before.items() < files().items()
    assert "warning" not in run("print", "1:100011", "-o", "a.svg", "--first-number", 2).stderr


def test_a_series_tells_of_a_slot_that_it_fills_again(run):
    slot = "-o", "a.svg", "--first-number", 7
    for _ in range(2):
        assert "warning" not in run("print", "1:100011", *slot, "--answers", "separate").stderr
    told = run("print", "1:011100", *slot).stderr
    assert "the series had as a-007.svg" in told and "this one: a-007-answer.svg" in told


def test_json_names_the_files_of_each_puzzle(run):
    lines = run(*RUNS["pictures"], "--answers", "separate", "--json").stdout.splitlines()
    named = [json.loads(line)["files"] for line in lines]
    assert named == [[f"a-{number}.svg", f"a-{number}-answer.svg"] for number in (1, 2, 3)]


@pytest.mark.parametrize("error", [OSError(errno.ENOSPC, "No space left"), KeyboardInterrupt()])
@pytest.mark.parametrize("output", RUNS)
def test_a_failure_in_writing_any_file_leaves_the_earlier_ones(output, error, run, monkeypatch):
    Path("r.toml").write_text(RECIPE)
    run(*RUNS[output], "--seed", 1)
    before = files()
    for failing in count():
        calls = count()

        def fsync(_, calls=calls, failing=failing):
            if next(calls) == failing:
                raise error

        monkeypatch.setattr(os, "fsync", fsync)
        if not run(*RUNS[output], "--seed", 2).exit_code:
            break
        assert files() == before
    assert failing >= (1 if output == "text" else 2)
    assert files() != before


@pytest.mark.parametrize("name", ["a.txt", "a.svg"])
def test_a_run_that_gives_up_goes_under_a_new_name(name, run):
    run(*NEW, "--count", 2, "-o", name)
    before = files()
    too_many = "generate", "--order", 1, "--level", "easy", "--no-verify", "--count", 10, "-o", name
    result = run(*too_many)
    assert result.exit_code == 3
    assert "wrote a-partial" in result.stderr and "of the 10 puzzles" in result.stderr
    assert {key: data for key, data in files().items() if "partial" not in key} == before
    assert "a-partial2" in run(*too_many).stderr


@pytest.mark.parametrize("name", ["a" * 300 + ".txt", "missing/a.txt"])
def test_an_impossible_name_is_refused(name, run):
    with pytest.raises(InputError, match="cannot"):
        check_output(name)
