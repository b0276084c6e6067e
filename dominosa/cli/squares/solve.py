"""`dominosa squares solve`"""

from dataclasses import replace
from itertools import islice

import click

from dominosa.cli.console import Status
from dominosa.cli.options import json_option, time_limit_option
from dominosa.cli.sheets import sheet_options
from dominosa.cli.squares.inputs import FIGURE_HELP, Task, Tasks, figure_arguments
from dominosa.cli.squares.outputs import Results, draw_layout, output_option
from dominosa.core.cells import Cell
from dominosa.core.deadline import Deadline
from dominosa.core.errors import InputError, NoSolutionError, TimeLimitError
from dominosa.core.verdicts import Verdict
from dominosa.core.words import plural
from dominosa.render.options import Sheet
from dominosa.squares import CluePuzzle, Layout, Outcome, distinct_layouts, lay_out, solve, to_json
from dominosa.squares.conditions import free_numbers
from dominosa.squares.records import layout_fields
from dominosa.squares.searching import SOLVERS

_VERDICTS = {
    Verdict.UNIQUE: ("exactly one arrangement", Status.DONE),
    Verdict.MULTIPLE: ("more than one arrangement", Status.DONE),
    Verdict.NONE: ("no arrangement is possible", Status.NO),
    Verdict.UNKNOWN: ("the time limit ran out", Status.GAVE_UP),
}


@click.command("solve", epilog=FIGURE_HELP)
@figure_arguments
@click.option("--seed", type=int, default=0, show_default=True, help="Picks the layout.")
@click.option("--all", "list_all", is_flag=True, help="List the essentially different layouts.")
@click.option("--limit", type=click.IntRange(min=1), metavar="N", help="List at most N of them.")
@click.option("--require-unique", is_flag=True, help="End with status 1 unless there is just one.")
@click.option(
    "--solver",
    type=click.Choice(SOLVERS),
    help="[default: cpsat for a clue puzzle, otherwise the quicker one]",
)
@time_limit_option
@json_option
@output_option
@sheet_options
def command(
    tasks: Tasks,
    seed: int,
    list_all: bool,
    limit: int | None,
    require_unique: bool,
    solver: str | None,
    time_limit: float | None,
    as_json: bool,
    output: str | None,
    sheet: Sheet,
) -> Status:
    """Lay out a figure, or solve a clue puzzle.

    A drawing shows the finished layout. With --answers, it shows a clue puzzle to be solved.

    \b
    Examples:
      dominosa squares solve --pin r1c8=6 --seed 2
      dominosa squares solve --all -o layouts.pdf
      dominosa squares solve puzzles/figure-clues.txt
    """
    is_listing = list_all or limit is not None
    if is_listing and require_unique:
        raise InputError("--require-unique does not go with --all or --limit")
    results = Results(output, sheet, as_json, tasks.paths)

    def handle(task: Task) -> Status:
        results.check_fits(task.figure)
        if is_listing:
            return _list(task, results, limit, solver, time_limit)
        outcome = _outcome(task, seed, solver, Deadline(time_limit))
        status = _show(task, outcome, results)
        return Status.NO if require_unique and outcome.verdict is Verdict.MULTIPLE else status

    status = tasks.run(handle)
    results.save()
    return status


def _outcome(task: Task, seed: int, solver: str | None, deadline: Deadline) -> Outcome:
    figure, conditions = task.figure, task.conditions
    puzzle = CluePuzzle(figure, conditions)
    if isinstance(task.item, CluePuzzle):
        return solve(puzzle, solver=solver or "cpsat", time_limit=deadline.remaining)
    try:
        layout = lay_out(
            figure, conditions, seed=seed, solver=solver, time_limit=deadline.remaining
        )
    except NoSolutionError:
        return Outcome(Verdict.NONE)
    except TimeLimitError:
        return Outcome(Verdict.UNKNOWN)
    if len(free_numbers(figure, conditions)) > 1:  # swapping two gives another arrangement
        return Outcome(Verdict.MULTIPLE, layout)
    judged = solve(puzzle, solver=solver or "cpsat", time_limit=deadline.remaining)
    return Outcome(judged.verdict, layout)


def _show(task: Task, outcome: Outcome, results: Results) -> Status:
    layout, (meaning, status) = outcome.layout, _VERDICTS[outcome.verdict]
    puzzle = None
    if isinstance(task.item, CluePuzzle):
        puzzle = replace(task.item, clues=task.conditions, answer=layout)
    record = to_json(puzzle or task.figure) | {"verdict": outcome.verdict}
    record |= layout_fields(layout) if layout else {"grid": None, "solution": None}
    marked = _differences(layout, outcome.other) if layout and outcome.other else []
    drawn = puzzle if puzzle and results.sheet.answers else layout
    results.add(drawn, draw_layout(layout, marked) if layout else "", record)
    if puzzle or outcome.verdict is not Verdict.MULTIPLE:
        where = "; another differs in the bracketed cells" if marked and results.is_shown else ""
        results.remark(f"{task.place}: {outcome.verdict}: {meaning}{where}")
    return status


def _differences(layout: Layout, other: Layout) -> list[Cell]:
    moved = {cell for slot in set(layout.dominoes) - set(other.dominoes) for cell in slot}
    one, two = layout.grid, other.grid
    return [(r, c) for r, c in layout.figure.cells if (r, c) in moved or one[r][c] != two[r][c]]


def _list(
    task: Task, results: Results, limit: int | None, solver: str | None, time_limit: float | None
) -> Status:
    listed, status = 0, Status.DONE
    try:
        found = distinct_layouts(task.figure, task.conditions, solver=solver, time_limit=time_limit)
        for listed, layout in enumerate(islice(found, limit), 1):
            results.add(layout, f"layout {listed}\n{draw_layout(layout)}", to_json(layout))
    except TimeLimitError:
        status = Status.GAVE_UP
    if not listed:
        verdict = Verdict.UNKNOWN if status else Verdict.NONE
        return _show(task, Outcome(verdict), results)
    total = plural(listed, "essentially different layout")
    if status:
        raise TimeLimitError(f"the time limit ran out after {total}")
    results.remark(f"{task.place}: {'stopped at ' if listed == limit else ''}{total}")
    return status
