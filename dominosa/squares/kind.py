"""Square figures: the clue puzzle, the open challenge, the finished layout and the bare outline."""

import re
from collections.abc import Generator, Hashable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any, TypeVar

from dominosa.core.cells import Cell, Slot
from dominosa.core.deadline import Deadline
from dominosa.core.errors import InputError, NoSolutionError, TimeLimitError, error_at, located
from dominosa.core.messages import NamedOption
from dominosa.core.options import option
from dominosa.core.phrases import Number, Phrase
from dominosa.core.position import NO_PROGRESS, Progress, parse_pins
from dominosa.core.progress import Listener
from dominosa.core.puzzle import Puzzle
from dominosa.core.tiles import Tile, TileSet
from dominosa.core.verdicts import Verdict
from dominosa.kinds import Counted, Differences, Entry, Kind, Request, Search
from dominosa.kinds.reasoning import Grade, Hint, Mistake, Step
from dominosa.render.items import DrawnBoard, Genre, Item, eased_warning, numbers_of
from dominosa.squares import (
    hints,
    records,
    symmetry as sameness,
    text_format as typed,
)
from dominosa.squares.count import count
from dominosa.squares.figure import Figure, links, rim_squares
from dominosa.squares.generate import LEVELS, challenges, clue_puzzles
from dominosa.squares.givens import item_with_givens
from dominosa.squares.grade import grade, grade_unique
from dominosa.squares.named import NAMED
from dominosa.squares.puzzles import (
    NO_CONDITIONS,
    AnyFigure,
    Challenge,
    CluePuzzle,
    Conditions,
    Layout,
    as_clue_puzzle,
    check_conditions,
    figure_in,
    joined,
    spread,
)
from dominosa.squares.solve import (
    Outcome,
    completion,
    differences,
    distinct_layouts,
    judge,
    judge_open,
    judge_position,
    with_moves,
)
from dominosa.squares.solvers import LISTABLE_ORDER, solver_named

Subject = TypeVar("Subject", bound=AnyFigure)


