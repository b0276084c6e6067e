"""The answers and the explanation that a page carries, as far as time and room allow."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from dominosa.core.cells import Cell, Slot, cell_name, slot_name
from dominosa.core.deadline import Deadline
from dominosa.core.errors import NoSolutionError, TimeLimitError
from dominosa.core.files import PathLike
from dominosa.core.phrases import ENGLISH, Language, Listing, Phrase, gaps, load_language
from dominosa.core.position import NO_PROGRESS
from dominosa.core.puzzle import Puzzle
from dominosa.core.tiles import TileSet
from dominosa.core.verdicts import Verdict
from dominosa.grids.hints import remaining_steps
from dominosa.grids.solve import solutions
from dominosa.kinds import Entry
from dominosa.kinds.reasoning import Hint, Mistake, Step
from dominosa.render.items import DrawnBoard
from dominosa.squares import Challenge, CluePuzzle, Layout, hints, lay_out
from dominosa.squares.figure import rim_squares
from dominosa.squares.puzzles import AnyFigure, as_clue_puzzle, free_numbers
from dominosa.squares.solvers import quickest_solver

SECONDS = 5
"""For listing a puzzle's answers, and as much again for explaining it."""
MOST_MARKS = 25_000
MOST_SENTENCES = 5_000
_MISTAKES_TOLD = 3

_CUT_ANYWHERE = {"struck", "homes", "slot", "other"}
_PLACES = {*_CUT_ANYWHERE, "slots", "cell", "cells", "corner", "partner", "links"}
_GROUPS = {"step.even_regions", "step.closed_group", "step.double_within", "step.double_touches"}

Pins = Iterable[tuple[Cell, int]]


class Task(NamedTuple):
    """What the page needs of an entry, besides its drawing."""

    tiles: TileSet
    squares: tuple[Cell, ...]
    text: str
    condition: str
    clues: list[str]
    givens: list[str]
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


def task_of(entry: Entry, drawn: DrawnBoard) -> Task:
    """What is `drawn` beyond the entry's own clues and progress is given."""
    if isinstance(entry.subject, Puzzle):
        return _grid_task(entry.subject, marks(entry.answer or ()), drawn)
    return _figure_task(entry.subject, drawn)


def _grid_task(puzzle: Puzzle, answer: list[str], drawn: DrawnBoard) -> Task:
    givens = tuple(slot for slot in drawn.dominoes if slot not in puzzle.placed)
    return Task(
        puzzle.tiles,
        squares=(),
        text=Entry(replace(puzzle, placed=(), walls=())).to_text(),
        condition="",
        clues=[],
        givens=sorted(marks(givens)),
        start=marks(puzzle.placed, puzzle.walls),
        free=[],
        answer=answer,
        all_answers=lambda deadline: map(
            marks, solutions(puzzle, "native", time_limit=deadline.remaining)
        ),
        steps=lambda deadline: remaining_steps(replace(puzzle, placed=givens, walls=()), deadline),
    )


