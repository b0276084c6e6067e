"""Where a command's results go: the screen, a file, or with --json both."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import click

from dominosa.actions.publish import (
    DrawnOutput,
    Output,
    TextOutput,
    drawn_output,
    is_drawn,
    text_format,
)
from dominosa.cli.console import CONSOLE, Status, as_flag, note, say, say_json
from dominosa.cli.options import options_as
from dominosa.core.errors import DominosaError, InputError
from dominosa.core.files import PathLike
from dominosa.core.messages import NamedOption, at
from dominosa.core.options import changed_options
from dominosa.kinds import Entry
from dominosa.render.options import Sheet

if TYPE_CHECKING:
    from dominosa.render.items import Item

SCREEN = "-"

sheet_options = options_as("sheet", Sheet, "Drawing options")
output_option = click.option(
    "-o",
    "--output",
    metavar="FILE",
    help="Write a .pdf, .svg, .png, .html, .txt, .csv, .json or .jsonl file.",
)


class Results:
    """Shows each result as it comes, unless there is a file to write it to."""

    def __init__(
        self, file: Output | None = None, as_json: bool = False, expected: int | None = None
    ) -> None:
        self.file, self.as_json, self._expected, self._gap = file, as_json, expected, ""
        self.draws = isinstance(file, DrawnOutput)
        self.keeps_json = file is not None and file.path.suffix.lower() in (".json", ".jsonl")
        # With a drawing, a line of JSON waits for the names of its files.
        self._held: list[dict[str, Any]] = []
        self._kept: list[dict[str, Any]] = []

    def check_fits(self, like: "Item") -> None:
        if isinstance(self.file, DrawnOutput):
            self.file.check_fits(like)

    def add(self, entry: Entry, text: str | None = None) -> None:
        self.show(entry, text)
        self.keep(entry)

    def show(self, entry: Entry, text: str | None = None) -> None:
        """`text` is for the screen, in place of the text format."""
        if self.as_json:
            (self._held.append if self.draws else say_json)(entry.to_json())
        elif not self.file and text != "":
            say(self._gap + (text or entry.to_text().removesuffix("\n")))
            self._gap = "\n"

    def keep(self, entry: Entry) -> None:
        """Write this for the result that was shown last."""
        if self.file:
            self.file.add(entry)
            self._kept += self._held[-1:]

    def remark(self, text: str) -> None:
        """A line for people that is shown even when the results go to a file."""
        if not self.as_json:
            say(text)

    def save_after(self, work: Callable[[], Status | None]) -> Status:
        """Do the work and write its file. What a stopped or faulty run has found is kept too."""
        try:
            status = work() or Status.DONE
        except (DominosaError, KeyboardInterrupt):
            with suppress(DominosaError):  # the first error is the one to report
                self._save(is_partial=True)
            raise
        else:
            self._save(is_partial=status >= Status.BAD_INPUT)  # the answer "no" is not an error
        finally:
            for record in self._held:
                say_json(record)
        if self.file and self.file.shortfall:
            note(at("error", self.file.shortfall))
            return max(status, Status.NO)
        return status

    def _save(self, is_partial: bool) -> None:
        files = self.file.save(is_partial, self._expected) if self.file else {}
        for path, file in files.items() if self._kept else ():
            for place in file.shown:
                self._kept[place].setdefault("files", []).append(str(path))


def results_for(
    output: str | None,
    sheet: Sheet,
    as_json: bool,
    inputs: Iterable[PathLike] = (),
    time_limit: float | None = None,
    expected: int | None = None,
) -> Results:
    """The suffix of `output` chooses between a drawing and text."""
    file: Output | None = None
    if output and is_drawn(output):
        file = drawn_output(output, sheet, CONSOLE, inputs, time_limit, expected or 1)
    else:
        name = None if output == SCREEN else output
        format = text_format(name, may_draw=True) if name else None  # a wrong suffix comes first
        if changed := changed_options(sheet):
            is_turned_off = getattr(sheet, changed[0]) is False
            flag = as_flag(NamedOption(changed[0], False if is_turned_off else None))
            raise InputError(
                f"{flag} is for drawings; add -o with a .pdf, .svg, .png or .html file"
            )
        if name and format:
            file = TextOutput(name, format, CONSOLE, inputs, time_limit)
    return Results(file, as_json, expected)
