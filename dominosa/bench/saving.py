"""Measurements as files: their records, or a plot."""

import csv
import io
import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Literal

from dominosa.bench.measuring import Measurement
from dominosa.bench.reporting import environment
from dominosa.core.errors import InputError
from dominosa.core.files import PathLike, write_atomically
from dominosa.core.words import listing

Content = Literal["records", "plot", "cactus"]

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_RECORD_SUFFIXES = (".csv", ".json", ".jsonl")
_PLOT_SUFFIXES = (".png", ".svg", ".pdf")


def write_measurements(
    measurements: Iterable[Measurement], path: PathLike, content: Content = "records"
) -> None:
    """Save the records, a "plot" of time against order, or a "cactus" plot."""
    data = encoded(list(measurements), Path(path), content)
    if data is None:
        raise InputError(f"{path} was not written, as nothing was timed")
    write_atomically(path, data)


def check_name(path: Path, content: Content) -> None:
    if content not in ("records", "plot", "cactus"):
        raise InputError(f"{content!r} cannot be written; choose records, plot or cactus")
    suffixes = _RECORD_SUFFIXES if content == "records" else _PLOT_SUFFIXES
    if path.suffix.lower() not in suffixes:
        raise InputError(f"{path}: end the name in {listing(suffixes, 'or')}")


def encoded(measured: Sequence[Measurement], path: Path, content: Content) -> bytes | str | None:
    """None for a plot with no time in it."""
    check_name(path, content)
    if content != "records":
        return _plot(measured, path, content)
    if path.suffix.lower() == ".csv":
        return to_csv(measured)
    values = [records(measured)] if path.suffix.lower() == ".json" else records(measured)
    return "".join(json.dumps(value) + "\n" for value in values)


def records(measurements: Iterable[Measurement]) -> list[dict[str, object]]:
    where = environment()
    return [asdict(one) | where for one in measurements]


def to_csv(measurements: Sequence[Measurement]) -> str:
    rows = records(measurements)
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerows([list(row) for row in rows[:1]])
    writer.writerows(map(_as_text, row.values()) for row in rows)
    return text.getvalue()


def _as_text(value: object) -> object:
    """Keeps a spreadsheet from taking a name for a formula."""
    return f"'{value}" if isinstance(value, str) and value.startswith(_FORMULA_STARTS) else value


def _plot(measured: Sequence[Measurement], path: Path, content: Content) -> bytes | str | None:
    from dominosa.bench.plotting import against_order, cactus
    from dominosa.render import documents
    from dominosa.render.options import Sheet
    from dominosa.render.sheets import style_of

    drawing = (cactus if content == "cactus" else against_order)(measured, style_of(Sheet()))
    return None if drawing is None else documents.encoded([drawing], path, Sheet())
