"""`dominosa squares generate`"""

from collections.abc import Iterator

import click

from dominosa.cli.console import Status, progress
from dominosa.cli.options import chosen_seed, json_option, seed_option, time_limit_option
from dominosa.cli.sheets import sheet_options
from dominosa.cli.squares.inputs import FIGURE_HELP, Task, Tasks, figure_arguments
from dominosa.cli.squares.outputs import Results, draw_outline, output_option
from dominosa.core.errors import InputError
from dominosa.render.options import Sheet
from dominosa.squares import Challenge, CluePuzzle, challenges, clue_puzzles, to_json
from dominosa.squares.typed import to_text


@click.command("generate", epilog=FIGURE_HELP)
@figure_arguments
@click.option(
    "--count",
    type=click.IntRange(min=1),
    default=1,
    show_default=True,
    metavar="N",
    help="Puzzles for each figure.",
)
@click.option(
    "--extra-clues",
    type=click.IntRange(min=0),
    default=0,
    metavar="N",
    help="Add N spare clues, for an easier puzzle.",
)
@click.option(
    "--challenge",
    is_flag=True,
    help="The bare outline with a condition and its number of solutions. "
    "--pin and --off-rim set the condition; otherwise one is made up.",
)
@seed_option
@time_limit_option
@json_option
@output_option
@sheet_options
def command(
    tasks: Tasks,
    count: int,
    extra_clues: int,
    challenge: bool,
    seed: int | None,
    time_limit: float | None,
    as_json: bool,
    output: str | None,
    sheet: Sheet,
) -> Status:
    """Make clue puzzles with one answer, or open challenges.

    \b
    Examples:
      dominosa squares generate --count 6 -o squares.pdf
      dominosa squares generate bobbin --extra-clues 3
      dominosa squares generate --challenge --pin r1c8=6 --full-size --paper a3 -o mat.pdf
    """
    if challenge and extra_clues:
        raise InputError("--extra-clues does not go with --challenge, which has no clues")
    results = Results(output, sheet, as_json, tasks.paths)
    chosen = chosen_seed(seed)

    def make(task: Task) -> Iterator[CluePuzzle | Challenge]:
        figure, conditions = task.figure, task.conditions or None
        if challenge:
            return challenges(
                figure, count, seed=chosen, conditions=conditions, time_limit=time_limit
            )
        if conditions:
            raise InputError("clue puzzles start from a bare figure; conditions need --challenge")
        return clue_puzzles(figure, count, seed=chosen, extra=extra_clues, time_limit=time_limit)

    def handle(task: Task) -> None:
        results.check_fits(task.figure)
        for made in progress(make(task), count, "generating"):
            results.add(made, _text(made), to_json(made))

    status = tasks.run(handle)
    results.save()
    return status


def _text(made: CluePuzzle | Challenge) -> str:
    if isinstance(made, CluePuzzle):
        return to_text(made).rstrip("\n")
    return f"{draw_outline(CluePuzzle(made.figure, made.conditions))}\n{made.text}"
