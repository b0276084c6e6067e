"""The puzzles of each section: loaded, read from files or newly made."""

import math
import re
import sys
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from itertools import chain, count, islice, repeat
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from dominosa import squares
from dominosa.books.batches import make_lots, plan_lots
from dominosa.books.example import EXAMPLE
from dominosa.books.recipe import Recipe, Section
from dominosa.books.repeats import excluded_by
from dominosa.books.saving import load_section
from dominosa.core.blame import blaming, placed_at
from dominosa.core.deadline import Deadline
from dominosa.core.errors import (
    DominosaError,
    GaveUpError,
    InputError,
    NoSolutionError,
    TimeLimitError,
)
from dominosa.core.repeats import distinct
from dominosa.core.tiles import TileSet
from dominosa.core.verdicts import Verdict
from dominosa.formats import read_entries
from dominosa.generator import Generated, generate_batch
from dominosa.kinds import Entry, entry_of
from dominosa.publish import Listener
from dominosa.render.items import Item, check_givens, stand_in, with_givens
from dominosa.squares import Challenge, CluePuzzle, Figure
from dominosa.squares.named import as_figure
from dominosa.squares.puzzles import AnyFigure

Seen = set[Hashable]
"""The identities of the puzzles that a book may no longer use."""

_SEEDS = 2**31
_MOST_REPEATS = 100
_ROWS = re.compile(r"[0-9]{1,3}(?: *, *[0-9]{1,3})*")


class Effort(NamedTuple):
    """What a book's making may use, and whom it tells how it goes."""

    jobs: int
    deadline: Deadline
    listener: Listener
    track: Callable[[Iterable[Any], int, str], Iterable[Any]] = lambda items, total, label: items


def stand_ins(section: Section) -> list[Item]:
    """Items to try the layout with before any long work. Only new Dominosa puzzles are exact."""
    if section.source == "dominosa":
        order = section.order
        cells = [(row, column) for row in range(order + 1) for column in range(order + 2)]
        item = replace(stand_in(cells, TileSet.full(order)), level=section.level)
        with blaming("givens"):
            check_givens(item, section.givens)
        return [item] * section.count
    with blaming("figure"):
        return [Entry(_figure(section) or as_figure("tiny")).item()]


def gather(recipe: Recipe, excluded: Iterable[Path], effort: Effort) -> list[list[Entry]]:
    seen: Seen = set()
    with blaming("exclude"):
        for path in excluded:
            seen |= excluded_by(path)
    sections = dict(enumerate(recipe.sections, 1))
    # With more to exclude the seeds change, or a second volume would make the first all over again.
    rng = Random(f"{recipe.seed}/{len(seen)}")
    seeds = {number: rng.randrange(_SEEDS) for number in sections}
    lots = {
        number: plan_lots(each.count, each.order, each.level, seeds[number], effort.deadline)
        for number, each in sections.items()
        if each.source == "dominosa"
    }
    contents: dict[int, list[Entry]] = {}
    with closing(make_lots([*chain(*lots.values())], effort.jobs)) as made:
        # Existing puzzles go first, so that new ones keep clear of them.
        for number in sorted(sections, key=lambda number: _is_new(sections[number])):
            label = f"section {number}"
            fresh = chain.from_iterable(islice(made, len(lots.get(number, ()))))
            try:
                contents[number] = _section(
                    sections[number], label, seeds[number], fresh, seen, effort
                )
            except DominosaError as error:
                raise placed_at(label, error) from None
    return [contents[number] for number in sections]


def _is_new(section: Section) -> bool:
    return not (section.saved or section.files)


def _section(
    section: Section, label: str, seed: int, fresh: Iterable[Generated], seen: Seen, effort: Effort
) -> list[Entry]:
    if section.saved:
        return _saved(section, seen)
    if section.files:
        named = _unseen(section, seen, effort)
        entries = [
            _examined(name, one, effort) for name, one in effort.track(named, len(named), label)
        ]
    else:
        if section.kind == "dominosa":
            seen.add(Entry(EXAMPLE).identity)
            patience = sys.maxsize  # the generator knows when it has run out
            made = map(entry_of, chain(fresh, _more_puzzles(section, seed, effort.deadline)))
        else:
            patience = _MOST_REPEATS
            made = map(Entry, _new_figures(section, seed, effort.deadline))
        new = distinct(
            made, section.count, lambda entry: entry.identity, seen=seen, patience=patience
        )
        try:
            entries = list(effort.track(new, section.count, label))
        except GaveUpError as error:
            raise placed_at("" if isinstance(error, TimeLimitError) else "count", error) from None
    entries.sort(key=lambda each: (each.level.rank, each.score) if each.level else (math.inf,))
    with blaming("givens"):
        return [_with_givens(entry, section.givens) for entry in entries]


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
    with blaming("files"):
        for name, found in chain(*(read_entries(path, section.tiles) for path in section.files)):
            for doubt in found.doubts:
                warn(f"{name}: {doubt}")
            with blaming(name):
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


def _more_puzzles(section: Section, seed: int, deadline: Deadline) -> Iterator[Generated]:
    """Puzzles in place of the repeats among the fresh ones, for as long as there are any."""
    try:
        yield from generate_batch(
            sys.maxsize,
            order=section.order,
            level=section.level,
            seed=seed,
            time_limit=deadline.remaining,
        )
    except GaveUpError as error:
        if isinstance(error, TimeLimitError):
            raise


def _new_figures(section: Section, seed: int, deadline: Deadline) -> Iterator[AnyFigure]:
    given = _figure(section)
    invented = squares.invent(sys.maxsize, seed=seed, time_limit=deadline.remaining)
    for figure, its_seed in zip(repeat(given) if given else invented, count(seed)):
        common: dict[str, Any] = {"seed": its_seed, "time_limit": deadline.remaining}
        if section.kind == "challenges":
            yield from squares.challenges(figure, **common)
        else:
            yield from squares.clue_puzzles(figure, extra=section.extra_clues, **common)


def _figure(section: Section) -> Figure | None:
    """The figure that a section names, lists the rows of or draws. None stands for new ones."""
    text = section.figure.strip()
    if _ROWS.fullmatch(text):
        return Figure.from_rows(map(int, text.split(",")))
    if "#" in text:
        return Figure(text)
    return None if text.lower() == "new" else as_figure(text)


def _with_givens(entry: Entry, givens: int) -> Entry:
    if not givens:
        return entry
    placed = with_givens(entry.item(), givens).board.dominoes
    return replace(entry, subject=replace(entry.subject, placed=placed))
