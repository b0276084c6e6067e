"""`dominosa count`."""

import sys
from typing import TYPE_CHECKING

import click

from dominosa.cli.console import Status, say, say_json
from dominosa.cli.inputs import Inputs, puzzle_files
from dominosa.cli.options import json_option, time_limit_option
from dominosa.core.errors import TimeLimitError
from dominosa.core.puzzle import Puzzle
from dominosa.core.words import plural
from dominosa.kinds.grid import json_fields
from dominosa.solvers import COUNTERS, count

if TYPE_CHECKING:
    from dominosa.squares.puzzles import AnyFigure


@click.command("count")
@puzzle_files
@click.option(
    "--solver",
    type=click.Choice(COUNTERS),
    default=COUNTERS[0],
    show_default=True,
    help="auto and native count by parts. cpsat lists every solution, as a slow cross-check.",
)
@time_limit_option
@json_option
def command(inputs: Inputs, solver: str, time_limit: float | None, as_json: bool) -> Status:
    """Count solutions exactly, however many there are.

    If the time limit runs out, the count is a lower bound, and is marked as not exact.

    \b
    Example:
      dominosa count puzzles/most-solutions.txt
    """
    sys.set_int_max_str_digits(0)  # Python refuses to print a count of thousands of digits

    def handle(name: str, puzzle: Puzzle) -> Status:
        try:
            found, exact = count(puzzle, solver, time_limit=time_limit), True
        except TimeLimitError as error:
            found, exact = error.at_least, False
        if as_json:
            say_json({**json_fields(puzzle), "count": found, "exact": exact})
        elif exact:
            say(f"{name}: {plural(found, 'solution')}")
        elif not found:
            say(f"{name}: not exact: the time limit ran out before any solution was found")
        else:
            say(f"{name}: at least {plural(found, 'solution')} (not exact: the time limit ran out)")
        if not exact:
            return Status.GAVE_UP
        return Status.DONE if found else Status.NO

    def handle_figure(name: str, figure: "AnyFigure") -> Status:
        from dominosa.cli.squares.count import show_counts
        from dominosa.cli.squares.inputs import task_of

        method = "native" if solver == "auto" else solver
        return show_counts(task_of(name, figure), method, time_limit, as_json, like_grid=True)

    return inputs.run(handle, handle_figure)
