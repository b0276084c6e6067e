"""Summing measurements up, and saying where they were made."""

import csv
import io
import platform
import re
import statistics
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

from dominosa import __version__
from dominosa._kernel import is_compiled
from dominosa.bench.measuring import Measurement
from dominosa.core.parallel import core_count

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


class Summary(NamedTuple):
    """One solver at one task on one group. A time is missing unless the group's cases show it."""

    task: str
    group: str
    solver: str
    median: float | None
    worst: float | None
    ratio: float | None
    """The median, over that of the fastest solver."""
    remarks: str


@cache
def environment() -> dict[str, object]:
    return {
        "dominosa": __version__,
        "kernel": "compiled" if is_compiled() else "interpreted",
        "ortools": version("ortools"),
        "python": platform.python_version(),
        "system": f"{platform.system()} {platform.machine()}",
        "processor": _processor(),
        "cores": core_count(),
    }


def describe_environment() -> str:
    return (
        "dominosa {dominosa} ({kernel} kernel), OR-Tools {ortools}, Python {python}; "
        "{system}, {processor}, {cores} cores"
    ).format_map(environment())


def _processor() -> str:
    with suppress(OSError):
        if found := re.search(r"model name\s*: (.+)", Path("/proc/cpuinfo").read_text()):
            return found[1]
    return platform.processor() or "unknown processor"


def median_seconds(measurements: Iterable[Measurement]) -> float | None:
    """Time-outs count as the slowest, since leaving them out would flatter a solver."""
    times = [
        one.seconds or float("inf") for one in measurements if one.outcome in ("ok", "timeout")
    ]
    median = statistics.median(times or [float("inf")])
    return None if median == float("inf") else median


def summarise(measurements: Iterable[Measurement]) -> Iterator[Summary]:
    contests: dict[str, dict[str, dict[str, list[Measurement]]]] = defaultdict(dict)
    for one in measurements:
        contests[one.task].setdefault(one.group, {}).setdefault(one.solver, []).append(one)
    for task, groups in contests.items():
        for group, by_solver in groups.items():
            medians = {solver: median_seconds(found) for solver, found in by_solver.items()}
            best = min(filter(None, medians.values()), default=0)
            for solver, found in by_solver.items():
                median = medians[solver]
                faults = Counter(one.outcome for one in found if one.outcome != "ok")
                times = [] if faults["timeout"] else [one.seconds for one in found if one.seconds]
                remarks = ", ".join(f"{count} {outcome}" for outcome, count in faults.items())
                ratio = median and median / best
                yield Summary(task, group, solver, median, max(times, default=None), ratio, remarks)


def duration(seconds: float) -> str:
    """Three digits, in a unit that suits."""
    rounded = float(f"{seconds:.3g}")
    return f"{rounded * 1000:g} ms" if rounded < 1 else f"{rounded:g} s"


def records(measurements: Iterable[Measurement]) -> list[dict[str, object]]:
    where = environment()
    return [asdict(one) | where for one in measurements]


def to_csv(measurements: Sequence[Measurement]) -> str:
    rows = records(measurements)
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerows([list(row) for row in rows[:1]])
    writer.writerows(map(_as_text, row.values()) for row in rows)
    return text.getvalue()


def _as_text(value: object) -> object:
    """Keeps a spreadsheet from taking a name for a formula."""
    return f"'{value}" if isinstance(value, str) and value.startswith(_FORMULA_STARTS) else value
