"""`dominosa squares`: the top-level commands with a figure to start from, and `figures`."""

import functools
import os
import re
from collections.abc import Callable, Collection, Sequence
from contextlib import nullcontext
from dataclasses import replace
from typing import Any

import click

from dominosa.actions.figures import FigureQuery, Listed, find_figures
from dominosa.actions.generate import easiest_first, generate
from dominosa.actions.read import Named, read_word
from dominosa.cli.console import CONSOLE, Status, draw, labels_of, note, warn
from dominosa.cli.count import count_figure
from dominosa.cli.inputs import STANDARD_INPUT, Inputs, encoding_option, read_argument
from dominosa.cli.options import (
    GroupedHelp,
    chosen_seed,
    flags,
    given_flags,
    jobs_option,
    json_option,
    options_as,
    seed_option,
    time_limit_option,
)
from dominosa.cli.outputs import Results, output_option, results_for, sheet_options
from dominosa.cli.solve import OnFigure, listing_options
from dominosa.core.cluster import cluster_executor
from dominosa.core.errors import InputError, located
from dominosa.core.position import parse_pin
from dominosa.core.words import plural
from dominosa.formats.base import ReadOptions
from dominosa.kinds import Entry, Search
from dominosa.render.options import Sheet
from dominosa.squares import Challenge, Figure, atlas
from dominosa.squares.count import COUNTERS, auto_solver
from dominosa.squares.kind import NewFigures, conditions_on
from dominosa.squares.named import NAMED, all_names
from dominosa.squares.puzzles import figure_in
from dominosa.squares.solvers import SOLVERS

_FIGURE_HELP = (
    f"FIGURE is a name ({', '.join(NAMED)}, or one of the atlas like atlas-17), "
    "a file with outlines or clue puzzles, or - for standard input. The default is classic."
)
_ROWS = re.compile(r"\s*[0-9]{1,9}(\s*,\s*[0-9]{1,9})*\s*")
_FILTERS = ("holes", "within", "solutions")


@click.group("squares")
def command() -> None:
    """Count, solve, invent and print square figures.

    A figure is an outline that a whole set of tiles must fill so that it shows 2x2 squares of
    four equal numbers.

    \b
    Examples:
      dominosa squares count
      dominosa squares solve --rows 5,4,5
      dominosa squares generate --count 6 -o squares.pdf
    """


def _figure_arguments(run: Callable[..., Status]) -> Callable[..., Status]:
    """Give a command a figure as `inputs`, and its conditions and time limit as `search`."""

    @click.argument("figure", required=False)
    @click.option("--rows", metavar="5,4,5", help="A figure of centred rows with so many squares.")
    @click.option(
        "--pin",
        "pins",
        multiple=True,
        metavar="r1c8=6",
        help="The square holding that cell shows that number. May be repeated.",
    )
    @click.option(
        "--off-rim",
        type=int,
        multiple=True,
        metavar="N",
        help="The number N is nowhere on the outer edge. May be repeated.",
    )
    @encoding_option
    @time_limit_option
    @functools.wraps(run)
    def with_figures(
        figure: str | None,
        rows: str | None,
        pins: Sequence[str],
        off_rim: Sequence[int],
        encoding: str | None,
        time_limit: float | None,
        **others: Any,
    ) -> Status:
        search = Search(time_limit=time_limit, pins=list(map(parse_pin, pins)), off_rim=off_rim)
        found = _figures(figure, rows, ReadOptions(encoding=encoding, as_figures=True))
        return run(inputs=Inputs(found, [figure] if figure else []), search=search, **others)

    return with_figures


