"""The JSON keys of steps and hints."""

from collections.abc import Sequence

from dominosa.core.cells import Slot
from dominosa.core.puzzle import Puzzle
from dominosa.core.tiles import Tile
from dominosa.grids.hints import places_sentence
from dominosa.kinds.reasoning import Hint, Mistake, Step

_STEP_KEYS = ("technique", "text", "cells", "tiles", "struck", "placed")


def step_fields(step: Step) -> dict[str, object]:
    fields = {key: getattr(step, key) for key in _STEP_KEYS}
    fields |= {key: numbers for key in ("written", "barred") if (numbers := getattr(step, key))}
    return fields | {"steps": list(map(step_fields, step.steps)), "level": step.level}


def hint_fields(found: Hint, nudge: bool = False) -> dict[str, object]:
    steps = [] if nudge else list(map(step_fields, found.steps))
    return {
        "mistakes": list(map(_mistake_fields, found.mistakes)),
        "step": steps[0] if steps else None,
        "steps": steps,
        "choices": found.choices,
        "solved": found.solved,
        "text": found.nudge if nudge else str(found),
    }


def places_fields(puzzle: Puzzle, tile: Tile, places: Sequence[Slot]) -> dict[str, object]:
    text = places_sentence(puzzle, tile, places)
    return hint_fields(Hint()) | {"text": text, "tile": tile, "places": places}


def _mistake_fields(mistake: Mistake) -> dict[str, object]:
    return {key: value for key, value in vars(mistake).items() if value or key != "written"}
