"""`dominosa count`."""

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

import click

from dominosa.cli.console import Status, note, say, say_json
from dominosa.cli.inputs import Inputs, puzzle_files
from dominosa.cli.options import json_option, time_limit_option
from dominosa.cli.waiting import waiting
from dominosa.core.errors import TimeLimitError
from dominosa.core.puzzle import Puzzle
from dominosa.core.words import plural
from dominosa.grids.count import count
from dominosa.grids.kind import json_fields
from dominosa.grids.solve import COUNTERS

if TYPE_CHECKING:
    from dominosa.squares.puzzles import AnyFigure


_IGNORED = "its progress is ignored; --from-position counts the ways to finish it"
_LARGEST_FRACTIONAL = 10**12


class _Counted(NamedTuple):
    solutions: int
    exact: bool


@click.command("count")
@puzzle_files
@click.option(
    "--solver",
    type=click.Choice(COUNTERS),
    default=COUNTERS[0],
    show_default=True,
    help="auto and native count by parts. cpsat lists every solution, as a slow cross-check.",
)
@click.option(
    "--from-position", is_flag=True, help="Count only what keeps to the saved dominoes and walls."
)
@click.option(
    "--summary",
    "only_summary",
    is_flag=True,
    help="Give only the mean and the median of all the grids, and how many are unique.",
)
@time_limit_option
@json_option
def command(
    inputs: Inputs,
    solver: str,
    from_position: bool,
    only_summary: bool,
    time_limit: float | None,
    as_json: bool,
) -> Status:
    """Count solutions exactly, however many there are.

    If the time limit runs out, the count is a lower bound, and is marked as not exact.

    \b
    Examples:
      dominosa count puzzles/most-solutions.txt
      dominosa generate --shuffle --count 1000 | dominosa count - --summary
    """
    sys.set_int_max_str_digits(0)  # Python refuses to print a count of thousands of digits
    batch: list[_Counted] = []
    marks = {"from_position": True} if from_position else {}

    def handle(name: str, puzzle: Puzzle) -> Status:
        has_progress = bool(puzzle.placed or puzzle.walls)
        if has_progress and not from_position:
            note(f"{name}: {_IGNORED}")
        try:
            with waiting(name):
                found = count(puzzle, solver, from_position=from_position, time_limit=time_limit)
            exact = True
        except TimeLimitError as error:
            found, exact = error.at_least, False
        batch.append(_Counted(found, exact))
        if as_json and not only_summary:
            say_json({**json_fields(puzzle), "count": found, "exact": exact, **marks})
        elif not only_summary:
            where = " from this position" if from_position and has_progress else ""
            say(f"{name}: {_in_words(found, exact, where)}")
        if not exact:
            return Status.GAVE_UP
        return Status.DONE if found else Status.NO

    def handle_figure(name: str, figure: "AnyFigure") -> Status:
        from dominosa.cli.squares.count import show_counts
        from dominosa.cli.squares.inputs import task_of
        from dominosa.core.position import Position
        from dominosa.squares import Conditions
        from dominosa.squares.puzzles import as_clue_puzzle

        progress = as_clue_puzzle(figure).progress
        if progress and not from_position:
            note(f"{name}: {_IGNORED}")
            progress = Position()
        moves = Conditions(progress.numbers, dominoes=progress.placed)
        task = task_of(name, figure, moves, progress.walls)
        return show_counts(
            task, "native" if solver == "auto" else solver, time_limit, as_json, marks
        )

    status = inputs.run(handle, None if only_summary else handle_figure)
    if only_summary and batch:
        _show_summary(batch, as_json, say)
    elif len(batch) > 1 and not as_json:
        _show_summary(batch, as_json, note)  # standard output keeps to a line for each grid
    return status


def _in_words(found: int, exact: bool, where: str) -> str:
    if exact:
        return plural(found, "solution") + where
    if not found:
        return "not exact: the time limit ran out before any solution was found"
    return f"at least {plural(found, 'solution')}{where} (not exact: the time limit ran out)"


def _show_summary(batch: list[_Counted], as_json: bool, show: Callable[[str], None]) -> None:
    counts, grids = sorted(one.solutions for one in batch), len(batch)
    mean, median = _mean(counts), _mean(counts[(grids - 1) // 2 : grids // 2 + 1])
    unique, exact = batch.count(_Counted(1, True)), all(one.exact for one in batch)
    if as_json:
        say_json({"grids": grids, "mean": mean, "median": median, "unique": unique, "exact": exact})
    else:
        bound = "" if exact else "at least "
        show(
            f"{plural(grids, 'grid')}: mean {bound}{round(mean, 2):,} solutions, "
            f"median {bound}{median:,}, {bound}{unique:,} unique ({unique / grids:.1%})"
        )


def _mean(counts: list[int]) -> float:
    """Whole where a float would lose digits, or could not hold it at all."""
    whole, rest = divmod(sum(counts), len(counts))
    return whole + rest / len(counts) if rest and whole < _LARGEST_FRACTIONAL else whole
