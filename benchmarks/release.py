"""This version beside another, whose command is in DOMINOSA_RELEASED. It is not on the page."""

import os
import shlex
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.samples import write_files
from benchmarks.tables import Cells, Table
from benchmarks.timing import DOMINOSA, run
from dominosa.bench.reporting import duration

TABLE = Table("release", ("command", "processor time of the other", "of this", "share"))
# Each with its number of runs, of which the quickest counts.
COMMANDS = (
    ("--help", 5),
    ("generate --count 12 --seed 1 -o s.pdf", 5),
    ("generate --count 10000 --level easy --seed 1 --jobs 1", 2),
    ("solve one.txt", 5),
    ("solve 1000.txt", 2),
    ("print 1000.txt -o p.pdf", 2),
    ("print 1000.txt -o p.html", 2),
    ("squares generate grand --seed 1", 1),
    ("book --seed 1 --jobs 1 -o default.pdf", 1),
    ("convert default.pdf", 1),
)


def measure() -> Iterator[Table | Cells]:
    other = shlex.split(os.environ["DOMINOSA_RELEASED"])
    yield TABLE
    with TemporaryDirectory() as their_folder, TemporaryDirectory() as our_folder:
        write_files(Path(their_folder))
        write_files(Path(our_folder))
        for words, runs in COMMANDS:
            theirs, ours = [], []
            for _ in range(runs):  # in turns, so that a slow spell of the machine hits both
                for times, program, folder in (
                    (theirs, other, their_folder),
                    (ours, DOMINOSA, our_folder),
                ):
                    usage = run([*program, *words.split()], folder=Path(folder))
                    times.append(usage.processor_seconds)
            share = min(ours) / min(theirs)
            yield f"`{words}`", duration(min(theirs)), duration(min(ours)), f"{share:.2f}"
