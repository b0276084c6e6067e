"""Where a command's results go: the screen, a file, or with --json both."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Self

import click

from dominosa.actions.output import SCREEN, Output, is_drawn
from dominosa.cli.console import CONSOLE, Status, say, say_json
from dominosa.cli.sheets import check_drawing_flags
from dominosa.kinds import Entry
from dominosa.render.items import Item
from dominosa.render.options import Sheet

output_option = click.option(
    "-o",
    "--output",
    metavar="FILE",
    help="Write a .pdf, .svg, .png, .html, .txt, .csv, .json or .jsonl file.",
)


def finished(output: Output | None, status: Status) -> Status:
    """A run with an error in it must not replace a file. The answer "no" is not an error."""
    if output is not None:
        output.is_partial = status >= Status.BAD_INPUT
    return status


class Results:
    """Shows each result as it comes, unless there is a file to write it to."""

    def __init__(
        self,
        output: str | None = None,
        sheet: Sheet | None = None,
        as_json: bool = False,
        inputs: Iterable[Path | str] = (),
        **options: Any,
    ) -> None:
        """`options` are for the file's `Output`."""
        self.sheet, self._as_json, self._gap = sheet or Sheet(), as_json, ""
        check_drawing_flags(output, self.sheet)
        self.file = None
        self._held: list[dict[str, Any]] = []
        self._kept: list[dict[str, Any]] = []
        if output is not None and output != SCREEN:
            self.file = Output(output, sheet=self.sheet, inputs=inputs, listener=CONSOLE, **options)

    def __enter__(self) -> Self:
        if self.file:
            self.file.__enter__()
        return self

    def __exit__(self, *error: Any) -> None:
        try:
            if self.file:
                self.file.__exit__(*error)
                self._name_files(self.file.written)
        finally:
            for record in self._held:
                say_json(record)

    def _name_files(self, written: Mapping[Path, Sequence[int]]) -> None:
        for path, places in written.items() if self._kept else ():
            for place in places:
                self._kept[place].setdefault("files", []).append(str(path))

    def check_fits(self, like: Item) -> None:
        if self.file:
            self.file.check_fits(like)

    def add(self, entry: Entry, text: str | None = None) -> None:
        self.show(entry, text)
        self.keep(entry)

    def show(self, entry: Entry, text: str | None = None) -> None:
        """`text` is for the screen, in place of the text format."""
        if self._as_json and self.draws:  # the line waits for the names of its files
            self._held.append(entry.to_json())
        elif self._as_json:
            say_json(entry.to_json())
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
        if not self._as_json:
            say(text)

    @property
    def draws(self) -> bool:
        return self.file is not None and is_drawn(self.file.path)

    @property
    def keeps_json(self) -> bool:
        return self.file is not None and self.file.path.suffix.lower() in (".json", ".jsonl")
