"""The puzzles of each section: loaded, read from files or newly made."""

import math
import re
import sys
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from itertools import chain, count, cycle, islice, zip_longest
from random import Random
from typing import NamedTuple

from dominosa import squares
from dominosa.books.batches import Batch, make_batches, until_spent
from dominosa.books.lessons import EXAMPLE
from dominosa.books.recipe import Recipe, Section
from dominosa.books.saving import load_section, puzzle_files_of
from dominosa.core.cells import cells_of
from dominosa.core.deadline import Deadline
from dominosa.core.errors import (
    DominosaError,
    InputError,
    NoSolutionError,
    TimeLimitError,
    error_at,
    located,
)
from dominosa.core.limits import check_givens
from dominosa.core.messages import InSection, NamedOption, at
from dominosa.core.phrases import Phrase
from dominosa.core.progress import Listener
from dominosa.core.repeats import distinct
from dominosa.core.verdicts import Verdict
from dominosa.formats import read_entries
from dominosa.formats.shapes import read_shape
from dominosa.grids.generator.design import Design, ShapeLike, make_design
from dominosa.grids.generator.theme import is_shape_file
from dominosa.grids.givens import given_away
from dominosa.grids.proofs import with_proofs
from dominosa.kinds import Entry, entry_of
from dominosa.render.items import Item, eased_warning, placeholder
from dominosa.squares import Challenge, CluePuzzle, Figure, Layout
from dominosa.squares.kind import new_entry
from dominosa.squares.named import as_figure

Seen = set[Hashable]
"""The identities of the puzzles that a book may no longer use."""

_SEEDS = 2**31
_MOST_REPEATS = 100
_ROWS = re.compile(r"[0-9]{1,3}(?: *, *[0-9]{1,3})*")
_MOST_FRUITLESS_FIGURES = 10


class Resources(NamedTuple):
    """What a book's making may use, and whom it tells how it goes."""

    jobs: int
    deadline: Deadline
    listener: Listener


def gather(recipe: Recipe, resources: Resources) -> list[list[Entry]]:
    with located(NamedOption("exclude")):
        seen = identities_in(recipe.exclude)
    sections = dict(enumerate(recipe.sections, 1))
    # With more to exclude the seeds change, or a second volume would make the first all over again.
    volume = "" if recipe.volume in (None, 1) else f"/{recipe.volume}"
    rng = Random(f"{recipe.seed}/{len(seen)}{volume}")
    seeds = {number: rng.randrange(_SEEDS) for number in sections}
    wanted: dict[int, list[Batch]] = {}
    for number, section in sections.items():
        if section.source == "dominosa":
            with _in_section(number):
                wanted[number] = _batch_of_each_shape(section, seeds[number], resources.deadline)
    batches = [part for whole in chain(*wanted.values()) for part in whole.split()]
    contents: dict[int, list[Entry]] = {}
    with closing(make_batches(batches, resources.jobs)) as made:

        def grids(whole: Batch) -> Iterator[Entry]:
            first = chain.from_iterable(islice(made, len(whole.split())))
            spare = whole._replace(size=sys.maxsize).puzzles()  # in place of repeats
            candidates = map(entry_of, chain(first, spare))
            # The generator of grids knows when it has run out.
            return distinct(candidates, whole.size, _identity, seen=seen, patience=sys.maxsize)

        def new_entries(number: int) -> Iterator[Entry]:
            """All of one shape come before those of the next."""
            if number in wanted:
                seen.add(Entry(EXAMPLE).identity)
                return chain.from_iterable(map(grids, wanted[number]))
            section = sections[number]
            answers = [entry.answer for entry in chain(*contents.values())]
            layouts = [answer for answer in answers if isinstance(answer, Layout)]
            figures = _new_figures(section, seeds[number], layouts, resources.deadline)
            return distinct(figures, section.count, _identity, seen=seen, patience=_MOST_REPEATS)

        # Existing puzzles go first, so that new ones keep clear of them.
        for number in sorted(sections, key=lambda number: sections[number].is_new):
            section = sections[number]
            with _in_section(number):
                new = new_entries(number) if section.is_new else ()
                contents[number] = _section(section, InSection(number), new, seen, resources)
    return [contents[number] for number in sections]


