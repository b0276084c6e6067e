"""The puzzles of each section: loaded, read from files or newly made."""

import math
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import chain, count, islice, repeat
from pathlib import Path
from random import Random
from typing import Any, NamedTuple, TypeVar

from dominosa import squares
from dominosa.books.example import EXAMPLE
from dominosa.books.lots import make_lots, plan_lots
from dominosa.books.recipe import Recipe, Section
from dominosa.books.repeats import Seen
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
from dominosa.core.puzzle import Puzzle
from dominosa.core.tiles import TileSet
from dominosa.core.verdicts import Verdict
from dominosa.core.words import plural
from dominosa.formats import read_all
from dominosa.generator import Generated, generate_batch
from dominosa.render.figures import figure_item
from dominosa.render.items import Item, check_givens, stand_in, with_givens
from dominosa.render.printing import FAULTS, Examined, Printable, examine, item_of
from dominosa.squares import Challenge, CluePuzzle, Figure
from dominosa.squares.named import as_figure
from dominosa.squares.puzzles import AnyFigure

Subject = TypeVar("Subject", bound=Puzzle | AnyFigure)

_SEEDS = 2**31
_MOST_REPEATS = 100
_ROWS = re.compile(r"[0-9]{1,3}(?: *, *[0-9]{1,3})*")


class Effort(NamedTuple):
    """What a book's making may use, and whom it tells how it goes."""

    jobs: int
    deadline: Deadline
    warn: Callable[[str], None]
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
        return [figure_item(_figure(section) or as_figure("tiny"))]


def gather(recipe: Recipe, excluded: Iterable[Path], effort: Effort) -> list[list[Printable]]:
    seen = Seen()
    with blaming("exclude"):
        for path in excluded:
            seen.exclude(path)
    sections = dict(enumerate(recipe.sections, 1))
    # With more to exclude the seeds change, or a second volume would make the first all over again.
    rng = Random(f"{recipe.seed}/{len(seen)}")
    seeds = {number: rng.randrange(_SEEDS) for number in sections}
    lots = {
        number: plan_lots(each.count, each.order, each.level, seeds[number], effort.deadline)
        for number, each in sections.items()
        if each.source == "dominosa"
    }
    contents: dict[int, list[Printable]] = {}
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
) -> list[Printable]:
    if section.saved:
        return _saved(section, seen)
    if section.kind != "dominosa" and section.files:
        return [*_figures_in_files(section, seen, effort)]
    if section.kind != "dominosa":
        return [*effort.track(_new_figures(section, seed, seen, effort), section.count, label)]
    if section.files:
        named = _unseen(section, lambda path: read_all(path, tiles=section.tiles), seen, effort)
        tracked = effort.track(named, len(named), label)
        puzzles = [_examined(name, puzzle, effort) for name, puzzle in tracked]
    else:
        new = _new_puzzles(section, seed, fresh, seen, effort)
        puzzles = [*effort.track(new, section.count, label)]
    puzzles.sort(key=lambda each: (each.level.rank, each.score) if each.level else (math.inf,))
    with blaming("givens"):
        return [_with_givens(puzzle, section.givens) for puzzle in puzzles]


def _saved(section: Section, seen: Seen) -> list[Printable]:
    subjects = load_section(section)
    for number, subject in enumerate(subjects, section.numbers[0] if section.numbers else 1):
        if not seen.admit(subject.puzzle if isinstance(subject, Examined) else subject):
            raise InputError(f"{section.saved}: puzzle {number} is excluded, or appears twice")
    return subjects


def _unseen(
    section: Section, read: Callable[[str], Sequence[Subject]], seen: Seen, effort: Effort
) -> list[tuple[str, Subject]]:
    """What the section's files hold, each with a name for messages."""
    kept = []
    with blaming("files"):
        for path in section.files:
            subjects = read(path)
            for number, subject in enumerate(subjects, 1):
                name = f"{path} #{number}" if len(subjects) > 1 else path
                if seen.admit(subject):
                    kept.append((name, subject))
                else:
                    effort.warn(f"{name}: left out, as it is excluded or is in the book already")
        if not kept:
            raise InputError("every puzzle in them is excluded or is in the book already")
    return kept


