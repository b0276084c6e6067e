"""Summing measurements up, and saying where they were made."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from dominosa.bench.entrants import STEERED
from dominosa.bench.measuring import TIME_LIMIT, Measurement, environment

_PENALTY = 2  # the PAR-2 score of the SAT competitions


class Standing(NamedTuple):
    """One solver at one task, over the cases that every solver which took the task attempted."""

    task: str
    solver: str
    solved: int
    cases: int
    score: float
    """Mean seconds, with twice the time limit for a case that was not solved."""


def describe_environment(measurements: Iterable[Measurement] = ()) -> str:
    """A line for each machine and version that measured; by default, for these."""
    form = (
        "dominosa {dominosa} ({kernel} kernel), OR-Tools {ortools}, Python {python}; "
        "{system}, {processor}, {cores} cores"
    )
    setups = [one.setup for one in measurements] or [environment()]
    lines = (form.format_map(defaultdict(lambda: "?", setup)) for setup in setups)
    return "\n".join(dict.fromkeys(lines))


def median_seconds(measurements: Iterable[Measurement]) -> float | None:
    """Time-outs count as the slowest, since leaving them out would flatter a solver."""
    times = [
        one.seconds or float("inf") for one in measurements if one.outcome in ("ok", "timeout")
    ]
    median = statistics.median(times or [float("inf")])
    return None if median == float("inf") else median


def summary_table(measurements: Iterable[Measurement]) -> Iterator[tuple[str, ...]]:
    """A heading, and a row for each task, group and solver. The ratio is to the best median."""
    contests: dict[str, dict[str, dict[str, list[Measurement]]]] = defaultdict(dict)
    for one in measurements:
        contests[one.task].setdefault(one.group, {}).setdefault(one.solver, []).append(one)
    yield "task", "cases", "solver", "median", "worst", "ratio", ""
    for task, groups in contests.items():
        for group, by_solver in groups.items():
            best = min(filter(None, map(median_seconds, by_solver.values())), default=0)
            head = task, group
            for solver, found in by_solver.items():
                yield *head, solver, *_summary(found, best)
                head = "", ""


def _summary(found: list[Measurement], best: float) -> tuple[str, ...]:
    median = median_seconds(found)
    faults = Counter(one.outcome for one in found if one.outcome != "ok")
    times = [] if faults["timeout"] else [one.seconds for one in found if one.seconds]
    counts = [*faults.items(), ("steered", sum(map(is_steered, found)))]
    return (
        duration(median) if median else "-",
        duration(max(times)) if times else "-",
        f"{median / best:.1f}" if median else "-",
        ", ".join(f"{count} {word}" for word, count in counts if count),
    )


def is_steered(one: Measurement) -> bool:
    return one.solver == "cpsat" and one.detail.endswith(STEERED)


def ranking(measurements: Iterable[Measurement], time_limit: float = TIME_LIMIT) -> list[Standing]:
    """For each task, the solvers from the best score to the worst."""
    standings = []
    for task, by_solver in shared_cases(measurements).items():
        rows = []
        for solver, found in by_solver.items():
            times = [one.seconds or _PENALTY * time_limit for one in found]
            solved = sum(one.outcome == "ok" for one in found)
            rows.append(Standing(task, solver, solved, len(found), statistics.fmean(times)))
        standings += sorted(rows, key=lambda row: (row.score, -row.solved))
    return standings


def shared_cases(measurements: Iterable[Measurement]) -> dict[str, dict[str, list[Measurement]]]:
    """By task and solver, without the cases that a solver skipped or a stopped run left undone."""
    tasks: dict[str, dict[str, list[Measurement]]] = defaultdict(dict)
    for one in measurements:
        if one.outcome != "skipped":
            tasks[one.task].setdefault(one.solver, []).append(one)
    shared = {}
    for task, by_solver in tasks.items():
        if cases := set.intersection(*({one.case for one in row} for row in by_solver.values())):
            shared[task] = {
                solver: [one for one in row if one.case in cases]
                for solver, row in by_solver.items()
            }
    return shared


def duration(seconds: float) -> str:
    """Three digits, in a unit that suits."""
    rounded = float(f"{seconds:.3g}")
    return f"{rounded * 1000:g} ms" if rounded < 1 else f"{rounded:g} s"
