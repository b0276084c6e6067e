"""The library's ways to write a file."""

import warnings
from pathlib import Path
from typing import TYPE_CHECKING

from dominosa.actions.output import Output
from dominosa.core.errors import InputError
from dominosa.core.files import PathLike
from dominosa.core.progress import Listener
from dominosa.formats.writing import add_all
from dominosa.kinds import entries_of
from dominosa.render.options import Sheet

if TYPE_CHECKING:
    from dominosa.formats.writing import Writable


def write(puzzles: "Writable", path: PathLike, format: str | None = None) -> None:
    """Save a puzzle or a square figure, or several. Without `format`, the extension decides."""
    with Output(path, format=format, listener=Listener(warn=lambda text: None)) as output:
        add_all(puzzles, output.add)
    if not output.written:
        raise InputError(f"{path} was not written: there is no puzzle to put in it")


def write_sheet(puzzles: "Writable", path: PathLike, sheet: Sheet | None = None) -> list[Path]:
    """Draw puzzles or square figures as a PDF, SVG, PNG or HTML page, and give the files written.

    Each puzzle is solved and graded first. One without exactly one solution raises a warning.
    """
    sheet = sheet or Sheet()
    with Output(path, sheet=sheet, must_draw=True) as output:
        for number, entry in enumerate(entries_of(puzzles), sheet.first_number or 1):
            examined = entry.examined()
            if examined.fault:
                warnings.warn(f"puzzle {number}: {examined.fault}", stacklevel=2)
            output.add(examined)
    if not output.written:
        raise InputError(f"{path}: there is nothing to draw")
    return list(output.written)