def _examined(name: str, puzzle: Puzzle, effort: Effort) -> Examined:
    examined = examine(puzzle, effort.deadline.remaining)
    _judge(name, examined.verdict, effort)
    return examined


def _figures_in_files(section: Section, seen: Seen, effort: Effort) -> Iterator[AnyFigure]:
    for name, subject in _unseen(section, squares.read, seen, effort):
        if isinstance(subject, CluePuzzle):
            outcome = squares.solve(subject, time_limit=effort.deadline.remaining)
            _judge(name, outcome.verdict, effort)
            yield replace(subject, answer=outcome.layout)
        elif isinstance(subject, Challenge):
            yield subject
        else:
            raise InputError(f"files: {name} is neither a clue puzzle nor a challenge")


def _judge(name: str, verdict: Verdict, effort: Effort) -> None:
    if verdict is Verdict.NONE:
        raise NoSolutionError(f"{name} has no solution, so it cannot go in a book")
    if verdict is Verdict.UNKNOWN:
        raise TimeLimitError(f"{name}: the time limit ran out")
    if verdict is Verdict.MULTIPLE:
        effort.warn(f"{name}: {FAULTS[verdict]}")


def _new_puzzles(
    section: Section, seed: int, fresh: Iterable[Generated], seen: Seen, effort: Effort
) -> Iterator[Examined]:
    """The fresh puzzles that are no repeats, and then others in place of those that were."""

    def others() -> Iterator[Generated]:
        try:
            yield from generate_batch(
                missing,
                order=section.order,
                level=section.level,
                seed=seed,
                exclude=seen.puzzles.values(),
                time_limit=effort.deadline.remaining,
            )
        except TimeLimitError:
            raise
        except GaveUpError:
            raise GaveUpError(_ran_out(section.count - missing)) from None

    seen.admit(EXAMPLE)
    missing = section.count
    for made in chain(fresh, others()):
        if seen.admit(made.puzzle):
            missing -= 1
            yield Examined(made.puzzle, made.solution, made.level, made.score)


def _ran_out(found: int) -> str:
    return f"count: only {plural(found, 'different puzzle')} of this kind turned up; lower it"


def _new_figures(section: Section, seed: int, seen: Seen, effort: Effort) -> Iterator[AnyFigure]:
    deadline, given = effort.deadline, _figure(section)
    invented = squares.invent(sys.maxsize, seed=seed, time_limit=deadline.remaining)
    seeds = count(seed)

    def attempts() -> Iterator[AnyFigure]:
        for figure in repeat(given) if given else invented:
            common: dict[str, Any] = {"seed": next(seeds), "time_limit": deadline.remaining}
            if section.kind == "challenges":
                yield from squares.challenges(figure, **common)
            else:
                yield from squares.clue_puzzles(figure, extra=section.extra_clues, **common)

    candidates = attempts()
    for found in range(section.count):
        if not (subject := next(filter(seen.admit, islice(candidates, _MOST_REPEATS)), None)):
            raise GaveUpError(_ran_out(found))
        yield subject


def _figure(section: Section) -> Figure | None:
    """The figure that a section names, lists the rows of or draws. None stands for new ones."""
    text = section.figure.strip()
    if _ROWS.fullmatch(text):
        return Figure.from_rows(map(int, text.split(",")))
    if "#" in text:
        return Figure(text)
    return None if text.lower() == "new" else as_figure(text)


def _with_givens(examined: Examined, givens: int) -> Examined:
    if not givens:
        return examined
    placed = with_givens(item_of(examined), givens).board.dominoes
    return examined._replace(puzzle=replace(examined.puzzle, placed=placed))
