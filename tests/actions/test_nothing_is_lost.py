import errno
import json
import os
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice
from pathlib import Path

import pytest

import dominosa
from dominosa import InputError, TimeLimitError
from dominosa.core.files import check_output, save

RECIPE = "print_on_demand = false\n[[section]]\ncount = 1\norder = 3\nlevel = 'easy'\n"
NEW = "generate", "--order", 3, "--no-verify", "--jobs", 1
RUNS = {
    "text": (*NEW, "--count", 2, "-o", "a.jsonl"),
    "sheet": (*NEW, "--answers", "separate", "-o", "a.pdf"),
    "pictures": (*NEW, "--count", 3, "-o", "a.svg"),
    "book": ("book", "r.toml", "-o", "a.pdf", "--jobs", 1),
}
STAGES = {
    "drafting": (os, "fsync"),
    "keeping permissions": (Path, "chmod"),
    "replacing": (Path, "replace"),
}


def files():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


@pytest.mark.parametrize("error", [OSError(errno.ENOSPC, "No space left"), KeyboardInterrupt()])
@pytest.mark.parametrize("stage", STAGES)
@pytest.mark.parametrize("output", RUNS)
def test_a_failure_at_any_point_leaves_the_earlier_files(output, stage, error, run, monkeypatch):
    Path("r.toml").write_text(RECIPE)
    run(*RUNS[output], "--seed", 1)
    before, works = files(), getattr(*STAGES[stage])
    for failing in count():
        calls = count()

        def sometimes(*args, calls=calls, failing=failing):
            if next(calls) == failing:
                raise error
            return works(*args)

        monkeypatch.setattr(*STAGES[stage], sometimes)
        if not run(*RUNS[output], "--seed", 2).exit_code:
            break
        assert files() == before
    assert failing >= (1 if output == "text" else 2)
    assert files().keys() == before.keys()
    assert files() != before


def test_files_are_put_back_where_there_are_no_links(run, monkeypatch):
    def refuse(*_):
        raise PermissionError(errno.EPERM, "Not permitted")

    save({Path("a"): "old"})
    works = Path.replace
    monkeypatch.setattr(Path, "hardlink_to", refuse)
    monkeypatch.setattr(Path, "replace", lambda a, b: (refuse if b.name == "c" else works)(a, b))
    with pytest.raises(InputError, match="c: cannot write it: Not permitted"):
        save({Path("a"): "new", Path("b"): "new", Path("c"): "new"})
    assert files() == {"a": b"old"}


@pytest.mark.parametrize(("stop", "status"), [(TimeLimitError, 3), (KeyboardInterrupt, 130)])
@pytest.mark.parametrize(
    ("name", "new"),
    [("a.txt", ["a-partial.txt"]), ("a.svg", ["a-partial-1.svg", "a-partial-2.svg"])],
)
def test_a_stopped_run_goes_under_a_new_name(stop, status, name, new, run, monkeypatch):
    def stopping(*args, **options):
        yield from islice(dominosa.generate_batch(*args, **options), 2)
        raise stop

    run(*NEW, "--count", 10, "-o", name)
    before = files()
    monkeypatch.setattr("dominosa.cli.generate.generate_batch", stopping)
    result = run(*NEW, "--count", 10, "-o", name)
    assert result.exit_code == status
    assert f"wrote {', '.join(new)}\n" in result.stderr
    assert "only 2 of the 10 puzzles" in result.stderr
    assert {key: data for key, data in files().items() if key not in new} == before
    assert "a-partial2" in run(*NEW, "--count", 10, "-o", name).stderr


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
def test_a_read_only_file_is_refused_before_the_work(output, name, run, monkeypatch):
    Path("r.toml").write_text(RECIPE)
    Path(name).touch(0o444)
    monkeypatch.setattr("dominosa.grids.generator.level_search.LevelSearch.make", None)
    assert run(*RUNS[output]).stderr == f"error: {name}: cannot write it: it is read-only\n"


@pytest.mark.parametrize("name", ["a" * 300 + ".txt", "a\0.txt", "a\ud800.txt", "/proc/a.txt"])
def test_an_impossible_name_is_refused(name, run):
    with pytest.raises(InputError, match="cannot"):
        check_output(name)


def test_leftovers_get_a_warning_and_stay(run):
    run(*NEW, "--count", 3, "-o", "a.svg")
    assert "not part of this one: a-3.svg\n" in run(*NEW, "--count", 2, "-o", "a.svg").stderr
    run(*RUNS["sheet"])
    assert "not part of this one: a-answers.pdf\n" in run(*NEW, "-o", "a.pdf").stderr
    assert {"a-3.svg", "a-answers.pdf"} < files().keys()


def test_an_edited_resolved_recipe_is_kept(run):
    Path("r.toml").write_text(RECIPE)
    run(*RUNS["book"])
    assert "edited" not in run(*RUNS["book"], "--seed", 2).stderr
    resolved = Path("a.resolved.toml")
    resolved.write_text(edited := resolved.read_text().replace('author = ""', 'author = "Me"'))
    assert "kept as a.resolved-old.toml" in run(*RUNS["book"]).stderr
    assert Path("a.resolved-old.toml").read_text() == edited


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
