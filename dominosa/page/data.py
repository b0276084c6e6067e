"""All that a page's scripts are told. Its types are in scripts/data.js."""

import hashlib
import json
from collections.abc import Sequence

from dominosa.core.cells import enclosed_holes
from dominosa.core.deadline import Deadline
from dominosa.core.phrases import ENGLISH, Language, gaps, load_language
from dominosa.core.tiles import tile_name
from dominosa.kinds import Entry
from dominosa.page.help import help_data, marks, task_of
from dominosa.render.documents import in_series
from dominosa.render.dominoes import MOST_PIPS, pips_of
from dominosa.render.items import Item, rules_of
from dominosa.render.options import Sheet
from dominosa.squares.figure import square_cells

_SAID_BY_SCRIPTS = (
    *("play.", "hint.", "mistake.", "clue_mistake."),
    *("step.only_", "step.all_places"),
)


def page_data(entries: Sequence[Entry], sheet: Sheet, deadline: Deadline) -> dict[str, object]:
    language, puzzles = load_language(sheet.lang), []
    items = [entry.item(sheet.givens, deadline) for entry in entries]
    for entry, item in zip(entries, in_series(items, sheet), strict=True):
        deadline.check()
        puzzles.append(_puzzle_data(entry, item, sheet, language))
    return {
        "id": _digest([puzzle["id"] for puzzle in puzzles]),
        "words": _templates(language),
        "pips": list(map(_pips, range(MOST_PIPS + 1))) if sheet.pips else None,
        "checklist": sheet.checklist,
        "rules": sheet.rules is not False,
        "puzzles": puzzles,
    }


def _puzzle_data(entry: Entry, item: Item, sheet: Sheet, language: Language) -> dict[str, object]:
    task, board, say = task_of(entry), item.board, language.say
    shown = [(at, board.numbers[cell]) for at in task.squares for cell in square_cells(at)]
    drawn = marks(board.dominoes, numbers=[(at, n) for at, n in shown if n is not None])
    facts = {
        "cells": [
            [*cell, None if task.squares else n] for cell, n in sorted(board.numbers.items())
        ],
        "tiles": list(map(tile_name, task.tiles)),
        "clues": task.clues,
        "givens": sorted(set(drawn).difference(task.clues, task.start)),
        "start": task.start,
    }
    level = item.level and {"name": say(f"level.{item.level}"), "rank": item.level.rank}
    return facts | {
        "id": _digest(facts),
        "number": item.number or 1,
        "title": " \N{MIDDLE DOT} ".join(filter(None, (item.title, item.date))),
        "level": level,
        "rules": language.tell(rules_of([item])[0]),
        "caption": " ".join(say(key, count=language.count(count)) for key, count in item.caption),
        "holes": sorted(enclosed_holes(board.numbers, board.rows, board.columns)),
        "squares": task.squares,
        "free": task.free,
        "text": task.text,
        "help": None if sheet.answers == "none" else help_data(task, entry.verdict, language),
    }


def _digest(value: object) -> str:
    """Progress is stored under this, so the same puzzle must always give the same."""
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]


def _templates(language: Language) -> dict[str, str]:
    """The phrases that the scripts fill in, with their gaps left open."""
    return {
        key: language.say(key, **{gap: f"{{{gap}}}" for gap in gaps(phrase)})
        for key, phrase in load_language(ENGLISH).phrases.items()
        if key.startswith(_SAID_BY_SCRIPTS)
    }


def _pips(number: int) -> list[list[float]]:
    """From the middle of a cell of size 1."""
    return [[round(part, 3) for part in (x - 0.5, y - 0.5, r)] for x, y, r in pips_of(number)]
