"""`dominosa bench`."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path

import click

from dominosa.actions.publish import TextOutput, text_format
from dominosa.bench import Case, Measurement, Server, hard_suite, measure, ranking, suite
from dominosa.bench.cases import case_of, entry_of_case
from dominosa.bench.entrants import TASKS, NamedFunction
from dominosa.bench.measuring import ALL_SOLVERS, REPEATS, TIME_LIMIT, Other
from dominosa.bench.programs import arguments_of
from dominosa.bench.reporting import describe_environment, duration, is_steered, summary_table
from dominosa.bench.saving import (
    Content,
    check_files,
    records,
    save_files,
    saved_measurements,
    to_csv,
)
from dominosa.cli.console import CONSOLE, Status, note, progress, say, say_json, say_table
from dominosa.cli.inputs import Inputs, optional_puzzle_files
from dominosa.cli.options import json_option
from dominosa.core.errors import InputError, located
from dominosa.core.words import listing, plural
from dominosa.formats.writing import add_all
from dominosa.grids.solve import SOLVERS

_NAMED = re.compile(r"(\w[\w.+-]*)=(.+)", re.DOTALL)
_FAULTS_SHOWN = 10


@click.command("bench")
@optional_puzzle_files
@click.option(
    "--solver",
    "solvers",
    type=click.Choice([*ALL_SOLVERS, "all"]),
    multiple=True,
    help="Ours, or a SAT or MIP solver; may be repeated.  [default: cpsat and native]",
)
@click.option(
    "--python",
    "functions",
    multiple=True,
    metavar="[NAME=]FILE.py:FUNCTION",
    help="Enter a function(puzzle, task); a module's name will do for the file.",
)
@click.option(
    "--command",
    "commands",
    multiple=True,
    metavar="[NAME=]COMMAND",
    help="Enter a program that reads a JSON object and prints one.",
)
@click.option(
    "--server",
    "servers",
    multiple=True,
    metavar="[NAME=]COMMAND",
    help="Enter a program that stays alive, and answers each line with a line.",
)
@click.option("--hard", is_flag=True, help="Use the suite of large shuffles and sets with copies.")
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
@click.option("--cactus", metavar="FILE", help="Draw the cases solved against time, likewise.")
@click.option(
    "--export-suite",
    metavar="FILE",
    help="Save the cases as puzzles. Without another output or entrant, nothing is timed.",
)
def command(
    inputs: Inputs | None,
    solvers: Sequence[str],
    functions: Sequence[str],
    commands: Sequence[str],
    servers: Sequence[str],
    hard: bool,
    tasks: Sequence[str],
    repeats: int,
    time_limit: float,
    seed: int,
    as_json: bool,
    as_csv: bool,
    output: str | None,
    plot: str | None,
    cactus: str | None,
    export_suite: str | None,
) -> Status:
    """Time solvers side by side, on your files or on a seeded suite, and check that they agree.

    A wrong answer or a crash is not timed, and gives status 1. A time-out gives status 3.
    An interrupted run still shows and saves what it has measured. A FILE saved with -o is
    reported and plotted again.

    \b
    Examples:
      dominosa bench --plot times.png
      dominosa bench --solver all --task unique --repeats 1 --cactus solvers.png
      dominosa bench puzzles/classic.txt --task unique --python mine.py:answer
      dominosa bench --hard --task solve --server dlx=./mine --cactus solved.png
      dominosa bench times.csv --plot times.pdf
    """
    if as_json and as_csv:
        raise InputError("choose either --json or --csv")
    if hard and inputs:
        raise InputError("choose either files or --hard")
    names: dict[Content, str | None] = {"records": output, "plot": plot, "cactus": cactus}
    files = {content: Path(name) for content, name in names.items() if name}
    read = inputs.paths if inputs else []
    check_files(files, read)
    saved = list(filter(None, map(saved_measurements, read)))
    status = Status.DONE
    origin: dict[str, object] = {}
    if saved:
        if len(saved) < len(read) or solvers or functions or commands or servers:
            raise InputError("a saved result is only reported again; give no puzzles or solvers")
        measuring = (one for one in chain(*saved) if one.task in (tasks or TASKS))
    else:
        others = _others(functions, commands, servers)
        if inputs:
            cases, status = _read_cases(inputs)
        else:
            cases = hard_suite(seed) if hard else suite(seed)
            origin = {"suite": "hard" if hard else "standard", "seed": seed}
        if export_suite:
            file = TextOutput(export_suite, text_format(export_suite), CONSOLE, read)
            add_all(map(entry_of_case, cases), file.add)
            file.save(is_partial=status != Status.DONE)
            if not (files or others or as_json or as_csv):
                return status
        measuring = measure(
            progress(cases, len(cases), "Timing"),
            ALL_SOLVERS if "all" in solvers else solvers or SOLVERS,
            others,
            tasks=list(dict.fromkeys(tasks or TASKS)),
            repeats=repeats,
            time_limit=time_limit,
        )
    measured: list[Measurement] = []
    try:
        for one in measuring:
            measured.append(replace(one, setup={**one.setup, **origin}))
            if as_json:
                say_json(*records(measured[-1:]))
    except KeyboardInterrupt:
        note(f"interrupted after {plural(len(measured), 'measurement')}")
        status = Status.INTERRUPTED
    finally:
        measuring.close()
    if not (measured or status):
        if saved:
            raise InputError(f"no record is of the task {listing(tasks or TASKS, 'or')}")
        raise InputError("a square figure has only the task count")
    if not measured:
        return status
    try:
        save_files(measured, files, is_partial=status != Status.DONE, listener=CONSOLE)
    finally:  # either of the two may fail, and the run may have taken hours
        if as_csv:
            say(to_csv(measured).rstrip("\n"))
        elif not as_json:
            _say_summary(measured, time_limit)
    return max(status, _report_faults(measured))


def _others(
    functions: Iterable[str], commands: Iterable[str], servers: Iterable[str]
) -> dict[str, Other]:
    flags: list[tuple[str, Iterable[str], Callable[[str], Other]]] = [
        ("--python", functions, NamedFunction),
        ("--command", commands, arguments_of),
        ("--server", servers, lambda line: Server(arguments_of(line))),
    ]
    others: dict[str, Other] = {}
    for flag, entries, load in flags:
        for entry in dict.fromkeys(entries):
            name, what = named.groups() if (named := _NAMED.fullmatch(entry)) else (entry, entry)
            with located(f"{flag} {entry!r}"):
                if name in others:
                    raise InputError("another entrant has that name; write NAME= before it")
                others[name] = load(what)
    return others


def _read_cases(inputs: Inputs) -> tuple[list[Case], Status]:
    cases: list[Case] = []
    status = inputs.run_entries(lambda name, entry: cases.append(case_of(name, entry)))
    return cases, status


def _say_summary(measured: list[Measurement], time_limit: float) -> None:
    say(describe_environment(measured))
    time_limit = float(measured[0].setup.get("time_limit", time_limit))
    say_table(list(summary_table(measured)), numeric=(3, 4, 5))
    if len({one.group for one in measured}) > 1 and (standings := ranking(measured, time_limit)):
        say("\nRanked by mean time, counting an unsolved case as twice the limit (PAR-2):")
        ranks = [
            (task, solver, f"{solved} of {cases}", duration(score))
            for task, solver, solved, cases, score in standings
        ]
        say_table([("task", "solver", "solved", "PAR-2"), *ranks], numeric=(2, 3))
    if any(map(is_steered, measured)):
        say("\nsteered: CP-SAT started from our guess at the solution; cpsat-plain has no help.")


def _report_faults(measured: list[Measurement]) -> Status:
    faults = [one for one in measured if one.outcome in ("wrong", "failed")]
    for one in faults[:_FAULTS_SHOWN]:
        verb = "is wrong" if one.outcome == "wrong" else "failed"
        note(f"error: {one.case}, task {one.task}: {one.solver} {verb}: {one.detail}")
    if faults:
        note(f"error: {plural(len(faults), 'answer')} wrong or missing")
        return Status.NO
    return Status.GAVE_UP if any(one.outcome == "timeout" for one in measured) else Status.DONE
