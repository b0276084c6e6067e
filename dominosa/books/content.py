"""The puzzles of each section: loaded, read from files or newly made."""

import math
import sys
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import closing
from itertools import chain, islice
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from dominosa.books.batches import make_batches
from dominosa.books.how_to_play import EXAMPLE
from dominosa.books.recipe import Recipe, Section
from dominosa.books.repeats import excluded_by
from dominosa.books.saving import load_section
from dominosa.books.sources import new_figures, whole_batch
from dominosa.core.deadline import Deadline
from dominosa.core.errors import (
    DominosaError,
    GaveUpError,
    InputError,
    NoSolutionError,
    TimeLimitError,
    error_at,
    located,
)
from dominosa.core.progress import Listener
from dominosa.core.repeats import distinct
from dominosa.core.verdicts import Verdict
from dominosa.formats import read_entries
from dominosa.grids.givens import eased_warning, given_away
from dominosa.kinds import Entry, entry_of
from dominosa.squares import Challenge, CluePuzzle, Layout

Seen = set[Hashable]
"""The identities of the puzzles that a book may no longer use."""

_SEEDS = 2**31
_MOST_REPEATS = 100


class Effort(NamedTuple):
    """What a book's making may use, and whom it tells how it goes."""

    jobs: int
    deadline: Deadline
    listener: Listener
    track: Callable[[Iterable[Any], int, str], Iterable[Any]] = lambda items, total, label: items


def gather(recipe: Recipe, excluded: Iterable[Path], effort: Effort) -> list[list[Entry]]:
    seen: Seen = set()
    with located("exclude"):
        for path in excluded:
            seen |= excluded_by(path)
    sections = dict(enumerate(recipe.sections, 1))
    # With more to exclude the seeds change, or a second volume would make the first all over again.
    rng = Random(f"{recipe.seed}/{len(seen)}")
    seeds = {number: rng.randrange(_SEEDS) for number in sections}
    wanted = {
        number: whole_batch(each, seeds[number], effort.deadline)
        for number, each in sections.items()
        if each.source == "dominosa"
    }
    batches = {number: whole.split() for number, whole in wanted.items()}
    contents: dict[int, list[Entry]] = {}
    with closing(make_batches([*chain(*batches.values())], effort.jobs)) as made:

        def candidates(number: int) -> Iterator[Entry]:
            if number not in wanted:
                answers = [entry.answer for entry in chain(*contents.values())]
                layouts = [answer for answer in answers if isinstance(answer, Layout)]
                return new_figures(sections[number], seeds[number], layouts, effort.deadline)
            seen.add(Entry(EXAMPLE).identity)
            spare = wanted[number]._replace(size=sys.maxsize).puzzles()  # in place of repeats
            return map(
                entry_of, chain(chain.from_iterable(islice(made, len(batches[number]))), spare)
            )

        # Existing puzzles go first, so that new ones keep clear of them.
        for number in sorted(sections, key=lambda number: _is_new(sections[number])):
            label, section = f"section {number}", sections[number]
            try:
                new = candidates(number) if _is_new(section) else ()
                contents[number] = _section(section, label, new, seen, effort)
            except DominosaError as error:
                raise error_at(label, error) from None
    return [contents[number] for number in sections]


def _is_new(section: Section) -> bool:
    return not (section.saved or section.files)


def _section(
    section: Section, label: str, candidates: Iterable[Entry], seen: Seen, effort: Effort
) -> list[Entry]:
    if section.saved:
        return _saved(section, seen)
    if section.files:
        named = _unseen(section, seen, effort)
        entries = [
            _examined(name, one, effort) for name, one in effort.track(named, len(named), label)
        ]
    else:
        # The generator of grids knows when it has run out.
        patience = sys.maxsize if section.kind == "dominosa" else _MOST_REPEATS
        new = distinct(
            candidates, section.count, lambda entry: entry.identity, seen=seen, patience=patience
        )
        try:
            entries = list(effort.track(new, section.count, label))
        except GaveUpError as error:
            raise error_at("" if isinstance(error, TimeLimitError) else "count", error) from None
    if section.givens:
        with located("givens"):
            entries = _with_givens(entries, section, label, effort)
    return sorted(
        entries, key=lambda one: (one.level.rank, one.score) if one.level else (math.inf,)
    )


def _admit(entry: Entry, seen: Seen) -> bool:
    """Whether it is new. From now on it is not."""
    known = len(seen)
    seen.add(entry.identity)
    return len(seen) > known


def _saved(section: Section, seen: Seen) -> list[Entry]:
    entries = load_section(section)
    for number, entry in enumerate(entries, section.numbers[0] if section.numbers else 1):
        if not _admit(entry, seen):
            raise InputError(f"{section.saved}: puzzle {number} is excluded, or appears twice")
    return entries


def _unseen(section: Section, seen: Seen, effort: Effort) -> list[tuple[str, Entry]]:
    """What the section's files hold, each with a name for messages."""
    kept, warn = [], effort.listener.warn
    with located("files"):
        for name, found in chain(*(read_entries(path, section.tiles) for path in section.files)):
            for doubt in found.doubts:
                warn(f"{name}: {doubt}")
            with located(name):
                entry = Entry(found.puzzle if section.kind == "dominosa" else found.subject)
            if section.kind != "dominosa" and not isinstance(entry.subject, CluePuzzle | Challenge):
                raise InputError(f"{name} is neither a clue puzzle nor a challenge")
            if _admit(entry, seen):
                kept.append((name, entry))
            else:
                warn(f"{name}: left out, as it is excluded or is in the book already")
        if not kept:
            raise InputError("every puzzle in them is excluded or is in the book already")
    return kept


def _examined(name: str, entry: Entry, effort: Effort) -> Entry:
    examined = entry.examined(effort.deadline.remaining)
    if examined.verdict is Verdict.NONE:
        raise NoSolutionError(f"{name} has no solution, so it cannot go in a book")
    if examined.verdict is Verdict.UNKNOWN:
        raise TimeLimitError(f"{name}: the time limit ran out")
    if examined.fault:
        effort.listener.warn(f"{name}: {examined.fault}")
    return examined


def _with_givens(entries: list[Entry], section: Section, label: str, effort: Effort) -> list[Entry]:
    """A new puzzle has them already, unless no choice of so many could leave its level."""
    given = [
        given_away(entry, section.givens, effort.deadline)
        if section.files or not entry.subject.placed
        else entry
        for entry in entries
    ]
    if eased := sum(old.level != new.level for old, new in zip(entries, given, strict=True)):
        effort.listener.warn(f"{label}: {eased_warning(eased, len(entries))}")
    return given
