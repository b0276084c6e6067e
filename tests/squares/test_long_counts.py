"""Counts that take long: on several processes or a cluster, stopped, saved and resumed."""

import json
import shutil
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import combinations
from pathlib import Path
from statistics import mean

import pytest

from dominosa.core.cells import cell_name
from dominosa.core.errors import InputError, TimeLimitError
from dominosa.squares import Conditions, Counts, count
from dominosa.squares.sums import Sums
from tests.marks import slow_if_interpreted
from tests.processes import DOMINOSA

SAMPLE = Path(__file__).parent / "samples/count-version-1.json"
CLASSIC = Counts(342_720, 685_440, 372_960, 34, exact=True)
GRAND_ARRANGEMENTS = 5.25e16

# These leave thousands of tilings of `grand`, and a second or two of work.
PINS = {(0, 6): 2, (0, 8): 9, (0, 12): 2, (2, 3): 8, (2, 11): 1, (4, 2): 3, (4, 4): 1}
PINS |= {(6, 1): 10, (6, 9): 3, (6, 11): 4, (8, 4): 3, (8, 6): 2, (8, 12): 8}
PINNED = Counts(19_440, 19_440, 6_096, None, exact=True)
COUNT_PINNED = ["squares", "count", "grand", "--json"]
COUNT_PINNED += [f"--pin={cell_name(cell)}={number}" for cell, number in PINS.items()]


@contextmanager
def running(*command, **options):
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_until(is_ready):
    patience = time.monotonic() + 120
    while not is_ready():
        assert time.monotonic() < patience
        time.sleep(0.02)


def counts_in(output):
    record = json.loads(output)
    del record["figure"], record["count"]
    return Counts(**record)


@slow_if_interpreted
def test_a_stopped_count_gives_bounds_and_an_estimate():
    seen = []

    def watch(progress):
        seen.append(progress)
        if progress.counts.estimate:
            raise TimeLimitError

    counts = count("grand", progress=watch)
    estimate, shares = counts.estimate, [progress.share for progress in seen]
    assert counts == seen[-1].counts and not counts.exact
    assert 0 < counts.patterns < counts.arrangements < estimate.low < estimate.value < estimate.high
    assert estimate.value == pytest.approx(GRAND_ARRANGEMENTS, rel=0.25)
    assert shares == sorted(shares) and 0 < shares[-1] < 1 and seen[-1].seconds_left > 0


def test_the_estimate_is_right_on_average_and_so_is_its_variance():
    orbits = [(1 + at % 2, 1000 + at**2, 0) for at in range(101)]
    truth, estimates = sum(tilings * layouts for tilings, layouts, _ in orbits), []
    for sample in combinations(orbits, 100):
        sums = Sums(len(orbits))
        for orbit in sample:
            sums.add(*orbit)
        estimates.append(sums.estimate())
    assert mean(each.value for each in estimates) == pytest.approx(truth, abs=1)
    stated = mean(((each.high - each.value) / 2) ** 2 for each in estimates)
    assert stated == pytest.approx(mean((each.value - truth) ** 2 for each in estimates), rel=0.03)


@slow_if_interpreted
def test_a_killed_count_resumes_on_more_cores_to_the_same_total(run):
    state = Path("state.json")
    with running(*DOMINOSA, *COUNT_PINNED, "--jobs=1", "--state", state):
        wait_until(lambda: state.exists() and json.loads(state.read_text())["sums"]["done"])
    assert counts_in(run(*COUNT_PINNED, "--jobs=2", "--state", state).stdout) == PINNED
    assert count("grand", Conditions(PINS), state=state, time_limit=0) == PINNED


def test_a_state_of_the_first_version_resumes(tmp_path):
    state = shutil.copy(SAMPLE, tmp_path)
    assert count(state=state, time_limit=0).arrangements == 443_520
    assert count(state=state) == CLASSIC


@pytest.mark.parametrize(
    ("arguments", "old", "new", "message"),
    [
        ("bobbin", "", "", "the state of another figure"),
        ("classic --off-rim 0", "", "", "or of other conditions"),
        ("classic", '"version": 1', '"version": 2', "upgrade dominosa"),
        ("classic", "{", "", "not the saved state of a count"),
        ("classic", '"done": 3', '"done": "some"', "done: must be a whole number"),
        ("classic", '"orbits": 5', '"orbits": 6', "damaged"),
        ("classic --solver cpsat", "", "", "only the native count"),
        ("--rows 9,8,9,8,9,8,9", "", "", "up to the 0-10 set"),
    ],
)
def test_a_state_that_does_not_suit_is_refused_and_kept(run, arguments, old, new, message):
    Path("state.json").write_text(text := SAMPLE.read_text().replace(old, new))
    result = run("squares", "count", *arguments.split(), "--state", "state.json")
    assert result.exit_code == 2 and message in result.stderr
    assert Path("state.json").read_text() == text


def test_a_folder_keeps_a_state_for_each_figure(tmp_path):
    counted = {name: count(name, state=tmp_path) for name in ("classic", "bobbin")}
    assert {name: count(name, state=tmp_path, time_limit=0) for name in counted} == counted
    with pytest.raises(InputError, match="there is no folder"):
        count(state=tmp_path / "missing/state.json")


def test_any_executor_will_do():
    with ThreadPoolExecutor(2) as executor:
        assert count(executor=executor) == CLASSIC


@pytest.fixture
def client():
    """Of a scheduler on loopback that has no workers yet."""
    distributed = pytest.importorskip("distributed")
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "protocol": "tcp://"}
    options["scheduler_kwargs"] = {"dashboard": False}
    with (
        distributed.LocalCluster(n_workers=0, **options) as cluster,
        distributed.Client(cluster) as client,
    ):
        yield client


def worker(client, name, **options):
    return running(
        *(sys.executable, "-m", "distributed.cli.dask_worker", client.scheduler.address),
        *("--name", name, "--nthreads=1", "--no-nanny", "--host=127.0.0.1"),
        *("--no-dashboard", "--dashboard-address=127.0.0.1:0"),
        **options,
    )


@slow_if_interpreted
def test_a_cluster_that_loses_a_worker_gives_the_same_total(client, run):
    with worker(client, "stays"), worker(client, "dies") as doomed, ThreadPoolExecutor() as thread:
        client.wait_for_workers(2, timeout=120)
        counting = thread.submit(run, *COUNT_PINNED, "--cluster", client.scheduler.address)
        wait_until(lambda: counting.done() or any(client.processing("dies").values()))
        assert not counting.done()
        doomed.kill()
        assert counts_in(counting.result(120).stdout) == PINNED


def test_a_worker_of_another_version_is_refused(client, run, tmp_path):
    (tmp_path / "dominosa.py").write_text("__version__ = '0.0.1'")
    with worker(client, "old", cwd=tmp_path):
        client.wait_for_workers(1, timeout=120)
        result = run("squares", "count", "--cluster", client.scheduler.address)
    assert result.exit_code == 2 and "has dominosa 0.0.1, and needs" in result.stderr


def test_a_cluster_without_workers_says_so_and_keeps_the_time_limit(client, run):
    result = run("squares", "count", "--cluster", client.scheduler.address, "--time-limit", 0.3)
    assert result.exit_code == 3 and "waiting for a worker" in result.stderr


def test_an_unreachable_scheduler_is_named(run):
    pytest.importorskip("distributed")
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{reserved.getsockname()[1]}"
        result = run("squares", "count", "--cluster", address)
    assert result.exit_code == 2 and f"no Dask scheduler answers at {address}" in result.stderr
