import csv
import json
import os
import shlex
import subprocess
import sys
import time
from pathlib import Path

import pytest

import dominosa
from dominosa.bench import (
    Case,
    Measurement,
    hard_suite,
    measure,
    ranking,
    suite,
    write_measurements,
)
from dominosa.bench.reporting import duration, summary_table
from tests.oracle import PUZZLES, blanks
from tests.processes import DOMINOSA, ended, posix_only, started

CLASSIC = PUZZLES / "classic.txt"
CASES = [Case("classic", dominosa.read(CLASSIC), "order 6")]

pytestmark = pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")


def outcomes(solver, **options):
    found = list(measure(CASES, [], {"mine": solver}, repeats=1, **options))
    assert all((one.seconds is None) == (one.outcome != "ok") for one in found)
    return {one.task: one.outcome for one in found}


def test_the_suite_is_seeded_and_has_every_kind_of_case():
    cases = suite(1)
    assert cases == suite(1)
    verdicts = {
        (case.group.split()[-1], dominosa.solve(case.subject, "native").verdict)
        for case in cases
        if isinstance(case.subject, dominosa.Puzzle)
    }
    assert verdicts == {("ambiguous", "multiple"), ("unsolvable", "none")} | {
        (level, "unique") for level in dominosa.Level
    }
    found = measure([cases[0], cases[-1]], repeats=1)
    assert [one.outcome for one in found] == ["ok"] * 8


def test_a_right_function_is_timed_at_the_tasks_that_it_offers():
    def right(puzzle, task):
        if task == "count":
            raise NotImplementedError
        result = dominosa.solve(puzzle, "native")
        return result.solution if task == "solve" else result.verdict

    assert outcomes(right) == {"solve": "ok", "unique": "ok", "count": "skipped"}


@pytest.mark.parametrize(
    "answers",
    [
        {"solve": None, "unique": "multiple", "count": 2},
        {"solve": [[[0, 0], [0, 1]]], "unique": "yes", "count": "1"},
        {"solve": 5, "unique": None, "count": True},
    ],
)
def test_a_wrong_answer_is_not_timed(answers):
    assert set(outcomes(lambda _, task: answers[task]).values()) == {"wrong"}


@pytest.mark.parametrize(
    "solver",
    [
        lambda *_: 1 / 0,
        lambda *_: sys.exit(),
        lambda *_: os._exit(1),
        lambda *_: (number for number in [1]),
        [sys.executable, "-c", "exit('oops')"],
    ],
)
def test_a_crash_is_told(solver):
    assert set(outcomes(solver).values()) == {"failed"}


def test_a_function_goes_on_after_a_time_out():
    def slow_to_solve(_, task):
        return time.sleep(600) if task == "solve" else 1

    found = outcomes(slow_to_solve, tasks=["solve", "count"], time_limit=0.3)
    assert found == {"solve": "timeout", "count": "ok"}


@pytest.mark.parametrize("solver", [lambda *_: 1, [sys.executable, "-c", "print('{\"count\":1}')"]])
def test_there_may_be_no_time_limit(solver):
    assert outcomes(solver, tasks="count", time_limit=float("inf")) == {"count": "ok"}


@pytest.mark.parametrize("name", ["_mine", "$a_$", "数独"])
@pytest.mark.filterwarnings("error:Glyph")
def test_any_name_stays_text_in_a_plot(name, tmp_path):
    measured = [Measurement("a", "group", 6, "count", name, "ok", 0.5)]
    write_measurements(measured, tmp_path / "times.svg", "plot")
    assert f">{name}<" in (tmp_path / "times.svg").read_text("utf-8")


@pytest.mark.parametrize(
    "solver", [lambda *_: time.sleep(600), [sys.executable, "-c", "import time; time.sleep(600)"]]
)
def test_a_slow_solver_is_stopped(solver):
    assert outcomes(solver, tasks=["count"], time_limit=0.1) == {"count": "timeout"}


def test_time_outs_count_as_the_slowest():
    def rows(solver, *times):
        return [
            Measurement("", "group", 6, "count", solver, "ok" if one else "timeout", one)
            for one in times
        ]

    _, steady, patchy, slow = summary_table(
        rows("a", 2, 4, 6) + rows("b", 1, 8, None) + rows("c", 1, None)
    )
    assert steady == ("count", "group", "a", "4 s", "6 s", "1.0", "")
    assert patchy == ("", "", "b", "8 s", "-", "2.0", "1 timeout")
    assert slow[3] == "-"
    assert [duration(one) for one in (0.00001234, 0.99999, 75.55)] == ["0.0123 ms", "1 s", "75.5 s"]


def test_the_command_takes_a_function_and_a_program(run):
    Path("mine.py").write_text("def answer(puzzle, task):\n    return 'unique'\n")
    ours = shlex.join([sys.executable, "-m", "dominosa", "solve", "-", "--json", "--solver=native"])
    flags = ["--python", "mine=mine.py:answer", "--command", ours, "--repeats", 1, "--json"]
    result = run("bench", CLASSIC, "--task", "unique", *flags)
    found = [json.loads(line) for line in result.stdout.splitlines()]
    assert (result.exit_code, [one["outcome"] for one in found]) == (0, ["ok"] * 4)
    assert [one["solver"] for one in found] == ["cpsat", "native", "mine", ours]
    assert found[0]["ortools"] and found[0]["processor"]

    result = run("bench", PUZZLES / "mistyped.txt", "--task", "unique", *flags[:2])
    assert result.exit_code == 1
    assert "1 wrong" in result.stdout
    assert "it says the verdict is unique, but cpsat says the verdict is none" in result.stderr


