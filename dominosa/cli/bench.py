"""`dominosa bench`."""

import json
import pkgutil
import runpy
import shlex
import shutil
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from pathlib import Path

import click

from dominosa.bench import Case, Measurement, measure, suite
from dominosa.bench.entrants import TASKS, Function
from dominosa.bench.measuring import REPEATS, TIME_LIMIT
from dominosa.bench.reporting import describe_environment, duration, records, summarise, to_csv
from dominosa.cli.console import Status, note, progress, say, say_json, say_table
from dominosa.cli.inputs import Inputs, optional_puzzle_files
from dominosa.cli.options import json_option
from dominosa.core.errors import InputError
from dominosa.core.files import check_output, write_atomically
from dominosa.core.words import plural
from dominosa.render.options import Sheet, is_drawing
from dominosa.solvers import SOLVERS

_FAULTS_SHOWN = 10


@click.command("bench")
@optional_puzzle_files
@click.option(
    "--solver",
    "solvers",
    type=click.Choice(SOLVERS),
    multiple=True,
    help="One of our solvers; may be repeated.  [default: all]",
)
@click.option(
    "--python",
    "functions",
    multiple=True,
    metavar="FILE.py:FUNCTION",
    help="Enter a function(puzzle, task); a module's name will do for the file.",
)
@click.option(
    "--command",
    "commands",
    multiple=True,
    metavar="COMMAND",
    help="Enter a program that reads a JSON object and prints one.",
)
@click.option(
    "--task",
    "tasks",
    type=click.Choice(TASKS),
    multiple=True,
    help="Find a solution, give the verdict, or count; may be repeated.  [default: all]",
)
@click.option(
    "--repeats",
    type=click.IntRange(min=1),
    default=REPEATS,
    show_default=True,
    metavar="N",
    help="Timed runs, after one to warm up.",
)
@click.option(
    "--time-limit",
    type=click.FloatRange(min=0),
    default=TIME_LIMIT,
    show_default=True,
    metavar="SECONDS",
    help="For each run.",
)
@click.option("--seed", type=int, default=0, show_default=True, help="Chooses the suite's puzzles.")
@json_option
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV.")
@click.option("-o", "--output", metavar="FILE", help="Also save a .csv, .json or .jsonl file.")
@click.option("--plot", metavar="FILE", help="Draw time against order, as .png, .svg or .pdf.")
def command(
    inputs: Inputs | None,
    solvers: Sequence[str],
    functions: Sequence[str],
    commands: Sequence[str],
    tasks: Sequence[str],
    repeats: int,
    time_limit: float,
    seed: int,
    as_json: bool,
    as_csv: bool,
    output: str | None,
    plot: str | None,
) -> Status:
    """Time solvers side by side, on your files or on a seeded suite, and check that they agree.

    A wrong answer or a crash is not timed, and gives status 1. A time-out gives status 3.

    \b
    Examples:
      dominosa bench --plot times.png
      dominosa bench puzzles/classic.txt --task unique --python mine.py:answer
    """
    if as_json and as_csv:
        raise InputError("choose either --json or --csv")
    protected = inputs.paths if inputs else []
    _check_outputs(output, plot, protected)
    others: dict[str, Function | Sequence[str]] = {name: _function(name) for name in functions}
    others |= {line: _arguments(line) for line in commands}
    cases, status = _read_cases(inputs) if inputs else (suite(seed), Status.DONE)
    measured = []
    for one in measure(
        progress(cases, len(cases), "Timing"),
        solvers or SOLVERS,
        others,
        tasks=list(dict.fromkeys(tasks or TASKS)),
        repeats=repeats,
        time_limit=time_limit,
    ):
        measured.append(one)
        if as_json:
            say_json(*records([one]))
    if not measured:
        return status
    if as_csv:
        say(to_csv(measured).rstrip("\n"))
    elif not as_json:
        _say_summary(measured)
    if output:
        _save(measured, output, protected)
    if plot:
        _save_plot(measured, plot, protected)
    return max(status, _report_faults(measured))


def _check_outputs(output: str | None, plot: str | None, protected: list[Path]) -> None:
    if output and Path(output).suffix.lower() not in (".csv", ".json", ".jsonl"):
        raise InputError(f"{output}: end the name in .csv, .json or .jsonl")
    if plot and not is_drawing(plot):
        raise InputError(f"{plot}: end the name in .png, .svg or .pdf")
    for path in filter(None, (output, plot)):
        check_output(path, protected)


def _read_cases(inputs: Inputs) -> tuple[list[Case], Status]:
    cases: list[Case] = []
    status = inputs.run(
        lambda name, puzzle: cases.append(Case(name, puzzle, f"order {puzzle.order}"))
    )
    return cases, status


def _function(name: str) -> Function:
    source, _, attribute = name.rpartition(":")
    if not source:
        raise InputError(f"--python {name}: write it like mine.py:answer")
    sys.path.insert(0, str(Path(source).parent.resolve()))
    try:
        with redirect_stdout(sys.stderr):  # keeps what it prints out of the results
            if source.endswith(".py"):
                found = runpy.run_path(source).get(attribute)
            else:
                found = pkgutil.resolve_name(name)
    except Exception as error:
        raise InputError(f"--python {name}: {type(error).__name__}: {error}") from None
    if not callable(found):
        raise InputError(f"--python {name}: {source} has no function {attribute}")
    function: Function = found
    return function


def _arguments(line: str) -> list[str]:
    try:
        arguments = shlex.split(line)
    except ValueError as error:
        raise InputError(f"--command {line!r}: {error}") from None
    if not arguments or not shutil.which(arguments[0]):
        raise InputError(f"--command {line!r}: there is no such program")
    return arguments


def _say_summary(measured: list[Measurement]) -> None:
    rows = [("task", "cases", "solver", "median", "worst", "ratio", "")]
    last = None
    for task, group, solver, median, worst, ratio, remarks in summarise(measured):
        head = ("", "") if (task, group) == last else (task, group)
        last = task, group
        times = (duration(median) if median else "-", duration(worst) if worst else "-")
        rows.append((*head, solver, *times, f"{ratio:.1f}" if ratio else "-", remarks))
    say(describe_environment())
    say_table(rows, numeric=(3, 4, 5))


def _save(measured: list[Measurement], path: str, protected: list[Path]) -> None:
    suffix = Path(path).suffix.lower()
    if suffix == ".csv":
        text = to_csv(measured)
    else:
        values = [records(measured)] if suffix == ".json" else records(measured)
        text = "".join(json.dumps(value) + "\n" for value in values)
    write_atomically(path, text, protected)
    note(f"wrote {path}")


def _save_plot(measured: list[Measurement], path: str, protected: list[Path]) -> None:
    from dominosa.bench.plotting import plot
    from dominosa.publish.drawings import encoded
    from dominosa.render.sheets import style_of

    if (drawing := plot(measured, style_of(Sheet()))) is None:
        note(f"{path} was not written, as nothing was timed")
        return
    [data] = encoded([drawing], Path(path), Sheet())
    write_atomically(path, data, protected)
    note(f"wrote {path}")


def _report_faults(measured: list[Measurement]) -> Status:
    faults = [one for one in measured if one.outcome in ("wrong", "failed")]
    for one in faults[:_FAULTS_SHOWN]:
        verb = "is wrong" if one.outcome == "wrong" else "failed"
        note(f"error: {one.case}, task {one.task}: {one.solver} {verb}: {one.detail}")
    if faults:
        note(f"error: {plural(len(faults), 'answer')} wrong or missing")
        return Status.NO
    return Status.GAVE_UP if any(one.outcome == "timeout" for one in measured) else Status.DONE
