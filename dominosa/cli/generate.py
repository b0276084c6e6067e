"""`dominosa generate`."""

from contextlib import closing

import click

from dominosa.cli.console import progress
from dominosa.cli.options import (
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
from dominosa.core.tiles import TileSet
from dominosa.core.verdicts import Level
from dominosa.formats.shapes import read_shape
from dominosa.generator import generate_batch
from dominosa.generator.design import make_design
from dominosa.kinds import entry_of
from dominosa.render.items import stand_in
from dominosa.render.options import Sheet


@click.command("generate")
@click.option(
    "--order",
    type=click.IntRange(min=0),
    metavar="N",
    help="The highest number; 6 gives 7 rows of 8.  [default: 6]",
)
@click.option(
    "--level",
    type=click.Choice([level.value for level in Level], case_sensitive=False),
    help="The hardest reasoning needed.  [default: medium]",
)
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
@click.option("--no-verify", is_flag=True, help="Skip CP-SAT's second check of uniqueness.")
@jobs_option
@time_limit_option
@json_option
@output_option
@sheet_options
def command(
    order: int | None,
    level: str | None,
    count: int,
    seed: int | None,
    tall: bool,
    shape: str | None,
    tiles: TileSet | None,
    shuffle: bool,
    no_verify: bool,
    jobs: int,
    time_limit: float | None,
    as_json: bool,
    output: str | None,
    sheet: Sheet,
) -> None:
    """Make new puzzles with one solution each, all different, of exactly the level asked for.

    The options from --paper on are for drawings.

    \b
    Examples:
      dominosa generate --count 12 -o sheet.pdf
      dominosa generate --order 9 --level hard --seed 1
      dominosa generate --count 100 --level easy -o easy.jsonl
    """
    if shuffle and level:
        raise InputError("a shuffle has no level; choose either --shuffle or --level")
    design = make_design(order, tiles, None if shape is None else read_shape(shape), tall)
    with Results(output, sheet, as_json, [shape] if shape else [], count=count) as results:
        results.check_fits(stand_in(cells_of(design.shape), design.tiles))
        batch = generate_batch(
            count,
            level=None if shuffle else level or Level.MEDIUM,
            seed=chosen_seed(seed),
            tiles=design.tiles,
            shape=design.shape,
            verify=not no_verify,
            jobs=jobs,
            time_limit=time_limit,
        )
        with closing(batch):
            for made in progress(batch, count, "Generating"):
                results.add(entry_of(made))
