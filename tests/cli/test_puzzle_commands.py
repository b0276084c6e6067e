import json
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import dominosa
from tests.oracle import PUZZLES, blanks

CLASSIC, MANY, MISTYPED = (
    PUZZLES / f"{name}.txt" for name in ("classic", "most-solutions", "mistyped")
)


def records(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.mark.parametrize("solver", ["cpsat", "native"])
def test_solve_gives_each_verdict_and_the_highest_status(run, solver):
    result = run("solve", CLASSIC, MISTYPED, MANY, "--solver", solver, "--json")
    unique, none, multiple = records(result)
    assert [one["verdict"] for one in records(result)] == ["unique", "none", "multiple"]
    assert result.exit_code == 1
    assert dominosa.check(unique["grid"], unique["solution"]) == []
    assert dominosa.check(multiple["grid"], multiple["other"]) == []
    assert [{"cell": [3, 1], "from": 6, "to": 5}] in [one["changes"] for one in none["corrections"]]


def test_several_solutions_are_a_fault_only_on_request(run):
    assert run("solve", MANY).exit_code == 0
    assert run("solve", MANY, "--require-unique").exit_code == 1
    assert run("solve", MANY, "--require-unique", "--limit", 1).exit_code == 1


def test_solve_marks_just_the_cells_where_solutions_differ(run):
    result = run("solve", "-", "--tiles", "0-0,0-0,1-1", input="0 0 1\n0 0 1\n")
    assert result.stdout.count("[0]") == 4
    assert "[1]" not in result.stdout


def test_solve_lists_all_solutions(run):
    dominosa.write(blanks(4, 4), "blanks.txt")
    listed = records(run("solve", "blanks.txt", "--all", "--json"))
    assert len({str(one["solution"]) for one in listed}) == len(listed) == 36
    assert len(records(run("solve", "blanks.txt", "--all", "--limit", 5, "--json"))) == 5
    assert run("solve", "blanks.txt", "--all").stdout.endswith("36 solutions in all\n")


@pytest.mark.parametrize("command", ["solve", "count", "grade", "hint", "explain"])
def test_running_out_of_time_is_status_3(run, command):
    result = run(command, CLASSIC, "--time-limit", 0)
    assert result.exit_code == 3
    assert "time limit" in result.output


def test_a_count_that_is_cut_short_is_not_exact(run):
    dominosa.write(blanks(40, 40), "blanks.txt")
    result = run("count", "blanks.txt", "--time-limit", 0.3, "--json")
    assert (result.exit_code, records(result)[0]["exact"]) == (3, False)


@pytest.mark.parametrize("content", [None, b"", b"0 0 1\n0 1\n", bytes(range(256))])
def test_a_bad_file_gets_one_line_and_status_2(run, content):
    if content is not None:
        Path("bad.txt").write_bytes(content)
    result = run("solve", "bad.txt")
    assert (result.exit_code, result.stdout) == (2, "")
    assert result.stderr.count("\n") == 1
    assert "bad.txt" in result.stderr


def test_generate_reports_a_seed_that_repeats_the_run(run):
    first = run("generate", "--count", 3, "--json")
    seed = first.stderr.removeprefix("seed: ").strip()
    assert run("generate", "--count", 3, "--json", "--seed", seed).stdout == first.stdout
    graded = records(run("grade", "-", "--json", input=first.stdout))
    assert [one["score"] for one in graded] == [one["score"] for one in records(first)]


@pytest.mark.parametrize("name", ["a.txt", "a.csv", "a.json", "a.jsonl"])
def test_generate_writes_by_extension(run, name):
    run("generate", "--count", 2, "--seed", 1, "--tiles", "1..5", "-o", name)
    made = dominosa.generate_batch(2, seed=1, tiles="1..5")
    assert dominosa.read_all(name) == [one.puzzle for one in made]


@pytest.mark.parametrize(
    "text", ["##.\n###\n..#\n", "# # .\r\n# # #\r\n. . #\r\n", "0 0 .\n0 1 1\n. . 1\n"]
)
def test_generate_takes_a_shape(run, text):
    Path("shape.txt").write_text(text)
    [made] = records(run("generate", "--shape", "shape.txt", "--shuffle", "--json"))
    assert [[cell is None for cell in row].count(True) for row in made["grid"]] == [1, 0, 2]
    assert run("generate", "--shape", "shape.txt", "-o", "shape.txt").exit_code == 2


def test_a_batch_that_gives_up_keeps_what_it_found(run):
    result = run(
        "generate", "--order", 1, "--level", "easy", "--count", 2, "--no-verify", "-o", "a.txt"
    )
    assert result.exit_code == 3
    assert "only 1 of the 2" in result.stderr
    assert len(dominosa.read_all("a.txt")) == 1


def test_hint_puts_mistakes_first(run):
    for extra in ([], ["--nudge"], ["--tile", "2-5"]):
        [found] = records(run("hint", CLASSIC, "--placed", "r1c1-r2c1", "--json", *extra))
        assert [one["slot"] for one in found["mistakes"]] == [[[0, 0], [1, 0]]]
        assert found["steps"] == []


def test_hint_starts_from_saved_progress(run):
    puzzle = dominosa.read(CLASSIC)
    *most, last = dominosa.solve(puzzle).solution
    dominosa.write(dominosa.Puzzle(puzzle.grid, placed=most), "saved.txt")
    assert records(run("hint", "saved.txt", "--json"))[0]["steps"][0]["placed"] == [
        list(map(list, last))
    ]
    assert "solved" in run("hint", "saved.txt", "--placed", "r7c4-r7c5").stdout
    assert "already laid" in run("hint", "saved.txt", "--tile", "3-3").stdout


def test_a_nudge_gives_nothing_away(run):
    assert run("hint", CLASSIC, "--nudge").stdout.endswith("Look at where 6-6 can go.\n")


@pytest.mark.parametrize(
    "flags", [("--placed", "r1c1-r3c1"), ("--wall", "r9c1-r9c2"), ("--tile", "7-7")]
)
def test_hint_refuses_what_is_not_in_the_puzzle(run, flags):
    assert run("hint", CLASSIC, *flags).exit_code == 2


def test_explain_lays_every_tile(run):
    [found] = records(run("explain", CLASSIC, "--json"))
    assert (
        dominosa.check(found["grid"], [s for step in found["steps"] for s in step["placed"]]) == []
    )
    assert run("explain", CLASSIC, "--draw").stdout.count("r7 ") == len(found["steps"]) + 1


def dominosa_process(*args, **options):
    command = [sys.executable, "-m", "dominosa", *map(str, args)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, **options)


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("solver", ["cpsat", "native"])
def test_ctrl_c_stops_a_solver(solver):
    process = dominosa_process("solve", MANY, "--all", "--solver", solver)
    process.stdout.readline()
    process.send_signal(signal.SIGINT)
    _, errors = process.communicate()
    assert (process.returncode, errors) == (130, b"interrupted\n")


def test_an_ascii_terminal_gets_ascii(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    drawn, _ = dominosa_process("solve", CLASSIC, "--solver", "native").communicate()
    assert b"+-------+" in drawn


@pytest.mark.parametrize("command", ["hint", "explain"])
def test_every_puzzle_gets_its_line_of_json(run, command):
    result = run(command, MISTYPED, CLASSIC, "--json")
    assert [one.get("verdict") for one in records(result)] == ["none", None]
    assert result.exit_code == 1
    assert records(run(command, CLASSIC, "--json", "--time-limit", 0))[0]["verdict"] == "unknown"


def test_a_closed_pipe_is_not_taken_for_no_solution():
    with dominosa_process("solve", MANY, "--all", "--solver", "native") as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_is_one_line():
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "dominosa", "count", CLASSIC]
        ended = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, check=False)
    assert (ended.returncode, ended.stderr.count(b"\n")) == (2, 1)


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_a_terminated_run_leaves_no_draft(tmp_path):
    flags = ["--no-verify", "--jobs", 1, "--json", "-o", tmp_path / "a.txt"]
    process = dominosa_process("generate", "--count", 10**6, *flags)
    process.stdout.readline()
    process.terminate()
    process.communicate()
    assert (process.returncode, list(tmp_path.iterdir())) == (143, [])


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_keeps_a_batch_but_never_at_the_cost_of_a_file(tmp_path):
    (tmp_path / "a.txt").write_text("mine")
    flags = ["--no-verify", "--jobs", 1, "--json", "-o", tmp_path / "a.txt"]
    process = dominosa_process("generate", "--count", 10**6, *flags)
    for _ in range(3):
        process.stdout.readline()
    process.send_signal(signal.SIGINT)
    process.communicate()
    assert (process.returncode, (tmp_path / "a.txt").read_text()) == (130, "mine")
    assert len(dominosa.read_all(tmp_path / "a-partial.txt")) >= 2
