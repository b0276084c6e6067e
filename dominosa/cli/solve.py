"""`dominosa solve`, and what `squares solve` shares with it."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING, Any

import click

from dominosa.actions.solve import SolveReport, answered, solve_entry, with_verdict
from dominosa.cli.console import Status, draw, note, say, say_json, waiting, with_flags
from dominosa.cli.inputs import Inputs, puzzle_files
from dominosa.cli.options import POSITIVE, json_option, time_limit_option
from dominosa.core.errors import TimeLimitError
from dominosa.core.puzzle import Puzzle
from dominosa.core.verdicts import Verdict
from dominosa.core.words import plural
from dominosa.grids.corrections import Correction, Diagnosis
from dominosa.grids.solve import SOLVERS, Result
from dominosa.kinds import Entry, Search

if TYPE_CHECKING:
    from dominosa.cli.outputs import Results

_CORRECTIONS_SHOWN = 5
_ARRANGEMENTS = {
    Verdict.UNIQUE: "exactly one arrangement",
    Verdict.MULTIPLE: "more than one arrangement",
    Verdict.NONE: "no arrangement is possible",
    Verdict.UNKNOWN: "the time limit ran out",
}


def listing_options(command: Any) -> Any:
    for option in (
        click.option("--require-unique", is_flag=True, help="End with status 1 for several."),
        click.option("--limit", type=POSITIVE, metavar="N", help="Like --all, but at most N."),
        click.option(
            "--all",
            "wants_all",
            is_flag=True,
            help="Show every solution; of a figure, the essentially different layouts.",
        ),
    ):
        command = option(command)
    return command


@click.command("solve")
@puzzle_files
@click.option(
    "--solver",
    type=click.Choice(SOLVERS),
    default=SOLVERS[0],
    show_default=True,
    help="OR-Tools' CP-SAT, or our own search, which starts faster.",
)
@listing_options
@time_limit_option
@json_option
def command(
    inputs: Inputs, solver: str, time_limit: float | None, as_json: bool, **listing: Any
) -> Status:
    """Solve puzzles or square figures, and tell whether the solution is unique.

    For a grid with several solutions it shows where they differ. For one with none it says what is
    wrong, and which small corrections would mend it.

    \b
    Examples:
      dominosa solve puzzles/classic.txt
      dominosa solve puzzles/most-solutions.txt --limit 3 --json
    """
    search = Search(solver, time_limit)

    def handle(name: str, entry: Entry) -> Status:
        if entry.kind.is_grid:
            return _OnGrid(name, entry, search, as_json).run(**listing)
        from dominosa.cli.outputs import Results

        return OnFigure(name, entry, search, Results(as_json=as_json)).run(**listing)

    return inputs.run_puzzles(handle)


def _status(verdict: Verdict, require_unique: bool) -> Status:
    if verdict is Verdict.UNKNOWN:
        return Status.GAVE_UP
    is_refused = verdict is Verdict.NONE or (require_unique and verdict is Verdict.MULTIPLE)
    return Status.NO if is_refused else Status.DONE


@dataclass(frozen=True)
class _OnGrid:
    name: str
    entry: Entry
    search: Search
    as_json: bool

    def run(self, wants_all: bool, limit: int | None, require_unique: bool) -> Status:
        verdict = self._list(limit) if wants_all or limit else self._solve()
        return _status(verdict, require_unique)

    def _solve(self) -> Verdict:
        with waiting(self.name):
            report = solve_entry(self.entry, self.search, compare=not self.as_json)
        self._show(report)
        return Verdict(report.found.verdict)

    def _list(self, limit: int | None) -> Verdict:
        found = with_verdict(self.entry.kind.solutions(self.entry.subject, self.search))
        shown, verdict = 0, Verdict.NONE
        try:
            for shown, (solution, verdict) in enumerate(islice(found, limit), 1):
                if self.as_json:
                    self._say_json(verdict=verdict, solution=solution)
                else:
                    say(f"{self.name}: solution {shown:,}\n{self._drawn(solution)}")
        except TimeLimitError:
            verdict = Verdict.UNKNOWN
        if verdict is Verdict.NONE:
            return self._solve()
        if not shown:
            self._show(SolveReport(Result(verdict)))
        elif verdict is Verdict.UNKNOWN:
            note(f"{self.name}: the time limit ran out after {plural(shown, 'solution')}")
        elif not self.as_json:
            is_cut = shown == limit and verdict is Verdict.MULTIPLE
            extent = "shown; the grid has several" if is_cut else "in all"
            say(f"{self.name}: {plural(shown, 'solution')} {extent}")
        return verdict

    def _show(self, report: SolveReport) -> None:
        result: Result = report.found
        if report.diagnosis:
            self._show_diagnosis(self.entry.subject, report.diagnosis)
        elif self.as_json:
            others = {"other": result.other} if result.other else {}
            self._say_json(verdict=result.verdict, solution=result.solution, **others)
        elif result.solution is None:
            say(f"{self.name}: unknown: the time limit ran out before any solution was found")
        elif report.differences:
            cells, is_of_all = report.differences
            say(f"{self.name}: multiple solutions\n{self._drawn(result.solution, cells)}")
            which = "They" if is_of_all else "This one and another"
            say(f"{which} differ in the {len(cells):,} cells in brackets.")
        elif result.verdict is Verdict.UNIQUE:
            say(f"{self.name}: unique solution\n{self._drawn(result.solution)}")
        else:
            say(f"{self.name}: unknown: the time limit ran out; this solution may not be unique")
            say(self._drawn(result.solution))

    def _show_diagnosis(self, puzzle: Puzzle, found: Diagnosis) -> None:
        tiles, problems = str(puzzle.tiles), list(map(with_flags, found.problems))
        if self.as_json:
            self._say_json(
                verdict=Verdict.NONE,
                solution=None,
                tiles=tiles,
                problems=problems,
                corrections=list(map(_correction_fields, found.corrections)),
                corrections_complete=found.complete,
            )
            return
        say(f"{self.name}: no solution with the tile set {tiles if len(tiles) < 40 else 'listed'}")
        for line in (*problems, *found.corrections[:_CORRECTIONS_SHOWN]):
            say(str(line))
        if (hidden := len(found.corrections) - _CORRECTIONS_SHOWN) > 0:
            say(f"--json lists {plural(hidden, 'more correction')}.")
        if not found.complete:
            say("Time ran out before all corrections were tried.")
        elif not found.corrections:
            say("No small correction gives it a solution.")

    def _say_json(self, **fields: object) -> None:
        say_json(self.entry.kind.json_without_answer(self.entry.subject) | fields)

    def _drawn(self, solution: Any, marked: Iterable[Any] = ()) -> str:
        return draw(self.entry.subject.grid, solution, marked_cells=marked)


def _correction_fields(correction: Correction) -> dict[str, object]:
    changes = [{"cell": cell, "from": old, "to": new} for cell, old, new in correction.changes]
    return {"changes": changes, "verdict": correction.verdict, "text": str(correction)}


@dataclass(frozen=True)
class OnFigure:
    """With `keeps_puzzle`, a file gets a clue puzzle with its answer, and not just the layout."""

    name: str
    entry: Entry
    search: Search
    results: "Results"
    keeps_puzzle: bool = False

    def run(self, wants_all: bool, limit: int | None, require_unique: bool) -> Status:
        if not ((wants_all or limit) and self._list(limit)):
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
            self.results.remark(f"{self.name}: {extent}{plural(listed, noun)}")
        return listed

    def _solve(self) -> Verdict:
        with waiting(self.name):
            outcome, differences, _ = solve_entry(self.entry, self.search)
        self._show(outcome.layout, outcome.verdict, differences.cells if differences else ())
        return Verdict(outcome.verdict)

    def _show(self, layout: Any, verdict: Verdict, marked: Iterable[Any] = ()) -> None:
        results, entry = self.results, answered(self.entry, self.search, layout, verdict)
        is_puzzle = entry.kind.name == "clue puzzle"
        results.show(
            entry, draw(layout.grid, layout.dominoes, marked_cells=marked) if layout else ""
        )
        if results.keeps_json or (is_puzzle and self.keeps_puzzle):
            results.keep(entry)
        elif layout:
            results.keep(Entry(layout))
        if is_puzzle or verdict is not Verdict.MULTIPLE:
            where = (
                "; another differs in the bracketed cells" if marked and not results.file else ""
            )
            results.remark(f"{self.name}: {verdict}: {_ARRANGEMENTS[verdict]}{where}")
