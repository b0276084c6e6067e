"""Uses the commands as a Windows user would, and checks their results. `.ci/windows` runs it."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import dominosa

DOMINOSA = [sys.executable, "-m", "dominosa"]
CLASSIC = Path(__file__).parent.parent / "puzzles" / "classic.txt"
# Just enough puzzles to be worth two workers.
RECIPE = """
title = "Łódź"
seed = 1
[[section]]
order = 3
count = 150
"""


def run(line, *paths, status=0):
    """What a command prints, which must be UTF-8."""
    print("dominosa", line, flush=True)
    command = [*DOMINOSA, *line.split(), *paths]
    # Not a pipe: Wine's desktop inherits stderr, and may hold it open after the command ends.
    with tempfile.TemporaryFile() as stderr:
        ended = subprocess.run(command, stdout=subprocess.PIPE, stderr=stderr, timeout=600)
        stderr.seek(0)
        said = stderr.read()
    assert ended.returncode == status, (ended.returncode, said)
    assert b"Traceback" not in said, said
    return ended.stdout.decode()


def records(printed):
    return [json.loads(line) for line in printed.splitlines()]


def check_sheet():
    run("generate --seed 1 --count 2 -o sheet.pdf")
    made = records(run("generate --seed 1 --count 2 --json"))
    solved = records(run("solve sheet.pdf --json"))
    assert [(one["grid"], one["verdict"]) for one in solved] == [
        (one["grid"], "unique") for one in made
    ]


def check_book():
    Path("recipe.toml").write_text(RECIPE, "utf-8")
    for jobs in (1, 2):
        run(f"book recipe.toml --jobs {jobs} -o book{jobs}.pdf")
    assert Path("book1.pdf").read_bytes() == Path("book2.pdf").read_bytes()


def check_solve():
    for solver in ("cpsat", "native"):
        [solved] = records(run(f"solve --json --solver {solver}", CLASSIC))
        assert solved["verdict"] == "unique"
        assert not dominosa.check(dominosa.read(CLASSIC), solved["solution"])


def check_redirected_output():
    dominosa.write(dominosa.Puzzle(dominosa.read(CLASSIC).grid, title="Łódź"), "Łódź.txt")
    assert "Łódź" in run("convert --to text", "Łódź.txt")
    assert "+---" in run("solve --solver native", CLASSIC)


def check_closed_pipe():
    line = [*DOMINOSA, "solve", CLASSIC, "--solver", "native"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


def check_squares():
    [counts] = records(run("squares count --json"))
    assert (counts["solutions"], counts["distinct"]) == (342720, 34)


def check_simulation():
    line = "simulate french --players greedy,random --deals 1000 --seed 1 --json --jobs"
    assert run(f"{line} 2") == run(f"{line} 1")


def check_bench():
    Path("my solvers").mkdir()
    Path("my solvers/right.bat").write_text('@echo {"count": 1}\n')
    Path("slow.bat").write_text(f'@"{sys.executable}" -c "import time; time.sleep(900)"\n')
    Path("mine.py").write_text("def answer(puzzle, task):\n    return 1\n")
    entrants = [
        r'--command="my solvers\right.bat"',
        '--command="./my solvers/right"',
        "--python=mine.py:answer",
        "--command=slow",
    ]
    line = "bench --solver native --task count --repeats 1 --time-limit 5 --json --plot times.png"
    measured = records(run(line, CLASSIC, *entrants, status=3))
    assert [one["outcome"] for one in measured] == ["ok"] * 4 + ["timeout"]
    line = "bench --solver all --task unique --repeats 1 --time-limit 60 --json"
    assert [one["outcome"] for one in records(run(line, CLASSIC))] == ["ok"] * 6
    assert Path("times.png").read_bytes().startswith(b"\x89PNG")


assert sys.platform == "win32"
check_solve()
check_redirected_output()
check_closed_pipe()
check_bench()
check_sheet()
check_simulation()
check_book()
check_squares()
