"""The published rules of print-on-demand services that a recipe can break.

The others hold for every page that is drawn: embedded fonts, text of 7 points, lines of 0.75.
"""

import math

from dominosa.books.recipe import Recipe, trim_size
from dominosa.core.errors import InputError
from dominosa.core.messages import NamedOption, about
from dominosa.core.phrases import Number, Phrase
from dominosa.render.shapes import INCH

_LEAST_GUTTERS = {150: 0.375, 300: 0.5, 500: 0.625, 700: 0.75, 828: 0.875}
"""The least inside margin, in inches, for a book of up to so many pages."""

_LEAST_MARGIN = 0.25
LEAST_PAGES = 24
_MOST_PAGES = {
    8.0: {"white": 828, "cream": 776},
    8.25: {"white": 800, "cream": 750},
    8.3: {"white": 780, "cream": 730},
    8.5: {"white": 590, "cream": 550},
}
"""By paper, for a trim up to so many inches wide. A4 is in the third row."""
_INCHES_PER_PAGE = {"white": 0.002252, "cream": 0.0025}
_WIDEST_TRIM, _TALLEST_TRIM = 8.5, 11.7


def least_gutter(pages: int) -> float:
    enough = (inches for most, inches in _LEAST_GUTTERS.items() if pages <= most)
    return next(enough, max(_LEAST_GUTTERS.values()))


def spine_width(recipe: Recipe, pages: int) -> float:
    """In points."""
    return pages * _INCHES_PER_PAGE[recipe.paper] * INCH


def most_pages(recipe: Recipe) -> float:
    """As many as the trim, the paper and a stated gutter allow."""
    if not recipe.print_on_demand:
        return math.inf
    gutter = math.inf if recipe.gutter is None else recipe.gutter
    bound = max((most for most, inches in _LEAST_GUTTERS.items() if inches <= gutter), default=0)
    return min(bound, _most_at_trim(recipe))


def _most_at_trim(recipe: Recipe) -> int:
    width = trim_size(recipe.trim)[0] / INCH
    return next((row[recipe.paper] for widest, row in _MOST_PAGES.items() if width <= widest), 0)


def check_print_rules(recipe: Recipe, pages: int | None) -> None:
    if recipe.print_on_demand and (breach := _breach(recipe, pages)):
        unchecked = NamedOption("print_on_demand", False)
        raise InputError(Phrase("on_demand.or_unchecked", breach=breach, unchecked=unchecked))


def _breach(recipe: Recipe, pages: int | None) -> str:
    width, height = (side / INCH for side in trim_size(recipe.trim))
    if width > _WIDEST_TRIM or height > _TALLEST_TRIM:
        return about("trim", Phrase("on_demand.large_trim", trim=recipe.trim))
    if recipe.margin < _LEAST_MARGIN:
        return about("margin", Phrase("on_demand.margin", least=Number(_LEAST_MARGIN)))
    if pages is None:
        return ""
    remedies = {"puzzles": NamedOption("count"), "per_page": NamedOption("per_page")}
    if pages < LEAST_PAGES:
        return Phrase("on_demand.short", pages=pages, least=LEAST_PAGES, **remedies)
    if pages > (most := _most_at_trim(recipe)):
        return Phrase("on_demand.long", pages=pages, most=most, **remedies)
    if recipe.gutter is not None and recipe.gutter < least_gutter(pages):
        least = Number(least_gutter(pages))
        return about("gutter", Phrase("on_demand.gutter", least=least, pages=pages))
    return ""