def _figures(figure: str | None, rows: str | None, options: ReadOptions) -> list[Named]:
    if rows is not None:
        if figure is not None:
            raise InputError(f"give either the figure {figure!r} or --rows, not both")
        if not _ROWS.fullmatch(rows):
            raise InputError(
                f"cannot read --rows {rows!r}; write the squares in each row, like 5,4,5"
            )
        with located(name := f"rows {''.join(rows.split())}"):
            return [(name, Entry(Figure.from_rows(map(int, rows.split(",")))))]
    if figure is None:
        return [("classic", Entry(NAMED["classic"]))]
    if not (figure == STANDARD_INPUT or os.path.lexists(figure) or read_word(figure, options)):
        advice = f"the named figures are {all_names()}"
        if _ROWS.fullmatch(figure):
            advice = f"for centred rows, write --rows {figure}"
        raise InputError(f"{figure}: there is no such file or figure; {advice}")
    return list(read_argument(figure, options))


@command.command("count", epilog=_FIGURE_HELP)
@_figure_arguments
@click.option(
    "--solver",
    type=click.Choice(COUNTERS),
    default=COUNTERS[0],
    show_default=True,
    help="Two independent methods. auto takes native for the 0-10 and 0-14 sets.",
)
@jobs_option
@click.option(
    "--state",
    metavar="FILE",
    help="Save the progress there, and resume from it. For several figures, name a folder.",
)
@click.option("--cluster", metavar="ADDRESS", help="Count on the workers of this Dask scheduler.")
@json_option
def count_command(
    inputs: Inputs, search: Search, solver: str, cluster: str | None, as_json: bool, **how: Any
) -> Status:
    """Count the ways to fill a figure.

    A count that is stopped early gives lower bounds, and for the 0-10 set an estimate.

    \b
    Examples:
      dominosa squares count
      dominosa squares count --pin r1c8=6
      dominosa squares count grand --state grand.json
    """

    def handle(name: str, entry: Entry) -> Status:
        automatic = auto_solver(figure_in(entry.subject), bool(cluster or search.state))
        its = search._replace(solver=automatic if solver == "auto" else solver)
        return count_figure(name, entry, its, as_json)

    with cluster_executor(cluster, note) if cluster else nullcontext() as executor:
        search = search._replace(executor=executor, **how)
        return inputs.run_entries(handle)


@command.command("solve", cls=GroupedHelp, epilog=_FIGURE_HELP)
@_figure_arguments
@click.option("--seed", type=int, default=0, show_default=True, help="Picks the layout.")
@listing_options
@click.option(
    "--solver",
    type=click.Choice(SOLVERS),
    help="[default: cpsat for a clue puzzle, otherwise the quicker one]",
)
@json_option
@output_option
@sheet_options
def solve_command(
    inputs: Inputs,
    search: Search,
    seed: int,
    solver: str | None,
    as_json: bool,
    output: str | None,
    sheet: Sheet,
    **listing: Any,
) -> Status:
    """Lay out a figure, or solve a clue puzzle.

    A drawing shows the finished layout. With --answers, it shows a clue puzzle to be solved.

    \b
    Examples:
      dominosa squares solve --pin r1c8=6 --seed 2
      dominosa squares solve --all -o layouts.pdf
      dominosa squares solve puzzles/figure-clues.txt
    """
    search = search._replace(solver=solver, seed=seed)
    results = results_for(output, sheet, as_json, inputs.paths, search.time_limit)

    def handle(name: str, entry: Entry) -> Status:
        results.check_fits(Entry(figure_in(entry.subject)).item())
        return OnFigure(name, entry, search, results, bool(sheet.answers)).run(**listing)

    return results.save_after(lambda: inputs.run_entries(handle))