@dataclass(frozen=True, kw_only=True)
class NewFigures(Request):
    makes = CluePuzzle

    level: str | None = option(
        None,
        "Keep the clues that this level's rules need.",
        choices=[level.value for level in LEVELS],
        shown_default="the fewest clues",
    )
    extra_clues: int = option(0, "Add N spare clues, for an easier puzzle.", least=0)
    challenge: bool = option(
        False,
        "The bare outline with a condition and its number of solutions. "
        "--pin and --off-rim set the condition; otherwise one is made up.",
    )
    pins: str = option(
        "", "The square at that cell shows that number.", metavar="r1c8=6", repeated_as="pin"
    )
    off_rim: str = option(
        "", "The number N is nowhere on the outer edge.", metavar="N", repeated_as="off-rim"
    )
    figure: Figure = NAMED["classic"]
    conditions: Conditions = NO_CONDITIONS
    """Those that came with the figure. `pins` and `off_rim` add to them."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.challenge and (self.extra_clues or self.level):
            other = NamedOption("level" if self.level else "extra_clues")
            challenge = NamedOption("challenge")
            raise InputError(Phrase("figure_fault.no_clues", option=other, other=challenge))

    def all_conditions(self) -> Conditions:
        with located(NamedOption("pins")):
            pins = Conditions(parse_pins(self.pins))
            check_conditions(self.figure, pins)
        with located(NamedOption("off_rim")):
            off_rim = Conditions(off_rim=_parse_numbers(self.off_rim))
            check_conditions(self.figure, off_rim)
        return joined(self.conditions, joined(pins, off_rim))

    def made(self) -> Iterator[CluePuzzle | Challenge]:
        try:
            yield from self._made(self.all_conditions())
        except NoSolutionError as error:
            at_fault = "pins" if self.pins else "off_rim" if self.off_rim else None
            raise error_at(at_fault and NamedOption(at_fault), error) from None

    def _made(self, conditions: Conditions) -> Iterator[CluePuzzle | Challenge]:
        shared: dict[str, Any] = {"seed": self.seed, "time_limit": self.time_limit}
        if self.challenge:
            return challenges(self.figure, self.count, conditions=conditions or None, **shared)
        return clue_puzzles(
            self.figure,
            self.count,
            extra=self.extra_clues,
            level=self.level,
            conditions=conditions,
            **shared,
        )


def _parse_numbers(text: str) -> list[int]:
    words = text.replace(",", " ").split()
    if not all(re.fullmatch("[0-9]{1,9}", word) for word in words):
        raise InputError(Phrase("condition.not_numbers", text=text[:40]))
    return list(map(int, words))


class _OnFigure(Kind[Subject]):
    """One object of JSON, and one typed grammar, serve all four."""

    def claims(self, record: Mapping[str, Any]) -> bool:
        return any(record.get(key) is not None for key in ("figure", "clues", "conditions"))

    def from_json(self, record: Mapping[str, Any], tiles: TileSet | None = None) -> Entry:
        subject = records.from_json(record)
        own = records.own_keys(subject)
        return Entry(subject, extras={key: record[key] for key in record if key not in own})

    def to_json(self, subject: Subject) -> dict[str, object]:
        return records.to_json(subject)

    def to_text(self, subject: Subject) -> str:
        return typed.to_text(subject)

    def identity(self, subject: Subject) -> Hashable:
        return sameness.identity(subject)

    def item_with_givens(self, entry: Entry, count: int, deadline: Deadline) -> Item:
        return item_with_givens(entry, count, deadline)

    def solve(self, subject: Subject, search: Search) -> Outcome:
        """Where any layout will do, the seed picks one."""
        figure, conditions = figure_in(subject), conditions_on(subject, search)
        walls = walls_on(subject, search)
        if isinstance(subject, CluePuzzle):
            solver = solver_named(search.solver or "cpsat")  # before the clock starts
            return judge(figure, conditions, solver, Deadline(search.time_limit), walls)
        deadline = Deadline(search.time_limit)
        return judge_open(figure, conditions, search.seed, search.solver, deadline, walls)

    def solutions(self, subject: Subject, search: Search) -> Generator[Layout, None, None]:
        yield from distinct_layouts(
            figure_in(subject),
            conditions_on(subject, search),
            walls=walls_on(subject, search),
            solver=search.solver,
            time_limit=search.time_limit,
        )

    def differences(self, subject: Subject, found: Outcome, deadline: Deadline) -> Differences:
        one, other = found.layout, found.other
        return Differences(set(differences(one, other) if one and other else ()))

    def count(self, subject: Subject, search: Search) -> Counted:
        counts = count(
            figure_in(subject),
            conditions_on(subject, search),
            walls=walls_on(subject, search),
            solver=search.solver or "auto",
            time_limit=search.time_limit,
            jobs=search.jobs,
            executor=search.executor,
            state=search.state,
            progress=search.progress,
        )
        return Counted(counts.solutions, counts.exact or counts.patterns_pending, counts)

    def placeholder(self, request: NewFigures) -> Item:
        return Entry(request.figure).item()

    def generate(self, request: NewFigures, listener: Listener) -> Generator[Entry, None, None]:
        different = set()
        eased = 0
        for made in request.made():
            entry = new_entry(made, Deadline(request.time_limit))
            yield entry
            different.add(entry.identity)
            eased += entry.item(request.givens, Deadline(request.time_limit)).level != entry.level
        if eased:
            listener.warn(eased_warning(eased, request.count))
        if len(different) < request.count:
            listener.warn(
                Phrase("repeats.alike", count=len(different), wanted=Number(request.count))
            )

    def position(self, subject: Subject) -> Progress:
        return as_clue_puzzle(subject).progress

    def at_position(self, subject: Subject, position: Progress) -> CluePuzzle | Challenge:
        """A bare figure becomes a puzzle without clues."""
        puzzle = subject if isinstance(subject, Challenge) else as_clue_puzzle(subject)
        return replace(puzzle, progress=position)

    def grade(self, subject: Subject, search: Search) -> Grade:
        return grade(subject, from_position=search.from_position, time_limit=search.time_limit)

    def hint(self, subject: Subject, time_limit: float | None) -> Hint:
        return hints.hint(subject, time_limit=time_limit)

    def mistakes(self, subject: Subject, deadline: Deadline) -> tuple[Mistake, ...]:
        return hints.find_mistakes(as_clue_puzzle(subject), deadline)

    def places(self, subject: Subject, tile: Tile) -> tuple[Slot, ...]:
        puzzle = as_clue_puzzle(subject)
        board, figure = Entry(puzzle).item().board, puzzle.figure
        if tile in board.laid_tiles():
            return ()
        covered, rim = set(chain(*board.dominoes)), rim_squares(figure)

        def may_show(cell: Cell, number: int) -> bool:
            is_barred = number in puzzle.clues.off_rim and figure.square_at(cell) in rim
            return board.numbers[cell] in (None, number) and not is_barred

        return tuple(
            slot
            for slot in sorted(links(figure))
            if slot in board.dominoes or (covered.isdisjoint(slot) and slot not in board.walls)
            if tile[0] == tile[1] or figure.square_at(slot[0]) != figure.square_at(slot[1])
            if any(all(map(may_show, slot, ends)) for ends in (tile, tile[::-1]))
        )

    def steps(self, subject: Subject, deadline: Deadline) -> Iterator[Step]:
        return hints.solving_steps(subject, deadline)


class CluePuzzles(_OnFigure[CluePuzzle]):
    name = "clue puzzle"
    holds = CluePuzzle

    def item(self, subject: CluePuzzle, entry: Entry) -> Item:
        return replace(_to_fill(subject, Genre.FIGURE), level=entry.level)

    def examine(self, subject: CluePuzzle, entry: Entry, time_limit: float | None) -> Entry:
        solver = solver_named("cpsat")  # importing OR-Tools does not count against the time limit
        deadline = Deadline(time_limit)
        outcome = judge_position(subject, solver, deadline)
        answer = outcome.layout
        if outcome.verdict is Verdict.UNKNOWN and not subject.progress:
            answer = answer or subject.answer
        graded = Grade(outcome.verdict)
        if answer and outcome.verdict is Verdict.UNIQUE:
            with suppress(TimeLimitError):
                graded = grade_unique(subject, answer, deadline)
        known = replace(entry, verdict=graded.verdict, level=graded.level, score=graded.score)
        return replace(known, subject=replace(subject, answer=answer))

    def json_without_answer(self, subject: CluePuzzle) -> dict[str, object]:
        return self.to_json(replace(subject, answer=None))


class Challenges(_OnFigure[Challenge]):
    name = "challenge"
    holds = Challenge

    def item(self, subject: Challenge, entry: Entry) -> Item:
        caption = "caption.solutions", subject.solutions
        return _to_fill(as_clue_puzzle(subject), Genre.CHALLENGE, caption)

    def examine(self, subject: Challenge, entry: Entry, time_limit: float | None) -> Entry:
        """It comes with an answer and a number of solutions, but moves change both."""
        if not subject.progress:
            return entry
        deadline = Deadline(time_limit)
        counted = self.count(subject, Search(time_limit=time_limit, from_position=True))
        if counted.exact and not counted.solutions:
            return replace(entry, verdict=Verdict.NONE)
        with suppress(TimeLimitError):
            answer = completion(as_clue_puzzle(subject), subject.progress, deadline)
            if answer and counted.exact:
                begun = replace(subject, solutions=counted.solutions, answer=answer)
                return replace(entry, subject=begun)
        return replace(entry.without_moves(), verdict=Verdict.UNKNOWN)


class Layouts(_OnFigure[Layout]):
    """Nothing is left to solve in a layout, unless its outlines are rubbed away as in Dominosa."""

    name = "layout"
    holds = Layout
    is_grid = True

    def item(self, subject: Layout, entry: Entry) -> Item:
        """In a catalogue, it stands for all the solutions of its figure."""
        solutions = entry.extras.get("solutions")
        caption = (("caption.solutions", solutions),) if type(solutions) is int else ()
        title = subject.figure.name
        return Item(_finished(subject), genre=Genre.LAYOUT, title=title, caption=caption)

    def as_puzzle(self, subject: Layout) -> Puzzle:
        return Puzzle(subject.grid, subject.figure.tiles)


class Figures(_OnFigure[Figure]):
    name = "figure"
    holds = Figure

    def item(self, subject: Figure, entry: Entry) -> Item:
        return _to_fill(as_clue_puzzle(subject), Genre.CHALLENGE)

    def examine(self, subject: Figure, entry: Entry, time_limit: float | None) -> Entry:
        """Any layout will do, so the only fault is to have none. A large figure is spared."""
        if subject.order > LISTABLE_ORDER:
            return entry
        outcome = judge(subject, NO_CONDITIONS, solver_named("native"), Deadline(time_limit))
        return replace(entry, verdict=Verdict.NONE if outcome.verdict is Verdict.NONE else None)


KINDS = (CluePuzzles(), Challenges(), Layouts(), Figures())


def conditions_on(subject: AnyFigure, search: Search) -> Conditions:
    """Its own and the search's, perhaps with the moves. A layout stands for its figure."""
    puzzle = as_clue_puzzle(subject.figure if isinstance(subject, Layout) else subject)
    asked = Conditions(search.pins, off_rim=search.off_rim)
    check_conditions(puzzle.figure, asked)
    moves = puzzle.progress if search.from_position else NO_PROGRESS
    return with_moves(joined(puzzle.clues, asked), moves)


