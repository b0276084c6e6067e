"""Our generator beside Simon Tatham's: whole commands on one core, in processor time."""

import os
import shutil
import time
from collections.abc import Iterator

from benchmarks.tables import Cells, Table
from benchmarks.timing import DOMINOSA, peer_text, run, times_faster
from dominosa import generate_batch
from dominosa.bench.reporting import duration

PEER = "sgt-dominosa"
_COMPARED = (f"`{PEER}`", "ours", "times faster", "`--no-verify`", "times faster")
WHOLE = Table("whole-batches", ("7x8 puzzles", *_COMPARED))
EACH = Table("each-puzzle", ("order and level", *_COMPARED))
ALONE = Table("beyond-the-peer", ("order and level", "ours, `--no-verify`"))
GROWTH = Table("generator-growth")

# How many, their level, and the number of runs, of which the quickest counts.
BATCHES = ((12, "easy", 5), (12, "hard", 3), (12, "expert", 1), (10_000, "easy", 2))
# Order, level, and the size of a batch: ours and the peer's.
CONTESTS = (
    (6, "medium", 5_000, 800),
    (6, "hard", 500, 100),
    (6, "expert", 200, 25),
    (9, "hard", 200, 6),
    (9, "expert", 100, 3),
)
# Order, level, and the size of a batch.
UNRIVALLED = (
    (6, "fiendish", 300),
    (12, "hard", 50),
    (40, "hard", 3),
    (40, "expert", 3),
    (60, "hard", 2),
)
MOST_GROWTH = 20
_PEER_LEVELS = {"easy": "t", "medium": "b", "hard": "h", "expert": "e"}
_PROGRAM = shutil.which(PEER, path=os.pathsep.join([os.environ["PATH"], "/usr/games"]))


def measure() -> Iterator[Table | Cells]:
    yield WHOLE
    for count, level, runs in BATCHES:
        rounds = [_round(6, level, count, count) for _ in range(runs)]
        quickest = [min(times) * count for times in zip(*rounds, strict=True)]
        yield f"{count:,} {level}", *_compared(*quickest)
    yield EACH
    for order, level, count, peer_count in CONTESTS:
        yield f"{order} {level}", *_compared(*_round(order, level, count, peer_count))
    yield ALONE
    for order, level, count in UNRIVALLED:
        yield f"{order} {level}", duration(_ours(order, level, count, "--no-verify"))
    yield GROWTH
    small = _in_process(20, 500)
    large = _in_process(64, 50)
    yield "a medium puzzle of order 20", duration(small), "", None
    yield "of order 64, which has ten times the cells", duration(large), "", None
    growth = large / small
    yield "times as long", f"{growth:.0f}", f"at most {MOST_GROWTH}", growth <= MOST_GROWTH


def _compared(theirs: float, verified: float, unverified: float) -> list[str]:
    peer = theirs if _PROGRAM else None
    cells = [peer_text(peer)]
    for ours in (verified, unverified):
        cells += duration(ours), times_faster(ours, peer)
    return cells


def _round(order: int, level: str, count: int, peer_count: int) -> tuple[float, float, float]:
    """The seconds for each puzzle. They take turns, so that a slow spell hits them all."""
    theirs = 0.0
    if _PROGRAM:
        command = [_PROGRAM, "--generate", peer_count, f"{order}d{_PEER_LEVELS[level]}"]
        theirs = run(command).processor_seconds / peer_count
    return theirs, _ours(order, level, count), _ours(order, level, count, "--no-verify")


def _ours(order: int, level: str, count: int, *flags: str) -> float:
    options = ["--order", order, "--level", level, "--count", count, "--seed", 1, "--jobs", 1]
    return run([*DOMINOSA, "generate", *options, *flags]).processor_seconds / count


def _in_process(order: int, count: int) -> float:
    start = time.process_time()
    list(generate_batch(count, order=order, level="medium", seed=0, verify=False))
    return (time.process_time() - start) / count
