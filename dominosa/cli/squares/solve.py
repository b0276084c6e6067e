"""`dominosa squares solve`"""

from dataclasses import dataclass, replace
from itertools import islice

import click

from dominosa.cli.console import Status
from dominosa.cli.options import GroupedHelp, json_option, time_limit_option
from dominosa.cli.outputs import Results, finished, output_option
from dominosa.cli.sheets import sheet_options
from dominosa.cli.squares.inputs import FIGURE_HELP, Task, Tasks, figure_arguments
from dominosa.cli.squares.pictures import draw_layout
from dominosa.core.deadline import Deadline
from dominosa.core.errors import InputError, TimeLimitError
from dominosa.core.verdicts import Verdict
from dominosa.core.words import plural
from dominosa.kinds import Entry
from dominosa.render.options import Sheet
from dominosa.squares import CluePuzzle, Outcome, distinct_layouts, solve
from dominosa.squares.solve import differences, judge_open
from dominosa.squares.solvers import SOLVERS

_VERDICTS = {
    Verdict.UNIQUE: ("exactly one arrangement", Status.DONE),
    Verdict.MULTIPLE: ("more than one arrangement", Status.DONE),
    Verdict.NONE: ("no arrangement is possible", Status.NO),
    Verdict.UNKNOWN: ("the time limit ran out", Status.GAVE_UP),
}


@click.command("solve", cls=GroupedHelp, epilog=FIGURE_HELP)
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
    with Results(output, sheet, as_json, tasks.paths, time_limit=time_limit) as results:
        solving = Solving(results, solver, time_limit, require_unique)

        def handle(task: Task) -> Status:
            results.check_fits(Entry(task.figure).item())
            return solving.list_layouts(task, limit) if is_listing else solving.solve(task, seed)

        return finished(results.file, tasks.run(handle))


@dataclass(frozen=True)
class Solving:
    results: Results
    solver: str | None
    time_limit: float | None
    require_unique: bool

    def solve(self, task: Task, seed: int = 0) -> Status:
        if isinstance(task.item, CluePuzzle):
            puzzle = CluePuzzle(task.figure, task.conditions)
            outcome = solve(puzzle, solver=self.solver or "cpsat", time_limit=self.time_limit)
        else:
            deadline = Deadline(self.time_limit)
            outcome = judge_open(task.figure, task.conditions, seed, self.solver, deadline)
        status = self._show(task, outcome)
        return Status.NO if self.require_unique and outcome.verdict is Verdict.MULTIPLE else status

    def list_layouts(self, task: Task, limit: int | None) -> Status:
        listed, status = 0, Status.DONE
        try:
            found = distinct_layouts(
                task.figure, task.conditions, solver=self.solver, time_limit=self.time_limit
            )
            for listed, layout in enumerate(islice(found, limit), 1):
                self.results.add(Entry(layout), f"layout {listed}\n{draw_layout(layout)}")
        except TimeLimitError:
            status = Status.GAVE_UP
        if not listed:
            return self._show(task, Outcome(Verdict.UNKNOWN if status else Verdict.NONE))
        total = plural(listed, "essentially different layout")
        if status:
            raise TimeLimitError(f"the time limit ran out after {total}")
        self.results.remark(f"{task.place}: {'stopped at ' if listed == limit else ''}{total}")
        return status

    def _show(self, task: Task, outcome: Outcome) -> Status:
        results, layout, (meaning, status) = (
            self.results,
            outcome.layout,
            _VERDICTS[outcome.verdict],
        )
        puzzle = None
        if isinstance(task.item, CluePuzzle):
            puzzle = replace(task.item, clues=task.conditions, answer=layout)
        unsolved = {"grid": None, "solution": None}
        entry = Entry(puzzle or layout or task.figure, verdict=outcome.verdict, extras=unsolved)
        marked = differences(layout, outcome.other) if layout and outcome.other else []
        results.show(entry, draw_layout(layout, marked) if layout else "")
        if results.keeps_json or (puzzle and results.sheet.answers):
            results.keep(entry)
        elif layout:
            results.keep(Entry(layout))
        if puzzle or outcome.verdict is not Verdict.MULTIPLE:
            where = (
                "; another differs in the bracketed cells" if marked and not results.file else ""
            )
            results.remark(f"{task.place}: {outcome.verdict}: {meaning}{where}")
        return status
