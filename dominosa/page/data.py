"""All that a page's scripts are told. Its types are in scripts/data.js."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from dominosa.core.cells import enclosed_holes
from dominosa.core.deadline import Deadline
from dominosa.core.phrases import ENGLISH, Language
from dominosa.core.position import NO_PROGRESS, Progress
from dominosa.core.puzzle import Puzzle, without_progress
from dominosa.core.tiles import tile_name
from dominosa.core.wording import gaps, load_language
from dominosa.kinds import Entry
from dominosa.page.hints import Pins, as_puzzle_to_fill, help_data, layout_marks, marks
from dominosa.render.documents import in_series
from dominosa.render.dominoes import MOST_PIPS, pips_of
from dominosa.render.items import DrawnBoard, Genre, Item, rules_of
from dominosa.render.options import Sheet
from dominosa.squares.figure import rim_squares, square_cells
from dominosa.squares.puzzles import AnyFigure, Challenge, Layout, free_numbers

_SAID_BY_SCRIPTS = (
    *("play.", "hint.", "mistake.", "clue_mistake.", "ending.", "book.how_to_play"),
    *("step.only_", "step.all_places", "step.trial", "clue.trial_", "clue.only_partner"),
    *("clue.last_number", "clue.no_number", "clue.many_squares", "clue.same_tile"),
    *("list.more", "locale.code", "level."),
)

PuzzleData = dict[str, Any]


def page_data(
    entries: Sequence[Entry],
    sheet: Sheet,
    deadline: Deadline | None = None,
    *,
    with_help: bool = True,
) -> dict[str, Any]:
    """What `mount` takes, as JSON. The entries must be examined, unless the help is left out."""
    puzzles = puzzles_data(entries, sheet, deadline or Deadline(), with_help=with_help)
    ids = [puzzle.get("formerId", puzzle["id"]) for puzzle in puzzles]
    return {
        "id": _digest(ids[:1] if sheet.until else ids),  # such a page grows
        **page_settings(sheet, entries[0].item().genre),
        "puzzles": puzzles,
    }


def page_settings(sheet: Sheet, genre: Genre) -> dict[str, Any]:
    """What holds for all the puzzles of a page."""
    language = load_language(sheet.lang)
    return {
        "title": sheet.title or language.say(f"title.{genre}"),
        "words": _templates(language),
        "pips": list(map(_pips, range(MOST_PIPS + 1))) if sheet.pips else None,
        "checklist": sheet.checklist,
        "rules": sheet.rules is not False,
    }


def puzzles_data(
    entries: Sequence[Entry], sheet: Sheet, deadline: Deadline, *, with_help: bool = True
) -> list[PuzzleData]:
    language = load_language(sheet.lang)
    items = [entry.item(sheet.givens, deadline) for entry in entries]
    puzzles = []
    for index, item in enumerate(in_series(items, sheet)):
        deadline.check()
        entry = entries[index]
        givens = _givens(entry, item.board) if sheet.givens else NO_PROGRESS
        puzzle = _puzzle_data(entry, item, givens, language) | {"day": iso_day(sheet, index)}
        if sheet.answers == "none":  # a contest is not to be solved with another page's hints
            puzzle |= {"id": f"{puzzle['id']}-contest", "formerId": puzzle["id"]}
        elif with_help:
            puzzle["help"] = help_data(entry, givens, language)
        puzzles.append(puzzle)
    return puzzles


def iso_day(sheet: Sheet, index: int) -> str:
    return str(sheet.date_of(index) or "")[:10]


def _givens(entry: Entry, drawn: DrawnBoard) -> Progress:
    """What is drawn beyond the entry's own clues and progress."""
    own = entry.item().board
    pins = [
        (corner, number)
        for corner in drawn.squares
        for cell in square_cells(corner)
        if (number := drawn.numbers[cell]) is not None and number != own.numbers[cell]
    ]
    return Progress(pins, set(drawn.dominoes).difference(own.dominoes))


def _puzzle_data(entry: Entry, item: Item, givens: Progress, language: Language) -> dict[str, Any]:
    subject, board, say, [rules] = entry.subject, item.board, language.say, rules_of([item])
    is_grid = isinstance(subject, Puzzle)
    task = _grid_data(subject) if isinstance(subject, Puzzle) else _figure_data(subject)
    facts = {
        "cells": [[*cell, n if is_grid else None] for cell, n in sorted(board.numbers.items())],
        "tiles": task["tiles"],
        "clues": task["clues"],
        "givens": sorted(marks(givens.placed, numbers=givens.numbers)),
        "start": task["start"],
    }
    goal = "figure" if not is_grid else "grid" if rules.key == "rules.puzzle" else "other_set"
    caption = " ".join(say(key, count=count) for key, count in item.caption)
    return {
        **task,
        **facts,
        "id": _digest(facts),
        "number": item.number or 1,
        "title": item.title,
        "level": item.level and {"name": say(f"level.{item.level}"), "rank": item.level.rank},
        "goal": say(f"play.goal_{goal}"),
        "rules": language.tell(rules),
        "caption": language.tell(subject.text) if isinstance(subject, Challenge) else caption,
        "holes": sorted(enclosed_holes(board.numbers, board.rows, board.columns)),
        **({"tinted": board.tinted} if board.tinted else {}),
    }


def _grid_data(puzzle: Puzzle) -> dict[str, object]:
    return {
        "tiles": list(map(tile_name, puzzle.tiles)),
        "squares": [],
        "free": [],
        "clues": [],
        "start": marks(puzzle.placed, puzzle.walls),
        "text": Entry(without_progress(puzzle)).to_text(),
    }


def _figure_data(subject: AnyFigure) -> dict[str, object]:
    puzzle = as_puzzle_to_fill(subject)
    figure, clues, progress = puzzle.figure, puzzle.clues, puzzle.progress
    stated = subject if isinstance(subject, Challenge) else puzzle
    free = free_numbers(figure, clues)

    def at_corners(pins: Pins) -> Pins:
        return [(figure.squares[figure.square_at(cell)], number) for cell, number in pins]

    off_rim = [(figure.squares[at], n) for at in sorted(rim_squares(figure)) for n in clues.off_rim]
    start = marks(progress.placed, progress.walls, at_corners(progress.numbers))
    return {
        "tiles": list(map(tile_name, figure.tiles)),
        "squares": figure.squares,
        "free": free if len(free) > 1 else [],
        "clues": marks(clues.dominoes, numbers=at_corners(clues.pins), crosses=off_rim),
        "start": layout_marks(subject) if isinstance(subject, Layout) else start,
        "text": Entry(replace(stated, progress=NO_PROGRESS)).to_text(),
    }


def _digest(value: object) -> str:
    """Progress is stored under this, so the same puzzle must always give the same."""
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]


def _templates(language: Language) -> dict[str, str]:
    """The phrases that the scripts fill in, with their gaps left open."""
    own = {"list.and", "list.or"} & language.phrases.keys()  # the locale serves for the others
    return {
        key: language.say(key, **{gap: f"{{{gap}}}" for gap in gaps(phrase)})
        for key, phrase in load_language(ENGLISH).phrases.items()
        if key.startswith(_SAID_BY_SCRIPTS) or key in own
    }


def _pips(number: int) -> list[list[float]]:
    """From the middle of a cell of size 1."""
    return [[round(part, 3) for part in (x - 0.5, y - 0.5, r)] for x, y, r in pips_of(number)]
