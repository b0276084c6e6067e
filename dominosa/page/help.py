"""The answers and the explanation that a page carries, as far as time and room allow."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from dominosa.core.cells import Cell, Slot, cell_name, slot_name
from dominosa.core.deadline import Deadline
from dominosa.core.errors import NoSolutionError, TimeLimitError
from dominosa.core.phrases import Language
from dominosa.core.position import NO_PROGRESS
from dominosa.core.puzzle import Puzzle
from dominosa.core.tiles import TileSet
from dominosa.core.verdicts import Verdict
from dominosa.grids.hints import solving_steps
from dominosa.grids.solve import solutions
from dominosa.kinds import Entry
from dominosa.kinds.reasoning import Step
from dominosa.squares import Challenge, CluePuzzle, Layout, hints, lay_out
from dominosa.squares.figure import rim_squares
from dominosa.squares.puzzles import AnyFigure, as_clue_puzzle, free_numbers
from dominosa.squares.solvers import quickest_solver

SECONDS = 5
"""For listing a puzzle's answers, and as much again for explaining it."""
MOST_MARKS = 25_000
MOST_SENTENCES = 5_000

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


def help_data(task: Task, verdict: Verdict | None, language: Language) -> dict[str, object]:
    answers = [task.answer] if task.answer else []
    is_complete = verdict in (Verdict.UNIQUE, Verdict.NONE) or _add_other_answers(task, answers)
    return {
        "answers": list(dict.fromkeys(map(" ".join, answers))),
        "isComplete": is_complete,
        "steps": list(_explanation(task, language)) if answers else [],
    }


def _add_other_answers(task: Task, answers: list[list[str]]) -> bool:
    """Whether that was all of them."""
    try:
        for answer in task.all_answers(Deadline(SECONDS)):
            if answers and len(answers) * len(answer) > MOST_MARKS:
                return False
            answers.append(answer)
    except (NoSolutionError, TimeLimitError) as error:
        return isinstance(error, NoSolutionError)
    return True


def _explanation(task: Task, language: Language) -> Iterator[dict[str, object]]:
    """A step needs only the notes of earlier ones: their dominoes and numbers are laid first."""
    proved: set[str] = set()
    sentences = 0
    with suppress(TimeLimitError):
        for step in task.steps(Deadline(SECONDS)):
            sentences += len(str(step).splitlines())
            if sentences > MOST_SENTENCES:
                return
            notes = marks(walls=step.rests_on, crosses=step.rests_on_numbers)
            yield _told(step, language) | {
                "nudge": language.tell(step.nudge),
                "cells": list(map(cell_name, step.cells)),
                "needs": [note for note in dict.fromkeys(notes) if note in proved],
            }
            proved.update(marks(walls=step.struck, crosses=step.barred))


def _told(step: Step, language: Language) -> dict[str, object]:
    return {
        "text": language.tell(step.text),
        "gives": marks(step.placed, step.struck, step.written, step.barred),
        "steps": [_told(inner, language) for inner in step.steps],
    }
