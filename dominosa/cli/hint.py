"""`dominosa hint`."""

from collections.abc import Sequence

import click

from dominosa.cli.console import Status, say, say_json
from dominosa.cli.inputs import Inputs, puzzle_files
from dominosa.cli.options import json_option, time_limit_option
from dominosa.cli.reasoning import (
    json_even_if_stopped,
    say_marked,
    say_position,
    say_step,
)
from dominosa.core.cells import Slot, parse_slots
from dominosa.core.deadline import Deadline
from dominosa.core.errors import InputError
from dominosa.core.puzzle import Puzzle
from dominosa.core.tiles import Tile, parse_tile
from dominosa.kinds.grid import json_fields
from dominosa.logic import Hint, hint
from dominosa.logic.hints import places_left, places_sentence, with_progress
from dominosa.logic.positions import find_mistakes
from dominosa.logic.records import hint_fields, places_fields


@click.command("hint")
@puzzle_files
@click.option("--placed", multiple=True, metavar="SLOTS", help="Your dominoes: r1c1-r1c2,r2c1-r3c1")
@click.option("--wall", multiple=True, metavar="SLOTS", help="The slots that you have ruled out.")
@click.option("--nudge", is_flag=True, help="Only say where to look.")
@click.option("--tile", type=parse_tile, metavar="TILE", help="Show where a tile like 2-5 can go.")
@time_limit_option
@json_option
def command(
    inputs: Inputs,
    placed: Sequence[str],
    wall: Sequence[str],
    nudge: bool,
    tile: Tile | None,
    time_limit: float | None,
    as_json: bool,
) -> Status:
    """Point out your mistakes, or else the easiest way to the next domino.

    Your position is the progress saved in FILE, together with --placed and --wall.

    \b
    Examples:
      dominosa hint puzzles/classic.txt --nudge
      dominosa hint puzzles/classic.txt --placed r1c1-r1c2 --wall r2c1-r2c2
      dominosa hint puzzles/classic.txt --tile 2-5
    """
    if nudge and tile:
        raise InputError("choose either --nudge or --tile")
    dominoes, walls = parse_slots(",".join(placed)), parse_slots(",".join(wall))

    def handle(name: str, puzzle: Puzzle) -> None:
        puzzle = with_progress(puzzle, dominoes, walls)
        if inputs.is_batch and not as_json:
            say(f"{name}:")
        places = () if tile is None else places_left(puzzle, tile)
        with json_even_if_stopped(puzzle, as_json, hint_fields(Hint(), nudge)):
            if tile is None:
                found = hint(puzzle, time_limit=time_limit)
            else:
                found = Hint(mistakes=find_mistakes(puzzle, Deadline(time_limit)))
        if tile is not None and not found.mistakes:
            return _show_places(puzzle, tile, places, as_json)
        if as_json:
            return say_json(json_fields(puzzle) | hint_fields(found, nudge))
        return _show(puzzle, found, nudge)

    return inputs.run(handle)


def _show(puzzle: Puzzle, found: Hint, nudge: bool) -> None:
    if found.steps and not nudge:
        say_marked(puzzle, puzzle.placed, puzzle.walls, found.steps)
        for number, step in enumerate(found.steps, 1):
            say_step(step, f"{number}. " if len(found.steps) > 1 else "")
        return
    marks = dict.fromkeys(found.choices, "?") | {
        one.slot: "!" for one in found.mistakes if one.slot
    }
    say_position(puzzle, puzzle.placed, puzzle.walls, marks=marks)
    say(found.nudge)


def _show_places(puzzle: Puzzle, tile: Tile, places: Sequence[Slot], as_json: bool) -> None:
    if as_json:
        say_json(json_fields(puzzle) | places_fields(puzzle, tile, places))
    else:
        say_position(puzzle, puzzle.placed, puzzle.walls, marks=dict.fromkeys(places, "?"))
        say(places_sentence(puzzle, tile, places))
