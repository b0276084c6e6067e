"""`dominosa generate`."""

from collections.abc import Iterable, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random

import click

from dominosa.cli.console import progress, warn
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
from dominosa.core.cells import cells_of
from dominosa.core.errors import InputError
from dominosa.core.puzzle import Puzzle
from dominosa.core.spans import parse_span
from dominosa.core.tiles import TileSet
from dominosa.core.verdicts import Level
from dominosa.core.words import listing
from dominosa.formats import read_entries
from dominosa.formats.reading import read_shape
from dominosa.grids.generate import generate_batch
from dominosa.grids.generator.design import make_design
from dominosa.grids.generator.targets import AUTO, parse_levels
from dominosa.grids.givens import LevelKeeper
from dominosa.kinds import Entry, entry_of
from dominosa.render.items import stand_in
from dominosa.render.options import Sheet


@click.command("generate", cls=GroupedHelp)
@click.option(
    "--order",
    type=click.IntRange(min=0),
    metavar="N",
    help="The highest number; 6 gives 7 rows of 8.  [default: 6]",
)
@click.option(
    "--level",
    "levels",
    type=parse_levels,
    metavar="A,B,...",
    help=f"The hardest reasoning needed: {listing(Level, 'or')}. Several take turns, and rise "
    "in score.  [default: medium]",
)
@click.option("--score", type=parse_span, metavar="MIN..MAX", help="Only scores in this range.")
@click.option("--count", type=click.IntRange(min=1), default=1, metavar="N", help="How many.")
@seed_option
@click.option("--tall", is_flag=True, help="Stand the grid upright: 8 rows of 7.")
@click.option("--shape", metavar="FILE", help="An outline of # and ., or a puzzle to copy it from.")
@click.option(
    "--tiles",
    type=TileSet.parse,
    metavar="SET",
    help="Another tile set, like 1..6, '0..6 no-doubles', '0..6 x2' or 0-0,0-1,2-5.",
)
@click.option("--shuffle", is_flag=True, help="Only shuffle the tiles: unique or not, no level.")
@click.option(
    "--exclude",
    multiple=True,
    metavar="FILE",
    help="Keep out the puzzles of this file or book. May be repeated.",
)
@click.option("--no-verify", is_flag=True, help="Skip CP-SAT's second check of uniqueness.")
@jobs_option
@time_limit_option
@json_option
@output_option
@sheet_options
def command(
    order: int | None,
    levels: tuple[Level, ...] | None,
    score: range | None,
    count: int,
    seed: int | None,
    tall: bool,
    shape: str | None,
    tiles: TileSet | None,
    shuffle: bool,
    exclude: Sequence[str],
    no_verify: bool,
    jobs: int,
    time_limit: float | None,
    as_json: bool,
    output: str | None,
    sheet: Sheet,
) -> None:
    """Make new puzzles with one solution each, all different, of exactly the level asked for.

    \b
    Examples:
      dominosa generate --count 12 -o sheet.pdf
      dominosa generate --order 9 --level hard --seed 1
      dominosa generate --count 100 --level easy -o easy.jsonl
      dominosa generate --count 6 --level easy,medium,hard -o week.pdf
    """
    if shuffle and (levels or score):
        flag = "--level" if levels else "--score"
        raise InputError(f"a shuffle has no level; choose either --shuffle or {flag}")
    design = make_design(order, tiles, None if shape is None else read_shape(shape), tall)
    excluded = _files_of(exclude)
    inputs: list[Path | str] = [*filter(None, [shape]), *exclude, *excluded]
    with Results(output, sheet, as_json, inputs, count=count, time_limit=time_limit) as results:
        results.check_fits(stand_in(cells_of(design.shape), design.tiles))
        seed, grids = chosen_seed(seed), _grids_in(excluded)
        if grids:  # the seed that made them would go on to make their near twins
            seed = Random(f"{seed}/{len(grids)}").getrandbits(64)
        make = partial(
            generate_batch,
            tiles=design.tiles,
            shape=design.shape,
            verify=not no_verify,
            time_limit=time_limit,
        )
        batch = make(
            count,
            level=None if shuffle else levels or AUTO,
            score=(score[0], score[-1]) if score else None,
            seed=seed,
            exclude=grids,
            jobs=jobs,
        )
        with closing(batch):
            entries: Iterable[Entry] = map(entry_of, batch)
            if sheet.givens and not shuffle:
                keeper = LevelKeeper(sheet.givens, make, score, grids, time_limit)
                entries = keeper.applied_to(entries, warn)
            for entry in progress(entries, count, "Generating"):
                results.add(entry)


def _files_of(names: Sequence[str]) -> list[Path]:
    if not names:
        return []
    from dominosa.books.saving import puzzle_files_of

    return [path for name in names for path in puzzle_files_of(name)]


def _grids_in(paths: Sequence[Path]) -> list[Puzzle]:
    entries = (entry for path in paths for _, entry in read_entries(path))
    return [entry.puzzle for entry in entries if entry.kind.is_grid]
