import os
import signal
import sys

import pytest

from dominosa import GaveUpError
from dominosa.core.workers import ordered_map
from tests.processes import ended, posix_only, started


def test_results_keep_their_order():
    assert list(ordered_map(abs, range(0, -50, -1), jobs=2)) == list(range(50))


def test_a_dead_worker_is_an_error_and_not_a_hang():
    with pytest.raises(GaveUpError, match="died"):
        list(ordered_map(os._exit, [1], jobs=2))


def test_an_error_comes_in_its_turn():
    results = ordered_map(int, ["1", "x", "3"], jobs=2)
    assert next(results) == 1
    with pytest.raises(ValueError, match="'x'"):
        next(results)


def test_long_tasks_and_replies_do_not_wait_for_each_other():
    tasks = [bytes([number]) * 1_000_000 for number in range(12)]
    assert list(ordered_map(bytes, tasks, jobs=2)) == tasks


@posix_only
@pytest.mark.parametrize(
    ("name", "send"), [("SIGKILL", "kill"), ("SIGHUP", "killpg"), ("SIGINT", "killpg")]
)
def test_workers_end_with_their_parent_and_in_silence(name, send):
    script = (
        "import time\n"
        "from dominosa.core.workers import ordered_map\n"
        "try:\n"
        "    for _ in ordered_map(time.sleep, [0, 60, 60], jobs=2):\n"
        "        print(flush=True)\n"
        "except KeyboardInterrupt:\n"
        "    pass\n"
    )
    process = started(sys.executable, "-c", script)
    process.stdout.readline()
    getattr(os, send)(process.pid, getattr(signal, name))
    assert ended(process)[1] == ""
