"""`dominosa explain`."""

import click

from dominosa.cli.console import Status, say
from dominosa.cli.inputs import Inputs, puzzle_files
from dominosa.cli.options import json_option, time_limit_option
from dominosa.cli.reasoning import Position, json_even_if_stopped, say_about, say_step
from dominosa.cli.records import step_fields
from dominosa.core.deadline import Deadline
from dominosa.core.words import plural
from dominosa.kinds import kind_of


@click.command("explain")
@puzzle_files
@click.option("--draw", is_flag=True, help="Draw the grid at every step, not only at the end.")
@time_limit_option
@json_option
def command(inputs: Inputs, draw: bool, time_limit: float | None, as_json: bool) -> Status:
    """Walk through a whole solve of a grid or a clue puzzle, step by step.

    With several solutions, it goes as far as anything is forced.

    \b
    Example:
      dominosa explain puzzles/classic.txt
    """

    def handle(name: str, subject: object) -> None:
        kind, listed = kind_of(subject), list[object]()
        position = Position(kind.without_progress(subject))
        digits, number = len(str(position.tiles_left)), 0
        if not as_json:
            say(f"{name}:")
        with json_even_if_stopped(subject, as_json, {"steps": listed, "solved": False}):
            for number, step in enumerate(kind.steps(subject, Deadline(time_limit)), 1):
                if as_json:
                    listed.append(step_fields(step))
                else:
                    if draw:
                        position.show_steps([step])
                    say_step(step, f"{number:{digits}}. ")
                position.take(step)
        left = position.tiles_left
        if as_json:
            return say_about(subject, {"steps": listed, "solved": not left})
        position.show(has_walls=False)
        choice = f"has several solutions, so {plural(left, 'tile')} are left to choice"
        return say(f"The {kind.name} {choice}." if left else f"Solved in {plural(number, 'step')}.")

    return inputs.run(handle, handle)
