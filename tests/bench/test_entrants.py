"""Solvers in other processes: kept alive, stopped, and never left behind."""

import os
import select
import shlex
import signal
import sys

import pytest

import dominosa
from dominosa.bench import Case, Server, measure
from dominosa.bench.entrants import NamedFunction
from tests.oracle import PUZZLES
from tests.processes import DOMINOSA, ended, posix_only, started

CLASSIC = PUZZLES / "classic.txt"
CASE = Case("classic", dominosa.read(CLASSIC), "order 6")

SERVER = """
import json, sys, time
print(file=open(sys.argv[1], "a"), flush=True)
time.sleep(float(sys.argv[2]))
for line in sys.stdin:
    task = json.loads(line)["task"]
    if task == "unique":
        exec(sys.argv[3])
    print(json.dumps({"count": 1, "verdict": "unique"}), flush=True)
"""


def serve(tmp_path, start_up, at_unique, limit):
    """The measurements of a server, and how often it was started."""
    starts = tmp_path / "starts"
    server = Server([sys.executable, "-c", SERVER, str(starts), str(start_up), at_unique])
    found = list(measure([CASE], [], {"mine": server}, repeats=2, time_limit=limit))
    return found, len(starts.read_text())


def test_a_server_is_started_once_and_outside_the_time_limit(tmp_path):
    found, starts = serve(tmp_path, 1.1, "", limit=1)
    assert ([one.outcome for one in found], starts) == (["skipped", "ok", "ok"], 1)


@pytest.mark.parametrize(
    ("fault", "outcome", "detail"),
    [
        ("time.sleep(600)", "timeout", "over 1 s"),
        ("exit('oops')", "failed", "status 1 and no JSON object: 'oops'"),
        ("print('thinking')", "failed", "a line with no JSON object: 'thinking'"),
    ],
)
def test_a_server_is_started_again_after_a_fault(tmp_path, fault, outcome, detail):
    (_, unique, count), starts = serve(tmp_path, 0, fault, limit=1)
    assert (unique.outcome, count.outcome, starts) == (outcome, "ok", 2)
    assert unique.detail.endswith(detail)


def test_a_partial_set_is_named_in_the_request():
    case = Case("partial", dominosa.Puzzle([[0, 1]], "0..1 partial"), "partial")
    program = "import json; print(json.dumps({'count': int(json.loads(input())['partial'])}))"
    [one] = measure([case], [], {"mine": [sys.executable, "-c", program]}, tasks="count", repeats=1)
    assert one.outcome == "ok"


def test_macos_gets_a_fresh_process_and_never_a_fork(tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text(
        "import sys\ndef answer(*_):\n    return 1 + ('pytest' in sys.modules)\n"
    )
    monkeypatch.setattr(sys, "path", sys.path[:])
    others = {"named": NamedFunction(f"{tmp_path}/mine.py:answer"), "local": lambda *_: 1}
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(os, "fork", None, raising=False)
    found = measure([CASE], [], others, tasks="count", repeats=1)
    assert [one.outcome for one in found] == ["ok", "ok"]


@posix_only
@pytest.mark.parametrize(
    ("flag", "name"),
    [
        ("--command", "SIGHUP"),
        ("--command", "SIGKILL"),
        ("--server", "SIGKILL"),
        ("--python", "SIGKILL"),
    ],
)
def test_no_solver_outlives_the_command(tmp_path, flag, name):
    os.mkfifo(tmp_path / "alive")  # it has a writer for as long as the solver or its child lives
    (tmp_path / "mine.py").write_text(
        "import time\ndef answer(*_):\n    with open('alive', 'wb', 0) as alive:\n"
        "        alive.write(b'!')\n        time.sleep(600)\n"
    )
    child = [sys.executable, "-c", "import mine; mine.answer()"]
    program = shlex.join([sys.executable, "-c", f"import subprocess; subprocess.run({child})"])
    entry = "mine.py:answer" if flag == "--python" else program
    with os.fdopen(os.open(tmp_path / "alive", os.O_RDONLY | os.O_NONBLOCK), "rb", 0) as alive:
        line = ("bench", CLASSIC, "--solver=native", flag, entry)
        process = started(*DOMINOSA, *line, cwd=tmp_path)
        assert select.select([alive], [], [], 60)[0] and alive.read(1) == b"!"
        process.send_signal(getattr(signal, name))
        assert select.select([alive], [], [], 30)[0] and alive.read(1) == b""
    assert "Traceback" not in ended(process)[1]
