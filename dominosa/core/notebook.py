"""Answers that remember their puzzle, so that a notebook can draw them."""

from typing import Self

from dominosa.core.puzzle import Puzzle


class AboutPuzzle:
    """A base for frozen dataclasses. The puzzle is in no field, `vars`, comparison or pickle."""

    __slots__ = ("_puzzle",)

    def about(self, puzzle: Puzzle) -> Self:
        object.__setattr__(self, "_puzzle", puzzle)
        return self

    @property
    def puzzle(self) -> Puzzle | None:
        return getattr(self, "_puzzle", None)

    def __getstate__(self) -> dict[str, object]:
        return vars(self)


class Drawable:
    """The base of the values that `squares.kind` can draw."""

    def _repr_svg_(self) -> str:
        from dominosa.kinds import entry_of
        from dominosa.render.notebook import item_svg

        return item_svg(entry_of(self).item())
