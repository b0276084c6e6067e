"""What can be chosen for a book. Each option is a key of a recipe."""

import re
from dataclasses import dataclass
from pathlib import Path

from dominosa.core.errors import InputError, located
from dominosa.core.limits import MAX_ORDER
from dominosa.core.messages import NamedOption, about
from dominosa.core.options import check_options, option, options_of
from dominosa.core.phrases import ENGLISH, Listing, Phrase
from dominosa.core.tiles import TileSet
from dominosa.core.verdicts import Level
from dominosa.core.wording import is_language_file
from dominosa.grids.generator.theme import Theme, is_shape_file
from dominosa.kinds.reasoning import Technique
from dominosa.render.options import LANG_HELP, PER_PAGE
from dominosa.render.shapes import INCH, MM, Size
from dominosa.squares.generate import LEVELS

MOST_PUZZLES = 10_000
KINDS = ("dominosa", "squares", "challenges")
COVER_COLOURS = {
    "navy": "#14304f",
    "teal": "#0b5963",
    "green": "#1c4f36",
    "red": "#a8231f",
    "plum": "#4a1f52",
    "black": "#1d1f24",
    "yellow": "#ffcd3c",
    "cream": "#f1e4c8",
}

_KEYS_OF_ANY_SECTION = ("kind", "title", "text", "image", "per_page", "pips")
_KEYS_BY_SOURCE = {
    "saved": ("saved", "numbers", "checksum"),
    "files": ("files", "tiles", "givens"),
    "dominosa": ("count", "order", "level", "givens", "tiles", *options_of(Theme)),
    "squares": ("count", "figure", "level", "extra_clues"),
    "challenges": ("count", "figure"),
}
_NAMED_TRIMS = {
    "a4": Size(210 * MM, 297 * MM),
    "a5": Size(148 * MM, 210 * MM),
    "letter": Size(8.5 * INCH, 11 * INCH),
}
_INCHES = r"([0-9]{1,2}(?:\.[0-9]{1,3})?)"
_TRIM = re.compile(rf"{_INCHES} ?[x\u00d7] ?{_INCHES}(?: ?in)?")


def _shapes(text: str) -> tuple[str, ...]:
    """Names and outlines may have commas between them. A file's name may have one in it."""
    parts = tuple(part if "\n" in part else part.strip() for part in text.split(","))
    if any(is_shape_file(part) for part in parts if part):
        return (text,)
    return tuple(filter(None, parts))


@dataclass(frozen=True, kw_only=True)
class Section(Theme):
    """A [[section]] table. None leaves the choice to the book."""

    kind: str = option(
        "dominosa", "Grids, or clue puzzles or challenges on figures.", choices=KINDS
    )
    title: str | None = option(None, "The section's title.", shown_default="its level or kind")
    text: str | None = option(
        None, "The text under that title.", shown_default="a line on the level, or the rules"
    )
    image: str | None = option(
        None, "A JPEG or PNG over that title.", shown_default="a domino", file=True
    )
    per_page: int | None = option(
        None, "Puzzles on a page.", choices=PER_PAGE, shown_default="the book's"
    )
    pips: bool | None = option(None, "Show pips instead of digits.", shown_default="the book's")
    count: int = option(24, "How many puzzles to make.", least=1, most=MOST_PUZZLES)
    order: int | None = option(
        None, "The highest number on a tile.", least=1, most=MAX_ORDER, shown_default="6"
    )
    level: Level | None = option(
        None, "How hard.", choices=tuple(Level), shown_default="medium; fewest clues on a figure"
    )
    givens: int = option(0, "How many dominoes are drawn in.", least=0, most=MOST_PUZZLES)
    tiles: str | None = option(None, "Another tile set, such as '0..6 x2'.")
    shape: tuple[str, ...] = option(  # type: ignore[assignment]
        (),
        "A name, an outline or a file, as for generate. Several take turns.",
        shown_default="a rectangle",
        parse=_shapes,
        file=is_shape_file,
    )
    figure: str = option("new", "A figure's name, rows or outline, or new for another each time.")
    extra_clues: int = option(0, "Clues beyond those needed.", least=0, most=MOST_PUZZLES)
    files: tuple[str, ...] = option((), "Files of puzzles to print.", file=True)
    saved: str | None = option(None, "A file of puzzles that was saved with a book.", file=True)
    numbers: tuple[int, ...] | None = option(None, "The first and last number to take from it.")
    checksum: str | None = option(None, "Shows whether that file still has the same puzzles.")
    remembers: bool = True
    """Whether its keys tell how its puzzles were made. Version 1 did not save those."""

    def __post_init__(self) -> None:
        check_options(self)
        if self.tiles is not None:
            with located(NamedOption("tiles")):
                TileSet.parse(self.tiles)
        if self.kind == "squares" and self.level not in (None, *LEVELS):
            levels = Listing(tuple(NamedOption("level", str(level)) for level in LEVELS), "or")
            raise InputError(Phrase("recipe.figure_level", levels=levels))
        if self.saved and not self.numbers:
            raise InputError("numbers: this key is needed with saved")
        if self.numbers and (len(self.numbers) != 2 or not 1 <= self.numbers[0] <= self.numbers[1]):
            raise InputError("numbers: give a first and a last number, such as [1, 30]")

    @property
    def source(self) -> str:
        """Where its puzzles come from: saved, files, or the kind that is newly made."""
        return "saved" if self.saved else "files" if self.files else self.kind

    @property
    def grid_level(self) -> Level:
        """That of the Dominosa puzzles that it makes."""
        return self.level or (Technique(self.needs).level if self.needs else Level.MEDIUM)

    @property
    def is_new(self) -> bool:
        return self.source in KINDS

    @property
    def keys_in_use(self) -> list[str]:
        """Those that go with its source and its kind. A saved one keeps those that made it."""
        keys = [*_KEYS_OF_ANY_SECTION, *_KEYS_BY_SOURCE[self.source]]
        if self.saved and self.remembers:
            keys += _KEYS_BY_SOURCE[self.kind]
        return [key for key in keys if self.kind == "dominosa" or key not in ("tiles", "givens")]


