"""Settling a book's gutter and length within the print rules."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from dominosa.books.interior import Interior
from dominosa.books.print_rules import LEAST_PAGES, check_print_rules, least_gutter, most_pages
from dominosa.books.recipe import Recipe
from dominosa.render.items import Item
from dominosa.render.panels import TO_SOLVE, Scale

_GUTTER_COMFORT = 0.375  # inches past the least, so that a pencil need not reach into the fold


def lay_out(
    recipe: Recipe,
    sections: Sequence[Sequence[Item]],
    count_pages: bool = True,
    warn: Callable[[str], None] = lambda text: None,
) -> Interior:
    """A book that is too long gives up what the recipe did not ask for, if that is enough.

    One that is a leaf short gets one. Without `count_pages`, the print rules that depend on the
    length are not checked.
    """
    interior, most = _with_gutter(recipe, sections, TO_SOLVE), most_pages(recipe)
    for loss, plainer, scale in _economies(recipe) if count_pages and len(interior) > most else ():
        if len(shorter := _with_gutter(plainer, sections, scale)) <= most:
            warn(
                f"{len(interior)} pages are over the {most} that print on demand allows "
                f"with this trim, paper and gutter, so {loss}"
            )
            interior = shorter
            break
    if count_pages and recipe.print_on_demand and len(interior) == LEAST_PAGES - 2:
        interior.add_notes()
    check_print_rules(recipe, len(interior) if count_pages else None)
    return interior


def _economies(recipe: Recipe) -> Iterator[tuple[str, Recipe, Scale]]:
    loss = "the pages are set closer"
    if recipe.lessons is None:
        recipe, lessons = replace(recipe, lessons=False), "the lessons are left out"
        yield lessons, recipe, TO_SOLVE
        loss = f"{lessons} and {loss}"
    yield loss, recipe, TO_SOLVE._replace(scarce=True)


def _with_gutter(recipe: Recipe, sections: Sequence[Sequence[Item]], scale: Scale) -> Interior:
    """The book with the gutter that its page count calls for, which the gutter may raise."""
    gutter, pages = -1.0, 0
    while (wanted := _gutter(recipe, pages)) > gutter:
        gutter = wanted
        interior = Interior(recipe, sections, gutter, scale)
        pages = len(interior)
    return interior


def _gutter(recipe: Recipe, pages: int) -> float:
    roomy = max(recipe.margin, least_gutter(pages) + _GUTTER_COMFORT)
    return roomy if recipe.gutter is None else recipe.gutter
