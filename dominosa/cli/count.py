"""`dominosa count`."""

import sys
from collections import deque
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import asdict
from datetime import timedelta
from typing import TYPE_CHECKING, Any

import click

from dominosa.actions.solve import Summary, count_entry, summary_of
from dominosa.cli.console import Status, note, say, say_json, waiting
from dominosa.cli.figures import condition_options, puzzles_or_figures, refuse_figure_flags
from dominosa.cli.inputs import Inputs, from_position_option, note_ignored_moves
from dominosa.cli.options import jobs_option, json_option, time_limit_option
from dominosa.core.cells import cell_name, slot_name
from dominosa.core.cluster import cluster_executor
from dominosa.core.progress import report
from dominosa.core.words import plural
from dominosa.grids.solve import COUNTERS
from dominosa.kinds import Counted, Entry, Search

if TYPE_CHECKING:
    from dominosa.squares import CountProgress, Counts
    from dominosa.squares.puzzles import AnyFigure

_MEANINGS = {
    "solutions": "arrangements, counting once those that differ by turning the figure",
    "arrangements": "ways to lay the tiles with the figure held still",
    "patterns": "ways to number the squares, whatever the tiles' outlines",
    "distinct": "arrangements up to renumbering, turning and mirroring",
}


@click.command("count")
@puzzles_or_figures
@condition_options
@click.option(
    "--solver",
    type=click.Choice(COUNTERS),
    default=COUNTERS[0],
    show_default=True,
    help="auto takes native, but for a figure past the 0-14 set. cpsat lists every solution, as a "
    "slow cross-check.",
)
@from_position_option
@click.option(
    "--summary",
    "only_summary",
    is_flag=True,
    help="Give only the mean and the median of all the grids, and how many are unique.",
)
@jobs_option
@click.option(
    "--state",
    metavar="FILE",
    help="Save a figure's count there as it goes, and resume from it. For several, name a folder.",
)
@click.option(
    "--cluster", metavar="ADDRESS", help="Count figures on the workers of this Dask scheduler."
)
@time_limit_option
@json_option
def command(
    inputs: Inputs,
    search: Search,
    only_summary: bool,
    cluster: str | None,
    as_json: bool,
    **settings: Any,
) -> Status:
    """Count the solutions of grids or square figures exactly, however many there are.

    A count that is stopped early gives lower bounds, marked as not exact, and for a figure of the
    0-10 set an estimate.

    \b
    Examples:
      dominosa count puzzles/most-solutions.txt
      dominosa generate --shuffle --count 1000 | dominosa count - --summary
      dominosa count classic --pin r1c8=6
      dominosa count grand --state grand.json
    """
    sys.set_int_max_str_digits(0)  # Python refuses to print a count of thousands of digits
    batch: list[Counted] = []

    def handle(name: str, entry: Entry) -> Status:
        if only_summary:
            entry = Entry(entry.puzzle)  # which refuses a figure
        note_ignored_moves(name, entry, search.from_position)
        if not entry.kind.is_grid:
            return _count_figure(name, entry, search, as_json)
        refuse_figure_flags()
        with waiting(name):
            found = count_entry(entry, search)
        batch.append(found)
        if not only_summary:
            _show_grid(name, entry, found, search, as_json)
        return _status(found.solutions, found.exact)

    with cluster_executor(cluster, note) if cluster else nullcontext() as executor:
        search = search._replace(executor=executor, **settings)
        status = inputs.run_puzzles(handle)
    if only_summary and batch:
        _show_summary(summary_of(batch), as_json, say)
    elif len(batch) > 1 and not as_json:  # standard output keeps to a line for each grid
        _show_summary(summary_of(batch), as_json, note)
    return status


def _status(solutions: int, exact: bool) -> Status:
    if not exact:
        return Status.GAVE_UP
    return Status.DONE if solutions else Status.NO


def _count_fields(solutions: int, exact: bool, search: Search) -> dict[str, object]:
    """The JSON keys that grids and figures share."""
    fields: dict[str, object] = {"count": solutions, "exact": exact}
    if search.from_position:
        fields["from_position"] = True
    return fields