@command.command("generate", cls=GroupedHelp, epilog=_FIGURE_HELP)
@_figure_arguments
@flags(NewFigures)
@seed_option
@json_option
@output_option
@sheet_options
def generate_command(
    inputs: Inputs,
    search: Search,
    seed: int | None,
    as_json: bool,
    output: str | None,
    sheet: Sheet,
    **options: Any,
) -> Status:
    """Make clue puzzles with one answer, or open challenges: --count of them for each figure.

    A drawing has the easiest puzzle first.

    \b
    Examples:
      dominosa squares generate --level easy --count 6 -o squares.pdf
      dominosa squares generate bobbin --extra-clues 3
      dominosa squares generate --challenge --pin r1c8=6 --full-size --paper a3 -o mat.pdf
    """
    request = NewFigures(time_limit=search.time_limit, givens=sheet.givens, **options)
    expected = None if inputs.is_batch else request.count
    results = results_for(output, sheet, as_json, inputs.paths, search.time_limit, expected)
    request, to_draw = replace(request, seed=chosen_seed(seed)), list[Entry]()

    def handle(name: str, entry: Entry) -> None:
        conditions = conditions_on(entry.subject, search)
        its = replace(request, figure=figure_in(entry.subject), conditions=conditions)
        results.check_fits(its.kind.stand_in(its))
        for made in generate(its, CONSOLE._replace(warn=lambda text: warn(f"{name}: {text}"))):
            if results.draws:
                to_draw.append(made)
            else:
                _show_new(made, results)

    def work() -> Status:
        try:
            return inputs.run_entries(handle)
        finally:  # what a stopped run has made is drawn too
            for entry in easiest_first(to_draw):
                results.add(entry)

    return results.save_after(work)


def _show_new(entry: Entry, results: Results) -> None:
    text = None
    if isinstance(entry.subject, Challenge):
        board = entry.item().board
        text = f"{draw(labels_of(board), board.dominoes)}\n{entry.subject.text}"
    results.add(entry, text)
    if entry.level and not (results.as_json or results.keeps_json):
        note(f"level: {entry.level}, score {entry.score}")


@command.command("figures", cls=GroupedHelp)
@options_as("query", FigureQuery)
@seed_option
@jobs_option
@time_limit_option
@json_option
@output_option
@sheet_options
def figures_command(
    query: FigureQuery,
    seed: int | None,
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
    _check_flags(query)
    is_played = sheet.answers or sheet.full_size or (output or "").lower().endswith(".html")
    are_new = not (query.census or query.lists_atlas)
    results = results_for(output, sheet, as_json, (), time_limit, query.count if are_new else None)
    listed: list[Listed] = []

    def work() -> None:
        for one in find_figures(
            query, CONSOLE, chosen_seed(seed) if are_new else 0, jobs, time_limit
        ):
            listed.append(one)
            results.show(one.proof() if as_json else one.outline())
            if results.keeps_json or (results.draws and query.lists_atlas and not is_played):
                results.keep(one.proof())
            else:
                results.keep(one.challenge() if results.draws else one.outline())

    results.save_after(work)
    if query.census:
        bounds = f"{plural(query.max_rows, 'row')} of at most {plural(query.max_width, 'square')}"
        note(f"{plural(len(listed), 'solvable figure')} within {bounds}")
    elif query.lists_atlas:
        layouts = sum(one.counts.distinct or 0 for one in listed if one.counts)
        note(f"{plural(len(listed), 'figure')} with {plural(layouts, 'distinct layout')}")
    return Status.DONE if listed else Status.NO


def _check_flags(query: FigureQuery) -> None:
    if query.census:
        others = ("count", "symmetry", "seed", "all", "recompute", *_FILTERS)
        _refuse(others, "does not go with --census")
    else:
        _refuse(("max_rows", "max_width"), "needs --census")
    if query.lists_atlas:
        _refuse(("count", "seed"), "does not go with --all or --recompute")
    if not query.recompute:
        _refuse(("jobs",), "needs --recompute")
    if query.order != atlas.ORDER:
        _refuse(("all", "recompute", *_FILTERS), f"is only for order {atlas.ORDER}")


def _refuse(names: Collection[str], reason: str) -> None:
    for name, flag in given_flags().items():
        if name in names:
            raise InputError(f"{flag} {reason}")