_DEFAULT_SECTIONS = tuple(Section(level=level, count=30) for level in list(Level)[:4])


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """The top of a recipe, and its sections. `path` is the file that it was read from, if any."""

    title: str | None = option(None, "The book's title.", shown_default="Dominosa")
    subtitle: str | None = option(None, "Its subtitle.", shown_default="Domino logic puzzles")
    volume: int | None = option(
        None, "Its number in a series. Each volume has other puzzles.", least=1, most=999
    )
    author: str = option("", "The author's name.")
    publisher: str = option("", "The publisher's name.")
    copyright: str = option("", "The copyright notice.")
    isbn: str = option("", "The ISBN, of 13 digits.")
    dedication: str = option("", "A few words on a page of their own.")
    introduction_title: str | None = option(
        None, "The introduction's heading.", shown_default="Introduction"
    )
    introduction: str = option("", "A text before the puzzles.")
    closing_title: str | None = option(
        None, "The closing text's heading.", shown_default="Afterword"
    )
    closing: str = option("", "A text after the answers.")
    markdown: bool = option(False, "Read **bold**, *italics* and # headings in the texts.")
    lang: str = option(ENGLISH, LANG_HELP, metavar="CODE|FILE", file=is_language_file)
    font: str | None = option(None, "A TrueType font to use.", metavar="FILE", file=True)
    trim: str = option("6x9", "The page's width and height in inches, or a4, a5 or letter.")
    pages: int | None = option(
        None, "Fit the sections' counts to so many pages.", least=8, most=2000
    )
    paper: str = option("white", "The paper, which sets the spine.", choices=("white", "cream"))
    margin: float = option(0.5, "The top, bottom and outer margin, in inches.", least=0, most=2)
    gutter: float | None = option(
        None, "The inner margin, in inches.", least=0, most=2, shown_default="what suits the length"
    )
    print_on_demand: bool = option(True, "Check the rules of print-on-demand services.")
    per_page: int | None = option(
        None, "Puzzles on a page.", choices=PER_PAGE, shown_default="what suits their size"
    )
    pips: bool = option(False, "Show pips instead of digits.")
    large_print: bool = option(False, "Set all text in 16 points or more.")
    checklist: bool = option(True, "Print the list of tiles to tick off.")
    lessons: bool | None = option(
        None, "Teach each section's techniques.", shown_default="yes, within the page limit"
    )
    cover_colour: str = option("navy", f"{', '.join(COVER_COLOURS)}, or a code such as #0b5963.")
    cover_accent: str | None = option(
        None,
        "The cover's second colour, as a name or a code.",
        shown_default="what suits the first",
    )
    cover_image: str | None = option(
        None, "A JPEG or PNG for the front.", shown_default="a puzzle, half solved", file=True
    )
    back_text: str | None = option(None, "The text on the back.", shown_default="the rules")
    seed: int | None = option(
        None,
        "The same seed gives the same puzzles.",
        shown_default="that of the book that is replaced, or a new one",
    )
    exclude: tuple[str, ...] = option(
        (), "Keep out the puzzles of an earlier book or of any puzzle file.", file=True
    )
    sections: tuple[Section, ...] = _DEFAULT_SECTIONS
    path: Path | None = None

    def __post_init__(self) -> None:
        check_options(self)
        _check_isbn(self.isbn.strip())
        _check_colour("cover_colour", self.cover_colour.lower())
        if self.cover_accent:
            _check_colour("cover_accent", self.cover_accent.lower())
        trim_size(self.trim)
        if self.pages and self.pages % 2:
            fault = Phrase("recipe.odd_pages", fewer=self.pages - 1, more=self.pages + 1)
            raise InputError(about("pages", fault))

    @property
    def is_resolved(self) -> bool:
        return all(section.saved for section in self.sections)


def trim_size(trim: str) -> Size:
    """In points."""
    name = trim.lower().strip()
    if name in _NAMED_TRIMS:
        return _NAMED_TRIMS[name]
    if match := _TRIM.fullmatch(name):
        width, height = map(float, match.groups())
        if 4 <= width <= 12 and 6 <= height <= 17:
            return Size(width * INCH, height * INCH)
    raise InputError(about("trim", Phrase("recipe.not_trim", text=f"{trim!r:.40}")))


def _check_isbn(isbn: str) -> None:
    digits = re.sub(r"[- ]", "", isbn)
    if isbn and not re.fullmatch(r"97[89][0-9]{10}", digits):
        raise InputError(about("isbn", Phrase("recipe.not_isbn", text=f"{isbn!r:.40}")))
    if sum(int(digit) * (3 if index % 2 else 1) for index, digit in enumerate(digits)) % 10:
        raise InputError(about("isbn", Phrase("recipe.check_digit", isbn=isbn)))


def _check_colour(key: str, name: str) -> None:
    if name not in COVER_COLOURS and not re.fullmatch("#[0-9a-f]{6}", name):
        fault = Phrase("recipe.not_colour", names=", ".join(COVER_COLOURS), text=f"{name!r:.40}")
        raise InputError(about(key, fault))
