"""`dominosa convert`."""

import click

from dominosa.cli.console import Status, say, warn
from dominosa.cli.inputs import Inputs, puzzle_files
from dominosa.cli.options import time_limit_option
from dominosa.core.words import listing
from dominosa.formats.entries import Entry
from dominosa.formats.writing import FORMATS, GRID_ONLY_FORMATS, entry_writer, text_writer


@click.command("convert")
@puzzle_files
@click.option(
    "--to",
    "format",
    type=click.Choice(FORMATS, case_sensitive=False),
    help="The format to write.  [default: by the extension of -o, or else text]",
)
@click.option("-o", "--output", metavar="FILE", help="Write to this file, not to the screen.")
@time_limit_option
def command(
    inputs: Inputs, format: str | None, output: str | None, time_limit: float | None
) -> Status:
    """Write puzzles in another text format.

    The format of each FILE is told by its content; - is standard input. tatham and link are the
    game ID and web link of Simon Tatham's Dominosa. uva maps every solution by tile numbers, as
    problem 211 of the UVa Online Judge does.

    \b
    Examples:
      dominosa convert puzzles/classic.txt --to link
      dominosa convert monday.csv tuesday.sav -o week.jsonl
    """
    if output is None or output == "-":
        writer = text_writer(
            lambda part: say(part.removesuffix("\n")), format or "text", time_limit
        )
    else:
        writer = entry_writer(output, format, inputs.paths, time_limit)
    lost: set[str] = set()
    with writer as add:

        def convert(name: str, entry: Entry) -> None:
            add(entry)
            if format in GRID_ONLY_FORMATS:
                lost.update(["titles"] * bool(entry.puzzle.title))
                lost.update(["progress"] * bool(entry.puzzle.placed or entry.puzzle.walls))

        status = inputs.run_entries(convert)
    if status and output not in (None, "-"):
        warn(f"{output} holds only the puzzles that had no error")
    if lost:
        warn(f"the {format} format leaves out {listing(sorted(lost, reverse=True))}")
    return status
