"""`dominosa grade`, `hint` and `explain`."""

import sys
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict

import click

from dominosa.actions import hints
from dominosa.cli.console import Status, draw, labels_of, say, say_json, terminal_width, waiting
from dominosa.cli.inputs import Inputs, from_position_option, note_ignored_moves, puzzle_files
from dominosa.cli.options import json_option, time_limit_option
from dominosa.core.cells import Cell, Slot, parse_slots
from dominosa.core.deadline import Deadline
from dominosa.core.errors import InputError, NoSolutionError, TimeLimitError
from dominosa.core.position import Progress, parse_pins
from dominosa.core.tiles import Tile, parse_tile
from dominosa.core.verdicts import Verdict
from dominosa.core.words import plural
from dominosa.kinds import Entry, Search
from dominosa.kinds.reasoning import Grade, Hint, Step

_UNGRADED = {
    Verdict.MULTIPLE: ("it is not unique, as it has multiple solutions", Status.DONE),
    Verdict.NONE: ("it has no solution; `dominosa solve` suggests corrections", Status.NO),
    Verdict.UNKNOWN: ("the time limit ran out", Status.GAVE_UP),
}
_LEGEND = {"[ ]": "look here", "x": "ruled out", "*": "domino", "!": "mistake", "?": "possible"}
_STEP_KEYS = ("technique", "text", "cells", "tiles", "struck", "placed")


@click.command("grade")
@puzzle_files
@from_position_option
@time_limit_option
@json_option
def grade_command(
    inputs: Inputs, from_position: bool, time_limit: float | None, as_json: bool
) -> Status:
    """Tell how hard grids and clue puzzles are: the level, a score, and the techniques needed.

    The score is one scale for all levels, and compares puzzles of one size. It comes from a model,
    and is not measured on people. Only a puzzle with a unique solution has a level.

    \b
    Example:
      dominosa grade puzzles/classic.txt
    """

    search = Search(time_limit=time_limit, from_position=from_position)

    def handle(name: str, entry: Entry) -> Status:
        note_ignored_moves(name, entry, from_position)
        try:
            with waiting(name):
                graded = entry.kind.grade(entry.subject, search)
        except TimeLimitError:
            graded = Grade(Verdict.UNKNOWN)
        why_not, status = _UNGRADED.get(graded.verdict, ("", Status.DONE))
        if graded.verdict is Verdict.NONE and from_position and entry.position:
            why_not = "it has no solution from this position; `dominosa hint` tells why"
        if as_json:
            _say_about(entry, asdict(graded))
        elif why_not:
            say(f"{name}: no level: {why_not}")
        else:
            say(f"{name}: {graded.level}, score {graded.score} ({', '.join(graded.techniques)})")
        return status

    return inputs.run_puzzles(handle)


def _tile_or_number(text: str) -> Tile | int:
    return int(text) if text.strip().isdecimal() else parse_tile(text)


@click.command("hint")
@puzzle_files
@click.option("--placed", multiple=True, metavar="SLOTS", help="Your dominoes: r1c1-r1c2,r2c1-r3c1")
@click.option("--wall", multiple=True, metavar="SLOTS", help="The slots that you have ruled out.")
@click.option("--numbers", multiple=True, metavar="CELLS", help="Yours, in a figure: r1c1=3,r1c3=0")
@click.option("--nudge", is_flag=True, help="Only say where to look.")
@click.option(
    "--tile",
    type=_tile_or_number,
    metavar="TILE",
    help="Show where a tile like 2-5 can go, or where a number like 3 stands.",
)
@time_limit_option
@json_option
def hint_command(
    inputs: Inputs,
    placed: Sequence[str],
    wall: Sequence[str],
    numbers: Sequence[str],
    nudge: bool,
    tile: Tile | int | None,
    time_limit: float | None,
    as_json: bool,
) -> Status:
    """Point out your mistakes, or else the easiest way to the next move.

    Your position is the progress saved or shown in FILE, together with --placed, --wall and
    --numbers.

    \b
    Examples:
      dominosa hint puzzles/classic.txt --nudge
      dominosa hint puzzles/classic.txt --placed r1c1-r1c2 --wall r2c1-r2c2
      dominosa hint puzzles/classic.txt --tile 2-5
      dominosa hint puzzles/figure-clues.txt
    """
    if nudge and tile is not None:
        raise InputError("choose either --nudge or --tile")
    slots = (parse_slots(",".join(texts)) for texts in (placed, wall))
    moves = Progress(parse_pins(",".join(numbers)), *slots)

    def handle(name: str, entry: Entry) -> None:
        if inputs.is_batch and not as_json:
            say(f"{name}:")
        if entry.picture and not as_json:
            seen = len(entry.picture.placed)
            say(f"Saw {seen or 'no'} {'domino' if seen == 1 else 'dominoes'} in the picture.")
        entry = hints.with_moves(entry, moves)
        if isinstance(tile, int):
            where = hints.cells_of_number(entry, tile)
            return _show_whereabouts(entry, where, as_json, number=tile, cells=where.cells)
        with _json_even_if_stopped(entry, as_json, _hint_fields(Hint())), waiting(name):
            if tile is None:
                found = entry.kind.hint(entry.subject, time_limit)
            else:
                where = hints.places_of_tile(entry, tile)
                found = Hint(mistakes=entry.kind.mistakes(entry.subject, Deadline(time_limit)))
        if tile is not None and not found.mistakes:
            return _show_whereabouts(entry, where, as_json, tile=tile, places=where.slots)
        if as_json:
            return _say_about(entry, _hint_fields(found, nudge))
        return _show_hint(entry, found, nudge)

    return inputs.run_puzzles(handle)


