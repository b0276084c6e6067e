"""Our generator beside Simon Tatham's: whole commands on one core, in processor time a puzzle."""

import os
import shutil
from collections.abc import Iterator

from benchmarks.timing import DOMINOSA, Row, ratio_row, run, time_row

PEER = "sgt-dominosa"
ROUNDS = 3
# Order, level, times faster aimed at, and the size of a batch: ours and the peer's.
CONTESTS = (
    (6, "easy", 5, 15_000, 1_500),
    (6, "medium", 5, 6_000, 600),
    (6, "hard", 5, 500, 80),
    (6, "expert", 5, 150, 20),
    (9, "hard", 30, 200, 6),
    (9, "expert", 30, 80, 4),
)
# Order, level, most seconds, and the size of a batch.
ALONE = (
    (6, "fiendish", 0.1, 300),
    (12, "hard", 1, 50),
    (30, "medium", 1, 50),
    (60, "medium", None, 5),
)
_PEER_LEVELS = {"easy": "t", "medium": "b", "hard": "h", "expert": "e"}


def measure() -> Iterator[Row]:
    program = shutil.which(PEER, path=os.pathsep.join([os.environ["PATH"], "/usr/games"]))
    for order, level, least, count, peer_count in CONTESTS:
        ours = theirs = 0.0
        for seed in range(ROUNDS):  # in turns, so that a slow spell of the machine hits both
            ours += _ours(order, level, count, seed, "--no-verify") / ROUNDS
            if program:
                command = [program, "--generate", peer_count, f"{order}d{_PEER_LEVELS[level]}"]
                theirs += run(command).processor_seconds / peer_count / ROUNDS
        what = f"order {order} {level}"
        yield ratio_row(what, ours, PEER, theirs or None, least)
        verified = _ours(order, level, min(count, 1_500), 0)
        yield ratio_row(f"{what}, verified", verified, PEER, theirs or None, None)
    for order, level, most, count in ALONE:
        yield time_row(f"order {order} {level}", _ours(order, level, count, 0, "--no-verify"), most)


def _ours(order: int, level: str, count: int, seed: int, *flags: str) -> float:
    options = ["--order", order, "--level", level, "--count", count, "--seed", seed, "--jobs", 1]
    return run([*DOMINOSA, "generate", *options, *flags]).processor_seconds / count
