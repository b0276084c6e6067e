"""One step of reasoning."""

from dataclasses import dataclass

from dominosa.core.cells import Cell, Slot
from dominosa.core.tiles import Tile
from dominosa.core.verdicts import Level
from dominosa.logic.techniques import Technique


@dataclass(frozen=True)
class Step:
    """A sentence, the cells and tiles that it is about, and the slots that it strikes or lays.

    A trial has the `steps` that follow from its supposition, and end in a contradiction.
    """

    technique: Technique
    text: str
    cells: tuple[Cell, ...] = ()
    tiles: tuple[Tile, ...] = ()
    struck: tuple[Slot, ...] = ()
    placed: tuple[Slot, ...] = ()
    steps: tuple["Step", ...] = ()

    @property
    def level(self) -> Level:
        return self.technique.level

    def __str__(self) -> str:
        inner = (f"  {line}" for step in self.steps for line in str(step).splitlines())
        return "\n".join([self.text, *inner])
