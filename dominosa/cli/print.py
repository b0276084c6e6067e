"""`dominosa print`"""

import click

from dominosa.cli.console import Status, warn
from dominosa.cli.inputs import Inputs, puzzle_files
from dominosa.cli.options import time_limit_option
from dominosa.cli.sheets import check_sheet, print_items, sheet_options
from dominosa.core.puzzle import Puzzle
from dominosa.core.verdicts import Verdict
from dominosa.render.items import Item
from dominosa.render.options import Sheet
from dominosa.render.printing import examine, item_of


@click.command("print")
@click.option(
    "-o", "--output", required=True, metavar="OUT", help="The .pdf, .svg or .png file to write."
)
@sheet_options
@puzzle_files
@time_limit_option
def command(inputs: Inputs, output: str, sheet: Sheet, time_limit: float | None) -> Status:
    """Draw existing puzzles as a sheet or picture, with their levels and answers.

    A PDF is a worksheet. SVG and PNG give a picture of each puzzle, or whole pages if --paper or
    --per-page is set; several get numbered names. A saved position shows its progress.

    \b
    Examples:
      dominosa print puzzles/classic.txt -o classic.pdf --name-date
      dominosa print puzzles/classic.txt -o classic.png --pips
    """
    check_sheet(output, sheet, inputs=inputs.paths)
    items: list[Item] = []

    def add(name: str, puzzle: Puzzle) -> Status:
        examined = examine(puzzle, time_limit)
        if examined.fault:
            warn(f"{name}: {examined.fault}")
        items.append(item_of(examined))
        return Status.GAVE_UP if examined.verdict is Verdict.UNKNOWN else Status.DONE

    status = inputs.run(add)
    if items:
        print_items(items, output, sheet, inputs.paths)
    return status