@click.command("explain")
@puzzle_files
@click.option(
    "--draw", "draws", is_flag=True, help="Draw the grid at every step, not only at the end."
)
@time_limit_option
@json_option
def explain_command(inputs: Inputs, draws: bool, time_limit: float | None, as_json: bool) -> Status:
    """Walk through a whole solve of a grid or a clue puzzle, step by step.

    With several solutions, it goes as far as anything is forced.

    \b
    Example:
      dominosa explain puzzles/classic.txt
    """

    def handle(name: str, entry: Entry) -> None:
        steps: list[Step] = []
        listed: list[object] = []
        digits = len(str(hints.tiles_left(entry.without_moves())))
        if not as_json:
            say(f"{name}:")
        with _json_even_if_stopped(entry, as_json, {"steps": listed, "solved": False}):
            for step in entry.kind.steps(entry.subject, Deadline(time_limit)):
                if as_json:
                    listed.append(_step_fields(step))
                else:
                    if draws:
                        _show_steps(entry.at_position(hints.moves_of(steps)), [step])
                    _say_step(step, f"{len(steps) + 1:{digits}}. ")
                steps.append(step)
        moves = hints.moves_of(steps)
        end = entry.at_position(Progress(moves.numbers, moves.placed))
        left = hints.tiles_left(end)
        if as_json:
            return _say_about(entry, {"steps": listed, "solved": not left})
        _show_position(end)
        if not left:
            return say(f"Solved in {plural(len(steps), 'step')}.")
        choice = f"{plural(left, 'tile')} are left to choice"
        return say(f"The {entry.kind.name} has several solutions, so {choice}.")

    return inputs.run_puzzles(handle)


def _say_about(entry: Entry, fields: Mapping[str, object]) -> None:
    say_json({**entry.kind.json_without_answer(entry.subject), **fields})


@contextmanager
def _json_even_if_stopped(entry: Entry, as_json: bool, known: dict[str, object]) -> Iterator[None]:
    """A puzzle gets its line of JSON even if it has no solution, or the time runs out."""
    try:
        yield
    except (NoSolutionError, TimeLimitError) as error:
        is_unsolvable = isinstance(error, NoSolutionError)
        if as_json:
            _say_about(
                entry, known | {"verdict": Verdict.NONE if is_unsolvable else Verdict.UNKNOWN}
            )
        if is_unsolvable and entry.kind.is_grid:
            raise NoSolutionError(f"{error}; `dominosa solve` suggests corrections") from None
        raise


def _step_fields(step: Step) -> dict[str, object]:
    fields = {key: getattr(step, key) for key in _STEP_KEYS}
    fields |= {key: numbers for key in ("written", "barred") if (numbers := getattr(step, key))}
    return fields | {"steps": list(map(_step_fields, step.steps)), "level": step.level}


def _hint_fields(found: Hint, nudge: bool = False) -> dict[str, object]:
    steps = [] if nudge else list(map(_step_fields, found.steps))
    return {
        "mistakes": [
            {key: value for key, value in vars(mistake).items() if value or key != "written"}
            for mistake in found.mistakes
        ],
        "steps": steps,
        "choices": found.choices,
        "solved": found.solved,
        "text": found.nudge if nudge else str(found),
    }


def _show_hint(entry: Entry, found: Hint, nudge: bool) -> None:
    if found.steps and not nudge:
        _show_steps(entry, found.steps)
        for number, step in enumerate(found.steps, 1):
            _say_step(step, f"{number}. " if len(found.steps) > 1 else "")
        return
    marks = dict.fromkeys(found.choices, "?")
    marks |= {mistake.slot: "!" for mistake in found.mistakes if mistake.slot}
    _show_position(entry, [each.written[0] for each in found.mistakes if each.written], marks)
    say(found.nudge)


def _show_whereabouts(
    entry: Entry, where: hints.Whereabouts, as_json: bool, **fields: object
) -> None:
    if as_json:
        return _say_about(entry, _hint_fields(Hint()) | {"text": where.text, **fields})
    _show_position(entry, where.cells, dict.fromkeys(where.slots, "?"))
    return say(where.text)


def _show_steps(entry: Entry, steps: Sequence[Step]) -> None:
    """The position, with what the steps look at, strike and lay."""
    moves = hints.moves_of(steps)
    marks = dict.fromkeys(moves.walls, "x") | dict.fromkeys(moves.placed, "*")
    _show_position(entry, [cell for step in steps for cell in step.cells], marks)


def _show_position(
    entry: Entry, cells: Sequence[Cell] = (), marks: Mapping[Slot, str] = {}
) -> None:
    """With its rows and columns numbered, and a legend of the marks on it."""
    board = entry.item().board
    say(
        draw(
            labels_of(board),
            board.dominoes,
            walls=board.walls,
            marked_cells=cells,
            marked_slots=marks,
            rulers=True,
        )
    )
    used = {*marks.values(), "[ ]" if cells else ""}
    if legend := [f"{mark} {meaning}" for mark, meaning in _LEGEND.items() if mark in used]:
        say("    " + "   ".join(legend))


def _say_step(step: Step, label: str = "") -> None:
    """Long lines are wrapped on a terminal. The steps of a trial stand indented below it."""
    width = (terminal_width() or sys.maxsize) - 1
    indent = " " * len(label)
    say(
        textwrap.fill(
            f"{step.text} [{step.technique}]",
            max(width, len(label) + 20),
            initial_indent=label,
            subsequent_indent=indent,
            break_on_hyphens=False,
            break_long_words=False,
        )
    )
    for inner in step.steps:
        _say_step(inner, f"{indent}  - ")
