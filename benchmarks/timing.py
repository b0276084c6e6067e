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
"""What was measured, the result, the target, and whether it is met."""


class Usage(NamedTuple):
    seconds: float
    processor_seconds: float
    megabytes: float
    """The peak of the largest process."""


# A child's peak memory starts at its parent's, so a small process stands in between.
_LAUNCHER = """
import os, subprocess, sys, time
start = time.perf_counter()
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
_, status, usage = os.wait4(child.pid, 0)
seconds = time.perf_counter() - start
print(os.waitstatus_to_exitcode(status), seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss)
"""


def run(command: Sequence[object], statuses: Sequence[int] = (0,)) -> Usage:
    """Run a whole command, and throw its output away."""
    environment = {
        name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"
    }
    report = subprocess.check_output(
        [sys.executable, "-c", _LAUNCHER, *map(str, command)], env=environment
    )
    status, wall, processor, peak = map(float, report.split())
    if status not in statuses:
        raise RuntimeError(f"{command} ended with status {status:.0f}")
    return Usage(wall, processor, peak / (1e6 if sys.platform == "darwin" else 1e6 / 1024))


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def median_seconds(work: Callable[[], object], runs: int) -> float:
    return statistics.median(seconds(work) for _ in range(runs))


def time_row(what: str, taken: float, most: float | None = None) -> Row:
    if most is None:
        return what, duration(taken), "", None
    return what, duration(taken), f"under {duration(most)}", taken < most


def memory_row(what: str, megabytes: float, most: int) -> Row:
    return what, f"{megabytes:.0f} MB", f"under {most:,} MB", megabytes < most


def ratio_row(what: str, ours: float, peer: str, theirs: float | None, least: float | None) -> Row:
    """Our time beside a peer's. `least` is how many times faster we aim to be."""
    if theirs is None:
        return what, f"{duration(ours)} ({peer} is not installed)", "", None
    ratio = theirs / ours
    measured = (
        f"{duration(ours)} against {duration(theirs)}: {ratio:.{1 if ratio < 20 else 0}f} times"
    )
    if least is None:
        return what, measured, "", None
    return what, measured, f"{least:g} times" if least > 1 else "no slower", ratio >= least
