"""Making new puzzles of any kind."""

from collections.abc import Generator, Iterable, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from random import Random

from dominosa.core.progress import Listener
from dominosa.core.verdicts import Level
from dominosa.formats import read_entries
from dominosa.kinds import Entry, Request


def generate(request: Request, listener: Listener) -> Generator[Entry, None, None]:
    """The request is a `NewGrids` or a `NewFigures`."""
    if request.exclude:  # the seed that made them would go on to make their near twins
        seed = Random(f"{request.seed}/{len(request.exclude)}").getrandbits(64)
        request = replace(request, seed=seed)
    with closing(request.kind.generate(request, listener)) as made:
        yield from listener.track(made, request.count, "Generating")


def files_to_exclude(names: Sequence[str]) -> list[Path]:
    """A book or its resolved recipe stands for the puzzles that were saved with it."""
    if not names:
        return []
    from dominosa.books.saving import puzzle_files_of

    return [path for name in names for path in puzzle_files_of(name)]


def grids_in(paths: Iterable[Path]) -> list[Entry]:
    entries = (entry for path in paths for _, entry in read_entries(path))
    return [Entry(entry.puzzle) for entry in entries if entry.kind.is_grid]


def easiest_first(entries: Iterable[Entry]) -> list[Entry]:
    return sorted(entries, key=lambda entry: (entry.level or Level.EASY, entry.score or 0))
