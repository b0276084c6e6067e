"""`dominosa squares figures`"""

from collections.abc import Iterable
from dataclasses import asdict, replace
from functools import partial

import click
from click.core import ParameterSource

from dominosa import squares
from dominosa.cli.console import Status, note, progress
from dominosa.cli.options import (
    GroupedHelp,
    chosen_seed,
    jobs_option,
    json_option,
    seed_option,
    time_limit_option,
)
from dominosa.cli.outputs import Results, output_option
from dominosa.cli.sheets import sheet_options
from dominosa.core.errors import InputError
from dominosa.core.spans import parse_span
from dominosa.core.words import plural
from dominosa.formats.base import parse_size
from dominosa.kinds import Entry
from dominosa.render.options import Sheet
from dominosa.squares import Challenge, Conditions, Counts, Figure, atlas, atlas as enumerating
from dominosa.squares.figure import ORDERS
from dominosa.squares.inventing import drawn_from
from dominosa.squares.solvers import LISTABLE_ORDER
from dominosa.squares.solvers.native import HIGHEST_ORDER

_POSITIVE = click.IntRange(min=1)
_FILTERS = ("holes", "within", "solutions")


@click.command("figures", cls=GroupedHelp)
@click.option(
    "--count", type=_POSITIVE, default=1, show_default=True, metavar="N", help="How many new ones."
)
@seed_option
@click.option("--all", "list_all", is_flag=True, help="List the atlas of the 0-6 set instead.")
@click.option("--recompute", is_flag=True, help="Like --all, but find every figure afresh.")
@click.option("--symmetry", type=click.Choice(atlas.SYMMETRIES), help="Only those with this one.")
@click.option("--holes", type=parse_span, metavar="MIN..MAX", help="Only those with so many holes.")
@click.option("--within", type=parse_size, metavar="8x10", help="Only those that fit these cells.")
@click.option("--solutions", type=parse_span, metavar="MIN..MAX", help="Only those with so many.")
@click.option("--census", is_flag=True, help="List every solvable figure of centred rows instead.")
@click.option(
    "--max-rows",
    type=_POSITIVE,
    default=7,
    show_default=True,
    metavar="N",
    help="Rows, in a census.",
)
@click.option(
    "--max-width",
    type=_POSITIVE,
    default=7,
    show_default=True,
    metavar="N",
    help="Squares a row, likewise.",
)
@click.option(
    "--order",
    type=click.Choice([order for order in ORDERS if order <= HIGHEST_ORDER]),
    default=6,
    show_default=True,
    help="The highest number on the tiles.",
)
@jobs_option
@time_limit_option
@json_option
@output_option
@sheet_options
def command(
    count: int,
    seed: int | None,
    list_all: bool,
    recompute: bool,
    symmetry: str | None,
    holes: range | None,
    within: tuple[int, int] | None,
    solutions: range | None,
    census: bool,
    max_rows: int,
    max_width: int,
    order: int,
    jobs: int,
    time_limit: float | None,
    as_json: bool,
    output: str | None,
    sheet: Sheet,
) -> Status:
    """Give new solvable figures, or list all that there are.

    Up to order 6, each comes with its counts. Larger ones are invented by trial. A drawing of
    --all shows a layout of each figure; with --answers, it shows the outlines to be filled.

    \b
    Examples:
      dominosa squares figures --count 4 --symmetry mirror
      dominosa squares figures --all --holes 0 --within 8x10 -o catalogue.pdf
      dominosa squares figures --census -o census.pdf
    """
    list_all |= recompute
    _check_flags(census, list_all, recompute, order)
    is_played = sheet.answers or sheet.full_size or (output or "").lower().endswith(".html")
    is_catalogue = list_all and not is_played
    expected = None if census or list_all else count
    with Results(output, sheet, as_json, count=expected, time_limit=time_limit) as results:
        known: dict[Figure, Counts] = {}
        found: Iterable[Figure]
        if census:
            found = squares.census(max_rows, max_width, order=order, time_limit=time_limit)
        elif order == atlas.ORDER:
            track = partial(progress, total=enumerating.SHARES, label="searching")
            among = enumerating.recompute(jobs, time_limit, track) if recompute else None
            known = squares.all_figures(
                symmetry=symmetry, holes=holes, within=within, solutions=solutions, among=among
            )
            found = known if list_all else drawn_from(known, count, chosen_seed(seed), time_limit)
        else:
            invented = squares.invent(
                count, seed=chosen_seed(seed), order=order, symmetry=symmetry, time_limit=time_limit
            )
            found = progress(invented, count, "inventing")
        shown = 0
        for shown, figure in enumerate(found, 1):
            heading = figure.name or f"figure {shown}"
            _show(figure, heading, known.get(figure), results, as_json, is_catalogue)
    if census:
        bounds = f"{plural(max_rows, 'row')} of at most {plural(max_width, 'square')}"
        note(f"{plural(shown, 'solvable figure')} within {bounds}")
    elif list_all:
        layouts = plural(sum(counts.distinct or 0 for counts in known.values()), "distinct layout")
        note(f"{plural(shown, 'figure')} with {layouts}")
    return Status.DONE if shown else Status.NO


def _check_flags(census: bool, list_all: bool, recompute: bool, order: int) -> None:
    if census:
        others = ("count", "symmetry", "seed", "list_all", "recompute", *_FILTERS)
        _refuse("does not go with --census", *others)
    else:
        _refuse("needs --census", "max_rows", "max_width")
    if list_all:
        _refuse("does not go with --all or --recompute", "count", "seed")
    if not recompute:
        _refuse("needs --recompute", "jobs")
    if order != atlas.ORDER:
        _refuse(f"is only for order {atlas.ORDER}", "list_all", "recompute", *_FILTERS)


def _refuse(reason: str, *names: str) -> None:
    context = click.get_current_context()
    for option in context.command.params:
        name = option.name or ""
        if name in names and context.get_parameter_source(name) is not ParameterSource.DEFAULT:
            raise InputError(f"{option.opts[0]} {reason}")


def _show(
    figure: Figure,
    heading: str,
    counts: Counts | None,
    results: Results,
    as_json: bool,
    is_catalogue: bool,
) -> None:
    """The text reads back as the figure. JSON and drawings hold a layout as proof."""
    if counts is None and figure.order <= LISTABLE_ORDER:
        counts = squares.count(figure, solver="native")
    typed = Entry(Figure(figure.outline, heading), remark=_tally(counts) if counts else "")
    if not (as_json or results.keeps_json or results.draws):
        return results.add(typed)
    layout = squares.lay_out(figure)
    record, drawn = Entry(layout), Entry(figure)
    if counts:
        record = replace(record, extras=asdict(counts))
        drawn = Entry(Challenge(figure, Conditions(), counts.solutions, layout, figure.name))
    results.show(record)
    drawn = record if is_catalogue else drawn
    return results.keep(record if results.keeps_json else drawn if results.draws else typed)


def _tally(counts: Counts) -> str:
    return (
        f"{plural(counts.solutions, 'solution')}, {plural(counts.arrangements, 'arrangement')}, "
        f"{plural(counts.patterns, 'pattern')}, {counts.distinct} distinct"
    )
