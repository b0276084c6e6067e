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

import dominosa
from dominosa.core.cells import cell_name
from dominosa.core.deadline import Deadline
from dominosa.core.errors import InputError, TimeLimitError
from dominosa.squares import Conditions, Counts, Figure, count
from dominosa.squares.solvers.native import NativeSearch, layouts
from dominosa.squares.sums import Sums
from tests.marks import slow_if_interpreted
from tests.processes import DOMINOSA

SAMPLE = Path(__file__).parent / "samples/count-version-1.json"
SAMPLE_2 = SAMPLE.with_name("count-version-2.json")
CLASSIC = Counts(342_720, 685_440, 372_960, 34, exact=True)
GRAND_ARRANGEMENTS = 5.25e16

# These leave thousands of tilings of `grand`, and a second or two of work.
PINS = {(0, 6): 2, (0, 8): 9, (0, 12): 2, (2, 3): 8, (2, 11): 1, (4, 2): 3, (4, 4): 1}
PINS |= {(6, 1): 10, (6, 9): 3, (6, 11): 4, (8, 4): 3, (8, 6): 2, (8, 12): 8}
PINNED = Counts(19_440, 19_440, 6_096, None, exact=True)
COUNT_PINNED = ["squares", "count", "grand", "--json"]
COUNT_PINNED += [f"--pin={cell_name(cell)}={number}" for cell, number in PINS.items()]

# Dask 2024.8 does not know an argument that later clients send.
OLD_SCHEDULER = """
def dask_setup(scheduler):
    scheduler.handlers["identity"] = lambda: None
"""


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


def test_a_finished_state_of_the_first_version_keeps_its_patterns(tmp_path):
    record = json.loads(SAMPLE.read_text())
    record["sums"] |= {"done": 5, "layouts": 136, "distinct": 34, "patterns": 74}
    (state := tmp_path / "state.json").write_text(json.dumps(record))
    assert count(state=state, time_limit=0) == CLASSIC


def test_a_state_of_the_second_version_resumes(tmp_path):
    state = shutil.copy(SAMPLE_2, tmp_path)
    assert count(state=state, time_limit=0).patterns_pending
    assert count(state=state) == CLASSIC


@pytest.fixture
def time_for_one_orbit(monkeypatch):
    """Each count runs out of time after it has compared the patterns of one orbit."""
    compare, compared = NativeSearch.layouts_by_cuts, []

    def compare_once(search, tiling):
        if any(earlier is search for earlier, _ in compared):
            raise TimeLimitError
        compared.append((search, tiling))
        return compare(search, tiling)

    monkeypatch.setattr(NativeSearch, "layouts_by_cuts", compare_once)
    return compared


def test_the_work_on_patterns_is_kept_and_has_status_3_until_done(run, time_for_one_orbit):
    command = ["count", "classic", "--state", "state.json", "--json"]
    stopped = [run(*command) for _ in range(3)]
    assert [result.exit_code for result in stopped] == [3, 3, 3]
    bounds = [counts_in(result.stdout) for result in stopped]
    assert all(counts.patterns_pending and not counts.exact for counts in bounds)
    assert bounds[0].patterns < bounds[-1].patterns < CLASSIC.patterns
    assert counts_in(run(*command).stdout) == CLASSIC
    tilings = [tiling for _, tiling in time_for_one_orbit]
    assert len(tilings) == len(set(tilings)) == 4


def test_only_the_patterns_are_marked_when_only_they_are_cut_short(run, time_for_one_orbit):
    lines = run("count", "classic").stdout.splitlines()
    assert ["at least" in line for line in lines[1:5]] == [False, False, True, False]
    assert dominosa.count("classic") == CLASSIC.solutions


@slow_if_interpreted
def test_the_patterns_of_a_large_figure_are_those_that_listing_gives():
    outline = ["......##......", "....######....", *["..##########.."] * 3, *["#" * 14] * 2]
    outline += [*["..##########.."] * 6, "..##..##..##.."]
    pins = Conditions({(0, 6): 9, (1, 4): 1, (1, 8): 6, (5, 0): 7, (4, 8): 9, (8, 8): 2, (6, 6): 1})
    listed = [layout.numbers for layout in layouts(Figure(outline), pins, Deadline())]
    counts = count(Figure(outline), pins)
    renumberings = counts.arrangements // len(listed)
    assert len(listed) > len(set(listed)) == counts.patterns // renumberings


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"uncompared": "', '"uncompared": "ff'),
        ('"uncompared": "', '"uncompared": "x'),
        ('"2":', '"0":'),
    ],
)
def test_a_damaged_second_pass_is_refused(tmp_path, old, new):
    (state := tmp_path / "state.json").write_text(SAMPLE_2.read_text().replace(old, new))
    with pytest.raises(InputError, match="damaged"):
        count(state=state)


@pytest.mark.parametrize(
    ("arguments", "old", "new", "message"),
    [
        ("bobbin", "", "", "the state of another figure"),
        ("classic --off-rim 0", "", "", "or of other conditions"),
        ("classic", '"version": 1', '"version": 3', "upgrade dominosa"),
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


@pytest.mark.parametrize(
    ("name", "source", "words"),
    [
        ("dominosa", "raise ImportError", "has no dominosa, and needs"),
        ("preload", OLD_SCHEDULER, "pip install distributed=="),
    ],
    ids=["without dominosa", "with another Dask"],
)
def test_an_unsuitable_scheduler_gets_one_line(run, tmp_path, name, source, words):
    pytest.importorskip("distributed")
    (tmp_path / "preload.py").touch()
    (tmp_path / f"{name}.py").write_text(source)
    card = tmp_path / "scheduler.json"
    with running(
        *(sys.executable, "-m", "distributed.cli.dask_scheduler", "--host=127.0.0.1", "--port=0"),
        *("--no-dashboard", "--dashboard-address=127.0.0.1:0", "--preload=preload"),
        f"--scheduler-file={card}",
        cwd=tmp_path,
    ):
        wait_until(lambda: card.exists() and card.read_text().endswith("}"))
        result = run("count", "classic", "--cluster", json.loads(card.read_text())["address"])
    assert result.exit_code == 2
    assert words in result.stderr and result.stderr.count("\n") == 1


def test_a_cluster_without_workers_says_so_and_keeps_the_time_limit(client, run):
    result = run("squares", "count", "--cluster", client.scheduler.address, "--time-limit", 0.3)
    assert result.exit_code == 3 and "waiting for a worker" in result.stderr


def test_an_unreachable_scheduler_is_named(run, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr("dominosa.core.cluster._SECONDS_TO_CONNECT", 0.1)
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{reserved.getsockname()[1]}"
        result = run("squares", "count", "--cluster", address)
    assert result.exit_code == 2 and f"no Dask scheduler answers at {address}" in result.stderr
