"""`dominosa squares generate`"""

from collections.abc import Iterator

import click

from dominosa.cli.console import Status, progress, warn
from dominosa.cli.options import chosen_seed, json_option, seed_option, time_limit_option
from dominosa.cli.outputs import Results, finished, output_option
from dominosa.cli.sheets import sheet_options
from dominosa.cli.squares.inputs import FIGURE_HELP, Task, Tasks, figure_arguments
from dominosa.cli.squares.pictures import draw_outline
from dominosa.core.errors import InputError
from dominosa.kinds import Entry
from dominosa.render.options import Sheet
from dominosa.squares import Challenge, CluePuzzle, challenges, clue_puzzles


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

    def make(task: Task, seed: int) -> Iterator[CluePuzzle | Challenge]:
        figure, conditions = task.figure, task.conditions or None
        if challenge:
            return challenges(
                figure, count, seed=seed, conditions=conditions, time_limit=time_limit
            )
        if conditions:
            raise InputError("clue puzzles start from a bare figure; conditions need --challenge")
        return clue_puzzles(figure, count, seed=seed, extra=extra_clues, time_limit=time_limit)

    def handle(task: Task) -> None:
        results.check_fits(Entry(task.figure).item())
        different = set()
        for made in progress(make(task, chosen), count, "generating"):
            results.add(entry := Entry(made), _text(made) if isinstance(made, Challenge) else None)
            different.add(entry.identity)
        if len(different) < count:
            warn(
                f"{task.place}: only {len(different):,} of the {count:,} differ by more than "
                "turning, mirroring or renumbering"
            )

    with Results(output, sheet, as_json, tasks.paths) as results:
        chosen = chosen_seed(seed)
        return finished(results.file, tasks.run(handle))


def _text(made: Challenge) -> str:
    return f"{draw_outline(CluePuzzle(made.figure, made.conditions))}\n{made.text}"
