"""Clocks, and the rows of the tables."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from dominosa.bench.reporting import duration

PUZZLES = Path(__file__).parent.parent / "puzzles"
DOMINOSA = (sys.executable, "-m", "dominosa")

Row = tuple[str, str, str, bool | None]
"""What was measured, its one figure, the target, and whether it is met."""


class Usage(NamedTuple):
    seconds: float
    processor_seconds: float
    megabytes: float
    """The peak of the largest process."""


# A child's peak memory starts at its parent's, so a small process stands in between.
_LAUNCHER = """
import os, subprocess, sys, time
start = time.perf_counter()
child = subprocess.Popen(sys.argv[1:], stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
_, status, usage = os.wait4(child.pid, 0)
seconds = time.perf_counter() - start
print(os.waitstatus_to_exitcode(status), seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss)
"""
_SECONDS_TO_REPEAT = 0.1
_SLOW_SECONDS = 0.5


def run(
    command: Sequence[object], statuses: Sequence[int] = (0,), folder: Path | None = None
) -> Usage:
    """Run a whole command, and throw its output away."""
    environment = dict(os.environ)
    environment.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package has its bytecode
    launcher = [sys.executable, "-S", "-c", _LAUNCHER, *map(str, command)]
    ended = subprocess.run(launcher, env=environment, cwd=folder, capture_output=True, check=True)
    status, wall, processor, peak = map(float, ended.stdout.split())
    if status not in statuses:
        raise RuntimeError(f"{command} ended with status {status:.0f}: {ended.stderr.decode()}")
    return Usage(wall, processor, peak / (1e6 if sys.platform == "darwin" else 1e6 / 1024))


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def median_seconds(work: Callable[[], object], runs: int) -> float:
    return statistics.median(seconds(work) for _ in range(runs))


def typical_seconds(work: Callable[[], object]) -> float:
    """The median of as many runs as fit in a moment. Slow work is run once."""
    times = [seconds(work)]
    if times[0] < _SLOW_SECONDS:  # of two runs, a pause to collect garbage would be half
        times += [seconds(work), seconds(work)]
    while sum(times) < _SECONDS_TO_REPEAT:
        times.append(seconds(work))
    return statistics.median(times)


def megabytes_text(megabytes: float) -> str:
    return f"{megabytes:,.0f} MB"


def peer_text(taken: float | None) -> str:
    return "not installed" if taken is None else duration(taken)


def times_faster(ours: float, theirs: float | None) -> str:
    """Under 1, the peer is the faster."""
    if theirs is None:
        return ""
    ratio = theirs / ours
    return f"{ratio:,.0f}" if ratio >= 10 else f"{ratio:.2g}"


def time_row(what: str, taken: float, most: float | None = None) -> Row:
    if most is None:
        return what, duration(taken), "", None
    return what, duration(taken), f"under {duration(most)}", taken < most


def memory_row(what: str, megabytes: float, most: int) -> Row:
    return what, megabytes_text(megabytes), f"under {megabytes_text(most)}", megabytes < most
