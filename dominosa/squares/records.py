"""Figures, layouts, clue puzzles and challenges as JSON objects."""

from collections.abc import Mapping
from typing import Any

from dominosa.core.cells import Cell
from dominosa.core.errors import InputError, located
from dominosa.core.limits import check_version
from dominosa.core.phrases import Phrase
from dominosa.core.position import Progress
from dominosa.core.puzzle import as_grid, as_slots
from dominosa.squares.checker import check
from dominosa.squares.figure import Figure
from dominosa.squares.puzzles import (
    NO_CONDITIONS,
    AnyFigure,
    Challenge,
    CluePuzzle,
    Conditions,
    Layout,
    figure_in,
)

VERSION = 1


def to_json(item: AnyFigure) -> dict[str, Any]:
    """An object for `json.dumps`, which `from_json` reads back."""
    figure = figure_in(item)
    record: dict[str, Any] = {"version": VERSION, "figure": figure.outline, "name": figure.name}
    match item:
        case Layout():
            record |= _layout_fields(item)
        case CluePuzzle():
            record |= {"title": item.title, "clues": _conditions_fields(item.clues)}
            record |= _layout_fields(item.answer) if item.answer else {}
        case Challenge():
            record |= {"title": item.title, "conditions": _conditions_fields(item.conditions)}
            record |= {"solutions": item.solutions, **_layout_fields(item.answer)}
    if isinstance(item, CluePuzzle | Challenge):
        record |= {key: moves for key, moves in vars(item.progress).items() if moves}
    return {key: value for key, value in record.items() if value != ""}


def own_keys(item: AnyFigure) -> set[str]:
    """The keys that `from_json` has used, or has dropped as no longer true."""
    stale = ("grid", "solution") if isinstance(item, CluePuzzle) else ()
    return {*to_json(item), *stale}


def from_json(record: Mapping[str, Any]) -> AnyFigure:
    """What a JSON object describes. A stored layout is checked, and unknown keys are ignored."""
    if not isinstance(record, Mapping) or not isinstance(record.get("figure"), list | tuple):
        raise InputError('expected a JSON object whose "figure" is a list of rows, like ".####."')
    check_version(record.get("version", VERSION), VERSION)
    figure = Figure(record["figure"], _text(record, "name"))
    title = _text(record, "title")
    progress = Progress(*(record.get(key) or () for key in ("numbers", "placed", "walls")))
    if record.get("clues") is not None:
        clues = _conditions(record, "clues")
        # The clues alone are the puzzle, and may have been edited since the answer was stored.
        answer = _layout(figure, record)
        is_right = answer is not None and not check(answer, clues)
        return CluePuzzle(figure, clues, answer if is_right else None, title, progress)
    is_challenge = record.get("conditions") is not None
    conditions = _conditions(record, "conditions") if is_challenge else NO_CONDITIONS
    layout = _layout(figure, record)
    if layout and (faults := check(layout, conditions)):
        raise InputError(Phrase("typed_figure.wrong_layout", fault=faults[0]))
    if not is_challenge:
        begun = CluePuzzle(figure, conditions, None, figure.name, progress) if progress else None
        return layout or begun or figure
    if layout is None or type(record.get("solutions")) is not int:
        raise InputError('a challenge needs "solutions", "grid" and "solution"')
    return Challenge(figure, conditions, record["solutions"], layout, title, progress)


def _layout_fields(layout: Layout) -> dict[str, Any]:
    return {"grid": layout.grid, "solution": layout.dominoes}


def _conditions_fields(conditions: Conditions) -> dict[str, Any]:
    fields = {"pins": conditions.pins, "dominoes": conditions.dominoes}
    return fields | ({"off_rim": conditions.off_rim} if conditions.off_rim else {})


def _conditions(record: Mapping[str, Any], key: str) -> Conditions:
    fields = record[key]
    if not isinstance(fields, Mapping) or not set(fields) <= {"pins", "dominoes", "off_rim"}:
        raise InputError(f'"{key}" is an object with the keys "pins", "dominoes" and "off_rim"')
    with located(f'in "{key}"'):
        return Conditions(**fields)


def _layout(figure: Figure, record: Mapping[str, Any]) -> Layout | None:
    if record.get("grid") is None or record.get("solution") is None:
        return None
    grid = as_grid(record["grid"])
    numbers: dict[Cell, int] = {
        (row, column): number
        for row, line in enumerate(grid)
        for column, number in enumerate(line)
        if number is not None
    }
    squares = tuple(numbers.get(corner, 0) for corner in figure.squares)
    layout = Layout(figure, squares, as_slots(record["solution"], grid))
    if layout.grid != grid:
        raise InputError('"grid" does not fill the figure with squares of four equal numbers')
    return layout


def _text(record: Mapping[str, Any], key: str) -> str:
    text = record.get(key) or ""
    if not isinstance(text, str):
        raise InputError(f'"{key}" must be text, not {text!r:.40}')
    return text