def _figure_task(subject: AnyFigure, drawn: DrawnBoard) -> Task:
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
    fixed = marks(clues.dominoes, numbers=at_corners(clues.pins), crosses=off_rim)
    start = marks(progress.placed, progress.walls, at_corners(progress.numbers))
    start = _layout_marks(subject) if isinstance(subject, Layout) else start
    shown = at_corners((cell, n) for cell, n in drawn.numbers.items() if n is not None)
    givens = {*marks(drawn.dominoes, numbers=shown)}.difference(fixed, start)

    def steps(deadline: Deadline) -> Iterator[Step]:
        pins = [pin for pin in shown if givens.issuperset(marks(numbers=[pin]))]
        laid = [slot for slot in drawn.dominoes if slot_name(slot) in givens]
        eased = replace(clues, pins=(*clues.pins, *pins), dominoes=(*clues.dominoes, *laid))
        if len(free) < 2:
            yield from hints.solving_steps(replace(puzzle, clues=eased), deadline)

    return Task(
        figure.tiles,
        figure.squares,
        text=Entry(replace(stated, progress=NO_PROGRESS)).to_text(),
        condition=subject.text if isinstance(subject, Challenge) else "",
        clues=fixed,
        givens=sorted(givens),
        start=start,
        free=free if len(free) > 1 else [],
        answer=_layout_marks(answer) if answer else [],
        all_answers=lambda deadline: map(_layout_marks, _layouts(puzzle, deadline)),
        steps=steps,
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
            notes = dict.fromkeys(marks(walls=step.rests_on, crosses=step.rests_on_numbers))
            needs = [note for note in notes if note in proved]
            yield _step_data(step, partial(_sentence, language=language)) | {
                **_where_to_look(step, language),
                "needs": needs,
            }
            proved.update(marks(walls=step.struck, crosses=step.barred))


def hint_data(hint: Hint, lang: PathLike = ENGLISH) -> list[dict[str, object]]:
    """What a source of hints answers, as JSON, given the engine's hint for the position."""
    language = load_language(lang)
    if hint.steps:
        return [
            _step_data(step, lambda text: {"text": language.tell(text)})
            | {"nudge": language.tell(step.nudge), "cells": list(map(cell_name, step.cells))}
            for step in hint.steps
        ]
    takes = [mark for mistake in hint.mistakes for mark in _mark_of(mistake)]
    gives = marks(hint.choices[:1])
    if not takes + gives:
        return []
    nudge = language.say("hint.look_at_cells", cells=re.split(r"\W", (takes + gives)[0])[0])
    sentences = [language.tell(sentence) for sentence in hint.sentences[:_MISTAKES_TOLD]]
    if len(takes) > _MISTAKES_TOLD:
        sentences.append(language.say("play.mistakes", total=len(takes)))
    if takes:
        nudge = f"{language.say('play.amiss')} {nudge}"
        return [{"text": " ".join(sentences), "nudge": nudge, "gives": [], "takes": takes}]
    return [{"text": sentences[0], "nudge": nudge, "gives": gives}]


def _mark_of(mistake: Mistake) -> list[str]:
    slots, pins = filter(None, [mistake.slot]), filter(None, [mistake.written])
    return marks(walls=slots) if mistake.kind == "wall" else marks(slots, numbers=pins)


def _where_to_look(step: Step, language: Language) -> dict[str, object]:
    """The scripts name the cells themselves, as some may be covered by then."""
    cells = {"cells": list(map(cell_name, step.cells))}
    is_tile = getattr(step.nudge, "key", "") == "hint.look_at_tile"
    return {**cells, "nudge": language.tell(step.nudge)} if is_tile else {**cells}


def _step_data(step: Step, worded: Callable[[Any], dict[str, object]]) -> dict[str, object]:
    gives = marks(step.placed, step.struck, step.written, step.barred)
    data = worded(step.text) | {"gives": gives}
    if ending := getattr(step.text, "values", {}).get("ending"):
        data["supposes"] = marks(step.struck, numbers=step.barred)[0]
        data["steps"] = [_step_data(inner, worded) for inner in step.steps]
        data["ending"] = worded(ending)
    return data


def _sentence(phrase: Phrase, language: Language) -> dict[str, object]:
    """With the names that it takes to be in play, and a gap for each list that may be cut down."""
    free: list[str] = []
    lists: dict[str, object] = {}

    def filling(key: str, gap: str, value: object) -> object:
        if isinstance(value, Phrase):
            return told(value)
        listing = value if isinstance(value, Listing) else Listing((value,))
        names = list(map(str, listing.items))
        if len(names) > 1 and (gap in _CUT_ANYWHERE or key in _GROUPS):
            lists[gap] = {"names": names, "conjunction": listing.conjunction}
            return f"{{{gap}}}"
        # A figure's squares are named by cells, and its laid tiles are reasons.
        if gap in _PLACES or (gap in ("tile", "tiles") and not key.startswith("clue.")):
            free.extend(names)
        return value

    def told(part: Phrase) -> str:
        if part.key == "step.double_within":
            free.append("{number}-{number}".format(**part.values))
        used = gaps(load_language(ENGLISH).phrases[part.key])
        values = {gap: filling(part.key, gap, part.values[gap]) for gap in sorted(used)}
        return language.say(part.key, **{**part.values, **values})

    data = {"text": told(phrase), "free": list(dict.fromkeys(free)), "lists": lists}
    return {key: value for key, value in data.items() if value}
