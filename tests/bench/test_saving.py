import json
from pathlib import Path

import pytest

from dominosa.bench import suite
from tests.marks import slow_if_interpreted

RESULTS = Path(__file__).with_name("results")
QUICK = "--solver", "native", "--task", "count", "--repeats", 1


def lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.mark.parametrize("name", ["a.csv", "a.json", "a.jsonl"])
def test_a_saved_result_is_reported_and_plotted_as_it_was(name, run):
    first = run("bench", "1:100011", "tiny", *QUICK, "--time-limit", 7, "-o", name)
    again = run("bench", name, "--plot", "a.svg")
    assert (again.exit_code, again.stdout) == (0, first.stdout)
    assert "native" in Path("a.svg").read_text()
    record = lines(run("bench", name, "--json"))[0]
    assert (record["variables"], record["constraints"], record["conflicts"]) == (7, 9, 0)
    assert (int(record["repeats"]), float(record["time_limit"])) == (1, 7)


@pytest.mark.parametrize("sample", sorted(RESULTS.iterdir()), ids=lambda path: path.name)
def test_a_released_result_keeps_its_own_machine(sample, run):
    result = run("bench", sample)
    assert result.exit_code == 0
    assert "A processor, 64 cores" in result.stdout and "figures of order 2" in result.stdout


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"ok"', '"fine"', "record 1, outcome:"),
        ("}", "", "damaged"),
        ("}", ', "version": 2}', "upgrade"),
    ],
)
def test_a_damaged_result_is_refused(old, new, message, run):
    Path("a.jsonl").write_text((RESULTS / "version-1.jsonl").read_text().replace(old, new))
    result = run("bench", "a.jsonl")
    assert result.exit_code == 2 and message in result.stderr


def test_a_task_that_was_not_saved_is_named(run):
    result = run("bench", RESULTS / "version-1.csv", "--task", "solve")
    assert result.exit_code == 2 and "no record is of the task solve" in result.stderr


@slow_if_interpreted
def test_a_run_names_its_suite_and_the_export_repeats_it(run):
    first = lines(run("bench", "--seed", 3, *QUICK, "--json", "--export-suite", "suite.jsonl"))
    assert {(record["suite"], record["seed"]) for record in first} == {("standard", 3)}
    again = lines(run("bench", "suite.jsonl", *QUICK, "--json"))
    for records in (first, again):
        assert [(one["case"], one["group"]) for one in records] == [
            (case.name, case.group) for case in suite(3)
        ]
