"""Hints for the scripts: a whole explanation beforehand, or the engine's for one position."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache, lru_cache, partial
from typing import Any

from dominosa.core.cells import Slot, cell_name, slot_name
from dominosa.core.deadline import Deadline
from dominosa.core.errors import NoSolutionError, TimeLimitError
from dominosa.core.files import PathLike
from dominosa.core.phrases import ENGLISH, Language, Listing, Phrase
from dominosa.core.position import NO_PROGRESS, Pin, Progress
from dominosa.core.puzzle import Puzzle
from dominosa.core.verdicts import Verdict
from dominosa.core.wording import gaps, load_language
from dominosa.grids.hints import remaining_steps
from dominosa.grids.solve import solutions
from dominosa.kinds import Entry
from dominosa.kinds.reasoning import Hint, Mistake, Step
from dominosa.squares import CluePuzzle, Layout, hints, lay_out
from dominosa.squares.deduction.rules import Rule
from dominosa.squares.figure import corner_of
from dominosa.squares.puzzles import AnyFigure, as_clue_puzzle, figure_in, free_numbers
from dominosa.squares.solvers import quickest_solver

_SECONDS = 5
"""For listing a puzzle's answers, and as much again for explaining it."""
_MOST_MARKS = 25_000
_MOST_SENTENCES = 5_000
_MISTAKES_TOLD = 3

# The gaps of a step's phrase that name cells or slots. Some lists stay true when they are cut down.
_CUT_ANYWHERE = {"struck", "homes", "slot", "other"}
_CUT_IN = {"step.even_regions", "step.closed_group", "step.double_within", "step.double_touches"}
_PLACES = {*_CUT_ANYWHERE, "slots", "cell", "cells", "corner", "partner", "links"}

Pins = Iterable[Pin]


def marks(
    placed: Iterable[Slot] = (), walls: Iterable[Slot] = (), numbers: Pins = (), crosses: Pins = ()
) -> list[str]:
    """As scripts/data.js explains them. A pin's cell must be the top left of its square."""
    names = []
    for cell, number in numbers:
        names.append(f"{cell_name(cell)}={number}")
    for cell, number in crosses:
        names.append(f"{cell_name(cell)}≠{number}")
    for slot in placed:
        names.append(slot_name(slot))
    for slot in walls:
        names.append(slot_name(slot).replace("-", "|"))
    return names


def layout_marks(layout: Layout) -> list[str]:
    """Tile by tile, as a person would lay them."""
    figure, found = layout.figure, []
    for slot in layout.dominoes:
        squares = map(figure.square_at, slot)
        found += marks([slot], numbers=[(figure.squares[at], layout.numbers[at]) for at in squares])
    return list(dict.fromkeys(found))


def as_puzzle_to_fill(subject: AnyFigure) -> CluePuzzle:
    """A layout opens finished, and is its bare figure to whoever starts again."""
    return as_clue_puzzle(subject.figure if isinstance(subject, Layout) else subject)


def help_data(entry: Entry, givens: Progress, language: Language) -> dict[str, object]:
    """The answers and the explanation, as far as time and room allow."""
    answers: dict[str, None] = {}
    is_complete = True
    try:
        for answer in _answers(entry):
            answers[" ".join(answer)] = None
            if len(answers) > 1 and len(answers) * len(answer) > _MOST_MARKS:
                is_complete = False
                break
    except (NoSolutionError, TimeLimitError) as error:
        is_complete = isinstance(error, NoSolutionError)
    steps = _steps_from(givens, entry.subject) if answers else ()
    data: dict[str, object] = {
        "answers": list(answers),
        "isComplete": is_complete,
        "steps": list(_explanation(steps, language)),
    }
    if start := _sound_start(entry, answers):
        steps = _steps_from(givens, entry.subject, start)
        data["fromStart"] = {
            "marks": marks(start.placed, start.walls, start.numbers),
            "steps": list(_explanation(steps, language)),
        }
    return data


def _sound_start(entry: Entry, answers: Iterable[str]) -> Progress:
    """As many of the moves that the page opens with as one of the answers has room for."""
    if isinstance(entry.subject, Layout):
        return NO_PROGRESS
    start = entry.position
    pins = []
    if not isinstance(entry.subject, Puzzle):
        figure = figure_in(entry.subject)
        pins = [(corner_of(figure, cell), number) for cell, number in start.numbers]

    def fitting(answer: str) -> Progress:
        found = set(answer.split())
        return Progress(
            [pin for pin in pins if found.issuperset(marks(numbers=[pin]))],
            [slot for slot in start.placed if slot_name(slot) in found],
            [slot for slot in start.walls if slot_name(slot) not in found],
        )

    def size(moves: Progress) -> int:
        return len(moves.numbers) + len(moves.placed) + len(moves.walls)

    return max(map(fitting, answers), key=size, default=NO_PROGRESS) if start else NO_PROGRESS


