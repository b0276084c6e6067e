import multiprocessing
import os
import signal
import subprocess
import sys
import time
from itertools import count, islice

import pytest

from dominosa import GaveUpError, TimeLimitError
from dominosa.core.workers import call_capped, ordered_map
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


def test_tasks_may_be_endless_and_closing_stops_the_work():
    results = ordered_map(abs, count(), jobs=2)
    assert list(islice(results, 20)) == list(range(20))
    results.close()
    assert not multiprocessing.active_children()


@posix_only
@pytest.mark.parametrize(
    ("name", "send"), [("SIGKILL", "kill"), ("SIGHUP", "killpg"), ("SIGINT", "killpg")]
)
def test_workers_end_with_their_parent(name, send):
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
    _, errors = ended(process)
    assert "Traceback" not in errors
    assert errors == "" or name != "SIGINT"  # after a kill, Python tells of the locks it tidies


CAPS = {"seconds": 30, "memory_bytes": 500_000_000}


def test_a_capped_call_gives_the_result_or_the_error():
    assert call_capped(divmod, 7, 2, **CAPS) == (3, 1)
    with pytest.raises(ValueError, match="'x'"):
        call_capped(int, "x", **CAPS)


def test_a_capped_call_is_stopped_in_time():
    with pytest.raises(TimeLimitError):
        call_capped(time.sleep, 60, **CAPS | {"seconds": 0.2})


@pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on memory")
@pytest.mark.parametrize("call", [(bytearray, 600_000_000), (os.abort,)])
def test_a_capped_call_may_run_out_of_memory_or_crash(call, capfd):
    with pytest.raises(GaveUpError, match="out of memory, or crashed"):
        call_capped(*call, **CAPS)
    assert capfd.readouterr().err == ""


def test_a_capped_call_does_not_run_the_script_again(tmp_path):
    script = tmp_path / "unguarded.py"
    script.write_text(
        f"from dominosa.core.workers import call_capped\nprint(call_capped(abs, -1, **{CAPS}))"
    )
    assert subprocess.check_output([sys.executable, script], text=True) == "1\n"
