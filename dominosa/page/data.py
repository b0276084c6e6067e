"""All that a page's scripts are told. Its types are in scripts/data.js."""

import hashlib
import json
from collections.abc import Sequence
from typing import Any

from dominosa.core.cells import enclosed_holes
from dominosa.core.deadline import Deadline
from dominosa.core.phrases import ENGLISH, Language, gaps, load_language
from dominosa.core.tiles import tile_name
from dominosa.kinds import Entry
from dominosa.page.help import Task, help_data, task_of
from dominosa.render.documents import in_series
from dominosa.render.dominoes import MOST_PIPS, pips_of
from dominosa.render.items import Item, rules_of
from dominosa.render.options import Sheet

_SAID_BY_SCRIPTS = (
    *("play.", "hint.", "mistake.", "clue_mistake.", "ending.", "book.how_to_play"),
    *("step.only_", "step.all_places", "step.trial", "clue.trial_", "clue.only_partner"),
    *("clue.last_number", "clue.no_number", "clue.many_squares", "clue.same_tile"),
    *("list.more", "locale.code"),
)


def page_data(
    entries: Sequence[Entry],
    sheet: Sheet,
    deadline: Deadline | None = None,
    *,
    with_help: bool = True,
) -> dict[str, Any]:
    """What `mount` takes, as JSON. The entries must be examined, unless the help is left out."""
    language, deadline, puzzles = load_language(sheet.lang), deadline or Deadline(), []
    items = [entry.item(sheet.givens, deadline) for entry in entries]
    for entry, item in zip(entries, in_series(items, sheet), strict=True):
        deadline.check()
        task = task_of(entry, item.board)
        puzzle = _puzzle_data(task, item, language)
        if sheet.answers == "none":  # a contest is not to be solved with another page's hints
            puzzle |= {"id": f"{puzzle['id']}-contest", "formerId": puzzle["id"]}
        elif with_help:
            puzzle["help"] = help_data(task, entry.verdict, language)
        puzzles.append(puzzle)
    return {
        "id": _digest([puzzle.get("formerId", puzzle["id"]) for puzzle in puzzles]),
        "title": sheet.title or language.say(f"title.{items[0].genre}"),
        "words": _templates(language),
        "pips": list(map(_pips, range(MOST_PIPS + 1))) if sheet.pips else None,
        "checklist": sheet.checklist,
        "rules": sheet.rules is not False,
        "puzzles": puzzles,
    }


def _puzzle_data(task: Task, item: Item, language: Language) -> dict[str, object]:
    board, say, [rules] = item.board, language.say, rules_of([item])
    facts = {
        "cells": [
            [*cell, None if task.squares else n] for cell, n in sorted(board.numbers.items())
        ],
        "tiles": list(map(tile_name, task.tiles)),
        "clues": task.clues,
        "givens": task.givens,
        "start": task.start,
    }
    goal = "figure" if task.squares else "grid" if rules.key == "rules.puzzle" else "other_set"
    caption = " ".join(say(key, count=count) for key, count in item.caption)
    return facts | {
        "id": _digest(facts),
        "number": item.number or 1,
        "title": " \N{MIDDLE DOT} ".join(filter(None, (item.title, item.date))),
        "level": item.level and {"name": say(f"level.{item.level}"), "rank": item.level.rank},
        "goal": say(f"play.goal_{goal}"),
        "rules": language.tell(rules),
        "caption": language.tell(task.condition) or caption,
        "holes": sorted(enclosed_holes(board.numbers, board.rows, board.columns)),
        "squares": task.squares,
        "free": task.free,
        "text": task.text,
        "help": None,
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
