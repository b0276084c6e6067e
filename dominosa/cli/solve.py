"""`dominosa solve`."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import islice
from typing import TYPE_CHECKING, Any

import click

from dominosa.actions.solve import SolveReport, answered, solve_entry, with_verdict
from dominosa.cli.console import Status, draw, note, say, waiting, with_flags
from dominosa.cli.figures import condition_options, puzzles_or_figures, refuse_figure_flags
from dominosa.cli.inputs import Inputs, from_position_option, note_ignored_moves
from dominosa.cli.options import POSITIVE, GroupedHelp, json_option, time_limit_option
from dominosa.cli.outputs import Results, output_option, results_for, sheet_options
from dominosa.core.cells import Cell, Solution
from dominosa.core.errors import TimeLimitError
from dominosa.core.position import Progress
from dominosa.core.verdicts import Verdict
from dominosa.core.words import plural
from dominosa.grids.corrections import Correction, Diagnosis
from dominosa.grids.solve import SOLVERS, Result
from dominosa.kinds import Entry, Search
from dominosa.render.options import Sheet

if TYPE_CHECKING:
    from dominosa.squares.puzzles import Layout

_CORRECTIONS_SHOWN = 5
_ARRANGEMENTS = {
    Verdict.UNIQUE: "exactly one arrangement",
    Verdict.MULTIPLE: "more than one arrangement",
    Verdict.NONE: "no arrangement is possible",
    Verdict.UNKNOWN: "the time limit ran out",
}


@click.command("solve", cls=GroupedHelp)
@puzzles_or_figures
@condition_options
@click.option(
    "--solver",
    type=click.Choice(SOLVERS),
    help="OR-Tools' CP-SAT, or our own search, which starts faster.  "
    "[default: cpsat for a puzzle, and the quicker one for laying out a figure]",
)
@from_position_option
@click.option("--seed", type=int, default=0, show_default=True, help="Picks a figure's layout.")
@click.option(
    "--all",
    "wants_all",
    is_flag=True,
    help="Show every solution; of a figure, the essentially different layouts.",
)
@click.option("--limit", type=POSITIVE, metavar="N", help="Like --all, but at most N.")
@click.option("--require-unique", is_flag=True, help="End with status 1 for several.")
@time_limit_option
@json_option
@output_option
@sheet_options
def command(
    inputs: Inputs,
    search: Search,
    wants_all: bool,
    limit: int | None,
    require_unique: bool,
    as_json: bool,
    output: str | None,
    sheet: Sheet,
    **settings: Any,
) -> Status:
    """Solve puzzles or lay out square figures, and tell whether the solution is unique.

    For a grid with several solutions it shows where they differ. For one with none it says what is
    wrong, and which small corrections would mend it.

    A drawing shows the solution. With --answers, it shows a puzzle to be solved.

    \b
    Examples:
      dominosa solve puzzles/classic.txt
      dominosa solve puzzles/most-solutions.txt --limit 3 --json
      dominosa solve classic --pin r1c8=6 --seed 2
      dominosa solve classic --all -o layouts.pdf
    """
    search = search._replace(**settings)
    lists = wants_all or limit is not None
    if search.solver != "native" and not lists:
        inputs = inputs.with_proofs(search.time_limit)
    results = results_for(output, sheet, as_json, inputs.paths, search.time_limit)

    def handle(name: str, entry: Entry) -> Status:
        if entry.kind.is_grid:
            refuse_figure_flags()
        note_ignored_moves(name, entry, search.from_position)
        if results.draws:
            results.check_fits(entry.item())
            if not search.from_position:  # or they would be drawn beside an answer without them
                entry = entry.without_moves()
        solving = _OnGrid if entry.kind.is_grid else _OnFigure
        task = solving(name, entry, search, results, keeps_puzzle=bool(sheet.answers))
        return task.run(lists, limit, require_unique)

    return results.save_after(lambda: inputs.run_puzzles(handle))


def _status(verdict: Verdict, require_unique: bool) -> Status:
    if verdict is Verdict.UNKNOWN:
        return Status.GAVE_UP
    is_refused = verdict is Verdict.NONE or (require_unique and verdict is Verdict.MULTIPLE)
    return Status.NO if is_refused else Status.DONE


@dataclass(frozen=True)
class _Task:
    """With `keeps_puzzle`, a file gets the puzzle with its answer, and not just the solution."""

    name: str
    entry: Entry
    search: Search
    results: Results
    keeps_puzzle: bool

    @property
    def _whence(self) -> str:
        return " from this position" if self.search.from_position and self.entry.position else ""

    def _remark(self, text: str) -> None:
        self.results.remark(f"{self.name}: {text}")

    def _say_mistakes(self, report: SolveReport) -> None:
        for mistake in report.mistakes:
            self.results.remark(mistake.text)


class _OnGrid(_Task):
    def run(self, lists: bool, limit: int | None, require_unique: bool) -> Status:
        verdict = self._list(limit) if lists else self._solve()
        return _status(verdict, require_unique)

    def _solve(self) -> Verdict:
        with waiting(self.name):
            report = solve_entry(self.entry, self.search, compare=not self.results.as_json)
        self._show(report)
        return report.found.verdict

    def _list(self, limit: int | None) -> Verdict:
        found = with_verdict(self.entry.kind.solutions(self.entry.subject, self.search))
        shown = 0
        verdict = Verdict.NONE
        try:
            for shown, (solution, verdict) in enumerate(islice(found, limit), 1):
                self._keep(verdict, solution)
                if self._is_on_screen:
                    say(f"{self.name}: solution {shown:,}")
                    self._draw(solution)
        except TimeLimitError:
            verdict = Verdict.UNKNOWN
        if verdict is Verdict.NONE:
            return self._solve()
        if not shown:
            self._show(SolveReport(Result(verdict)))
        elif verdict is Verdict.UNKNOWN:
            note(f"{self.name}: the time limit ran out after {plural(shown, 'solution')}")
        else:
            is_cut = shown == limit and verdict is Verdict.MULTIPLE
            extent = "shown; the grid has several" if is_cut else "in all"
            self._remark(f"{plural(shown, 'solution')} {extent}{self._whence}")
        return verdict

    def _show(self, report: SolveReport) -> None:
        result = report.found
        assert isinstance(result, Result)
        if report.diagnosis:
            self._show_diagnosis(report.diagnosis)
            return
        details: dict[str, object] = {"other": result.other} if result.other else {}
        if report.mistakes:
            details["problems"] = [mistake.text for mistake in report.mistakes]
        self._keep(result.verdict, result.solution, **details)
        self._remark(self._headline(result))
        self._say_mistakes(report)
        if result.solution is None or not self._is_on_screen:
            return
        if report.differences is None:
            self._draw(result.solution)
            return
        cells, is_of_all = report.differences
        self._draw(result.solution, cells)
        which = "They" if is_of_all else "This one and another"
        say(f"{which} differ in the {len(cells):,} cells in brackets.")

    def _headline(self, result: Result) -> str:
        match result.verdict:
            case Verdict.UNIQUE:
                return f"unique solution{self._whence}"
            case Verdict.MULTIPLE:
                return f"multiple solutions{self._whence}"
            case Verdict.NONE:
                return f"no solution{self._whence}"
        if result.solution is None:
            return "unknown: the time limit ran out before any solution was found"
        return "unknown: the time limit ran out; this solution may not be unique"

    def _show_diagnosis(self, found: Diagnosis) -> None:
        tiles = str(self.entry.puzzle.tiles)
        problems = list(map(with_flags, found.problems))
        self._keep(
            Verdict.NONE,
            None,
            tiles=tiles,
            problems=problems,
            corrections=list(map(_correction_fields, found.corrections)),
            corrections_complete=found.complete,
        )
        self._remark(f"no solution with the tile set {tiles if len(tiles) < 40 else 'listed'}")
        lines = [*problems, *map(str, found.corrections[:_CORRECTIONS_SHOWN])]
        if (hidden := len(found.corrections) - _CORRECTIONS_SHOWN) > 0:
            lines.append(f"--json lists {plural(hidden, 'more correction')}.")
        if not found.complete:
            lines.append("Time ran out before all corrections were tried.")
        elif not found.corrections:
            lines.append("No small correction gives it a solution.")
        for line in lines:
            self.results.remark(line)

    def _keep(self, verdict: Verdict, solution: Solution | None, **details: object) -> None:
        """Give a result to --json and to the file."""
        results = self.results
        record = Entry(
            self.entry.subject, extras={"verdict": verdict, "solution": solution, **details}
        )
        results.show(record, "")
        if results.keeps_json:
            results.keep(record)
        elif solution and self.keeps_puzzle:
            results.keep(replace(self.entry, solution=solution, verdict=verdict))
        elif solution and results.file:
            results.keep(self.entry.at_position(Progress(placed=solution)))

    @property
    def _is_on_screen(self) -> bool:
        return not (self.results.as_json or self.results.file)

    def _draw(self, solution: Solution, marked: Iterable[Cell] = ()) -> None:
        say(draw(self.entry.puzzle.grid, solution, marked_cells=marked))


def _correction_fields(correction: Correction) -> dict[str, object]:
    changes = [{"cell": cell, "from": old, "to": new} for cell, old, new in correction.changes]
    return {"changes": changes, "verdict": correction.verdict, "text": str(correction)}


class _OnFigure(_Task):
    def run(self, lists: bool, limit: int | None, require_unique: bool) -> Status:
        if not (lists and self._list(limit)):
            return _status(self._solve(), require_unique)
        if require_unique:  # one layout may stand for many
            return _status(solve_entry(self.entry, self.search).found.verdict, require_unique)
        return Status.DONE

    def _list(self, limit: int | None) -> int:
        listed, noun = 0, "essentially different layout"
        try:
            found = self.entry.kind.solutions(self.entry.subject, self.search)
            for listed, layout in enumerate(islice(found, limit), 1):
                drawn = draw(layout.grid, layout.dominoes)
                self.results.add(Entry(layout), f"layout {listed}\n{drawn}")
        except TimeLimitError:
            if not listed:
                self._show(None, Verdict.UNKNOWN)
            raise TimeLimitError(f"the time limit ran out after {plural(listed, noun)}") from None
        if listed:
            extent = "stopped at " if listed == limit else ""
            self._remark(f"{extent}{plural(listed, noun)}{self._whence}")
        return listed

    def _solve(self) -> Verdict:
        with waiting(self.name):
            report = solve_entry(self.entry, self.search)
        outcome = report.found
        assert not isinstance(outcome, Result)
        marked = report.differences.cells if report.differences else ()
        self._show(outcome.layout, outcome.verdict, marked)
        self._say_mistakes(report)
        return outcome.verdict

    def _show(self, layout: "Layout | None", verdict: Verdict, marked: Iterable[Cell] = ()) -> None:
        results = self.results
        entry = answered(self.entry, self.search, layout, verdict)
        is_puzzle = entry.kind.name == "clue puzzle"
        results.show(
            entry, draw(layout.grid, layout.dominoes, marked_cells=marked) if layout else ""
        )
        if results.keeps_json or (is_puzzle and self.keeps_puzzle):
            results.keep(entry)
        elif layout:
            results.keep(Entry(layout))
        if is_puzzle or verdict is not Verdict.MULTIPLE:
            words = f"{verdict}: {_ARRANGEMENTS[verdict]}{self._whence}"
            if marked and not results.file:
                words += "; another differs in the bracketed cells"
            self._remark(words)
