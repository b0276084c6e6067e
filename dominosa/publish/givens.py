"""Drawing dominoes in, and the level of what they leave."""

from dataclasses import replace

from dominosa.core.deadline import Deadline
from dominosa.core.puzzle import Puzzle
from dominosa.kinds import Entry
from dominosa.render.items import Item, with_givens


def given_away(entry: Entry, count: int, deadline: Deadline) -> Entry:
    """A grid with so many more dominoes placed. They keep its level if any can."""
    from dominosa.logic import grade
    from dominosa.logic.givens import add_givens

    if entry.level is None:  # there may be other solutions, and they must suit the printed one
        placed = with_givens(entry.item(), count).board.dominoes
        return replace(entry, subject=replace(entry.subject, placed=placed))
    puzzle = add_givens(entry.subject, count, time_limit=deadline.remaining)
    left = grade(puzzle, from_position=True, time_limit=deadline.remaining)
    return (
        replace(entry, subject=puzzle, level=left.level, score=left.score) if left.level else entry
    )


def item_with_givens(entry: Entry, count: int, deadline: Deadline) -> Item:
    if not count:
        return entry.item()
    if isinstance(entry.subject, Puzzle):
        return given_away(entry, count, deadline).item()
    item = with_givens(entry.item(), count)
    if item.level is None:
        return item
    known = {cell: number for cell, number in item.board.numbers.items() if number is not None}
    clues = replace(entry.subject.clues, pins=known, dominoes=item.board.dominoes)
    left = entry.kind.grade(replace(entry.subject, clues=clues), deadline.remaining)
    return replace(item, level=left.level)
