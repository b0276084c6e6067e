"""`dominosa grade`."""

from dataclasses import asdict

import click

from dominosa.cli.console import Status, say, say_json
from dominosa.cli.inputs import Inputs, puzzle_files
from dominosa.cli.options import json_option, time_limit_option
from dominosa.cli.waiting import waiting
from dominosa.core.errors import TimeLimitError
from dominosa.core.verdicts import Verdict
from dominosa.kinds import kind_of
from dominosa.kinds.reasoning import Grade

_UNGRADED = {
    Verdict.MULTIPLE: ("it is not unique, as it has multiple solutions", Status.DONE),
    Verdict.NONE: ("it has no solution; `dominosa solve` suggests corrections", Status.NO),
    Verdict.UNKNOWN: ("the time limit ran out", Status.GAVE_UP),
}


@click.command("grade")
@puzzle_files
@time_limit_option
@json_option
def command(inputs: Inputs, time_limit: float | None, as_json: bool) -> Status:
    """Tell how hard grids and clue puzzles are: the level, a score, and the techniques needed.

    The score is one scale for all levels, and compares puzzles of one size. It comes from a model,
    and is not measured on people. Only a puzzle with a unique solution has a level.

    \b
    Example:
      dominosa grade puzzles/classic.txt
    """

    def handle(name: str, subject: object) -> Status:
        kind = kind_of(subject)
        try:
            with waiting(name):
                graded = kind.grade(subject, time_limit)
        except TimeLimitError:
            graded = Grade(Verdict.UNKNOWN)
        why_not, status = _UNGRADED.get(graded.verdict, ("", Status.DONE))
        if as_json:
            say_json({**kind.restated(subject), **asdict(graded)})
        elif why_not:
            say(f"{name}: no level: {why_not}")
        else:
            say(f"{name}: {graded.level}, score {graded.score} ({', '.join(graded.techniques)})")
        return status

    return inputs.run(handle, handle)
