"""Counting double-ten figures: the estimate, a cluster, and a check against CP-SAT."""

import json
import subprocess
from collections.abc import Iterator
from random import Random

from benchmarks.timing import DOMINOSA, Row, seconds, time_row
from dominosa import squares
from dominosa.core.deadline import Deadline
from dominosa.core.words import plural
from dominosa.squares.solvers.native import NativeSearch
from dominosa.squares.sums import Sums
from dominosa.squares.symmetry import SymmetryGroup

_COUNT_GRAND = [*DOMINOSA, "count", "grand", "--jobs", "2"]
_SHUFFLES = 2000
_MIDDLING = squares.Figure(
    ["##############"] * 2
    + [".############."] * 2
    + ["##############"] * 2
    + [".############."] * 2
    + ["##..######..##", "##############", "..##......##.."]
)


def measure() -> Iterator[Row]:
    for part in (agreement, coverage, cluster, estimate):
        yield from part()


def agreement() -> Iterator[Row]:
    cases = [(figure, squares.Conditions()) for figure in squares.all_figures()]
    yield _agreement_row("figures of the 0-6 set", cases)
    figures = ["grand", _MIDDLING, *squares.invent(3, seed=1, order=10)]
    cases = [(figure, _pins(figure, 16, seed)) for figure in figures for seed in range(4)]
    yield _agreement_row("figures of the 0-10 set with 16 pins", cases)


def coverage() -> Iterator[Row]:
    yield from _coverage_rows("a middling figure", squares.Conditions())
    yield from _coverage_rows("the same with 10 pins", _pins(_MIDDLING, 10, seed=1))


def _coverage_rows(name: str, conditions: squares.Conditions) -> Iterator[Row]:
    """Each tiling is counted once. Then the count is replayed in many orders, and stopped early."""
    search = NativeSearch(_MIDDLING, conditions, Deadline())
    symmetries = SymmetryGroup(_MIDDLING, conditions).symmetries
    found = [
        (len(set(orbit)), *search.count(orbit[0], symmetries[:1]))
        for orbit in search.orbits(symmetries)
    ]
    truth, rng = sum(tilings * layouts for tilings, layouts, _ in found), Random(1)
    for when, share in (("when first given", 0), ("halfway", 0.5)):
        covered = 0
        for _ in range(_SHUFFLES):
            sums = Sums(len(found))
            for orbit in rng.sample(found, len(found)):
                sums.add(*orbit)
                if sums.done >= share * len(found) and (estimate := sums.estimate()):
                    covered += estimate.low <= truth <= estimate.high
                    break
        what = f"intervals that hold the truth {when}: {name}"
        rate = covered / _SHUFFLES
        yield what, f"{rate:.1%}", "93% to 97%", 0.93 <= rate <= 0.97


def cluster() -> Iterator[Row]:
    from distributed import Client, LocalCluster

    for workers in (1, 2):
        with (
            LocalCluster(
                n_workers=workers,
                threads_per_worker=1,
                host="127.0.0.1",
                dashboard_address="127.0.0.1:0",
                scheduler_kwargs={"dashboard": False},
            ) as local,
            Client(local) as client,
        ):
            taken = seconds(lambda: squares.count(_MIDDLING, executor=client.get_executor()))
        yield time_row(f"count the middling figure on Dask with {plural(workers, 'worker')}", taken)


def estimate() -> Iterator[Row]:
    stopped = subprocess.run([*_COUNT_GRAND, "--time-limit", "20", "--json"], capture_output=True)
    estimate = json.loads(stopped.stdout)["estimate"]
    margin = estimate["high"] / estimate["value"] - 1
    yield "the interval for `grand` after 20 s", f"±{margin:.1%}", "within 10%", margin <= 0.1


def _pins(figure: squares.Figure | str, count: int, seed: int) -> squares.Conditions:
    layout = squares.lay_out(figure, seed=seed)
    pins = list(zip(layout.figure.squares, layout.numbers, strict=True))
    return squares.Conditions(Random(seed).sample(pins, count))


def _agreement_row(what: str, cases: list[tuple[squares.Figure, squares.Conditions]]) -> Row:
    same = sum(
        squares.count(*case, solver="native") == squares.count(*case, solver="cpsat")
        for case in cases
    )
    what = f"{what} that both solvers count alike"
    return what, str(same), f"all {len(cases)}", same == len(cases)
