"""HiGHS, SCIP and CaDiCaL as entrants, and what a record tells of models and searches."""

import json
import sys
from pathlib import Path

import pytest
from hypothesis import example, given, settings

import dominosa
from dominosa import Puzzle, Verdict
from dominosa.bench import Case, Server, measure, tell_search
from dominosa.bench.rivals import RIVALS, rival_named
from tests.oracle import PUZZLES, blanks, brute_force, shuffled, small_puzzles

CLASSIC = PUZZLES / "classic.txt"
VERDICTS = (Verdict.NONE, Verdict.UNIQUE, Verdict.MULTIPLE)

pytestmark = pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")


def measured(puzzle, solvers, others=None, task="count", **options):
    case = Case("one", puzzle, "all")
    found = measure([case], solvers, others, tasks=[task], repeats=1, **options)
    return {one.solver: one for one in found}


@pytest.mark.parametrize("name", RIVALS)
@settings(max_examples=25)
@given(small_puzzles(partial=True))
@example(Puzzle([[0, 1]], "0-0, 1-1 partial"))  # no slot, and so no variable
@example(Puzzle([[0, 0, 1, 1]], "0-1, 2-2 partial"))  # a cell without a slot
@example(blanks(3, 4))
def test_a_rival_agrees_with_brute_force(name, puzzle):
    expected = brute_force(puzzle)
    answer = rival_named(name)
    assert answer(puzzle, "count") == len(expected)
    assert answer(puzzle, "unique") is VERDICTS[min(2, len(expected))]
    solution = answer(puzzle, "solve")
    assert frozenset(solution) in expected if expected else solution is None


def test_all_solvers_do_all_tasks_and_print_nothing_of_their_own(run, capfd):
    result = run("bench", CLASSIC, "--solver", "all", "--repeats", 1, "--json")
    records = list(map(json.loads, result.stdout.splitlines()))
    assert {one["solver"] for one in records} == {"cpsat", "cpsat-plain", "native", *RIVALS}
    assert [one["outcome"] for one in records] == ["ok"] * 18
    # Each pair of neighbours in 7x8 shows a tile, and there are 56 cells and 28 tiles.
    assert {(one["variables"], one["constraints"]) for one in records} == {(7 * 7 + 6 * 8, 56 + 28)}
    assert capfd.readouterr() == ("", "")


def test_a_rival_is_stopped_at_the_time_limit():
    found = measured(blanks(12, 12), RIVALS, time_limit=0.05)
    assert [(one.outcome, one.variables) for one in found.values()] == [("timeout", 264)] * 3


def test_our_solver_gives_the_first_answer():
    assert list(measured(blanks(2, 2), ["cadical", "native"])) == ["native", "cadical"]


def test_a_rival_skips_a_figure():
    found = measured(dominosa.squares.named.NAMED["tiny"], ["native", "cadical"])
    assert [one.outcome for one in found.values()] == ["ok", "skipped"]


def test_searches_tell_their_conflicts_and_branches():
    solvers = ["cpsat", "native", "cadical", "highs"]
    found = measured(shuffled(20), solvers, task="unique", time_limit=600)
    again = measured(shuffled(20), solvers[:2], task="unique", time_limit=600)
    for name in solvers[:3]:
        assert found[name].conflicts > 0 and found[name].branches > 0
    for name, one in again.items():
        assert (one.conflicts, one.branches) == (found[name].conflicts, found[name].branches)
    assert found["highs"].conflicts is None and found["highs"].branches >= 0


def test_your_solver_may_tell_them():
    def telling(puzzle, task):
        tell_search(conflicts=1, branches=3)
        tell_search(branches=4)
        return 2

    reply = json.dumps({"count": 2, "conflicts": "many", "branches": 5})
    program = [sys.executable, "-uc", f"import sys\nfor _ in sys.stdin: print({reply!r})"]
    others = {"f": telling, "mute": lambda *_: 2, "command": program, "server": Server(program)}
    found = measured(blanks(2, 2), [], others, time_limit=600)
    told = [(one.conflicts, one.branches) for one in found.values()]
    assert told == [(1, 7), (None, None), (None, 5), (None, 5)]


@pytest.mark.parametrize(
    ("module", "flags"), [("pysat", ["--solver", "cadical"]), ("matplotlib", ["--plot", "a.png"])]
)
def test_a_missing_extra_is_named_before_anything_is_timed(module, flags, run, monkeypatch):
    monkeypatch.setitem(sys.modules, module, None)
    result = run("bench", CLASSIC, *flags)
    assert (result.exit_code, result.stdout) == (2, "")
    assert "pip install 'dominosa[bench]'" in result.stderr
    assert list(Path().iterdir()) == []
