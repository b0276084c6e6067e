"""Our generator beside Simon Tatham's: whole commands on one core, in processor time a puzzle."""

import os
import shutil
import time
from collections.abc import Iterator

from benchmarks.timing import DOMINOSA, Row, ratio_row, run, time_row
from dominosa import generate_batch
from dominosa.bench.reporting import duration

PEER = "sgt-dominosa"
ROUNDS = 3
EASY_ROUNDS = 5
# Order, level, times faster aimed at, and the size of a batch: ours and the peer's.
CONTESTS = (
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
    (40, "hard", None, 6),
    (40, "expert", None, 6),
    (60, "hard", None, 2),
)
_PEER_LEVELS = {"easy": "t", "medium": "b", "hard": "h", "expert": "e"}


def measure() -> Iterator[Row]:
    program = shutil.which(PEER, path=os.pathsep.join([os.environ["PATH"], "/usr/games"]))
    rounds = [_round(program, 6, "easy", 15_000, 1_500, seed) for seed in range(EASY_ROUNDS)]
    rounds.sort(key=lambda times: times[1] / times[0])
    for name, (ours, theirs) in (("worst", rounds[0]), ("best", rounds[-1])):
        what = f"order 6 easy, {name} of {EASY_ROUNDS} runs"
        yield ratio_row(what, ours, PEER, theirs or None, 5)
    rounds = [_round(program, 6, "easy", 15_000, 3_000, seed, True) for seed in range(ROUNDS)]
    verified, theirs = (sum(times) / ROUNDS for times in zip(*rounds, strict=True))
    yield ratio_row("order 6 easy, verified", verified, PEER, theirs or None, 1)
    for order, level, least, count, peer_count in CONTESTS:
        rounds = [_round(program, order, level, count, peer_count, seed) for seed in range(ROUNDS)]
        ours, theirs = (sum(times) / ROUNDS for times in zip(*rounds, strict=True))
        what = f"order {order} {level}"
        yield ratio_row(what, ours, PEER, theirs or None, least)
        verified = _ours(order, level, min(count, 1_500), 0)
        yield ratio_row(f"{what}, verified", verified, PEER, theirs or None, None)
    for order, level, most, count in ALONE:
        yield time_row(f"order {order} {level}", _ours(order, level, count, 0, "--no-verify"), most)
    small, large = _in_process(20, "medium", 500), _in_process(64, "medium", 50)
    measured = f"{duration(small)} and {duration(large)}: {large / small:.1f} times"
    yield "medium in process, orders 20 and 64", measured, "at most 20 times", large <= 20 * small


def _round(
    program: str | None,
    order: int,
    level: str,
    count: int,
    peer_count: int,
    seed: int,
    verify: bool = False,
) -> tuple[float, float]:
    """Ours and then the peer's, so that a slow spell of the machine hits both."""
    ours = _ours(order, level, count, seed, *([] if verify else ["--no-verify"]))
    command = [program, "--generate", peer_count, f"{order}d{_PEER_LEVELS[level]}"]
    return ours, run(command).processor_seconds / peer_count if program else 0.0


def _in_process(order: int, level: str, count: int) -> float:
    start = time.process_time()
    list(generate_batch(count, order=order, level=level, seed=0, verify=False))
    return (time.process_time() - start) / count


def _ours(order: int, level: str, count: int, seed: int, *flags: str) -> float:
    command = [*DOMINOSA, "generate", *_options(order, level, count, seed), *flags]
    return run(command).processor_seconds / count


def _options(order: int, level: str, count: int, seed: int) -> list[object]:
    return ["--order", order, "--level", level, "--count", count, "--seed", seed, "--jobs", 1]