def _answers(entry: Entry) -> Iterator[list[str]]:
    """A layout stands for its renumberings. On a large figure only the first comes quickly."""
    subject, deadline = entry.subject, Deadline(_SECONDS)
    if known := subject if isinstance(subject, Layout) else entry.answer:
        yield layout_marks(known) if isinstance(known, Layout) else marks(known)
    # The verdict may be that of the moves that the page opens with, and a player can lift those.
    if entry.verdict is Verdict.NONE or (entry.verdict is Verdict.UNIQUE and not entry.position):
        return
    if isinstance(subject, Puzzle):
        yield from map(marks, solutions(subject, "native", time_limit=_SECONDS))
        return
    puzzle = as_puzzle_to_fill(subject)
    figure, clues = puzzle.figure, puzzle.clues
    yield layout_marks(lay_out(figure, clues, time_limit=_SECONDS))
    yield from map(layout_marks, quickest_solver(figure).layouts(figure, clues, deadline))


def _steps_from(
    givens: Progress, subject: Puzzle | AnyFigure, moves: Progress = NO_PROGRESS
) -> Iterator[Step]:
    known, deadline = givens + moves, Deadline(_SECONDS)
    if isinstance(subject, Puzzle):
        position = replace(subject, placed=known.placed, walls=known.walls)
        yield from remaining_steps(position, deadline)
        return
    puzzle = as_puzzle_to_fill(subject)
    clues = puzzle.clues
    if len(free_numbers(puzzle.figure, clues)) > 1:
        return
    if moves:  # a whole solve knows of no walls, and need not begin with the shortest way
        first = hints.hint(replace(puzzle, progress=known), time_limit=deadline.remaining)
        yield from (step for step in first.steps if step.technique is not Rule.FREE_CHOICE)
    eased = replace(clues, pins=clues.pins + known.numbers, dominoes=clues.dominoes + known.placed)
    yield from hints.solving_steps(replace(puzzle, clues=eased), deadline)


def _explanation(steps: Iterable[Step], language: Language) -> Iterator[dict[str, object]]:
    """A step needs only the notes of earlier ones: their dominoes and numbers are laid first."""
    struck: set[Slot] = set()
    barred: set[Pin] = set()
    sentences = 0
    with suppress(TimeLimitError):
        for step in steps:
            sentences += step.line_count
            if sentences > _MOST_SENTENCES:
                return
            walls = [slot for slot in step.rests_on if slot in struck]
            crosses = [pin for pin in step.rests_on_numbers if pin in barred]
            yield _explained(step, language) | {"needs": marks(walls=walls, crosses=crosses)}
            struck.update(step.struck)
            barred.update(step.barred)


@lru_cache(maxsize=16_384)  # the puzzles of a page lay the same tiles on the same slots
def _explained(step: Step, language: Language) -> dict[str, object]:
    data = _step_data(step, partial(_sentence, language=language))
    data["cells"] = list(map(cell_name, step.cells))
    # The scripts make a nudge of those cells that are still free by then.
    if step.is_about_a_tile:
        data["nudge"] = language.tell(step.nudge)
    return data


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


def _step_data(step: Step, worded: Callable[[Any], dict[str, object]]) -> dict[str, object]:
    gives = marks(step.placed, step.struck, step.written, step.barred)
    data = worded(step.text) | {"gives": gives}
    if ending := getattr(step.text, "values", {}).get("ending"):
        data["supposes"] = marks(step.struck, numbers=step.barred)[0]
        data["steps"] = [_step_data(inner, worded) for inner in step.steps]
        data["ending"] = worded(ending)
    return data


def _sentence(phrase: Phrase, language: Language) -> dict[str, object]:
    sentence = _Sentence(language)
    text = sentence.told(phrase)
    data = {"text": text, "free": list(dict.fromkeys(sentence.free)), "lists": sentence.lists}
    return {name: value for name, value in data.items() if value}


class _Sentence:
    """It notes the names that it takes to be in play, and leaves a gap for a list to cut down."""

    def __init__(self, language: Language) -> None:
        self._language = language
        self.free: list[str] = []
        self.lists: dict[str, object] = {}

    def told(self, phrase: Phrase) -> str:
        key, values = phrase.key, phrase.values
        if key == "step.double_within":
            self.free.append("{number}-{number}".format(**values))
        filled = {gap: self._filling(key, gap, values[gap]) for gap in _gaps_of(key)}
        return self._language.say(key, **{**values, **filled})

    def _filling(self, key: str, gap: str, value: object) -> object:
        if isinstance(value, Phrase):
            return self.told(value)
        items = value.items if isinstance(value, Listing) else (value,)
        names = list(map(str, items))
        may_be_cut = len(names) > 1 and (gap in _CUT_ANYWHERE or key in _CUT_IN)
        if may_be_cut and isinstance(value, Listing):
            self.lists[gap] = {"names": names, "conjunction": value.conjunction}
            return f"{{{gap}}}"
        # A figure's squares are named by cells, and its laid tiles are reasons.
        if gap in _PLACES or (gap in ("tile", "tiles") and not key.startswith("clue.")):
            self.free += names
        return value


@cache
def _gaps_of(key: str) -> list[str]:
    return sorted(gaps(load_language(ENGLISH).phrases[key]))
