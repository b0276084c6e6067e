"""Grids and figures in the page's own terms, which scripts/data.js explains."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from dominosa.core.cells import Cell, Slot, cell_name, slot_name
from dominosa.core.deadline import Deadline
from dominosa.core.position import NO_PROGRESS
from dominosa.core.puzzle import Puzzle
from dominosa.core.tiles import TileSet
from dominosa.grids.hints import solving_steps
from dominosa.grids.solve import solutions
from dominosa.kinds import Entry
from dominosa.kinds.reasoning import Step
from dominosa.squares import Challenge, CluePuzzle, Layout, hints, lay_out
from dominosa.squares.conditions import free_numbers
from dominosa.squares.figure import rim_squares
from dominosa.squares.puzzles import AnyFigure, as_clue_puzzle
from dominosa.squares.solvers import quickest_solver

Pins = Iterable[tuple[Cell, int]]


class Task(NamedTuple):
    """What the page needs of an entry, besides its drawing."""

    tiles: TileSet
    squares: tuple[Cell, ...]
    text: str
    clues: list[str]
    start: list[str]
    free: list[int]
    answer: list[str]
    all_answers: Callable[[Deadline], Iterator[list[str]]]
    steps: Callable[[Deadline], Iterator[Step]]


def marks(
    placed: Iterable[Slot] = (), walls: Iterable[Slot] = (), numbers: Pins = (), crosses: Pins = ()
) -> list[str]:
    """A number or a cross names its square by the top left cell."""
    return [
        *(f"{cell_name(cell)}={number}" for cell, number in numbers),
        *(f"{cell_name(cell)}≠{number}" for cell, number in crosses),
        *map(slot_name, placed),
        *(slot_name(slot).replace("-", "|") for slot in walls),
    ]


def task_of(entry: Entry) -> Task:
    if isinstance(entry.subject, Puzzle):
        return _grid_task(entry.subject, marks(entry.answer or ()))
    return _figure_task(entry.subject)


def _grid_task(puzzle: Puzzle, answer: list[str]) -> Task:
    return Task(
        puzzle.tiles,
        squares=(),
        text=Entry(replace(puzzle, placed=(), walls=())).to_text(),
        clues=[],
        start=marks(puzzle.placed, puzzle.walls),
        free=[],
        answer=answer,
        all_answers=lambda deadline: map(
            marks, solutions(puzzle, "native", time_limit=deadline.remaining)
        ),
        steps=lambda deadline: solving_steps(puzzle, deadline),
    )


def _figure_task(subject: AnyFigure) -> Task:
    """A layout opens finished, and is its bare figure to whoever starts again."""
    puzzle = as_clue_puzzle(subject.figure if isinstance(subject, Layout) else subject)
    figure, clues, progress = puzzle.figure, puzzle.clues, puzzle.progress
    answer = subject if isinstance(subject, Layout) else puzzle.answer
    stated = subject if isinstance(subject, Challenge) else puzzle
    rim = [figure.squares[square] for square in sorted(rim_squares(figure))]
    free = free_numbers(figure, clues)

    def at_corners(pins: Pins) -> Pins:
        return [(figure.squares[figure.square_at(cell)], number) for cell, number in pins]

    off_rim = [(corner, number) for corner in rim for number in clues.off_rim]
    start = marks(progress.placed, progress.walls, at_corners(progress.numbers))
    return Task(
        figure.tiles,
        figure.squares,
        text=Entry(replace(stated, progress=NO_PROGRESS)).to_text(),
        clues=marks(clues.dominoes, numbers=at_corners(clues.pins), crosses=off_rim),
        start=_layout_marks(subject) if isinstance(subject, Layout) else start,
        free=free if len(free) > 1 else [],
        answer=_layout_marks(answer) if answer else [],
        all_answers=lambda deadline: map(_layout_marks, _layouts(puzzle, deadline)),
        steps=lambda deadline: iter(()) if len(free) > 1 else hints.solving_steps(puzzle, deadline),
    )


def _layouts(puzzle: CluePuzzle, deadline: Deadline) -> Iterator[Layout]:
    """Each stands for its renumberings. On a large figure only the first comes quickly."""
    yield lay_out(puzzle.figure, puzzle.clues, time_limit=deadline.remaining)
    yield from quickest_solver(puzzle.figure).layouts(puzzle.figure, puzzle.clues, deadline)


def _layout_marks(layout: Layout) -> list[str]:
    """Tile by tile, as a person would lay them."""
    figure, found = layout.figure, []
    for slot in layout.dominoes:
        squares = map(figure.square_at, slot)
        found += marks([slot], numbers=[(figure.squares[at], layout.numbers[at]) for at in squares])
    return list(dict.fromkeys(found))
