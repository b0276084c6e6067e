"""Drawing dominoes into a figure without making it easier."""

from dataclasses import replace
from itertools import product

from dominosa.core.deadline import Deadline
from dominosa.core.limits import check_givens
from dominosa.core.position import sorted_pins
from dominosa.kinds import Entry
from dominosa.render.items import Item, drawn_in, spare_dominoes, with_givens
from dominosa.squares.grade import grade_unique
from dominosa.squares.puzzles import as_clue_puzzle


def item_with_givens(entry: Entry, count: int, deadline: Deadline) -> Item:
    """Each in turn is the first that keeps the level, or else the one that leaves most to do.

    A domino's numbers give away whole squares, so it may have to be drawn without them.
    """
    item = entry.item()
    puzzle = as_clue_puzzle(entry.any_figure)
    answer = puzzle.answer
    if item.level is None or answer is None:
        return with_givens(item, count)
    check_givens(len(item.board.numbers) // 2, count)

    def graded(given: Item) -> Item:
        known = {cell: number for cell, number in given.board.numbers.items() if number is not None}
        clues = replace(puzzle.clues, pins=sorted_pins(known), dominoes=given.board.dominoes)
        left = grade_unique(replace(puzzle, clues=clues), answer, deadline)
        return replace(given, level=left.level)

    def rank(given: Item) -> int:
        return given.level.rank if given.level else 0

    spare = spare_dominoes(item)
    for _ in spare[:count]:
        free, tried = [slot for slot in spare if slot not in item.board.dominoes], []
        for with_numbers, slot in product((True, False), free):
            tried.append(graded(drawn_in(item, [slot], with_numbers)))
            if rank(tried[-1]) >= rank(item):
                break
        item = max(tried, key=rank)
    return item
