"""`dominosa count`, and what `squares count` shares with it."""

import sys
from collections import deque
from collections.abc import Callable
from dataclasses import asdict
from datetime import timedelta
from typing import TYPE_CHECKING

import click

from dominosa.actions.solve import Summary, count_entry, summary_of
from dominosa.cli.console import Status, note, say, say_json, waiting
from dominosa.cli.inputs import Inputs, puzzle_files
from dominosa.cli.options import json_option, time_limit_option
from dominosa.core.cells import cell_name, slot_name
from dominosa.core.progress import report
from dominosa.core.words import plural
from dominosa.grids.solve import COUNTERS
from dominosa.kinds import Counted, Entry, Search

if TYPE_CHECKING:
    from dominosa.squares import CountProgress, Counts

_MEANINGS = {
    "solutions": "arrangements, counting once those that differ by turning the figure",
    "arrangements": "ways to lay the tiles with the figure held still",
    "patterns": "ways to number the squares, whatever the tiles' outlines",
    "distinct": "arrangements up to renumbering, turning and mirroring",
}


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
    search, batch = Search(solver, time_limit, from_position), list[Counted]()
    marks = {"from_position": True} if from_position else {}

    def handle(name: str, entry: Entry) -> Status:
        entry = Entry(entry.puzzle) if only_summary else entry  # which refuses a figure
        has_progress = bool(entry.kind.position(entry.subject))
        if has_progress and not from_position:
            note(f"{name}: its progress is ignored; --from-position counts the ways to finish it")
        if not entry.kind.is_grid:
            return count_figure(name, entry, search, as_json, marks)
        with waiting(name):
            batch.append(found := count_entry(entry, search))
        if as_json and not only_summary:
            fields = {"count": found.solutions, "exact": found.exact, **marks}
            say_json(entry.kind.json_without_answer(entry.subject) | fields)
        elif not only_summary:
            say(f"{name}: {_in_words(found, from_position and has_progress)}")
        return _status(found)

    status = inputs.run_puzzles(handle)
    if only_summary and batch:
        _show_summary(summary_of(batch), as_json, say)
    elif len(batch) > 1 and not as_json:  # standard output keeps to a line for each grid
        _show_summary(summary_of(batch), as_json, note)
    return status


def _status(found: Counted) -> Status:
    if not found.exact:
        return Status.GAVE_UP
    return Status.DONE if found.solutions else Status.NO


def _in_words(found: Counted, is_from_position: bool) -> str:
    words = plural(found.solutions, "solution") + " from this position" * is_from_position
    if found.exact:
        return words
    if not found.solutions:
        return "not exact: the time limit ran out before any solution was found"
    return f"at least {words} (not exact: the time limit ran out)"


def _show_summary(summary: Summary, as_json: bool, show: Callable[[str], None]) -> None:
    if as_json:
        return say_json(summary._asdict())
    grids, mean, median, unique, exact = summary
    bound = "" if exact else "at least "
    return show(
        f"{plural(grids, 'grid')}: mean {bound}{round(mean, 2):,} solutions, "
        f"median {bound}{median:,}, {bound}{unique:,} unique ({unique / grids:.1%})"
    )


def count_figure(
    name: str, entry: Entry, search: Search, as_json: bool, marks: dict[str, bool] | None = None
) -> Status:
    """With `marks`, the JSON is like a grid's line: it has those keys, and `count`."""
    from dominosa.squares.count import COUNTABLE_ORDER
    from dominosa.squares.kind import conditions_on
    from dominosa.squares.puzzles import figure_in
    from dominosa.squares.solvers import LISTABLE_ORDER

    figure, conditions = figure_in(entry.subject), conditions_on(entry.subject, search)
    highest = LISTABLE_ORDER if search.solver == "cpsat" else COUNTABLE_ORDER
    if figure.order > highest and search.time_limit is None and not conditions:
        note("a count this large may never end; --time-limit gives a lower bound")
    latest: deque[Counts] = deque(maxlen=1)

    def show(now: "CountProgress") -> None:
        latest.append(now.counts)
        stage = "comparing patterns" if now.counts.exact else f"{now.share:.1%} done"
        so_far = [stage, f"{timedelta(seconds=round(now.seconds_left))} left"]
        report(", ".join([*so_far, *_estimated(now.counts)]))

    try:
        with waiting(name):
            found = count_entry(entry, search._replace(progress=show))
    except KeyboardInterrupt:
        for counts in latest:
            note("\n".join(_table(counts, "it was interrupted")))
        raise
    if as_json:
        record = {**asdict(found.details), "figure": figure.outline}
        say_json(record if marks is None else record | {"count": found.solutions, **marks})
        return _status(found)
    facts = [f"{len(figure.squares)} squares", f"tiles 0-0 to {figure.order}-{figure.order}"]
    pins = {(figure.square_at(cell), n): cell for cell, n in reversed(conditions.pins)}
    facts += [f"{cell_name(cell)}={n}" for (_, n), cell in sorted(pins.items())]
    facts += [f"no {number} on the rim" for number in conditions.off_rim]
    facts += [f"a domino on {slot_name(slot)}" for slot in conditions.dominoes]
    if search.from_position:
        walls = entry.kind.position(entry.subject).walls
        facts += [f"a wall across {slot_name(slot)}" for slot in walls]
    say("\n".join([f"{name}: {', '.join(facts)}", *_table(found.details)]))
    return _status(found)


def _table(found: "Counts", why_inexact: str = "the time limit ran out") -> list[str]:
    if not found.exact and not found.arrangements:
        return [f"not exact: {why_inexact} before any layout was found"]
    bound, counts = "" if found.exact else "at least ", asdict(found)
    values = {key: f"{bound}{counts[key]:,}" for key in _MEANINGS if counts[key] is not None}
    width = max(map(len, values.values()))
    lines = [f"{key:<12}  {value:>{width}}  {_MEANINGS[key]}" for key, value in values.items()]
    return lines if found.exact else [*lines, f"not exact: {why_inexact}", *_estimated(found)]


def _estimated(found: "Counts") -> list[str]:
    if not (about := found.estimate):
        return []
    return [f"about {about.value:.3g} arrangements (95%: {about.low:.3g} to {about.high:.3g})"]
