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
    step_fields,
)
from dominosa.core.cells import Slot, parse_slots, slot_name
from dominosa.core.deadline import Deadline
from dominosa.core.errors import InputError
from dominosa.core.puzzle import Puzzle
from dominosa.core.tiles import Tile, parse_tile, tile_name
from dominosa.core.words import listing
from dominosa.formats import json_fields
from dominosa.logic import Hint, hint
from dominosa.logic.hints import places_left, with_progress
from dominosa.logic.positions import find_mistakes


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
        with json_even_if_stopped(puzzle, as_json, _fields(puzzle, Hint(), nudge)):
            if tile is None:
                found = hint(puzzle, time_limit=time_limit)
            else:
                found = Hint(mistakes=find_mistakes(puzzle, Deadline(time_limit)))
        if tile is not None and not found.mistakes:
            return _show_places(puzzle, tile, places, as_json)
        if as_json:
            return say_json(_fields(puzzle, found, nudge))
        return _show(puzzle, found, nudge)

    return inputs.run(handle)


def _fields(puzzle: Puzzle, found: Hint, nudge: bool) -> dict[str, object]:
    steps = [] if nudge else list(map(step_fields, found.steps))
    return json_fields(puzzle) | {
        "mistakes": list(map(vars, found.mistakes)),
        "step": steps[0] if steps else None,
        "steps": steps,
        "choices": found.choices,
        "solved": found.solved,
        "text": found.nudge if nudge else str(found),
    }


def _show(puzzle: Puzzle, found: Hint, nudge: bool) -> None:
    if found.steps and not nudge:
        say_marked(puzzle, puzzle.placed, puzzle.walls, found.steps)
        for number, step in enumerate(found.steps, 1):
            say_step(step, f"{number}. " if len(found.steps) > 1 else "")
        return
    marks = dict.fromkeys(found.choices, "?") | {mistake.slot: "!" for mistake in found.mistakes}
    say_position(puzzle, puzzle.placed, puzzle.walls, marks=marks)
    say(found.nudge)


def _show_places(puzzle: Puzzle, tile: Tile, places: Sequence[Slot], as_json: bool) -> None:
    laid = [slot for slot in puzzle.placed if puzzle.tile_at(slot) == tile]
    text = f"{tile_name(tile)} can still go on {listing(map(slot_name, places), 'or')}."
    if not places:
        text = f"{tile_name(tile)} is already laid, on {listing(map(slot_name, laid))}."
    if as_json:
        say_json(_fields(puzzle, Hint(), False) | {"text": text, "tile": tile, "places": places})
    else:
        say_position(puzzle, puzzle.placed, puzzle.walls, marks=dict.fromkeys(places, "?"))
        say(text)
