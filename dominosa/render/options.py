"""What can be chosen for a sheet. Importing this is quick: it needs no PDF library."""

from dataclasses import dataclass
from datetime import date, timedelta

from dominosa.core.errors import InputError, located
from dominosa.core.files import PathLike
from dominosa.core.messages import NamedOption, about
from dominosa.core.options import check_options, option
from dominosa.core.phrases import ENGLISH, Phrase, language_codes
from dominosa.core.wording import is_language_file, load_language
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
WIDEST_MM = 1000
LANG_HELP = f"{', '.join(language_codes())}, or a file of your own wording."

_SERIES = "Options for a series"
_NEEDS = {
    "tile_mm": "full_size",
    "every": "start_date",
    "days": "start_date",
    "until": "start_date",
}
_WEEK = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")


def _day_or_today(text: str) -> date:
    return date.today() if text.lower() == "today" else date.fromisoformat(text)


@dataclass(frozen=True, kw_only=True)
class Sheet:
    """How to print. Each field is also a flag, and None stands for its default."""

    paper: str | None = option(None, "Paper size.", choices=PAPERS, shown_default="a4")
    per_page: int | None = option(
        None, "Puzzles on a page.", choices=PER_PAGE, shown_default="what suits their size"
    )
    title: str | None = option(None, "The heading of each page.")
    name_date: bool = option(False, "Add a line for a name and a date.")
    rules: bool | None = option(None, "Short rules.", shown_default="on pages")
    simple_rules: bool | None = option(
        None, "Rules for young children, in large type.", shown_default="with pips up to 4"
    )
    example: bool = option(False, "Add a small worked example.")
    no_level: bool = option(False, "Hide each puzzle's level. If they differ, the answers tell.")
    checklist: bool = option(True, "The list of tiles to tick off.")
    answers: str | None = option(
        None,
        "At the end, in a file of their own, each under the next puzzle, or left out.",
        choices=ANSWERS,
        shown_default="end; none in a picture",
    )
    givens: int = option(0, "Draw N dominoes in.", least=0)
    pips: bool = option(False, "Show pips instead of digits.")
    large_print: bool = option(False, "Set all text in 16 points or more.")
    full_size: bool = option(False, "Draw cells as large as real tiles.")
    tile_mm: float = option(24, "The short side of a real tile.", least=10, most=60, metavar="MM")
    lang: PathLike = option(ENGLISH, LANG_HELP, metavar="CODE|FILE", file=is_language_file)
    font: PathLike | None = option(None, "A TrueType font to use.", metavar="FILE", file=True)
    dpi: int = option(200, "The resolution of a PNG.", least=30, most=1200)
    first_number: int | None = option(
        None, "Number the puzzles and pictures from N.", least=1, most=999_999, group=_SERIES
    )
    start_date: date | None = option(
        None, "Date the puzzles and pictures from this day.", group=_SERIES
    )
    every: int = option(
        1, "The days from one date to the next.", least=1, most=366, metavar="DAYS", group=_SERIES
    )
    days: str | None = option(
        None,
        "Date them only on these days, such as mon-sat or wed,sat.",
        metavar="DAYS",
        group=_SERIES,
    )
    until: date | None = option(
        None,
        "Leave the days after this one out of an HTML page.",
        metavar="YYYY-MM-DD|today",
        parse=_day_or_today,
        group=_SERIES,
    )
    split: bool = option(
        False, "A site: an index and a page for each puzzle. Later runs add to it.", group=_SERIES
    )
    practice: int = option(
        0,
        "Give a site N practice puzzles of each size and level.",
        least=0,
        most=500,
        group=_SERIES,
    )
    width_mm: float | None = option(
        None,
        "A picture of each puzzle, cropped to this width.",
        least=15,
        most=WIDEST_MM,
        metavar="MM",
        group=_SERIES,
    )
    height_mm: float | None = option(
        None,
        "A picture of each puzzle, all of this height.",
        least=15,
        most=WIDEST_MM,
        metavar="MM",
        group=_SERIES,
    )
    bare: bool = option(False, "A picture of each grid alone.", group=_SERIES)

    def __post_init__(self) -> None:
        check_options(self)
        if self.lang != ENGLISH:
            with located(NamedOption("lang")):
                load_language(self.lang)
        for name, day in {"start_date": self.start_date, "until": self.until}.items():
            if not isinstance(day, date | None):
                raise InputError(f"{name} is {day!r}; give a datetime.date")
        self._check_combinations()

    @property
    def paper_size(self) -> Size:
        return PAPERS[self.paper or "a4"]

    @property
    def wants_pages(self) -> bool:
        return bool(self.paper or self.per_page or self.full_size)

    @property
    def wants_pictures(self) -> bool:
        return bool(self.width_mm or self.height_mm or self.bare or self.answers == "previous")

    @property
    def is_site(self) -> bool:
        return self.split or self.practice > 0

    def date_of(self, index: int) -> date | None:
        """The date of a series' puzzle, counted from 0."""
        if self.start_date is None:
            return None
        later = index * self.every
        if self.days:
            waits = sorted((day - self.start_date.weekday()) % 7 for day in _weekdays(self.days))
            weeks, place = divmod(index, len(waits))
            later = 7 * weeks + waits[place]
        try:
            return self.start_date + timedelta(later)
        except OverflowError:
            raise InputError(about("start_date", Phrase("sheet.past_9999"))) from None

    def _check_combinations(self) -> None:
        for name, needed in _NEEDS.items():
            if getattr(self, name) != getattr(Sheet, name) and not getattr(self, needed):
                raise _clash("option.needs", NamedOption(name), NamedOption(needed))
        if self.days and self.every != Sheet.every:
            raise _clash("option.either", NamedOption("days"), NamedOption("every"))
        if self.simple_rules and self.rules is False:
            raise _clash("option.idle", NamedOption("simple_rules"), NamedOption("rules", False))
        if self.wants_pages and self.wants_pictures:
            of_pages = self._first_given("paper", "per_page", "full_size")
            of_pictures = self._first_given("width_mm", "height_mm", "bare")
            other = of_pictures or NamedOption("answers", "previous")
            raise _clash("sheet.cut_to_size", of_pages, other)
        if self.bare:
            heading = self._first_given("title", "name_date", "rules", "simple_rules", "example")
            if heading:
                raise _clash("sheet.only_grid", heading, NamedOption("bare"))

    def _first_given(self, *names: str) -> NamedOption | None:
        return next((NamedOption(name) for name in names if getattr(self, name)), None)


def _clash(key: str, option: NamedOption | None, other: NamedOption) -> InputError:
    return InputError(Phrase(key, option=option, other=other))


def _weekdays(text: str) -> set[int]:
    """Monday is 0. A span may run over the weekend, as in `sun-thu`."""

    def weekday(name: str) -> int:
        named = [at for at, day in enumerate(_WEEK) if day.startswith(name.strip())]
        if len(named) != 1:
            raise InputError(about("days", Phrase("sheet.not_days", text=f"{text!r:.40}")))
        return named[0]

    days: set[int] = set()
    for span in text.lower().replace("\N{EN DASH}", "-").split(","):
        first, last = map(weekday, span.split("-", 1) if "-" in span else (span, span))
        days.update((first + step) % 7 for step in range((last - first) % 7 + 1))
    return days
