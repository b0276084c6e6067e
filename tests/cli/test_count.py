import json
import sys
import time

from dominosa import to_text
from dominosa.cli.console import waiting
from dominosa.core.position import Progress
from dominosa.core.progress import report
from dominosa.squares import CluePuzzle, Conditions
from dominosa.squares.named import as_figure
from tests.oracle import blanks

BEGUN = to_text(blanks(2, 4)) + "placed: r1c1-r2c1\n"
BATCH = to_text([blanks(2, width) for width in (1, 2, 4, 6)], "jsonl")


def test_progress_is_ignored_with_a_note(run):
    result = run("count", "-", input=BEGUN)
    assert result.stdout == "standard input: 5 solutions\n"
    assert "--from-position" in result.stderr


def test_the_ways_to_finish_a_position_are_counted(run):
    result = run("count", "-", "--from-position", input=BEGUN)
    assert result.output == "standard input: 3 solutions from this position\n"
    spoilt = run("count", "-", "--from-position", "--json", input=BEGUN + "walls: r1c1-r2c1\n")
    assert (spoilt.exit_code, json.loads(spoilt.stdout)["count"]) == (1, 0)


def test_a_figure_is_counted_from_its_position_too(run):
    def text(**moves):
        begun = CluePuzzle(as_figure("tiny"), Conditions(), progress=Progress(**moves))
        return to_text(begun, "jsonl")

    numbered = text(numbers={(0, 1): 1})
    afresh = run("count", "-", "--json", input=numbered)
    assert (json.loads(afresh.stdout)["arrangements"], "ignored" in afresh.stderr) == (6, True)
    result = run("count", "-", "--json", "--from-position", input=numbered)
    assert json.loads(result.output)["arrangements"] == 2
    assert json.loads(result.output)["from_position"] is True
    walled = run("count", "-", "--from-position", input=text(walls=[((0, 1), (0, 2))]))
    assert walled.exit_code == 1 and "a wall across r1c2-r1c3" in walled.stdout


def test_a_batch_is_summed_up_beside_its_lines(run):
    result = run("count", "-", input=BATCH)
    assert len(result.stdout.splitlines()) == 4
    assert result.stderr == "4 grids: mean 5.25 solutions, median 3.5, 1 unique (25.0%)\n"
    assert run("count", "-", "--summary", input=BATCH).stdout == result.stderr
    lines = run("count", "-", "--json", input=BATCH).output.splitlines()
    assert [json.loads(line)["count"] for line in lines] == [1, 2, 5, 13]


def test_the_summary_as_json(run):
    summary = json.loads(run("count", "-", "--summary", "--json", input=BATCH).output)
    assert summary == {"grids": 4, "mean": 5.25, "median": 3.5, "unique": 1, "exact": True}


def test_a_summary_of_unfinished_counts_is_a_bound(run):
    result = run("count", "-", "--summary", "--time-limit", "1e-9", input=BATCH)
    assert result.exit_code == 3
    assert "mean at least 0" in result.stdout


def test_a_long_search_shows_its_stage_on_a_terminal(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    shown = ""
    with waiting("[red]big.txt"):
        report("counting part 1 of 2")
        for _ in range(600):
            if "part 1 of 2" in (shown := shown + capsys.readouterr().err):
                break
            time.sleep(0.05)
    assert " [red]big.txt: counting part 1 of 2" in shown
