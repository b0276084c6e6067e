"""Drawing dominoes into a figure without making it easier."""

from dataclasses import replace
from itertools import product

from dominosa.core.deadline import Deadline
from dominosa.core.limits import check_givens
from dominosa.core.position import sorted_pins
from dominosa.core.verdicts import Verdict
from dominosa.kinds import Entry
from dominosa.render.items import Item, drawn_in, spare_dominoes, with_givens
from dominosa.squares.grade import grade, grade_unique
from dominosa.squares.puzzles import CluePuzzle, as_clue_puzzle


def item_with_givens(entry: Entry, count: int, deadline: Deadline) -> Item:
    """Each in turn is the first that keeps the level, or else the one that leaves most to do.

    A domino's numbers give away whole squares, so it may have to be drawn without them.
    """
    item = entry.item()
    puzzle = as_clue_puzzle(entry.any_figure)
    answer = puzzle.answer

    def as_drawn(given: Item) -> CluePuzzle:
        known = {cell: number for cell, number in given.board.numbers.items() if number is not None}
        clues = replace(puzzle.clues, pins=sorted_pins(known), dominoes=given.board.dominoes)
        return replace(puzzle, clues=clues)

    if entry.verdict is Verdict.MULTIPLE:  # the givens may leave one answer of several
        item = with_givens(item, count)
        left = grade(as_drawn(item), from_position=True, time_limit=deadline.remaining)
        return replace(item, level=left.level)
    if item.level is None or answer is None:
        return with_givens(item, count)
    check_givens(len(item.board.numbers) // 2, count)

    def graded(given: Item) -> Item:
        return replace(given, level=grade_unique(as_drawn(given), answer, deadline).level)

    def rank(given: Item) -> int:
        return given.level.rank if given.level else 0

    spare = spare_dominoes(item)
    for _ in spare[:count]:
        free = [slot for slot in spare if slot not in item.board.dominoes]
        tried = []
        for with_numbers, slot in product((True, False), free):
            tried.append(graded(drawn_in(item, [slot], with_numbers)))
            if rank(tried[-1]) >= rank(item):
                break
        item = max(tried, key=rank)
    return item