def _show_grid(name: str, entry: Entry, found: Counted, search: Search, as_json: bool) -> None:
    if as_json:
        fields = _count_fields(found.solutions, found.exact, search)
        say_json(entry.kind.json_without_answer(entry.subject) | fields)
    else:
        say(f"{name}: {_in_words(found, search.from_position and bool(entry.position))}")


def _in_words(found: Counted, is_from_position: bool) -> str:
    words = plural(found.solutions, "solution")
    if is_from_position:
        words += " from this position"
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


def _count_figure(name: str, entry: Entry, search: Search, as_json: bool) -> Status:
    from dominosa.squares.count import COUNTABLE_ORDER
    from dominosa.squares.kind import conditions_on
    from dominosa.squares.puzzles import figure_in
    from dominosa.squares.solvers import LISTABLE_ORDER

    figure = figure_in(entry.any_figure)
    highest = LISTABLE_ORDER if search.solver == "cpsat" else COUNTABLE_ORDER
    is_bare = not conditions_on(entry.any_figure, search)
    if figure.order > highest and search.time_limit is None and is_bare:
        note("a count this large may never end; --time-limit gives a lower bound")
    counts = _watched_count(name, entry, search)
    if as_json:
        fields = _count_fields(counts.solutions, counts.exact, search)
        say_json({**asdict(counts), "figure": figure.outline, **fields})
    else:
        heading = f"{name}: {', '.join(_facts(entry.any_figure, search))}"
        say("\n".join([heading, *_table(counts)]))
    return _status(counts.solutions, counts.exact)


def _watched_count(name: str, entry: Entry, search: Search) -> "Counts":
    """Shows how far it has got, and on Ctrl-C what it has found."""
    latest: deque[Counts] = deque(maxlen=1)

    def show(now: "CountProgress") -> None:
        latest.append(now.counts)
        stage = "comparing patterns" if now.share == 1 else f"{now.share:.1%} done"
        so_far = [stage, f"{timedelta(seconds=round(now.seconds_left))} left"]
        report(", ".join([*so_far, *_estimated(now.counts)]))

    try:
        with waiting(name):
            found = count_entry(entry, search._replace(progress=show))
    except KeyboardInterrupt:
        for counts in latest:
            note("\n".join(_table(counts, "it was interrupted")))
        raise
    assert found.details
    return found.details


def _facts(subject: "AnyFigure", search: Search) -> list[str]:
    """What is counted, in words."""
    from dominosa.squares.kind import conditions_on, walls_on
    from dominosa.squares.puzzles import figure_in

    figure = figure_in(subject)
    conditions = conditions_on(subject, search)
    # A square that is pinned at several of its cells is named once, by the first.
    pins = {(figure.square_at(cell), number): cell for cell, number in reversed(conditions.pins)}
    return [
        f"{len(figure.squares)} squares",
        f"tiles 0-0 to {figure.order}-{figure.order}",
        *(f"{cell_name(cell)}={number}" for (_, number), cell in sorted(pins.items())),
        *(f"no {number} on the rim" for number in conditions.off_rim),
        *(f"a domino on {slot_name(slot)}" for slot in conditions.dominoes),
        *(f"a wall across {slot_name(slot)}" for slot in walls_on(subject, search)),
    ]


def _table(found: "Counts", why_inexact: str = "the time limit ran out") -> list[str]:
    if not found.exact and not found.arrangements:
        return [f"not exact: {why_inexact} before any layout was found"]
    values = {}
    for key in _MEANINGS:
        is_final = found.exact or (found.patterns_pending and key != "patterns")
        if (count := getattr(found, key)) is not None:
            values[key] = f"{count:,}" if is_final else f"at least {count:,}"
    width = max(map(len, values.values()))
    lines = [f"{key:<12}  {value:>{width}}  {_MEANINGS[key]}" for key, value in values.items()]
    if found.patterns_pending:
        return [*lines, f"patterns is not exact: {why_inexact}"]
    return lines if found.exact else [*lines, f"not exact: {why_inexact}", *_estimated(found)]


def _estimated(found: "Counts") -> list[str]:
    if not (about := found.estimate):
        return []
    return [f"about {about.value:.3g} arrangements (95%: {about.low:.3g} to {about.high:.3g})"]
