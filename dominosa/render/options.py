"""What can be chosen for a sheet. Importing this is quick: it needs no PDF library."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date

from dominosa.core.blame import blaming
from dominosa.core.errors import InputError
from dominosa.core.files import PathLike
from dominosa.core.phrases import ENGLISH, load_language
from dominosa.render.shapes import INCH, MM, Size

PAPERS = {
    "a4": Size(210 * MM, 297 * MM),
    "letter": Size(8.5 * INCH, 11 * INCH),
    "a3": Size(297 * MM, 420 * MM),
    "tabloid": Size(11 * INCH, 17 * INCH),
}
PER_PAGE = (1, 2, 4, 6)
ANSWERS = ("end", "separate", "previous", "none")
SUFFIXES = (".pdf", ".svg", ".png")
RANGES = {
    "dpi": (30, 1200),
    "tile_mm": (10, 60),
    "width_mm": (15, 1000),
    "first_number": (1, 999_999),
    "every": (1, 366),
}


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
    lang: PathLike = ENGLISH
    font: PathLike | None = None
    dpi: int = 200
    first_number: int | None = None
    start_date: date | None = None
    every: int = 1
    width_mm: float | None = None
    bare: bool = False

    def __post_init__(self) -> None:
        _check_choice("paper", self.paper, PAPERS)
        _check_choice("per_page", self.per_page, PER_PAGE)
        _check_choice("answers", self.answers, ANSWERS)
        if self.lang != ENGLISH:
            with blaming("lang"):
                load_language(self.lang)
        if self.givens < 0:
            raise InputError(f"givens cannot be negative, but is {self.givens}")
        for name, (least, most) in RANGES.items():
            if (value := getattr(self, name)) is not None and not least <= value <= most:
                raise InputError(f"{name} is {value}; choose from {least} to {most}")
        if not isinstance(self.start_date, date | None):
            raise InputError(f"start_date is {self.start_date!r}; give a datetime.date")
        self._check_combinations()

    @property
    def wants_pages(self) -> bool:
        return bool(self.paper or self.per_page or self.full_size)

    @property
    def wants_pictures(self) -> bool:
        return bool(self.width_mm or self.bare or self.answers == "previous")

    def _check_combinations(self) -> None:
        if self.tile_mm != Sheet.tile_mm and not self.full_size:
            raise InputError("--tile-mm has no effect without --full-size")
        if self.every != Sheet.every and not self.start_date:
            raise InputError("--every has no effect without --start-date")
        if self.wants_pages and self.wants_pictures:
            raise InputError(
                "--width-mm, --bare and --answers previous give pictures cut to size; "
                "leave out --paper, --per-page and --full-size"
            )
        if self.bare and (self.title or self.name_date or self.rules):
            raise InputError("--bare draws only the grid; leave out --title, --name-date, --rules")


def _check_choice(name: str, value: object, choices: Collection[object]) -> None:
    if value is not None and value not in choices:
        raise InputError(f"{name} is {value!r}; choose from {', '.join(map(str, choices))}")
