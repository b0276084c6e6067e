"""The formats, a row each. A file is read by the first that recognises its content."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from dominosa.core.errors import InputError
from dominosa.core.words import listing
from dominosa.formats import (
    figures,
    jsonl,
    minizinc,
    models,
    pdf,
    picture,
    puzzlink,
    spreadsheet,
    tatham,
    text,
    uva,
    workbooks,
)
from dominosa.formats.base import Found, Source, Stated, Turn
from dominosa.kinds import Entry


class Format(NamedTuple):
    """Binary formats come first and sniff `source.data`, since `source.text` refuses them."""

    name: str
    sniff: Callable[[Source], bool] | None = None
    read: Callable[[Source, Stated], Iterator[Found]] | None = None
    write: Callable[[Entry, Turn], str] | None = None
    suffix: str = ""
    between: str = ""
    """What is written between two entries."""
    is_list: bool = False
    """Several entries are framed as a JSON list."""
    holds_one: bool = False
    holds_figures: bool = False
    holds_notes: bool = False
    """Whether it has a place for a title and for progress."""


FORMATS = (
    Format("picture", picture.sniff, picture.read),
    Format("pdf", pdf.sniff, pdf.read),
    Format("workbook", workbooks.sniff, workbooks.read),
    Format("tatham", tatham.sniff, tatham.read, tatham.write),
    Format("link", write=tatham.write_link),
    Format("puzzlink", write=puzzlink.write),
    Format("minizinc data", minizinc.sniff, minizinc.read),
    Format(
        "jsonl",
        jsonl.sniff,
        jsonl.read,
        jsonl.write,
        ".jsonl",
        holds_figures=True,
        holds_notes=True,
    ),
    Format(
        "json",
        write=jsonl.write,
        suffix=".json",
        is_list=True,
        holds_figures=True,
        holds_notes=True,
    ),
    Format("typed figures", figures.sniff, figures.read),
    Format(
        "csv",
        spreadsheet.sniff,
        spreadsheet.read,
        spreadsheet.write,
        ".csv",
        "\n",
        holds_notes=True,
    ),
    Format(
        "text",
        text.sniff,
        text.read,
        text.write,
        ".txt",
        "\n",
        holds_figures=True,
        holds_notes=True,
    ),
    Format("uva", write=uva.write, between="\n\n\n"),
    Format("dimacs", write=models.write_dimacs, suffix=".cnf", holds_one=True, holds_figures=True),
    Format(
        "minizinc", write=models.write_minizinc, suffix=".mzn", holds_one=True, holds_figures=True
    ),
    Format("dlx", write=models.write_dlx, suffix=".dlx", holds_one=True),
)

WRITTEN = {format.name: format for format in FORMATS if format.write}
BY_SUFFIX = {format.suffix: format for format in FORMATS if format.suffix}


def format_named(name: str) -> Format:
    if name not in WRITTEN:
        raise InputError(f"{name!r} is not a format; choose {listing(sorted(WRITTEN), 'or')}")
    return WRITTEN[name]
