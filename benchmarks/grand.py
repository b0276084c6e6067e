"""Counting all the layouts of `grand`, which takes minutes."""

from collections.abc import Iterator

from benchmarks.timing import DOMINOSA, Row, memory_row, run, time_row


def measure() -> Iterator[Row]:
    usage = run([*DOMINOSA, "count", "grand", "--jobs", 2])
    yield time_row("count `grand` on two cores", usage.seconds, 15 * 60)
    yield memory_row("its largest process", usage.megabytes, 500)
