"""`dominosa generate`."""

import re
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import chain
from pathlib import Path

import click

from dominosa.cli.console import note, progress, say
from dominosa.cli.options import (
    chosen_seed,
    jobs_option,
    json_option,
    seed_option,
    time_limit_option,
)
from dominosa.cli.sheets import check_sheet, print_items, sheet_options, wants_drawing
from dominosa.core.cells import cells_of
from dominosa.core.errors import GaveUpError, InputError
from dominosa.core.files import check_output, read_text
from dominosa.core.tiles import TileSet
from dominosa.core.verdicts import Level
from dominosa.formats import Entry, entry_writer, is_text_format, read
from dominosa.formats.writing import text_writer
from dominosa.generator import Generated, generate_batch
from dominosa.generator.design import ShapeLike, make_design
from dominosa.render.items import puzzle_item, stand_in
from dominosa.render.options import Sheet

_OUTLINE = re.compile(r"[#._\s]+")
_SPACED_OUTLINE = re.compile(r"(?:[#._](?:\s+|\Z))+")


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
@click.option(
    "-o",
    "--output",
    metavar="FILE",
    help="Write a .pdf, .svg, .png, .txt, .csv, .json or .jsonl file.",
)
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
    output = None if output == "-" else output
    design = make_design(order, tiles, None if shape is None else _read_shape(shape), tall)
    inputs = [shape] if shape else []
    is_drawn = wants_drawing(output, sheet)
    if output is not None and is_drawn:
        check_sheet(output, sheet, stand_in(cells_of(design.shape), design.tiles), inputs)
    elif output is not None:
        _check_text_output(output, inputs)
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
    stops: list[BaseException] = []
    # What Ctrl-C leaves is worth keeping, but not at the cost of an earlier file.
    kept = (GaveUpError,) if output and Path(output).exists() else (GaveUpError, KeyboardInterrupt)
    with closing(batch):
        made = _until_stopped(progress(batch, count, "Generating"), kept, stops)
        if as_json or output is None:
            made = _shown(made, "jsonl" if as_json else "text")
        if output is None:
            written = sum(1 for _ in made)
        elif is_drawn:
            items = [puzzle_item(one.puzzle, one.solution, one.level) for one in made]
            print_items(items, output, sheet, inputs)
            written = len(items)
        else:
            written = _save(made, output, inputs)
    if stops:
        if output is not None:
            note(f"{output} holds only {written:,} of the {count:,} puzzles")
        raise stops[0]


def _read_shape(path: str) -> ShapeLike:
    text = read_text(path)
    if not _OUTLINE.fullmatch(text):
        return read(path)
    is_spaced = _SPACED_OUTLINE.fullmatch(text.strip())
    rows = ("".join(line.split()) if is_spaced else line.rstrip() for line in text.splitlines())
    return [row.replace("\t", " ") for row in rows if row]


def _check_text_output(output: str, inputs: list[str]) -> None:
    if not is_text_format(output):
        raise InputError(
            f"{output}: cannot tell the format from the name; end it in .pdf, .svg, .png, .txt, "
            ".csv, .json or .jsonl"
        )
    check_output(output, inputs)


def _until_stopped(
    batch: Iterator[Generated], kinds: tuple[type[BaseException], ...], stops: list[BaseException]
) -> Iterator[Generated]:
    """A batch that stops part of the way still yields what it found."""
    first = next(batch)
    try:
        yield from chain([first], batch)
    except kinds as stop:
        stops.append(stop)


def _shown(made: Iterable[Generated], format: str) -> Iterator[Generated]:
    with text_writer(lambda part: say(part.removesuffix("\n")), format) as add:
        for one in made:
            add(_entry(one))
            yield one


def _save(made: Iterable[Generated], output: str, inputs: list[str]) -> int:
    written = 0
    with entry_writer(output, inputs=inputs) as add:
        for one in made:
            add(_entry(one))
            written += 1
    note(f"wrote {output}")
    return written


def _entry(made: Generated) -> Entry:
    return Entry(made.puzzle, {"solution": made.solution, "level": made.level, "score": made.score})
