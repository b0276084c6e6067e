"""One step of reasoning."""

from dataclasses import dataclass, field

from dominosa.core.cells import Cell, Slot, cell_name
from dominosa.core.phrases import Listing, Phrase
from dominosa.core.tiles import Tile, tile_name
from dominosa.core.verdicts import Level
from dominosa.logic.techniques import Rule, Technique

Writing = tuple[Cell, int]
"""A square of a figure, named by its top left cell, and a number for it."""


@dataclass(frozen=True)
class Step:
    """A sentence, the cells and tiles that it is about, and the slots that it strikes or lays.

    A trial has the `steps` that follow from its supposition, and end in a contradiction.
    The `text` is a phrase, which any language can say. It `rests_on` slots that were decided
    earlier. In a square figure, a step may have numbers `written` or `barred`, and rest on such.
    """

    technique: Rule
    text: str
    cells: tuple[Cell, ...] = ()
    tiles: tuple[Tile, ...] = ()
    struck: tuple[Slot, ...] = ()
    placed: tuple[Slot, ...] = ()
    steps: tuple["Step", ...] = ()
    rests_on: tuple[Slot, ...] = field(default=(), compare=False, repr=False)
    written: tuple[Writing, ...] = ()
    barred: tuple[Writing, ...] = ()
    rests_on_numbers: tuple[Writing, ...] = field(default=(), compare=False, repr=False)

    @property
    def level(self) -> Level:
        return self.technique.level

    @property
    def nudge(self) -> str:
        """Where to look, without the answer."""
        if self.technique in (Technique.ONLY_PLACE, Technique.HOMELESS_TILE):
            return Phrase("hint.look_at_tile", tile=tile_name(self.tiles[0]))
        cells = Listing(tuple(map(cell_name, self.cells)), most=6)
        return Phrase("hint.look_at_cells", cells=cells)

    def __str__(self) -> str:
        inner = (f"  {line}" for step in self.steps for line in str(step).splitlines())
        return "\n".join([self.text, *inner])
