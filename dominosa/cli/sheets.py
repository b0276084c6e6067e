"""The options of every command that draws."""

import functools
from collections.abc import Callable
from dataclasses import fields
from typing import Any, TypeVar

import click

from dominosa.core.errors import InputError
from dominosa.core.phrases import language_codes
from dominosa.publish import is_drawn
from dominosa.render.options import ANSWERS, PAPERS, PER_PAGE, RANGES, Sheet

Returned = TypeVar("Returned")

LANG_HELP = f"{', '.join(language_codes())}, or a file of your own wording.  [default: en]"

_DEFAULT = Sheet()
_HEADINGS = ("Drawing options", "Options for a series")


class _Grouped(click.Option):
    def __init__(self, *args: Any, heading: str = _HEADINGS[0], **settings: Any) -> None:
        super().__init__(*args, **settings)
        self.heading = heading


class DrawingCommand(click.Command):
    """Its help shows the command's own options first, and those of drawings apart."""

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for heading in ("Options", *_HEADINGS):
            params = (
                p for p in self.get_params(ctx) if getattr(p, "heading", "Options") == heading
            )
            if records := list(filter(None, (param.get_help_record(ctx) for param in params))):
                with formatter.section(heading):
                    formatter.write_dl(records)


def _ranged(name: str, metavar: str, help: str) -> dict[str, Any]:
    kind = click.FloatRange if metavar == "MM" else click.IntRange
    return {"type": kind(*RANGES[name]), "metavar": metavar, "help": help, "show_default": True}


def _switch(help: str) -> dict[str, Any]:
    return {"is_flag": True, "help": help}


_DRAWING: dict[str, dict[str, Any]] = {
    "--paper": {
        "type": click.Choice(PAPERS, case_sensitive=False),
        "help": "Paper size.  [default: a4]",
    },
    "--per-page": {
        "type": click.Choice(PER_PAGE),
        "help": "Puzzles on a page.  [default: what suits their size]",
    },
    "--title": {"metavar": "TEXT", "help": "The heading of each page."},
    "--name-date": _switch("Add a line for a name and a date."),
    "--rules/--no-rules": {"help": "Short rules.  [default: on pages]"},
    "--checklist/--no-checklist": {"help": "The list of tiles to tick off."},
    "--answers": {
        "type": click.Choice(ANSWERS),
        "help": "At the end, in a file of their own, each under the next puzzle, or left out.  "
        "[default: end; none in a picture]",
    },
    "--givens": {"type": click.IntRange(min=0), "metavar": "N", "help": "Draw N dominoes in."},
    "--pips": _switch("Show pips instead of digits."),
    "--large-print": _switch("Set all text in 16 points or more."),
    "--full-size": _switch("Draw cells as large as real tiles."),
    "--tile-mm": _ranged("tile_mm", "MM", "The short side of a real tile."),
    "--lang": {"metavar": "CODE|FILE", "help": LANG_HELP},
    "--font": {"type": click.Path(), "metavar": "FILE", "help": "A TrueType font to use."},
    "--dpi": _ranged("dpi", "N", "The resolution of a PNG."),
}
_SERIES: dict[str, dict[str, Any]] = {
    "--first-number": _ranged("first_number", "N", "Number the puzzles and pictures from N."),
    "--start-date": {
        "type": click.DateTime(["%Y-%m-%d"]),
        "metavar": "YYYY-MM-DD",
        "help": "Date the puzzles and pictures from this day.",
    },
    "--every": _ranged("every", "DAYS", "The days from one date to the next."),
    "--width-mm": _ranged("width_mm", "MM", "A picture of each puzzle, cropped to this width."),
    "--bare": _switch("A picture of each grid alone."),
}


def sheet_option(flag: str, **changes: Any) -> Callable[[Any], Any]:
    default = getattr(_DEFAULT, flag.partition("/")[0].removeprefix("--").replace("-", "_"))
    return click.option(flag, default=default, **{**_DRAWING, **_SERIES}[flag], **changes)


def sheet_options(command: Callable[..., Returned]) -> Callable[..., Returned]:
    """Add the sheet flags to a `DrawingCommand`, which gets them as one parameter, `sheet`."""

    @functools.wraps(command)
    def with_sheet(*args: Any, **options: Any) -> Returned:
        sheet = Sheet(**{field.name: options.pop(field.name) for field in fields(Sheet)})
        return command(*args, sheet=sheet, **options)

    for flag in reversed([*_DRAWING, *_SERIES]):
        sheet_option(flag, cls=_Grouped, heading=_HEADINGS[flag in _SERIES])(with_sheet)
    return with_sheet


def check_drawing_flags(output: str | None, sheet: Sheet) -> None:
    """Unless `-o` names a drawing, a sheet flag is a mistake."""
    for field in () if is_drawn(output) else fields(Sheet):
        if (value := getattr(sheet, field.name)) != getattr(_DEFAULT, field.name):
            flag = f"--{'no-' if value is False else ''}{field.name.replace('_', '-')}"
            raise InputError(
                f"{flag} is for drawings; add -o with a .pdf, .svg, .png or .html file"
            )
