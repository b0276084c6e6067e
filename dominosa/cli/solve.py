"""`dominosa solve`."""

from contextlib import closing, suppress
from dataclasses import dataclass
from itertools import chain, islice
from typing import TYPE_CHECKING

import click

from dominosa.cli.console import Status, ascii_only, note, say, say_json, terminal_width
from dominosa.cli.inputs import Inputs, puzzle_files
from dominosa.cli.options import json_option, time_limit_option
from dominosa.cli.waiting import waiting
from dominosa.core.cells import Cell, Solution
from dominosa.core.deadline import Deadline
from dominosa.core.errors import TimeLimitError
from dominosa.core.puzzle import Puzzle
from dominosa.core.verdicts import Verdict, verdict_for
from dominosa.core.words import plural
from dominosa.grids.corrections import SECONDS_TO_DIAGNOSE, Correction, diagnose
from dominosa.grids.kind import json_fields
from dominosa.grids.solve import SOLVERS, Result, solutions, solve, solver_named
from dominosa.grids.solvers.native import undecided_slots
from dominosa.render.terminal import draw_grid

if TYPE_CHECKING:
    from dominosa.squares.puzzles import AnyFigure

_CORRECTIONS_SHOWN = 5
_SECONDS_TO_COMPARE = 1.0


@click.command("solve")
@puzzle_files
@click.option(
    "--solver",
    type=click.Choice(SOLVERS),
    default=SOLVERS[0],
    show_default=True,
    help="OR-Tools' CP-SAT, or our own search, which starts faster.",
)
@click.option("--all", "wants_all", is_flag=True, help="Show every solution, as it is found.")
@click.option("--limit", type=click.IntRange(min=1), metavar="N", help="Like --all, but at most N.")
@click.option("--require-unique", is_flag=True, help="End with status 1 for several solutions.")
@time_limit_option
@json_option
def command(
    inputs: Inputs,
    solver: str,
    wants_all: bool,
    limit: int | None,
    require_unique: bool,
    time_limit: float | None,
    as_json: bool,
) -> Status:
    """Solve puzzles or square figures, and tell whether the solution is unique.

    For a grid with several solutions it shows where they differ. For one with none it says what is
    wrong, and which small corrections would mend it.

    \b
    Examples:
      dominosa solve puzzles/classic.txt
      dominosa solve puzzles/most-solutions.txt --limit 3 --json
    """

    def handle(name: str, puzzle: Puzzle) -> Status:
        solver_named(solver)  # importing OR-Tools does not count against the time limit
        task = _Task(name, puzzle, solver, Deadline(time_limit), as_json)
        verdict = task.list_solutions(limit) if wants_all or limit else task.solve()
        if verdict is Verdict.UNKNOWN:
            return Status.GAVE_UP
        is_refused = verdict is Verdict.NONE or (require_unique and verdict is Verdict.MULTIPLE)
        return Status.NO if is_refused else Status.DONE

    def handle_figure(name: str, figure: "AnyFigure") -> Status:
        from dominosa.cli.outputs import Results
        from dominosa.cli.squares.inputs import task_of
        from dominosa.cli.squares.solve import Solving

        solving = Solving(Results(as_json=as_json), solver, time_limit, require_unique)
        task = task_of(name, figure)
        return solving.list_layouts(task, limit) if wants_all or limit else solving.solve(task)

    return inputs.run(handle, handle_figure)


