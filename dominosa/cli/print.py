"""`dominosa print`"""

import click

from dominosa.actions.output import Output
from dominosa.cli.console import CONSOLE, Status, warn
from dominosa.cli.inputs import Inputs, puzzle_files
from dominosa.cli.options import GroupedHelp, time_limit_option
from dominosa.cli.outputs import finished
from dominosa.cli.sheets import sheet_options
from dominosa.core.verdicts import Verdict
from dominosa.kinds import Entry
from dominosa.render.options import Sheet


@click.command("print", cls=GroupedHelp)
@click.option(
    "-o", "--output", required=True, metavar="OUT", help="The .pdf, .svg, .png or .html file."
)
@sheet_options
@puzzle_files
@time_limit_option
def command(inputs: Inputs, output: str, sheet: Sheet, time_limit: float | None) -> Status:
    """Draw existing puzzles or square figures, with their levels and answers.

    A PDF is a worksheet. SVG and PNG give a picture of each puzzle, or whole pages if --paper or
    --per-page is set; several get numbered names. A saved position shows its progress.

    \b
    Examples:
      dominosa print puzzles/classic.txt -o classic.pdf --name-date
      dominosa print puzzles/classic.txt -o classic.png --pips
    """
    with Output(
        output,
        sheet=sheet,
        must_draw=True,
        inputs=inputs.paths,
        time_limit=time_limit,
        listener=CONSOLE,
    ) as out:

        def add(name: str, entry: Entry) -> Status:
            examined = entry.examined(time_limit)
            if examined.fault:
                warn(f"puzzle {(sheet.first_number or 1) + out.added} ({name}): {examined.fault}")
            out.add(examined)
            return Status.GAVE_UP if examined.verdict is Verdict.UNKNOWN else Status.DONE

        return finished(out, inputs.run_entries(add))