@contextmanager
def _in_section(number: int) -> Iterator[None]:
    """Unlike `located`, it also places a search that fails."""
    try:
        yield
    except DominosaError as error:
        raise error_at(InSection(number), error) from None


def placeholders(section: Section) -> list[Item]:
    """Items to try the layout with before any long work. Only new Dominosa puzzles are exact."""
    if section.kind != "dominosa":
        return [Entry(_figure(section) or as_figure("tiny")).item()]
    if not section.is_new:
        smallest = make_design(1, None, None, False)
        return [placeholder(cells_of(smallest.shape), smallest.tiles)]
    items = []
    for design in _designs(section):
        check_givens(design.dominoes, section.givens)
        item = placeholder(cells_of(design.shape), design.tiles)
        items.append(replace(item, level=section.grid_level))
    return list(islice(cycle(items), section.count))


def identities_in(names: Iterable[str]) -> Seen:
    """Those of the puzzles in some files or books. A layout is also a grid."""
    paths = [path for name in names for path in puzzle_files_of(name)]
    entries = [entry for path in paths for _, entry in read_entries(path)]
    entries += [Entry(entry.puzzle) for entry in entries if entry.kind.is_grid]
    return {entry.identity for entry in entries}


def _section(
    section: Section,
    place: InSection,
    new: Iterable[Entry],
    seen: Seen,
    resources: Resources,
) -> list[Entry]:
    if section.saved:
        return _saved(section, seen, resources)
    if section.files:
        named = _unseen(section, seen, resources)
        proved = with_proofs(named, resources.deadline.remaining)
        entries = [
            _examined(name, one, resources)
            for name, one in resources.listener.track(proved, len(named), str(place))
        ]
    else:
        entries = list(resources.listener.track(new, section.count, str(place)))
    if section.givens:
        entries = _with_givens(entries, section, place, resources)
    if section.files:
        for (name, _), entry in zip(named, entries, strict=True):
            if entry.fault:
                resources.listener.warn(at(name, entry.fault))
    return _in_turn(entries, _shares(section) if section.source == "dominosa" else [len(entries)])


def _shares(section: Section) -> list[int]:
    """How many puzzles each of its shapes has."""
    turns = len(section.shape) or 1
    return [len(range(turn, section.count, turns)) for turn in range(turns)]


def _in_turn(entries: Iterable[Entry], shares: Sequence[int]) -> list[Entry]:
    """One of each share at a time, from the easiest to the hardest."""
    left = iter(entries)
    runs = [sorted(islice(left, share), key=_difficulty) for share in shares]
    return [entry for entry in chain(*zip_longest(*runs)) if entry]


def _difficulty(entry: Entry) -> tuple[float, int]:
    return (entry.level.rank, entry.score or 0) if entry.level else (math.inf, 0)


def _identity(entry: Entry) -> Hashable:
    return entry.identity


def _admit(entry: Entry, seen: Seen) -> bool:
    """Whether it is new. From now on it is not."""
    known = len(seen)
    seen.add(entry.identity)
    return len(seen) > known


def _saved(section: Section, seen: Seen, resources: Resources) -> list[Entry]:
    entries = load_section(section)
    for number, entry in entries.items():
        if not _admit(entry, seen):
            raise InputError(at(section.saved, Phrase("recipe.saved_twice", number=number)))
        if entry.is_cleared:
            resources.listener.warn(at(Phrase("place.puzzle", number=number), entry.fault))
    return list(entries.values())


