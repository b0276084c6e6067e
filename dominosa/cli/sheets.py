"""The options of every command that draws, and the calls that carry them out."""

import functools
from collections.abc import Callable, Iterable
from dataclasses import fields
from pathlib import Path
from typing import Any, TypeVar

import click

from dominosa.cli.console import note
from dominosa.core.errors import InputError
from dominosa.core.files import PathLike
from dominosa.core.phrases import language_codes
from dominosa.render.items import Item
from dominosa.render.options import (
    ANSWERS,
    DPI_RANGE,
    PAPERS,
    PER_PAGE,
    TILE_MM_RANGE,
    Sheet,
    is_drawing,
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


def wants_drawing(output: PathLike | None, sheet: Sheet) -> bool:
    """Whether `-o` names a PDF, SVG or PNG. If not, a sheet flag is a mistake."""
    if output is not None and is_drawing(output):
        return True
    for field in fields(Sheet):
        if (value := getattr(sheet, field.name)) != getattr(_DEFAULT, field.name):
            flag = f"--{'no-' if value is False else ''}{field.name.replace('_', '-')}"
            raise InputError(f"{flag} is for drawings; add -o with a .pdf, .svg or .png file")
    return False


def check_sheet(
    output: PathLike, sheet: Sheet, like: Item | None = None, inputs: Iterable[PathLike] = ()
) -> None:
    """Refuse a bad request before long work. For `like`, see `render.items.stand_in`."""
    from dominosa.render.output import check_request

    check_request(output, sheet, like, inputs)


def print_items(
    items: Iterable[Item], output: PathLike, sheet: Sheet, inputs: Iterable[PathLike] = ()
) -> None:
    """Draw the items, which may be made on demand, and say which files were written."""
    from dominosa.render.output import write_items

    announce(write_items(items, output, sheet, inputs))


def announce(paths: list[Path]) -> None:
    names = list(map(str, paths))
    if len(names) > 4:
        names[2:-1] = ["..."]
    note(f"wrote {', '.join(names)}")
