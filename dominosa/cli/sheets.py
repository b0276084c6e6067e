"""The options of every command that draws."""

import functools
from collections.abc import Callable
from dataclasses import fields
from typing import Any, TypeVar

import click

from dominosa.core.errors import InputError
from dominosa.core.phrases import language_codes
from dominosa.publish import is_drawn
from dominosa.render.options import (
    ANSWERS,
    DPI_RANGE,
    PAPERS,
    PER_PAGE,
    TILE_MM_RANGE,
    Sheet,
)

Result = TypeVar("Result")

_DEFAULT = Sheet()
_OPTIONS = (
    click.option(
        "--paper",
        type=click.Choice(PAPERS, case_sensitive=False),
        help="Paper size.  [default: a4]",
    ),
    click.option(
        "--per-page",
        type=click.Choice(PER_PAGE),
        help="Puzzles on a page.  [default: what suits their size]",
    ),
    click.option("--title", metavar="TEXT", help="The heading of each page."),
    click.option("--name-date", is_flag=True, help="Add a line for a name and a date."),
    click.option("--rules/--no-rules", default=None, help="Short rules.  [default: on pages]"),
    click.option("--checklist/--no-checklist", default=True, help="The list of tiles to tick off."),
    click.option(
        "--answers",
        type=click.Choice(ANSWERS),
        help="At the end, in a file of their own, or left out.  [default: end; none in a picture]",
    ),
    click.option(
        "--givens", type=click.IntRange(min=0), default=0, metavar="N", help="Draw N dominoes in."
    ),
    click.option("--pips", is_flag=True, help="Show pips instead of digits."),
    click.option("--large-print", is_flag=True, help="Set all text in 16 points or more."),
    click.option("--full-size", is_flag=True, help="Draw cells as large as real tiles."),
    click.option(
        "--tile-mm",
        type=click.FloatRange(*TILE_MM_RANGE),
        default=_DEFAULT.tile_mm,
        show_default=True,
        metavar="MM",
        help="The short side of a real tile, for --full-size.",
    ),
    click.option(
        "--lang",
        type=click.Choice(language_codes(), case_sensitive=False),
        default=_DEFAULT.lang,
        show_default=True,
        help="The language of the page text.",
    ),
    click.option("--font", type=click.Path(), metavar="FILE", help="A TrueType font to use."),
    click.option(
        "--dpi",
        type=click.IntRange(*DPI_RANGE),
        default=_DEFAULT.dpi,
        show_default=True,
        metavar="N",
        help="The resolution of a PNG.",
    ),
)


def sheet_options(command: Callable[..., Result]) -> Callable[..., Result]:
    """Add the sheet flags to a command, which gets them as one parameter, `sheet`."""

    @functools.wraps(command)
    def with_sheet(*args: Any, **options: Any) -> Result:
        sheet = Sheet(**{field.name: options.pop(field.name) for field in fields(Sheet)})
        return command(*args, sheet=sheet, **options)

    for option in reversed(_OPTIONS):
        option(with_sheet)
    return with_sheet


def check_drawing_flags(output: str | None, sheet: Sheet) -> None:
    """Unless `-o` names a drawing, a sheet flag is a mistake."""
    for field in () if is_drawn(output) else fields(Sheet):
        if (value := getattr(sheet, field.name)) != getattr(_DEFAULT, field.name):
            flag = f"--{'no-' if value is False else ''}{field.name.replace('_', '-')}"
            raise InputError(f"{flag} is for drawings; add -o with a .pdf, .svg or .png file")