def walls_on(subject: AnyFigure, search: Search) -> tuple[Slot, ...]:
    """Those that the search must keep to."""
    return as_clue_puzzle(subject).progress.walls if search.from_position else ()


def new_entry(made: CluePuzzle | Challenge, deadline: Deadline) -> Entry:
    """The entry of what was just generated, and so needs no solving."""
    if isinstance(made, Challenge) or made.answer is None:
        return Entry(made)
    grade = grade_unique(made, made.answer, deadline)
    return Entry(made, level=grade.level, score=grade.score)


def _to_fill(puzzle: CluePuzzle, genre: Genre, *caption: tuple[str, int]) -> Item:
    figure, progress = puzzle.figure, puzzle.progress
    shown = spread(figure, progress.numbers) | puzzle.shown
    numbers = {cell: shown.get(cell) for cell in figure.cells}
    dominoes = tuple(sorted({*puzzle.clues.dominoes, *progress.placed}))
    board = DrawnBoard(numbers, dominoes, progress.walls, figure.squares)
    off_rim = [("caption.off_rim", number) for number in puzzle.clues.off_rim]
    answer = _finished(puzzle.answer) if puzzle.answer else None
    return Item(board, figure.tiles, answer, genre, None, puzzle.title, (*off_rim, *caption))


def _finished(layout: Layout) -> DrawnBoard:
    return DrawnBoard(numbers_of(layout.grid), layout.dominoes, finished=True)
