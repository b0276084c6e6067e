"""The formats, a row each. A file is read by the first that recognises its content."""

import importlib
from collections.abc import Iterator
from functools import cache, partial
from typing import Any, NamedTuple

from dominosa.core.errors import InputError
from dominosa.core.words import listing
from dominosa.formats.base import EntryOrError, ReadOptions, Source, WriteContext
from dominosa.kinds import Entry

ALWAYS = ""


class Format(NamedTuple):
    """Its `module` is imported only when it is needed, which keeps a short run short."""

    name: str
    module: str
    tried_on: str | None = None
    """Text with any of these characters, or `ALWAYS`. Without it, the format is not read."""
    writer: str = ""
    suffix: str = ""
    between: str = ""
    """What is written between two entries."""
    is_list: bool = False
    """Several entries are framed as a JSON list."""
    holds_one: bool = False
    holds_figures: bool = False
    holds_notes: bool = False
    """Whether it has a place for a title and for progress."""

    def sniff(self, source: Source) -> bool:
        if self.tried_on is None:
            return False
        is_tried = self.tried_on == ALWAYS or any(mark in source.text for mark in self.tried_on)
        return is_tried and bool(_module(self.module).sniff(source))

    def read(self, source: Source, stated: ReadOptions) -> Iterator[EntryOrError]:
        found: Iterator[EntryOrError] = _module(self.module).read(source, stated)
        return found

    def write(self, entry: Entry, context: WriteContext) -> str:
        text: str = getattr(_module(self.module), self.writer)(entry, context)
        return text


@cache
def _module(name: str) -> Any:
    return importlib.import_module(f"{__package__}.{name}")


_whole = partial(Format, writer="write", holds_figures=True, holds_notes=True)
_model = partial(Format, module="models", holds_one=True)

FORMATS = (
    # These sniff `source.data`, so they come before any that asks for `source.text`.
    Format("picture", "picture", ALWAYS),
    Format("pdf", "pdf", ALWAYS),
    Format("workbook", "workbook", ALWAYS),
    Format("tatham", "tatham", "V", "write"),  # as in SAVEFILE; game IDs are read as text
    Format("minizinc data", "minizinc", "="),
    _whole("jsonl", "jsonl", "[{(", suffix=".jsonl"),
    _whole("json", "jsonl", suffix=".json", is_list=True),
    Format("typed figures", "figures", "#:-"),
    Format("csv", "spreadsheet", ",;\t", "write", ".csv", "\n", holds_notes=True),
    _whole("text", "text", ALWAYS, suffix=".txt", between="\n"),
    Format("link", "tatham", writer="write_link"),
    Format("uva", "uva", writer="write", between="\n\n\n"),
    _model("dimacs", writer="write_dimacs", suffix=".cnf", holds_figures=True),
    _model("minizinc", writer="write_minizinc", suffix=".mzn", holds_figures=True),
    _model("dlx", writer="write_dlx", suffix=".dlx"),
)

WRITTEN = {format.name: format for format in FORMATS if format.writer}
BY_SUFFIX = {format.suffix: format for format in FORMATS if format.suffix}


def format_named(name: str) -> Format:
    if name not in WRITTEN:
        raise InputError(f"{name!r} is not a format; choose {listing(sorted(WRITTEN), 'or')}")
    return WRITTEN[name]
