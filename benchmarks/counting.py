"""Counting the record grids beside an exact-cover solver, and a corpus of published puzzles."""

import json
import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import dominosa
from benchmarks.peers import peers
from benchmarks.tables import Cells, Table
from benchmarks.timing import (
    PUZZLES,
    Row,
    median_seconds,
    peer_text,
    seconds,
    time_row,
    times_faster,
)
from dominosa.bench.reporting import duration
from dominosa.core.cells import Grid

PEER = "exact-cover"
RECORDS = Table("records", ("solutions", PEER, "ours", "times faster", "listed by `cpsat`"))
MOST_SOLUTIONS = 853_985
PUBLISHED = Table("published")


def measure() -> Iterator[Table | Cells]:
    yield RECORDS
    dominosa.count([[0, 0]], "cpsat")  # imports OR-Tools, which is not what is timed
    with peers() as ask:
        for puzzle in dominosa.read_all(PUZZLES / "records.txt"):
            count = dominosa.count(puzzle)
            theirs, their_count = ask(PEER, puzzle.grid) or (None, count)
            assert their_count == count, f"{PEER} disagrees"
            ours = median_seconds(partial(dominosa.count, puzzle.grid), 25)
            compared = peer_text(theirs), duration(ours), times_faster(ours, theirs)
            listed = ""
            if count == MOST_SOLUTIONS:
                listed = duration(seconds(partial(dominosa.count, puzzle, "cpsat")))
            yield f"{count:,}", *compared, listed
    if grids := [puzzle.grid for puzzle in published()]:
        yield PUBLISHED
        yield from _slowest(grids)


def published() -> list[dominosa.Puzzle]:
    if not (folder := os.environ.get("DOMINOSA_CORPUS")):
        return []
    lines = (Path(folder) / "published.jsonl").read_text().splitlines()
    return [dominosa.Puzzle(json.loads(line)["grid"]) for line in lines]


def _slowest(grids: list[Grid]) -> Iterator[Row]:
    for name, work, most in (
        ("solve, `cpsat`", dominosa.solve, 2),
        ("solve, `native`", partial(dominosa.solve, solver="native"), 2),
        ("count", dominosa.count, 10),
    ):
        slowest = max(seconds(partial(work, grid)) for grid in grids)
        yield time_row(f"the slowest of {len(grids)} published grids: {name}", slowest, most)
