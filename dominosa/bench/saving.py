"""Measurements as files: their records, or a plot."""

import csv
import io
import json
import re
import warnings
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import fields
from functools import cache
from itertools import chain, cycle
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from dominosa.bench.extra import require_extra
from dominosa.bench.measuring import Measurement
from dominosa.bench.reporting import (
    describe_environment,
    duration,
    is_steered,
    median_seconds,
    shared_cases,
)
from dominosa.core.errors import InputError, located
from dominosa.core.files import PathLike, check_output, free_name, read_text, save
from dominosa.core.limits import check_version
from dominosa.core.progress import Listener
from dominosa.core.words import listing

if TYPE_CHECKING:
    from pydantic import TypeAdapter

Content = Literal["records", "plot", "cactus"]

VERSION = 1

_OWN_KEYS = [each.name for each in fields(Measurement) if each.name != "setup"]
_SAVED = re.compile(r'case\Wgroup\W|[\[\s]*\{\s*"case":[^{]*"outcome":')
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_RECORD_SUFFIXES = (".csv", ".json", ".jsonl")
_PLOT_SUFFIXES = (".png", ".svg", ".pdf")
_PLOT_WORDS = {
    "plot": ("order", "Median time."),
    "cactus": (
        "cases solved",
        "Cases solved within a time limit for each: lower and further right is better.",
    ),
}

_Curves = dict[tuple[str, str], dict[int, float]]
"""For each task and solver, the seconds at each place along a plot."""


def write_measurements(
    measurements: Iterable[Measurement], path: PathLike, content: Content = "records"
) -> None:
    """Save the records, a "plot" of time against order, or a "cactus" plot."""
    check_files({content: Path(path)})
    if (data := _encoded(list(measurements), Path(path), content)) is None:
        raise InputError(f"{path} was not written, as nothing was timed")
    save({Path(path): data})


def check_files(files: Mapping[Content, Path], inputs: Collection[Path] = ()) -> None:
    """Refuse before a long run what could not be saved after it."""
    for content, path in files.items():
        if content not in ("records", *_PLOT_WORDS):
            raise InputError(f"{content!r} cannot be written; choose records, plot or cactus")
        suffixes = _RECORD_SUFFIXES if content == "records" else _PLOT_SUFFIXES
        if path.suffix.lower() not in suffixes:
            raise InputError(f"{path}: end the name in {listing(suffixes, 'or')}")
        if content != "records":
            require_extra("matplotlib", "a plot")
        check_output(path, inputs)
    if len({path.resolve() for path in files.values()}) < len(files):
        raise InputError("the two plots need different names")


def save_files(
    measured: Sequence[Measurement],
    files: Mapping[Content, Path],
    is_partial: bool,
    listener: Listener,
) -> None:
    """The files of a partial run replace none."""
    made = {}
    for content, wanted in files.items():
        if (data := _encoded(measured, wanted, content)) is None:
            listener.note(f"{wanted} was not written, as nothing was timed")
            continue
        path = free_name(wanted, "partial") if is_partial else wanted
        if path != wanted:
            listener.warn(f"{wanted} is left as it was")
        made[path] = data
    if made:
        save(made)
        listener.wrote(made)


def _encoded(measured: Sequence[Measurement], path: Path, content: Content) -> bytes | str | None:
    """None for a plot with no time in it."""
    form = path.suffix.lower().removeprefix(".")
    if content != "records":
        curves = _cactus(measured) if content == "cactus" else _against_order(measured)
        return _plot(measured, curves, content, form) if any(curves.values()) else None
    if form == "csv":
        return to_csv(measured)
    values = [records(measured)] if form == "json" else records(measured)
    return "".join(json.dumps(value) + "\n" for value in values)


def records(measurements: Iterable[Measurement]) -> list[dict[str, object]]:
    return [
        {**{key: getattr(one, key) for key in _OWN_KEYS}, **one.setup, "version": VERSION}
        for one in measurements
    ]


def saved_measurements(path: Path) -> list[Measurement] | None:
    """What a run has saved, or None if the file holds something else."""
    if path.suffix.lower() not in _RECORD_SUFFIXES:
        return None
    text = read_text(path).strip()
    if not _SAVED.match(text):
        return None
    with located(path):
        try:
            return [_measurement(row, number) for number, row in enumerate(_rows(text), 1)]
        except (json.JSONDecodeError, csv.Error) as error:
            raise InputError(f"this saved result is damaged: {error}") from None


