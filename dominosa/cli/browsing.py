"""The side of `dominosa play` that writes a page and opens it."""

import itertools
import os
import sys
import tempfile
import webbrowser
from collections.abc import Iterator, Sequence
from pathlib import Path

from dominosa.cli.console import Status, note, progress, say, warn
from dominosa.cli.inputs import Inputs
from dominosa.cli.options import chosen_seed
from dominosa.core.arguments import STANDARD_INPUT
from dominosa.core.errors import InputError
from dominosa.core.files import write_atomically
from dominosa.core.verdicts import Verdict
from dominosa.formats.base import ReadOptions
from dominosa.formats.reading import is_typed
from dominosa.grids.generate import generate_batch
from dominosa.kinds import Entry, entry_of
from dominosa.page import to_html
from dominosa.render.options import Sheet
from dominosa.squares import clue_puzzles
from dominosa.squares.named import figure_named

_SECONDS_TO_SOLVE = 20


def new_entries(
    game: str, order: int | None, level: str, count: int, seed: int | None
) -> list[Entry]:
    seed = chosen_seed(seed)
    made: Iterator[Entry]
    if game == "squares":
        made = (Entry(one).examined() for one in clue_puzzles(count=count, seed=seed, level=level))
    else:
        made = map(entry_of, generate_batch(count, order=order, level=level, seed=seed))
    return list(progress(made, count, "Generating"))


def holds_puzzles(word: str) -> bool:
    """Whether it will do as a FILE. If not, it is more likely a mistyped game."""
    return (
        word == STANDARD_INPUT
        or os.path.lexists(word)
        or is_typed(word)
        or bool(figure_named(word))
    )


def entries_in(file: str) -> tuple[list[Entry], Status]:
    entries = []

    def add(name: str, entry: Entry) -> None:
        entries.append(examined := entry.examined(_SECONDS_TO_SOLVE))
        if examined.verdict is Verdict.NONE:
            warn(f"{name}: it has no solution")

    return entries, Inputs([file], ReadOptions(None, None)).run_entries(add)


def show_page(entries: Sequence[Entry], sheet: Sheet, opens: bool) -> None:
    page = to_html(entries, sheet).encode()
    try:
        path = _save(page, Path.cwd())
    except InputError as error:
        path = _save(page, Path(tempfile.mkdtemp(prefix="dominosa-")))
        warn(f"{error}; writing to {path.parent} instead")
    say(str(path))
    if opens and not (_has_screen() and webbrowser.open(path.as_uri())):
        note("No browser could be started; open that file in one.")


def _save(page: bytes, folder: Path) -> Path:
    """Under a new name, unless the same page is there: a browser may keep progress by file."""
    for number in itertools.count(1):
        path = folder / f"dominosa-{number}.html"
        if not os.path.lexists(path):
            write_atomically(path, page)
            break
        if os.access(path, os.R_OK) and path.is_file() and path.read_bytes() == page:
            break
    return path


def _has_screen() -> bool:
    """Without one, Python would start a text browser, which cannot run the page."""
    signs = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, signs))
