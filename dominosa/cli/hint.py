"""`dominosa hint`."""

from collections.abc import Sequence

import click

from dominosa.cli.console import Status, say
from dominosa.cli.inputs import Inputs, puzzle_files
from dominosa.cli.options import json_option, time_limit_option
from dominosa.cli.reasoning import Position, json_even_if_stopped, say_about, say_step
from dominosa.cli.records import hint_fields, places_fields
from dominosa.cli.waiting import waiting
from dominosa.core.cells import Cell, cell_name, cells_of, parse_slots
from dominosa.core.deadline import Deadline
from dominosa.core.errors import InputError
from dominosa.core.position import Position as Moves
from dominosa.core.puzzle import Puzzle
from dominosa.core.tiles import Tile, parse_tile
from dominosa.core.words import listing
from dominosa.grids.hints import find_mistakes, places_left, places_sentence
from dominosa.kinds import Entry, kind_of
from dominosa.kinds.reasoning import Hint


def _tile_or_number(text: str) -> Tile | int:
    return int(text) if text.strip().isdecimal() and len(text) < 10 else parse_tile(text)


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
def command(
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
    moves = Moves(_pins(numbers), parse_slots(",".join(placed)), parse_slots(",".join(wall)))

    def handle(name: str, subject: object) -> None:
        subject = kind_of(subject).with_moves(subject, moves)
        if inputs.is_batch and not as_json:
            say(f"{name}:")
        if isinstance(tile, int):
            return _show_number(Entry(subject).puzzle, tile, as_json)
        with json_even_if_stopped(subject, as_json, hint_fields(Hint(), nudge)), waiting(name):
            if tile is None:
                found = kind_of(subject).hint(subject, time_limit)
            else:
                puzzle = Entry(subject).puzzle
                places = places_left(puzzle, tile)
                found = Hint(mistakes=find_mistakes(puzzle, Deadline(time_limit)))
        if tile is None or found.mistakes:
            return (
                say_about(subject, hint_fields(found, nudge))
                if as_json
                else _show(subject, found, nudge)
            )
        if as_json:
            return say_about(subject, places_fields(puzzle, tile, places))
        Position(subject).show(marks=dict.fromkeys(places, "?"))
        return say(places_sentence(puzzle, tile, places))

    return inputs.run(handle, handle)


def _pins(texts: Sequence[str]) -> list[tuple[Cell, int]]:
    if not texts:
        return []
    from dominosa.core.position import parse_pins

    return parse_pins(",".join(texts))


def _show(subject: object, found: Hint, nudge: bool) -> None:
    position = Position(subject)
    if found.steps and not nudge:
        position.show_steps(found.steps)
        for number, step in enumerate(found.steps, 1):
            say_step(step, f"{number}. " if len(found.steps) > 1 else "")
        return
    marks = dict.fromkeys(found.choices, "?")
    marks |= {mistake.slot: "!" for mistake in found.mistakes if mistake.slot}
    position.show([mistake.written[0] for mistake in found.mistakes if mistake.written], marks)
    say(found.nudge)


def _show_number(puzzle: Puzzle, number: int, as_json: bool) -> None:
    cells = [cell for cell in cells_of(puzzle.grid) if puzzle.number_at(cell) == number]
    if not cells:
        raise InputError(f"the grid has no {number}")
    text = f"{number} stands at {listing(map(cell_name, cells))}."
    if as_json:
        say_about(puzzle, hint_fields(Hint()) | {"text": text, "number": number, "cells": cells})
    else:
        Position(puzzle).show(cells)
        say(text)
