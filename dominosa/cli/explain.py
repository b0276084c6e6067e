"""`dominosa explain`."""

from collections.abc import Sequence

import click

from dominosa.cli.console import Status, say, say_json
from dominosa.cli.inputs import Inputs, puzzle_files
from dominosa.cli.options import json_option, time_limit_option
from dominosa.cli.reasoning import say_marked, say_position, say_step, step_fields
from dominosa.core.cells import Slot
from dominosa.core.puzzle import Puzzle
from dominosa.core.words import plural
from dominosa.formats import json_fields
from dominosa.logic import Step, explain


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
        steps = explain(puzzle, time_limit=time_limit)
        left = len(puzzle.tiles) - sum(len(step.placed) for step in steps)
        if as_json:
            fields = {"steps": list(map(step_fields, steps)), "solved": not left}
            say_json(json_fields(puzzle) | fields)
            return
        say(f"{name}:")
        _walk(puzzle, steps, draw)
        if left:
            say(f"The grid has several solutions, so {plural(left, 'tile')} are left to choice.")
        else:
            say(f"Solved in {plural(len(steps), 'step')}.")

    return inputs.run(handle)


def _walk(puzzle: Puzzle, steps: Sequence[Step], draw: bool) -> None:
    placed: list[Slot] = []
    walls: list[Slot] = []
    for number, step in enumerate(steps, 1):
        if draw:
            say_marked(puzzle, placed, walls, [step])
        say_step(step, f"{number:{len(str(len(steps)))}}. ")
        placed += step.placed
        walls += step.struck
    say_position(puzzle, placed)
