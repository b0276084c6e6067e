"""`dominosa squares`: presets of `count` and `solve`, and the commands that make figures."""

import copy
from collections.abc import Collection
from dataclasses import replace
from typing import Any

import click

from dominosa.actions.figures import FigureQuery, Listed, find_figures
from dominosa.actions.generate import easiest_first, generate
from dominosa.cli import count, solve
from dominosa.cli.console import CONSOLE, Status, draw, labels_of, note, warn
from dominosa.cli.figures import figure_inputs, rows_option
from dominosa.cli.inputs import Inputs, encoding_option, read_argument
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
from dominosa.core.errors import InputError
from dominosa.core.words import plural
from dominosa.formats.base import ReadOptions
from dominosa.kinds import Entry, Search
from dominosa.render.options import Sheet
from dominosa.squares import Challenge, atlas
from dominosa.squares.kind import NewFigures, conditions_on
from dominosa.squares.named import NAMED
from dominosa.squares.puzzles import figure_in

_FIGURE_HELP = (
    f"A figure is a name ({', '.join(NAMED)}, or one of the atlas like atlas-17), "
    "a file with outlines or clue puzzles, or - for standard input. The default is classic."
)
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


def _add_preset(general: click.Command, summary: str, *examples: str) -> None:
    """The same command, with --as-figure set."""
    preset = copy.copy(general)
    preset.context_settings = {"default_map": {"as_figure": True}}
    preset.help = "\n".join(
        [
            f"{summary} This is `dominosa {general.name} --as-figure`.",
            "",
            "\b",
            "Examples:",
            *(f"  dominosa squares {example}" for example in examples),
        ]
    )
    preset.epilog = _FIGURE_HELP
    command.add_command(preset)


_add_preset(
    count.command,
    "Count the ways to fill a figure.",
    "count",
    "count --pin r1c8=6",
    "count grand --state grand.json",
)
_add_preset(
    solve.command,
    "Lay out a figure, or solve a clue puzzle.",
    "solve --pin r1c8=6 --seed 2",
    "solve --all -o layouts.pdf",
    "solve puzzles/figure-clues.txt",
)


@command.command("generate", cls=GroupedHelp, epilog=_FIGURE_HELP)
@click.argument("figure", required=False)
@rows_option
@encoding_option
@time_limit_option
@flags(NewFigures)
@seed_option
@json_option
@output_option
@sheet_options
def generate_command(
    figure: str | None,
    rows: str | None,
    encoding: str | None,
    time_limit: float | None,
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
    file = None
    if figure is not None:
        file = Inputs(read_argument(figure, ReadOptions(encoding=encoding)), [figure])
    inputs = figure_inputs(file, rows)
    request = NewFigures(time_limit=time_limit, givens=sheet.givens, **options)
    expected = None if inputs.is_batch else request.count
    results = results_for(output, sheet, as_json, inputs.paths, time_limit, expected)
    request = replace(request, seed=chosen_seed(seed))
    to_draw: list[Entry] = []

    def handle(name: str, entry: Entry) -> None:
        conditions = conditions_on(entry.any_figure, Search())
        its = replace(request, figure=figure_in(entry.any_figure), conditions=conditions)
        results.check_fits(its.kind.placeholder(its))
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
