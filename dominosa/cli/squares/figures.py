"""`dominosa squares figures`"""

from collections.abc import Iterator
from dataclasses import asdict, replace

import click
from click.core import ParameterSource

from dominosa import squares
from dominosa.cli.console import Status, note, progress
from dominosa.cli.options import chosen_seed, json_option, seed_option, time_limit_option
from dominosa.cli.outputs import Results, output_option
from dominosa.cli.sheets import sheet_options
from dominosa.core.errors import InputError
from dominosa.core.words import plural
from dominosa.kinds import Entry
from dominosa.render.options import Sheet
from dominosa.squares import Challenge, Conditions, Figure
from dominosa.squares.figure import ORDERS
from dominosa.squares.inventing import SYMMETRIES
from dominosa.squares.native import HIGHEST_ORDER
from dominosa.squares.searching import LISTABLE_ORDER

_POSITIVE = click.IntRange(min=1)


@click.command("figures", context_settings={"show_default": True})
@click.option("--count", type=_POSITIVE, default=1, metavar="N", help="How many to invent.")
@click.option("--symmetry", type=click.Choice(SYMMETRIES), help="Only symmetric figures.")
@seed_option
@click.option("--census", is_flag=True, help="List every solvable figure of centred rows instead.")
@click.option("--max-rows", type=_POSITIVE, default=7, metavar="N", help="Rows, in a census.")
@click.option(
    "--max-width", type=_POSITIVE, default=7, metavar="N", help="Squares a row, likewise."
)
@click.option(
    "--order",
    type=click.Choice([order for order in ORDERS if order <= HIGHEST_ORDER]),
    default=6,
    help="The highest number on the tiles.",
)
@time_limit_option
@json_option
@output_option
@sheet_options
def command(
    count: int,
    symmetry: str | None,
    seed: int | None,
    census: bool,
    max_rows: int,
    max_width: int,
    order: int,
    time_limit: float | None,
    as_json: bool,
    output: str | None,
    sheet: Sheet,
) -> Status:
    """Invent solvable figures, or list those of centred rows.

    Up to order 6, each comes with its counts.

    \b
    Examples:
      dominosa squares figures --count 4 --symmetry mirror
      dominosa squares figures --census -o census.pdf
    """
    if census:
        _refuse("does not go with --census", "count", "symmetry", "seed")
    else:
        _refuse("needs --census", "max_rows", "max_width")
    with Results(output, sheet, as_json, count=None if census else count) as results:
        found: Iterator[Figure]
        if census:
            found = squares.census(max_rows, max_width, order=order, time_limit=time_limit)
        else:
            invented = squares.invent(
                count, seed=chosen_seed(seed), order=order, symmetry=symmetry, time_limit=time_limit
            )
            found = progress(invented, count, "inventing")
        shown = 0
        for shown, figure in enumerate(found, 1):
            _show(figure, figure.name or f"figure {shown}", results)
    if census:
        bounds = f"{plural(max_rows, 'row')} of at most {plural(max_width, 'square')}"
        note(f"{plural(shown, 'solvable figure')} within {bounds}")
    return Status.DONE if shown else Status.NO


def _refuse(reason: str, *names: str) -> None:
    context = click.get_current_context()
    for name in names:
        if context.get_parameter_source(name) is not ParameterSource.DEFAULT:
            raise InputError(f"--{name.replace('_', '-')} {reason}")


def _show(figure: Figure, heading: str, results: Results) -> None:
    """The text reads back as the figure, and the JSON holds a layout as proof."""
    layout = squares.lay_out(figure)
    record, typed, drawn = Entry(layout), Entry(Figure(figure.outline, heading)), Entry(figure)
    if figure.order <= LISTABLE_ORDER:
        counts = squares.count(figure, solver="native")
        tally = (
            f"{plural(counts.solutions, 'solution')}, "
            f"{plural(counts.arrangements, 'arrangement')}, "
            f"{plural(counts.patterns, 'pattern')}, {counts.distinct} distinct"
        )
        record, typed = replace(record, extras=asdict(counts)), replace(typed, remark=tally)
        drawn = Entry(Challenge(figure, Conditions(), counts.solutions, layout, figure.name))
    results.show(record, typed.to_text().rstrip("\n"))
    results.keep(record if results.keeps_json else drawn if results.draws else typed)