def test_the_command_saves_a_table_and_a_plot(run):
    dominosa.write(blanks(2, 4), "=1.txt")
    result = run("bench", "=1.txt", CLASSIC, "-o", "times.csv", "--plot", "times.svg")
    rows = list(csv.DictReader(Path("times.csv").read_text().splitlines()))
    assert (result.exit_code, len(rows), rows[0]["case"]) == (0, 12, "'=1.txt")
    assert ">native<" in Path("times.svg").read_text()


@pytest.mark.parametrize(
    "flags",
    [
        ("--python", "no.py:f"),
        ("--python", "json"),
        ("--command", "no-such"),
        ("--server", "a=no-such"),
        ("--python", "a=json:loads", "--python", "a=json:dumps"),
        ("--python", "native=json:loads"),
        ("-o", "a.x"),
        ("--cactus", "a.html"),
        ("--plot", "a.svg", "--cactus", "./a.svg"),
        ("--hard", CLASSIC),
    ],
)
def test_a_bad_entry_is_refused_before_the_run(run, flags):
    assert run("bench", *flags).exit_code == 2


def test_a_solver_that_skips_or_prints_does_not_spoil_the_results(tmp_path):
    (tmp_path / "mine.py").write_text(
        "print('loading')\ndef answer(*_):\n    print('thinking')\n    raise NotImplementedError\n"
    )
    flags = ["--solver=native", "--task=count", f"--python={tmp_path}/mine.py:answer"]
    command = [sys.executable, "-m", "dominosa", "bench", CLASSIC, *flags]
    printed = subprocess.check_output(command, text=True)
    assert printed.endswith("1 skipped\n")
    assert "loading" not in printed and "thinking" not in printed


def test_the_hard_suite_has_large_shuffles_and_copies():
    cases = hard_suite(1)
    assert {20, 100} <= {case.order for case in cases}
    assert any(max(case.subject.tiles.copies.values()) > 1 for case in cases)
    assert len({case.subject for case in cases}) == len(cases)


def test_the_ranking_charges_for_failures_and_compares_like_with_like(tmp_path):
    def rows(solver, *results):
        return [
            Measurement(str(case), "group", 6, "count", solver, *result)
            for case, result in enumerate(results)
        ]

    measured = [
        *rows("quick", ("ok", 1), ("timeout",), ("ok", 50), ("ok", 70)),
        *rows("steady", ("ok", 5), ("ok", 3), ("skipped",)),
        *rows("absent", ("skipped",), ("skipped",), ("skipped",)),
    ]
    assert ranking(measured, time_limit=6) == [
        ("count", "steady", 2, 2, 4),
        ("count", "quick", 1, 2, 6.5),
    ]
    write_measurements(measured, tmp_path / "solved.svg", "cactus")
    assert "cases solved" in (tmp_path / "solved.svg").read_text()
    with pytest.raises(dominosa.InputError, match="nothing was timed"):
        write_measurements(measured[1:2], tmp_path / "none.svg", "plot")


def test_the_table_says_when_cpsat_is_steered(run):
    [large] = dominosa.generate_batch(1, order=40, level=None, seed=1, verify=False)
    dominosa.write(large.puzzle, "large.txt")
    flags = ["--solver=cpsat", "--solver=cpsat-plain", "--task=solve", "--repeats=1"]
    flags.append("--time-limit=0.2")  # a time-out is marked too
    result = run("bench", CLASSIC, "large.txt", *flags)
    steered = [line for line in result.stdout.splitlines() if line.endswith("1 steered")]
    assert [line.split()[:4] for line in steered] == [["solve", "order", "40", "cpsat"]]
    assert "PAR-2" in result.stdout and "\nsteered: " in result.stdout


def test_figures_are_counted_from_the_users_files(run):
    clues = PUZZLES / "figure-clues.txt"
    result = run("bench", clues, "--repeats=1", "--json")
    found = [json.loads(line) for line in result.stdout.splitlines()]
    assert [(one["task"], one["outcome"]) for one in found] == [("count", "ok")] * 2
    assert "only the task count" in run("bench", clues, "--task=solve").stderr


@posix_only
def test_an_interrupted_run_keeps_its_measurements_and_the_earlier_file(tmp_path):
    (tmp_path / "times.jsonl").write_text("earlier")
    interrupter = "--command=sh -c 'kill -INT $PPID; sleep 60'"
    flags = ["--solver=native", interrupter, "-o", "times.jsonl", "--cactus", "solved.svg"]
    process = started(*DOMINOSA, "bench", CLASSIC, *flags, cwd=tmp_path)
    assert "native" in process.stdout.read()
    assert ended(process)[0] == 130
    assert (tmp_path / "times.jsonl").read_text() == "earlier"
    assert len((tmp_path / "times-partial.jsonl").read_text().splitlines()) == 1
    assert (tmp_path / "solved.svg").exists()
