"""`dominosa explain`."""

from collections.abc import Iterable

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
from dominosa.core.cells import Slot
from dominosa.core.deadline import Deadline
from dominosa.core.puzzle import Puzzle, domino_count
from dominosa.core.words import plural
from dominosa.kinds.grid import json_fields
from dominosa.logic import Step
from dominosa.logic.hints import solving_steps
from dominosa.logic.records import step_fields


@click.command("explain")
@puzzle_files
@click.option("--draw", is_flag=True, help="Draw the grid at every step, not only at the end.")
@time_limit_option
@json_option
def command(inputs: Inputs, draw: bool, time_limit: float | None, as_json: bool) -> Status:
    """Walk through a whole solve, step by step.

    With several solutions, it goes as far as anything is forced.

    \b
    Example:
      dominosa explain puzzles/classic.txt
    """

    def handle(name: str, puzzle: Puzzle) -> None:
        steps = solving_steps(puzzle, Deadline(time_limit))
        if as_json:
            _say_as_json(puzzle, steps)
        else:
            _walk(name, puzzle, steps, draw)

    return inputs.run(handle)


def _say_as_json(puzzle: Puzzle, steps: Iterable[Step]) -> None:
    listed: list[object] = []
    placed = 0
    with json_even_if_stopped(puzzle, True, {"steps": listed, "solved": False}):
        for step in steps:
            listed.append(step_fields(step))
            placed += len(step.placed)
    say_json(json_fields(puzzle) | {"steps": listed, "solved": placed == domino_count(puzzle)})


def _walk(name: str, puzzle: Puzzle, steps: Iterable[Step], draw: bool) -> None:
    placed: list[Slot] = []
    walls: list[Slot] = []
    number = 0
    say(f"{name}:")
    for number, step in enumerate(steps, 1):
        if draw:
            say_marked(puzzle, placed, walls, [step])
        say_step(step, f"{number:{len(str(domino_count(puzzle)))}}. ")
        placed += step.placed
        walls += step.struck
    say_position(puzzle, placed)
    if left := domino_count(puzzle) - len(placed):
        say(f"The grid has several solutions, so {plural(left, 'tile')} are left to choice.")
    else:
        say(f"Solved in {plural(number, 'step')}.")
