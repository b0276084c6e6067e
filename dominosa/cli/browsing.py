"""The side of `dominosa play` that writes a page and opens it."""

import os
import sys
import tempfile
import webbrowser
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from dominosa.actions.generate import generate
from dominosa.actions.read import read_word
from dominosa.cli.console import CONSOLE, Status, note, say, warn
from dominosa.cli.inputs import STANDARD_INPUT, Inputs, read_argument
from dominosa.cli.options import chosen_seed
from dominosa.core.errors import InputError
from dominosa.core.files import free_name, read_bytes, save
from dominosa.core.verdicts import Level, Verdict
from dominosa.formats.base import ReadOptions
from dominosa.grids.requests import NewGrids
from dominosa.kinds import Entry, Request
from dominosa.page import to_html
from dominosa.render.options import Sheet
from dominosa.squares.kind import NewFigures

_SECONDS_TO_SOLVE = 20


def new_entries(
    game: str, order: int | None, level: str, count: int, seed: int | None
) -> list[Entry]:
    request: Request = NewGrids(count=count, order=order, level=(Level(level),))
    if game == "squares":
        request = NewFigures(count=count, level=level)
    return list(generate(replace(request, seed=chosen_seed(seed)), CONSOLE))


def holds_puzzles(word: str) -> bool:
    """Whether it will do as a FILE. If not, it is more likely a mistyped game."""
    return word == STANDARD_INPUT or os.path.lexists(word) or bool(read_word(word, ReadOptions()))


def entries_in(file: str) -> tuple[list[Entry], Status]:
    entries = []

    def add(name: str, entry: Entry) -> None:
        examined = entry.examined_for_play(_SECONDS_TO_SOLVE)
        entries.append(examined)
        if examined.verdict is Verdict.NONE:
            warn(f"{name}: it has no solution")

    return entries, Inputs(read_argument(file, ReadOptions())).run_entries(add)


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

    def is_taken(path: Path) -> bool:
        return path.exists() and not (path.is_file() and read_bytes(path) == page)

    path = free_name(folder / "dominosa.html", "", is_taken)
    if not path.exists():
        save({path: page})
    return path


def _has_screen() -> bool:
    """Without one, Python would start a text browser, which cannot run the page."""
    signs = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, signs))
