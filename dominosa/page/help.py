"""The answers and the explanation that a page carries, as far as time and room allow."""

from collections.abc import Iterator
from contextlib import suppress

from dominosa.core.cells import cell_name
from dominosa.core.deadline import Deadline
from dominosa.core.errors import NoSolutionError, TimeLimitError
from dominosa.core.phrases import Language
from dominosa.core.verdicts import Verdict
from dominosa.kinds.reasoning import Step
from dominosa.page.marks import Task, marks

SECONDS = 5
"""For listing a puzzle's answers, and as much again for explaining it."""
MOST_MARKS = 25_000
MOST_SENTENCES = 5_000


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