def _rows(text: str) -> Iterable[dict[str, Any]]:
    if text[0] in "[{":
        return list(json.loads(text) if text[0] == "[" else map(json.loads, text.splitlines()))
    rows = csv.DictReader(io.StringIO(text), delimiter=text[len("case")])
    return ({key: str(cell).removeprefix("'") for key, cell in row.items() if cell} for row in rows)


def _measurement(row: dict[str, Any], number: int) -> Measurement:
    from pydantic import ValidationError

    check_version(row.pop("version", VERSION), VERSION)
    own = {key: row.pop(key) for key in _OWN_KEYS if key in row}
    try:
        return _adapter().validate_python(own | {"setup": row})
    except ValidationError as failure:
        fault = failure.errors()[0]
        raise InputError(f"record {number}, {fault['loc'][0]}: {fault['msg']}") from None


@cache
def _adapter() -> "TypeAdapter[Measurement]":
    from pydantic import TypeAdapter

    return TypeAdapter(Measurement)


def to_csv(measurements: Sequence[Measurement]) -> str:
    rows = records(measurements)
    text = io.StringIO()
    writer = csv.DictWriter(text, list(dict.fromkeys(chain(*rows))), lineterminator="\n")
    writer.writeheader()
    writer.writerows({key: _as_text(value) for key, value in row.items()} for row in rows)
    return text.getvalue()


def _as_text(value: object) -> object:
    """Keeps a spreadsheet from taking a name for a formula."""
    return f"'{value}" if isinstance(value, str) and value.startswith(_FORMULA_STARTS) else value


def _against_order(measured: Sequence[Measurement]) -> _Curves:
    found: dict[tuple[str, str], dict[int, list[Measurement]]] = {}
    for one in measured:
        found.setdefault((one.task, one.solver), {}).setdefault(one.order, []).append(one)
    return {
        line: {order: time for order in sorted(cases) if (time := median_seconds(cases[order]))}
        for line, cases in found.items()
    }


def _cactus(measured: Sequence[Measurement]) -> _Curves:
    """Each solver's times, from its quickest case on."""
    return {
        (task, solver): dict(enumerate(sorted(one.seconds for one in found if one.seconds), 1))
        for task, by_solver in shared_cases(measured).items()
        for solver, found in by_solver.items()
    }


def _plot(measured: Sequence[Measurement], curves: _Curves, content: Content, form: str) -> bytes:
    """A panel for each task, and a line for each solver."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator

    across, caption = _PLOT_WORDS[content]
    if any(map(is_steered, measured)):
        caption += " On large grids, cpsat is steered by dominosa's hints."
    tasks = list(dict.fromkeys(task for task, _ in curves))
    solvers = list(dict.fromkeys(solver for _, solver in curves))
    file = io.BytesIO()
    # Names stay text, with any $ in them, and a letter that the font lacks is worth no warning.
    settings = rc_context({"svg.fonttype": "none", "text.parse_math": False})
    with settings, warnings.catch_warnings(action="ignore"):
        figure = Figure(figsize=(3 + 3 * len(tasks), 4.5), layout="constrained")
        [panels] = figure.subplots(1, len(tasks), sharey=True, squeeze=False)
        for panel, task in zip(panels, tasks, strict=True):
            for solver, marker in zip(solvers, cycle("os^Dv*P")):
                curve = curves.get((task, solver), {})
                panel.semilogy(list(curve), list(curve.values()), marker=marker, markersize=4)
            panel.set(title=task, xlabel=across)
            panel.xaxis.set_major_locator(MaxNLocator("auto", integer=True, min_n_ticks=1))
            panel.grid(alpha=0.3)
        times = [time for curve in curves.values() for time in curve.values()]
        panels[0].set_ylim(min(times) / 4, max(times) * 4)  # takes in a labelled power of ten
        panels[0].yaxis.set_major_formatter(lambda seconds, _: duration(seconds))
        panels[0].yaxis.set_minor_formatter("")
        figure.legend(panels[0].lines, solvers, loc="outside upper center", ncols=len(tasks) + 2)
        figure.supxlabel(f"{caption}\n{describe_environment(measured)}", fontsize=8, wrap=True)
        figure.savefig(file, format=form, dpi=150)
    return file.getvalue()
