"""Puzzles to a theme on 7x8, with CP-SAT's check, in processor time a puzzle.

The themes are drawn at random, from seeds that played no part in tuning the generator.
"""

import gc
import time
from collections.abc import Iterator
from itertools import product
from random import Random
from statistics import median
from typing import Any

from benchmarks.timing import Row, time_row
from dominosa import Level, NoSolutionError, Technique, generate, generate_batch
from dominosa.core.cells import Cell
from dominosa.grids.generator.shapes import named_shapes

Pins = dict[Cell, int]

THEMES = 12
PUZZLES = {"easy": 96, "medium": 96, "hard": 32, "expert": 4, "fiendish": 4}
CELLS = list(product(range(7), range(8)))


def measure() -> Iterator[Row]:
    generate(seed=0)  # loads CP-SAT
    for level, count in PUZZLES.items():
        ratios = _times_a_free_puzzle(level, count)
        what = f"{level}, {THEMES} themes of 4 to 16 mixed numbers"
        for which, ratio in (("median", median(ratios)), ("slowest", max(ratios))):
            yield f"{what}: the {which}", f"{ratio:.1f} times a free one", "2 times", ratio <= 2
    for name, themes in (("row", _rows()), ("diagonal", _diagonals())):
        times = [_seconds(1, level=level, pins=pins) for pins in themes for level in Level]
        yield time_row(f"a {name} of one number: the slowest place and level", max(times), 1)
    yield time_row("refusing numbers that clash", _refusing(), 1)
    times = [_seconds(2, needs=technique) for technique in Technique]
    yield time_row("a needed technique: the median", median(times))
    yield time_row("a needed technique: the slowest", max(times))
    times = [
        _seconds(1, shape=size.name, order=size.order, level=level)
        for sizes in named_shapes().values()
        for size in sizes
        for level in size.levels
    ]
    yield time_row("a named shape: the median size and level", median(times))
    yield time_row("a named shape: the slowest size and level", max(times))


def _times_a_free_puzzle(level: str, count: int) -> list[float]:
    free = _seconds(THEMES * count, level=level)
    themes = [_mixed(Random(f"benchmark {number}"), number) for number in range(THEMES)]
    return [_seconds(count, level=level, pins=pins) / free for pins in themes]


def _mixed(rng: Random, number: int) -> Pins:
    """In turn: scattered numbers, a run of them such as a date, and two whole rows."""
    if number % 3 == 0:
        cells = rng.sample(CELLS, rng.randint(4, 16))
    elif number % 3 == 1:
        row = rng.randrange(7)
        cells = [(row, column) for column in range(rng.randint(4, 8))]
    else:
        row = rng.randrange(6)
        cells = list(product((row, row + 1), range(8)))
    return dict(zip(cells, rng.sample([*range(7)] * 4, len(cells)), strict=True))


def _rows() -> list[Pins]:
    return [{(row, column): row for column in range(8)} for row in range(7)]


def _diagonals() -> list[Pins]:
    columns = [range(7), range(1, 8), range(6, -1, -1), range(7, 0, -1)]
    return [dict.fromkeys(enumerate(each), number) for number, each in enumerate(columns)]


def _refusing() -> float:
    start = time.process_time()
    try:
        generate(pins="r1c1=3 r1c2=3 r2c1=3 r6c8=3 r7c7=3 r7c8=3", seed=0)
    except NoSolutionError:
        return time.process_time() - start
    raise AssertionError("two corners cannot both take the double")


def _seconds(count: int, **asked: Any) -> float:
    gc.collect()  # or what earlier sections left would be collected within a few milliseconds' work
    start = time.process_time()
    list(generate_batch(count, seed=2027, **asked))
    return (time.process_time() - start) / count
