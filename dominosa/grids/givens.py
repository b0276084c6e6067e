"""Drawing dominoes in, and the level of what they leave."""

from dataclasses import replace

from dominosa.core.deadline import Deadline
from dominosa.core.verdicts import Verdict
from dominosa.grids.grade import add_givens, grade
from dominosa.kinds import Entry
from dominosa.render.items import with_givens


def given_away(entry: Entry, count: int, deadline: Deadline) -> Entry:
    """A grid with so many more dominoes placed. They keep its level if any can."""
    if entry.level is None:  # there may be other solutions, and they must suit the printed one
        placed = with_givens(entry.item(), count).board.dominoes
        puzzle = replace(entry.puzzle, placed=placed)
        if entry.verdict is not Verdict.MULTIPLE:
            return replace(entry, subject=puzzle)
    else:
        puzzle = add_givens(entry.puzzle, count, time_limit=deadline.remaining)
    left = grade(puzzle, from_position=True, time_limit=deadline.remaining)
    verdict = entry.verdict and left.verdict  # the givens may leave one solution of several
    return replace(entry, subject=puzzle, verdict=verdict, level=left.level, score=left.score)
