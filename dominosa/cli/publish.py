"""`dominosa print` and `convert`."""

from functools import partial

import click

from dominosa.actions.publish import TextOutput, drawn_output, text_format
from dominosa.cli.console import CONSOLE, Status, note, say, warn
from dominosa.cli.inputs import Inputs, puzzle_files
from dominosa.cli.options import GroupedHelp, time_limit_option
from dominosa.cli.outputs import SCREEN, Results, sheet_options
from dominosa.core.verdicts import Verdict
from dominosa.formats.registry import WRITTEN
from dominosa.formats.writing import TextWriter
from dominosa.kinds import Entry
from dominosa.render.options import Sheet


@click.command("print", cls=GroupedHelp)
@click.option(
    "-o", "--output", required=True, metavar="OUT", help="The .pdf, .svg, .png or .html file."
)
@sheet_options
@puzzle_files
@time_limit_option
def print_command(inputs: Inputs, output: str, sheet: Sheet, time_limit: float | None) -> Status:
    """Draw existing puzzles or square figures, with their levels and answers.

    A PDF is a worksheet. SVG and PNG give a picture of each puzzle, or whole pages if --paper or
    --per-page is set; several get numbered names. A saved position shows its progress.

    \b
    Examples:
      dominosa print puzzles/classic.txt -o classic.pdf --name-date
      dominosa print puzzles/classic.txt -o classic.png --pips
    """
    file = drawn_output(output, sheet, CONSOLE, inputs.paths, time_limit)

    def add(name: str, entry: Entry) -> Status:
        is_unknown = file.add_examined(entry, name).verdict is Verdict.UNKNOWN
        return Status.GAVE_UP if is_unknown else Status.DONE

    if not sheet.until:  # a nightly job needs only a few of its file's puzzles
        inputs = inputs.with_proofs(time_limit)
    return Results(file).save_after(lambda: inputs.run_entries(add))


@click.command("convert")
@puzzle_files
@click.option(
    "--to",
    type=click.Choice(sorted(WRITTEN), case_sensitive=False),
    help="The format to write.  [default: by the extension of -o, or else text]",
)
@click.option(
    "-o", "--output", default=SCREEN, metavar="FILE", help="Write to this file, not to the screen."
)
@time_limit_option
def convert_command(
    inputs: Inputs, to: str | None, output: str, time_limit: float | None
) -> Status:
    """Write puzzles or square figures in another text format.

    The format of each FILE is told by its content; - is standard input. tatham and link are the
    game ID and web link of Simon Tatham's Dominosa.
    dimacs, minizinc and dlx are the puzzle as a model for other solvers. uva maps every solution by
    tile numbers, as problem 211 of the UVa Online Judge does.

    \b
    Examples:
      dominosa convert puzzles/classic.txt --to link
      dominosa convert monday.csv tuesday.sav -o week.jsonl
      dominosa convert puzzles/records.txt -o record.cnf
    """
    if output == SCREEN:
        writer = TextWriter(partial(say, end=""), WRITTEN[to or "text"], time_limit)
        status = inputs.run_entries(lambda _, entry: writer.add(entry))
        writer.finish(warn)
        return status
    format = text_format(output, to)
    # Only numbered files have names that the user does not know already.
    listener = CONSOLE if format.holds_one else CONSOLE._replace(note=lambda text: None)
    file = TextOutput(output, format, listener, inputs.paths, time_limit)
    status = Results(file).save_after(lambda: inputs.run_entries(lambda _, one: file.add(one)))
    if not file.added:
        note(f"error: {output} was not written: there is no puzzle to put in it")
    return status
