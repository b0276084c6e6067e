"""What reasoning about any kind of puzzle gives: steps, mistakes, hints and grades."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal

from dominosa._kernel.codes import RULE_LEVELS, RULE_NAMES
from dominosa.core.cells import Cell, Slot, cell_name, slot_name
from dominosa.core.errors import NoSolutionError
from dominosa.core.notebook import AboutPuzzle
from dominosa.core.phrases import Listing, Phrase
from dominosa.core.position import NO_PROGRESS, Pin, Progress
from dominosa.core.tiles import Tile, tile_name
from dominosa.core.verdicts import Level, Verdict


class Rule(StrEnum):
    """A named way of reasoning, in any kind of puzzle."""

    @property
    def level(self) -> Level:
        raise NotImplementedError


class Technique(Rule):
    """A way of reasoning in Dominosa. Iterates from easiest to hardest."""

    ONLY_PLACE = "only-place"
    ONLY_PARTNER = "only-partner"
    KNOWN_TILE = "known-tile"
    HOMELESS_TILE = "homeless-tile"
    FORCED_TWIN = "forced-twin"
    TWIN_PAIR = "twin-pair"
    EVEN_REGIONS = "even-regions"
    CLOSED_GROUP = "closed-group"
    DOUBLE_GROUP = "double-group"
    CHAIN_REPEAT = "chain-repeat"
    CHAIN_STARVES = "chain-starves"
    CHAIN_EITHER_WAY = "chain-either-way"
    TRIAL = "trial"

    @property
    def level(self) -> Level:
        return LEVELS[RULE_LEVELS[RULES.index(self)]] if self in RULES else Level.EASY


LEVELS = tuple(Level)
"""The levels by the kernel's numbers."""
RULES = tuple(map(Technique, RULE_NAMES))
"""The techniques that strike slots, by the kernel's numbers."""

UNLIMITED_REACH = 1_000_000


@dataclass(frozen=True)
class Step:
    """A sentence, the cells and tiles that it is about, and the slots that it strikes or lays.

    A trial has the `steps` that follow from its supposition, and end in a contradiction.
    The `text` is a phrase, which any language can say. It `rests_on` slots that were decided
    earlier. In a square figure, a step may have numbers `written` or `barred`, and rest on such.
    A square is named by its top left cell.
    """

    technique: Rule
    text: str
    cells: tuple[Cell, ...] = ()
    tiles: tuple[Tile, ...] = ()
    struck: tuple[Slot, ...] = ()
    placed: tuple[Slot, ...] = ()
    steps: tuple["Step", ...] = ()
    rests_on: tuple[Slot, ...] = field(default=(), compare=False, repr=False)
    written: tuple[Pin, ...] = ()
    barred: tuple[Pin, ...] = ()
    rests_on_numbers: tuple[Pin, ...] = field(default=(), compare=False, repr=False)

    @property
    def level(self) -> Level:
        return self.technique.level

    @property
    def line_count(self) -> int:
        """How much there is to read: its own sentence, and those of its inner steps."""
        return 1 + sum(step.line_count for step in self.steps) if self.steps else 1

    @property
    def is_about_a_tile(self) -> bool:
        """Whether one finds it by looking for a tile, and not at some cells."""
        return self.technique in (Technique.ONLY_PLACE, Technique.HOMELESS_TILE)

    @property
    def nudge(self) -> str:
        """Where to look, without the answer."""
        if self.is_about_a_tile:
            return Phrase("hint.look_at_tile", tile=tile_name(self.tiles[0]))
        cells = Listing(tuple(map(cell_name, self.cells)), most=6)
        return Phrase("hint.look_at_cells", cells=cells)

    def __str__(self) -> str:
        inner = (f"  {line}" for step in self.steps for line in str(step).splitlines())
        return "\n".join([self.text, *inner])


@dataclass(frozen=True)
class Mistake:
    """A domino (`kind` is "placed") or a wall ("wall") that has to be taken back.

    In a square figure it may be a "number", which is `written` and has no slot.
    """

    kind: Literal["placed", "wall", "number"]
    slot: Slot | None
    text: str
    written: Pin | None = None

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Hint(AboutPuzzle):
    """Just one of these is filled in.

    `mistakes` are to be taken back. `steps` lead to the next domino, which the last one lays.
    `choices` are the slots of one cell, where nothing is forced and each leads to a solution.
    """

    mistakes: tuple[Mistake, ...] = ()
    steps: tuple[Step, ...] = ()
    choices: tuple[Slot, ...] = ()
    solved: bool = False

    @property
    def sentences(self) -> tuple[str, ...]:
        """What it says, without the inner steps of trials. Each is a phrase."""
        if self.solved:
            return (Phrase("hint.solved"),)
        if self.choices:
            return (Phrase("hint.choices", slots=named_slots(self.choices, "or")),)
        return tuple(each.text for each in self.mistakes or self.steps)

    @property
    def nudge(self) -> str:
        """Where to look, without the answer."""
        return self.steps[0].nudge if self.steps else str(self)

    def __str__(self) -> str:
        lines = list(map(str, self.steps)) or self.sentences
        return lines[0] if len(lines) == 1 else "\n".join(lines)

    def _repr_svg_(self) -> str | None:
        from dominosa.render.notebook import hint_svg

        return hint_svg(self)


@dataclass(frozen=True)
class Grade:
    """Only a unique puzzle has a level, a score and techniques."""

    verdict: Verdict
    level: Level | None = None
    score: int | None = None
    techniques: tuple[Rule, ...] = ()


def named_slots(slots: Iterable[Slot], conjunction: str) -> Listing:
    return Listing(tuple(map(slot_name, slots)), conjunction)


def faulty_moves(
    position: Progress,
    solution_after: Callable[[Progress], set[Pin | Slot] | None],
    unsolvable: str,
) -> Iterator[tuple[Progress, str]]:
    """Each move that no solution has ("wrong"), and each that spoils earlier ones ("clash").

    `solution_after` gives the dominoes and numbers of any one solution that keeps to some moves.
    """
    if position and solution_after(position) is not None:
        return
    if (solution := solution_after(NO_PROGRESS)) is None:
        raise NoSolutionError(unsolvable)
    kept: list[Progress] = []
    for move in _single_moves(position):
        if solution.issuperset(move.numbers + move.placed) and solution.isdisjoint(move.walls):
            kept.append(move)
        elif solution_after(move) is None:
            yield move, "wrong"
        elif (other := solution_after(_together([*kept, move]))) is None:
            yield move, "clash"
        else:
            solution = other
            kept.append(move)


def _single_moves(position: Progress) -> Iterator[Progress]:
    yield from (Progress(numbers=[pin]) for pin in position.numbers)
    yield from (Progress(placed=[slot]) for slot in position.placed)
    yield from (Progress(walls=[slot]) for slot in position.walls)


def _together(moves: Sequence[Progress]) -> Progress:
    """In one go, since adding them one by one would take quadratic time."""
    return Progress(
        [pin for move in moves for pin in move.numbers],
        [slot for move in moves for slot in move.placed],
        [slot for move in moves for slot in move.walls],
    )
