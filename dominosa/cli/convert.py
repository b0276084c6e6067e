"""`dominosa convert`."""

import click

from dominosa.actions.output import SCREEN, Output
from dominosa.cli.console import CONSOLE, Status, note
from dominosa.cli.inputs import Inputs, puzzle_files
from dominosa.cli.options import time_limit_option
from dominosa.cli.outputs import finished
from dominosa.formats.registry import WRITTEN


@click.command("convert")
@puzzle_files
@click.option(
    "--to",
    "format",
    type=click.Choice(sorted(WRITTEN), case_sensitive=False),
    help="The format to write.  [default: by the extension of -o, or else text]",
)
@click.option(
    "-o", "--output", default=SCREEN, metavar="FILE", help="Write to this file, not to the screen."
)
@time_limit_option
def command(inputs: Inputs, format: str | None, output: str, time_limit: float | None) -> Status:
    """Write puzzles or square figures in another text format.

    The format of each FILE is told by its content; - is standard input. tatham and link are the
    game ID and web link of Simon Tatham's Dominosa, and puzzlink is a link to puzz.link. dimacs,
    minizinc and dlx are the puzzle as a model for other solvers. uva maps every solution by tile
    numbers, as problem 211 of the UVa Online Judge does.

    \b
    Examples:
      dominosa convert puzzles/classic.txt --to link
      dominosa convert monday.csv tuesday.sav -o week.jsonl
    """
    quiet = CONSOLE._replace(note=lambda text: None)
    with Output(
        output, format=format, inputs=inputs.paths, time_limit=time_limit, listener=quiet
    ) as out:
        status = finished(out, inputs.run_entries(lambda _, entry: out.add(entry)))
    if not out.added and output != SCREEN:
        note(f"error: {output} was not written: there is no puzzle to put in it")
    return status
