"""`dominosa squares generate`"""

from collections.abc import Iterator

import click

from dominosa.cli.console import Status, note, progress, warn
from dominosa.cli.options import (
    GroupedHelp,
    chosen_seed,
    json_option,
    seed_option,
    time_limit_option,
)
from dominosa.cli.outputs import Results, finished, output_option
from dominosa.cli.sheets import sheet_options
from dominosa.cli.squares.inputs import FIGURE_HELP, Task, Tasks, figure_arguments
from dominosa.cli.squares.pictures import draw_outline
from dominosa.core.deadline import Deadline
from dominosa.core.errors import InputError
from dominosa.core.verdicts import Level
from dominosa.kinds import Entry
from dominosa.render.options import Sheet
from dominosa.squares import Challenge, CluePuzzle, challenges, clue_puzzles
from dominosa.squares.generate import LEVELS
from dominosa.squares.kind import new_entry


@click.command("generate", cls=GroupedHelp, epilog=FIGURE_HELP)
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
    "--level",
    type=click.Choice([level.value for level in LEVELS], case_sensitive=False),
    help="Keep the clues that this level's rules need.  [default: the fewest clues]",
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
    level: str | None,
    extra_clues: int,
    challenge: bool,
    seed: int | None,
    time_limit: float | None,
    as_json: bool,
    output: str | None,
    sheet: Sheet,
) -> Status:
    """Make clue puzzles with one answer, or open challenges.

    A drawing has the easiest puzzle first.

    \b
    Examples:
      dominosa squares generate --level easy --count 6 -o squares.pdf
      dominosa squares generate bobbin --extra-clues 3
      dominosa squares generate --challenge --pin r1c8=6 --full-size --paper a3 -o mat.pdf
    """
    if challenge and (extra_clues or level):
        flag = "--level" if level else "--extra-clues"
        raise InputError(f"{flag} does not go with --challenge, which has no clues")

    def make(task: Task, seed: int) -> Iterator[CluePuzzle | Challenge]:
        figure, conditions = task.figure, task.conditions or None
        if challenge:
            return challenges(
                figure, count, seed=seed, conditions=conditions, time_limit=time_limit
            )
        if conditions:
            raise InputError("clue puzzles start from a bare figure; conditions need --challenge")
        return clue_puzzles(
            figure, count, seed=seed, extra=extra_clues, level=level, time_limit=time_limit
        )

    def add(entry: Entry) -> None:
        made = entry.subject
        results.add(entry, _text(made) if isinstance(made, Challenge) else None)
        if entry.level and not (as_json or results.draws or results.keeps_json):
            note(f"level: {entry.level}, score {entry.score}")

    def handle(task: Task) -> None:
        results.check_fits(Entry(task.figure).item())
        different = set()
        for made in progress(make(task, chosen), count, "generating"):
            entry = new_entry(made, Deadline(time_limit))
            (to_draw.append if results.draws else add)(entry)
            different.add(entry.identity)
        if len(different) < count:
            warn(
                f"{task.place}: only {len(different):,} of the {count:,} differ by more than "
                "turning, mirroring or renumbering"
            )

    to_draw: list[Entry] = []
    with Results(
        output, sheet, as_json, tasks.paths, count=count * len(tasks), time_limit=time_limit
    ) as results:
        chosen = chosen_seed(seed)
        try:
            return finished(results.file, tasks.run(handle))
        finally:  # what a stopped run has made is drawn too
            for entry in sorted(
                to_draw, key=lambda each: (each.level or Level.EASY, each.score or 0)
            ):
                add(entry)


def _text(made: Challenge) -> str:
    return f"{draw_outline(CluePuzzle(made.figure, made.conditions))}\n{made.text}"
