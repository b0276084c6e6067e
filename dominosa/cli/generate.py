"""`dominosa generate`."""

from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import replace
from typing import Any

import click

from dominosa.actions.generate import files_to_exclude, generate, grids_in
from dominosa.cli.console import CONSOLE, Status
from dominosa.cli.options import (
    GroupedHelp,
    chosen_seed,
    flags,
    given_flags,
    jobs_option,
    json_option,
    seed_option,
    time_limit_option,
)
from dominosa.cli.outputs import Results, output_option, results_for, sheet_options
from dominosa.formats.shapes import read_shape, shape_or_file
from dominosa.grids.generator.theme import is_shape_file
from dominosa.grids.requests import NewGrids
from dominosa.kinds import Entry
from dominosa.render.options import Sheet


@click.command("generate", cls=GroupedHelp)
@flags(NewGrids, group="Options")
@click.option(
    "--exclude",
    multiple=True,
    metavar="FILE",
    help="Keep out the puzzles of this file or book. May be repeated.",
)
@seed_option
@jobs_option
@time_limit_option
@json_option
@output_option
@sheet_options
def command(
    shape: str | None,
    exclude: Sequence[str],
    seed: int | None,
    as_json: bool,
    output: str | None,
    sheet: Sheet,
    **options: Any,
) -> Status:
    """Make new puzzles with one solution each, all different, of exactly the level asked for.

    \b
    Examples:
      dominosa generate --count 12 -o sheet.pdf
      dominosa generate --order 9 --level hard --seed 1
      dominosa generate --count 100 --level easy -o easy.jsonl
      dominosa generate --count 6 --level easy,medium,hard -o week.pdf
      dominosa generate --shape heart --pin r3c4=1 --pin r3c5=4 -o valentine.pdf
      dominosa generate --needs forced-twin --example --count 4 -o practice.pdf
      dominosa generate -o site/index.html --split --start-date 2027-01-04 --until today
    """
    shape = shape and shape_or_file(shape)
    shape_files = [shape] if shape and is_shape_file(shape) else []
    outline = read_shape(shape_files[0]) if shape_files else shape or None
    request = NewGrids(shape=outline, givens=sheet.givens, **options)
    excluded = files_to_exclude(exclude)
    inputs = [*shape_files, *exclude, *map(str, excluded)]
    results = results_for(output, sheet, as_json, inputs, request.time_limit, request.count)
    results.check_fits(request.kind.placeholder(request))
    request = replace(request, seed=chosen_seed(seed), exclude=grids_in(excluded))

    def work() -> None:
        with closing(_new_grids(request, results, sheet, seed)) as made:
            for entry in made:
                results.add(entry)

    return results.save_after(work)


def _new_grids(
    request: NewGrids, results: Results, sheet: Sheet, given_seed: int | None
) -> Generator[Entry, None, None]:
    """A site knows how many it needs, and which it has had."""
    if not sheet.is_site:
        return generate(request, CONSOLE)
    from dominosa.actions.site import SiteOutput

    site = results.file
    assert isinstance(site, SiteOutput)
    site.practice_seed = given_seed or 0
    return site.new_grids(request, request.count if "count" in given_flags() else None)
