"""What can be chosen for a sheet. Importing this is quick: it needs no PDF library."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from dominosa.core.errors import InputError
from dominosa.core.files import PathLike
from dominosa.core.phrases import language_codes
from dominosa.render.shapes import INCH, MM, Size

PAPERS = {
    "a4": Size(210 * MM, 297 * MM),
    "letter": Size(8.5 * INCH, 11 * INCH),
    "a3": Size(297 * MM, 420 * MM),
    "tabloid": Size(11 * INCH, 17 * INCH),
}
PER_PAGE = (1, 2, 4, 6)
ANSWERS = ("end", "separate", "none")
SUFFIXES = (".pdf", ".svg", ".png")
DPI_RANGE = (30, 1200)
TILE_MM_RANGE = (10, 60)


@dataclass(frozen=True, kw_only=True)
class Sheet:
    """How to print. Each field is the flag of the same name, and None stands for its default."""

    paper: str | None = None
    per_page: int | None = None
    title: str | None = None
    name_date: bool = False
    rules: bool | None = None
    checklist: bool = True
    answers: str | None = None
    givens: int = 0
    pips: bool = False
    large_print: bool = False
    full_size: bool = False
    tile_mm: float = 24
    lang: str = "en"
    font: PathLike | None = None
    dpi: int = 200

    def __post_init__(self) -> None:
        _check_choice("paper", self.paper, PAPERS)
        _check_choice("per_page", self.per_page, PER_PAGE)
        _check_choice("answers", self.answers, ANSWERS)
        _check_choice("lang", self.lang, language_codes())
        if self.givens < 0:
            raise InputError(f"givens cannot be negative, but is {self.givens}")
        for name, (least, most) in (("dpi", DPI_RANGE), ("tile_mm", TILE_MM_RANGE)):
            if not least <= getattr(self, name) <= most:
                raise InputError(f"{name} is {getattr(self, name)}; choose from {least} to {most}")
        if self.tile_mm != Sheet.tile_mm and not self.full_size:
            raise InputError("--tile-mm has no effect without --full-size")


def is_drawing(path: PathLike) -> bool:
    """Whether a file's name asks for a sheet or picture."""
    return Path(path).suffix.lower() in SUFFIXES


def _check_choice(name: str, value: object, choices: Collection[object]) -> None:
    if value is not None and value not in choices:
        raise InputError(f"{name} is {value!r}; choose from {', '.join(map(str, choices))}")
