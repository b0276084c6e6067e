"""Whether a player's position can be finished, and if not, which moves are to blame."""

from random import Random

from dominosa.core.cells import cell_name, slot_name
from dominosa.core.deadline import Deadline
from dominosa.core.phrases import Phrase
from dominosa.logic.positions import Mistake, faulty_moves
from dominosa.squares import native
from dominosa.squares.conditions import Conditions, joined
from dominosa.squares.figure import Figure
from dominosa.squares.layout import Layout
from dominosa.squares.progress import NO_PROGRESS, Progress
from dominosa.squares.puzzles import CluePuzzle
from dominosa.squares.searching import LISTABLE_ORDER

UNSOLVABLE = "no layout fits the figure and its clues"


def completion(puzzle: CluePuzzle, progress: Progress, deadline: Deadline) -> Layout | None:
    """A layout that fits the clues and the moves."""
    figure, walls = puzzle.figure, set(progress.walls)
    conditions = joined(puzzle.clues, Conditions(progress.numbers, dominoes=progress.placed))
    if figure.order > LISTABLE_ORDER:
        from dominosa.squares import cpsat

        return cpsat.any_layout(figure, conditions, deadline, Random(0), progress.walls)
    layouts = native.layouts(figure, conditions, deadline)
    return next((layout for layout in layouts if walls.isdisjoint(layout.dominoes)), None)


def find_mistakes(puzzle: CluePuzzle, deadline: Deadline) -> tuple[Mistake, ...]:
    """The moves that no layout has, and then those that spoil the earlier ones."""
    made = puzzle.progress
    moves = [
        *(Progress(numbers=[pin]) for pin in made.numbers),
        *(Progress(placed=[slot]) for slot in made.placed),
        *(Progress(walls=[slot]) for slot in made.walls),
    ]

    def layout_after(some: list[Progress]) -> Layout | None:
        return completion(puzzle, sum(some, NO_PROGRESS), deadline)

    faults = faulty_moves(moves, layout_after, _suits, UNSOLVABLE)
    return tuple(_mistake(puzzle.figure, move, fault) for move, fault in faults)


def _suits(move: Progress, layout: Layout) -> bool:
    return (
        all(layout.numbers[layout.figure.square_at(cell)] == n for cell, n in move.numbers)
        and set(move.placed).issubset(layout.dominoes)
        and set(move.walls).isdisjoint(layout.dominoes)
    )


def _mistake(figure: Figure, move: Progress, fault: str) -> Mistake:
    for cell, number in move.numbers:
        corner = figure.squares[figure.square_at(cell)]
        text = Phrase(f"clue_mistake.number_{fault}", square=cell_name(corner), number=number)
        return Mistake("number", None, text, (corner, number))
    [slot] = move.placed or move.walls
    if move.placed:
        return Mistake("placed", slot, Phrase(f"clue_mistake.placed_{fault}", slot=slot_name(slot)))
    return Mistake("wall", slot, Phrase(f"mistake.wall_{fault}", slot=slot_name(slot)))
