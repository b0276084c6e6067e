"""Square figures: the clue puzzle, the open challenge, the finished layout and the bare outline."""

from collections.abc import Hashable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar

from dominosa.core.deadline import Deadline
from dominosa.core.errors import TimeLimitError
from dominosa.core.position import NO_PROGRESS, Position
from dominosa.core.puzzle import Puzzle
from dominosa.core.tiles import TileSet
from dominosa.core.verdicts import Verdict
from dominosa.kinds import Entry, Kind
from dominosa.kinds.reasoning import Grade, Hint, Step
from dominosa.render.items import DrawnBoard, Genre, Item, numbers_of
from dominosa.squares import (
    hints,
    records,
    symmetry as sameness,
    text_format as typed,
)
from dominosa.squares.figure import Figure
from dominosa.squares.grade import grade, grade_unique
from dominosa.squares.puzzles import (
    NO_CONDITIONS,
    AnyFigure,
    Challenge,
    CluePuzzle,
    Layout,
    as_clue_puzzle,
    spread,
)
from dominosa.squares.solve import judge, solve
from dominosa.squares.solvers import LISTABLE_ORDER, solver_named

Subject = TypeVar("Subject", bound=AnyFigure)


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

    def with_moves(self, subject: Subject, moves: Position) -> CluePuzzle | Challenge:
        return hints.with_progress(subject, moves.numbers, moves.placed, moves.walls)

    def without_progress(self, subject: Any) -> Any:
        return replace(subject, progress=NO_PROGRESS) if hasattr(subject, "progress") else subject

    def grade(self, subject: Subject, time_limit: float | None) -> Grade:
        return grade(subject, time_limit=time_limit)

    def hint(self, subject: Subject, time_limit: float | None) -> Hint:
        return hints.hint(subject, time_limit=time_limit)

    def steps(self, subject: Subject, deadline: Deadline) -> Iterator[Step]:
        return hints.solving_steps(subject, deadline)


class CluePuzzles(_OnFigure[CluePuzzle]):
    name = "clue puzzle"
    holds = CluePuzzle

    def item(self, entry: Entry) -> Item:
        return replace(_to_fill(entry.subject, Genre.FIGURE), level=entry.level)

    def examine(self, entry: Entry, time_limit: float | None) -> Entry:
        puzzle: CluePuzzle = entry.subject
        solver_named("cpsat")  # importing OR-Tools does not count against the time limit
        deadline = Deadline(time_limit)
        outcome = solve(puzzle, time_limit=time_limit)
        answer = None if outcome.verdict is Verdict.NONE else outcome.layout or puzzle.answer
        graded = Grade(outcome.verdict)
        if answer and outcome.verdict is Verdict.UNIQUE:
            with suppress(TimeLimitError):
                graded = grade_unique(puzzle, answer, deadline, from_position=True)
        known = replace(entry, verdict=graded.verdict, level=graded.level, score=graded.score)
        return replace(known, subject=replace(puzzle, answer=answer))

    def restated(self, subject: CluePuzzle) -> dict[str, object]:
        return self.to_json(replace(subject, answer=None))


class Challenges(_OnFigure[Challenge]):
    name = "challenge"
    holds = Challenge

    def item(self, entry: Entry) -> Item:
        caption = "caption.solutions", entry.subject.solutions
        return _to_fill(as_clue_puzzle(entry.subject), Genre.CHALLENGE, caption)


class Layouts(_OnFigure[Layout]):
    """Nothing is left to solve in a layout, unless its outlines are rubbed away as in Dominosa."""

    name = "layout"
    holds = Layout
    is_grid = True

    def item(self, entry: Entry) -> Item:
        """In a catalogue, it stands for all the solutions of its figure."""
        layout, solutions = entry.subject, entry.extras.get("solutions")
        caption = (("caption.solutions", solutions),) if type(solutions) is int else ()
        title = layout.figure.name
        return Item(_finished(layout), genre=Genre.LAYOUT, title=title, caption=caption)

    def as_puzzle(self, subject: Layout) -> Puzzle:
        return Puzzle(subject.grid, subject.figure.tiles)


class Figures(_OnFigure[Figure]):
    name = "figure"
    holds = Figure

    def item(self, entry: Entry) -> Item:
        return _to_fill(as_clue_puzzle(entry.subject), Genre.CHALLENGE)

    def examine(self, entry: Entry, time_limit: float | None) -> Entry:
        """Any layout will do, so the only fault is to have none. A large figure is spared."""
        figure: Figure = entry.subject
        if figure.order > LISTABLE_ORDER:
            return entry
        outcome = judge(figure, NO_CONDITIONS, solver_named("native"), Deadline(time_limit))
        return replace(entry, verdict=Verdict.NONE if outcome.verdict is Verdict.NONE else None)


KINDS = (CluePuzzles(), Challenges(), Layouts(), Figures())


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
