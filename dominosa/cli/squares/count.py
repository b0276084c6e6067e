"""`dominosa squares count`"""

from dataclasses import asdict

import click

from dominosa.cli.console import Status, note, say, say_json
from dominosa.cli.options import json_option, time_limit_option
from dominosa.cli.squares.inputs import FIGURE_HELP, Task, Tasks, figure_arguments
from dominosa.core.cells import cell_name, slot_name
from dominosa.squares import Counts, count
from dominosa.squares.solvers import LISTABLE_ORDER, SOLVERS

_MEANINGS = {
    "solutions": "arrangements, counting once those that differ by turning the figure",
    "arrangements": "ways to lay the tiles with the figure held still",
    "patterns": "ways to number the squares, whatever the tiles' outlines",
    "distinct": "arrangements up to renumbering, turning and mirroring",
}


@click.command("count", epilog=FIGURE_HELP)
@figure_arguments
@click.option(
    "--solver",
    type=click.Choice(SOLVERS),
    default="cpsat",
    show_default=True,
    help="Two independent methods.",
)
@time_limit_option
@json_option
def command(tasks: Tasks, solver: str, time_limit: float | None, as_json: bool) -> Status:
    """Count the ways to fill a figure.

    \b
    Examples:
      dominosa squares count
      dominosa squares count --pin r1c8=6
      dominosa squares count --rows 5,4,5 --solver native
    """
    return tasks.run(lambda task: show_counts(task, solver, time_limit, as_json))


def show_counts(
    task: Task,
    solver: str,
    time_limit: float | None,
    as_json: bool,
    marks: dict[str, bool] | None = None,
) -> Status:
    """With `marks`, the JSON is like a grid's line: it has those keys, and `count`."""
    if task.figure.order > LISTABLE_ORDER and time_limit is None and not task.conditions:
        note("a count this large may never end; --time-limit gives a lower bound")
    counts = count(
        task.figure, task.conditions, walls=task.walls, solver=solver, time_limit=time_limit
    )
    if as_json:
        record = {**asdict(counts), "figure": task.figure.outline}
        say_json(record if marks is None else record | {"count": counts.solutions, **marks})
    else:
        say("\n".join([_heading(task), *_table(counts)]))
    if not counts.exact:
        return Status.GAVE_UP
    return Status.DONE if counts.arrangements else Status.NO


def _heading(task: Task) -> str:
    figure, conditions = task.figure, task.conditions
    facts = [f"{len(figure.squares)} squares", f"tiles 0-0 to {figure.order}-{figure.order}"]
    pins = {(figure.square_at(cell), n): cell for cell, n in reversed(conditions.pins)}
    facts += [f"{cell_name(cell)}={n}" for (_, n), cell in sorted(pins.items())]
    facts += [f"no {number} on the rim" for number in conditions.off_rim]
    facts += [f"a domino on {slot_name(slot)}" for slot in conditions.dominoes]
    facts += [f"a wall across {slot_name(slot)}" for slot in task.walls]
    return f"{task.place}: {', '.join(facts)}"


def _table(counts: Counts) -> list[str]:
    if not counts.exact and not counts.arrangements:
        return ["not exact: the time limit ran out before any layout was found"]
    bound = "" if counts.exact else "at least "
    values = {
        key: f"{bound}{value:,}" for key in _MEANINGS if (value := getattr(counts, key)) is not None
    }
    width = max(map(len, values.values()))
    lines = [f"{key:<12}  {value:>{width}}  {_MEANINGS[key]}" for key, value in values.items()]
    return lines if counts.exact else [*lines, "not exact: the time limit ran out"]