def _unseen(section: Section, seen: Seen, resources: Resources) -> list[tuple[str, Entry]]:
    """What the section's files hold, each with a name for messages."""
    kept, warn = [], resources.listener.warn
    with located(NamedOption("files")):
        for name, found in chain(*(read_entries(path, section.tiles) for path in section.files)):
            for doubt in found.doubts:
                warn(at(name, doubt))
            with located(name):
                entry = Entry(found.puzzle if section.kind == "dominosa" else found.subject)
            if section.kind != "dominosa" and not isinstance(entry.subject, CluePuzzle | Challenge):
                raise InputError(Phrase("recipe.not_on_figure", name=name))
            if _admit(entry, seen):
                kept.append((name, entry))
            else:
                warn(at(name, Phrase("recipe.left_out")))
        if not kept:
            raise InputError(Phrase("recipe.all_left_out"))
    return kept


def _examined(name: str, entry: Entry, resources: Resources) -> Entry:
    examined = entry.examined(resources.deadline.remaining)
    if examined.verdict is Verdict.NONE:
        raise NoSolutionError(Phrase("recipe.unsolvable", name=name))
    if examined.verdict is Verdict.UNKNOWN:
        raise error_at(name, TimeLimitError())
    return examined


def _with_givens(
    entries: list[Entry], section: Section, place: InSection, resources: Resources
) -> list[Entry]:
    """A new puzzle has them already, unless no choice of so many could leave its level."""
    given = [
        given_away(entry, section.givens, resources.deadline)
        if section.files or not entry.puzzle.placed
        else entry
        for entry in entries
    ]
    pairs = zip(entries, given, strict=True)
    if eased := sum(old.level not in (None, new.level) for old, new in pairs):
        resources.listener.warn(at(place, eased_warning(eased, len(entries))))
    return given


def _batch_of_each_shape(section: Section, seed: int, deadline: Deadline) -> list[Batch]:
    level = section.grid_level
    shares = zip(_shares(section), _designs(section), strict=True)
    return [
        Batch(size, design, level, section.needs, section.givens, seed + turn, deadline)
        for turn, (size, design) in enumerate(shares)
    ]


def _new_figures(
    section: Section, seed: int, avoid: Sequence[Layout], deadline: Deadline
) -> Iterator[Entry]:
    """Clue puzzles or challenges for as long as there are any. `avoid` has answers in the book."""

    def made(figure: Figure, count: int, seed: int) -> Iterator[CluePuzzle | Challenge]:
        if section.kind == "challenges":
            return squares.challenges(figure, count, seed=seed, time_limit=deadline.remaining)
        return squares.clue_puzzles(
            figure,
            count,
            seed=seed,
            extra=section.extra_clues,
            level=section.level,
            avoid=[answer for answer in avoid if answer.figure == figure],
            time_limit=deadline.remaining,
        )

    def on_other_figures() -> Iterator[CluePuzzle | Challenge]:
        """Not every figure has a puzzle of every level."""
        fruitless = 0
        figures = squares.invent(sys.maxsize, seed=seed, time_limit=deadline.remaining)
        for figure, its_seed in zip(until_spent(figures), count(seed)):
            found = list(
                until_spent(made(figure, 1, its_seed), fruitless < _MOST_FRUITLESS_FIGURES)
            )
            fruitless = 0 if found else fruitless + 1
            yield from found

    given = _figure(section)
    for subject in until_spent(made(given, sys.maxsize, seed)) if given else on_other_figures():
        yield new_entry(subject, deadline)


def _designs(section: Section) -> list[Design]:
    with located(NamedOption("shape")):
        shapes: list[ShapeLike | None] = [
            read_shape(shape) if is_shape_file(shape) else shape for shape in section.shape
        ]
    return [
        make_design(section.order, section.tiles, shape, False, section.pins, section.tint)
        for shape in shapes or [None]
    ]


def _figure(section: Section) -> Figure | None:
    """The figure that a section names, lists the rows of or draws. None stands for new ones."""
    text = section.figure.strip()
    with located(NamedOption("figure")):
        if _ROWS.fullmatch(text):
            return Figure.from_rows(map(int, text.split(",")))
        if "#" in text:
            return Figure(text)
        return None if text.lower() == "new" else as_figure(text)