@dataclass(frozen=True)
class _Task:
    name: str
    puzzle: Puzzle
    solver: str
    deadline: Deadline
    as_json: bool

    def solve(self) -> Verdict:
        with waiting(self.name):
            result = solve(self.puzzle, self.solver, time_limit=self.deadline.remaining)
        self._show(result)
        return result.verdict

    def list_solutions(self, limit: int | None) -> Verdict:
        """UNKNOWN if the list was cut short by the time limit."""
        first: list[Solution] = []
        shown = 0
        search = solutions(self.puzzle, self.solver, time_limit=self.deadline.remaining)
        with closing(search):
            try:
                with waiting(self.name):
                    first.extend(islice(search, 2))  # the verdict goes on every line
                verdict = verdict_for(len(first))
                for shown, solution in enumerate(islice(chain(first, search), limit), 1):
                    self._show_one_of_many(solution, shown, verdict)
            except TimeLimitError:
                verdict = Verdict.UNKNOWN
        if not shown:
            self._show(Result(verdict, *first))
        elif verdict is Verdict.UNKNOWN:
            note(f"{self.name}: the time limit ran out after {plural(shown, 'solution')}")
        elif not self.as_json:
            is_cut = shown == limit and verdict is Verdict.MULTIPLE
            extent = "shown; the grid has several" if is_cut else "in all"
            say(f"{self.name}: {plural(shown, 'solution')} {extent}")
        return verdict

    def _show_one_of_many(self, solution: Solution, number: int, verdict: Verdict) -> None:
        if self.as_json:
            self._say_json(verdict, solution)
        else:
            say(f"{self.name}: solution {number:,}\n{self._drawn(solution)}")

    def _show(self, result: Result) -> None:
        if result.verdict is Verdict.NONE:
            self._show_diagnosis()
        elif self.as_json:
            others = {"other": result.other} if result.other else {}
            self._say_json(result.verdict, result.solution, **others)
        elif result.solution is None:
            say(f"{self.name}: unknown: the time limit ran out before any solution was found")
        elif result.other is not None:
            self._show_difference(result.solution, result.other)
        elif result.verdict is Verdict.UNIQUE:
            say(f"{self.name}: unique solution\n{self._drawn(result.solution)}")
        else:
            say(f"{self.name}: unknown: the time limit ran out; this solution may not be unique")
            say(self._drawn(result.solution))

    def _show_difference(self, solution: Solution, other: Solution) -> None:
        slots, which = set(solution) ^ set(other), "This one and another"
        with suppress(TimeLimitError):
            deadline = Deadline(min(_SECONDS_TO_COMPARE, self.deadline.remaining))
            slots, which = set(undecided_slots(self.puzzle, deadline)), "They"
        cells = set(chain.from_iterable(slots))
        say(f"{self.name}: multiple solutions\n{self._drawn(solution, cells)}")
        say(f"{which} differ in the {len(cells):,} cells in brackets.")

    def _show_diagnosis(self) -> None:
        found = diagnose(self.puzzle, time_limit=min(SECONDS_TO_DIAGNOSE, self.deadline.remaining))
        if self.as_json:
            self._say_json(
                Verdict.NONE,
                None,
                tiles=str(self.puzzle.tiles),
                problems=found.problems,
                corrections=list(map(_correction_fields, found.corrections)),
                corrections_complete=found.complete,
            )
            return
        tiles = str(self.puzzle.tiles)
        say(f"{self.name}: no solution with the tile set {tiles if len(tiles) < 40 else 'listed'}")
        for line in (*found.problems, *found.corrections[:_CORRECTIONS_SHOWN]):
            say(str(line))
        if (hidden := len(found.corrections) - _CORRECTIONS_SHOWN) > 0:
            say(f"--json lists {plural(hidden, 'more correction')}.")
        if not found.complete:
            say("Time ran out before all corrections were tried.")
        elif not found.corrections:
            say("No small correction gives it a solution.")

    def _say_json(self, verdict: Verdict, solution: Solution | None, **others: object) -> None:
        say_json({**json_fields(self.puzzle), "verdict": verdict, "solution": solution, **others})

    def _drawn(self, solution: Solution, marked: set[Cell] | None = None) -> str:
        grid = self.puzzle.grid
        return draw_grid(
            grid,
            solution,
            marked_cells=marked or (),
            ascii_only=ascii_only(),
            room=terminal_width(),
        )


def _correction_fields(correction: Correction) -> dict[str, object]:
    changes = [{"cell": cell, "from": old, "to": new} for cell, old, new in correction.changes]
    return {"changes": changes, "verdict": correction.verdict, "text": str(correction)}
