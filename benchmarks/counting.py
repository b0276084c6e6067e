"""Counting the record grids beside an exact-cover solver, and a corpus of published puzzles."""

import json
import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import dominosa
from benchmarks.peers import peers
from benchmarks.timing import PUZZLES, Row, median_seconds, ratio_row, seconds, time_row

PEER = "exact-cover"


def measure() -> Iterator[Row]:
    with peers() as ask:
        for puzzle in dominosa.read_all(PUZZLES / "records.txt"):
            count, reply = dominosa.count(puzzle), ask(PEER, puzzle.grid)
            assert reply is None or reply[1] == count, f"{PEER} disagrees"
            ours = median_seconds(partial(dominosa.count, puzzle.grid), 25)
            what = f"{count:,} solutions"
            yield ratio_row(f"{what}, against {PEER}", ours, PEER, reply and reply[0], 30)
    yield time_row(what, ours, 0.02)
    yield time_row(f"{what}, listed by `cpsat`", seconds(partial(dominosa.count, puzzle, "cpsat")))
    yield from _corpus()


def published() -> list[dominosa.Puzzle]:
    if not (folder := os.environ.get("DOMINOSA_CORPUS")):
        return []
    lines = (Path(folder) / "published.jsonl").read_text().splitlines()
    return [dominosa.Puzzle(json.loads(line)["grid"]) for line in lines]


def _corpus() -> Iterator[Row]:
    if not (grids := [puzzle.grid for puzzle in published()]):
        yield "published puzzles", "skipped: DOMINOSA_CORPUS is not set", "", None
        return
    for name, work, most in (
        ("solve, `cpsat`", dominosa.solve, 2),
        ("solve, `native`", partial(dominosa.solve, solver="native"), 2),
        ("count", dominosa.count, 10),
    ):
        slowest = max(seconds(partial(work, grid)) for grid in grids)
        yield time_row(f"slowest of {len(grids)} published puzzles: {name}", slowest, most)
