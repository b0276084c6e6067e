"""Finding a book's length from a few of its puzzles, and fitting its counts to `pages`."""

from bisect import bisect
from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle, islice

from dominosa.books.content import Resources, gather
from dominosa.books.interior import page_count
from dominosa.books.print_rules import check_print_rules
from dominosa.books.recipe import MOST_PUZZLES, Recipe, Section
from dominosa.core.errors import InputError, located
from dominosa.core.messages import NamedOption, about
from dominosa.core.phrases import Phrase
from dominosa.kinds import Entry
from dominosa.render.items import Item
from dominosa.render.options import PER_PAGE

_SAMPLE = 4


def sample_items(recipe: Recipe, resources: Resources) -> list[list[Item]]:
    """A few new puzzles for each section that makes any, and all the puzzles of the others."""
    few = tuple(replace(one, count=_sample_size(one)) for one in recipe.sections)
    contents = gather(replace(recipe, sections=few), resources)
    return [[entry.item() for entry in entries] for entries in contents]


def _sample_size(section: Section) -> int:
    """Of shapes that take turns, one of each."""
    return len(section.shape) if len(section.shape) > 1 else min(section.count, _SAMPLE)


def to_count(recipe: Recipe, samples: Sequence[list[Item]]) -> list[list[Item]]:
    """Each sample of new puzzles, repeated up to its section's count."""
    return [
        list(islice(cycle(items), section.count)) if section.is_new else items
        for section, items in zip(recipe.sections, samples, strict=True)
    ]


def fitted(recipe: Recipe, resources: Resources) -> Recipe:
    """The recipe with as many new puzzles as its `pages` hold, in the proportion of its counts."""
    pages, new = recipe.pages, [at for at, each in enumerate(recipe.sections) if each.is_new]
    if not pages or not new:
        return recipe
    with located(NamedOption("pages")):
        check_print_rules(recipe, pages)
    quiet = resources.listener._replace(warn=lambda text: None)
    samples = sample_items(recipe, resources._replace(listener=quiet))
    # The section of each further puzzle, by the Sainte-Lague method of sharing out seats.
    most = min(MOST_PUZZLES, max(PER_PAGE) * pages)
    claims = (
        ((held + 0.5) / recipe.sections[at].count, at) for at in new for held in range(1, most)
    )
    turns = [at for _, at in sorted(claims)][:most]

    def with_more(taken: list[int]) -> Recipe:
        sections = (
            replace(one, count=1 + taken.count(at)) for at, one in enumerate(recipe.sections)
        )
        return replace(recipe, sections=tuple(sections))

    def length(taken: list[int]) -> int:
        resources.deadline.check()
        return page_count(tried := with_more(taken), to_count(tried, samples))

    if (least := length([])) > pages:
        raise InputError(about("pages", Phrase("recipe.least_length", pages=least)))
    taken = turns[: bisect(range(1, most), pages, key=lambda count: length(turns[:count]))]
    # The next turn may cost four pages where two are left, and another section's only two.
    for at in new:
        while length(taken) < pages and length([*taken, at]) <= pages:
            taken.append(at)
    return with_more(taken)


def trimmed(recipe: Recipe, contents: list[list[Entry]]) -> list[list[Entry]]:
    """Without the few new puzzles that overrun `pages`, as figures differ from their samples."""
    new = [its for section, its in zip(recipe.sections, contents, strict=True) if section.is_new]
    shares = [(entries, len(entries)) for entries in new]
    while recipe.pages and (spare := [share for share in shares if len(share[0]) > 1]):
        if page_count(recipe, [[one.item() for one in its] for its in contents]) <= recipe.pages:
            break
        entries, _ = max(spare, key=lambda share: len(share[0]) / share[1])
        del entries[len(entries) // 2]
    return contents
