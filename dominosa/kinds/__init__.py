"""Entries, and what each kind of entry must be able to do."""

import importlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, TypeAlias, TypeVar

from dominosa.core.cells import Cell, Slot, Solution
from dominosa.core.deadline import Deadline
from dominosa.core.errors import InputError
from dominosa.core.options import check_options, option
from dominosa.core.phrases import Phrase
from dominosa.core.position import NO_PROGRESS, Pin, Progress
from dominosa.core.progress import Listener
from dominosa.core.puzzle import Puzzle, as_puzzle, one_or_many
from dominosa.core.tiles import Tile, TileSet
from dominosa.core.verdicts import Level, Verdict

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from dominosa.grids.solve import Result
    from dominosa.kinds.reasoning import Grade, Hint, Mistake, Step
    from dominosa.pictures.found_grids import FoundGrid
    from dominosa.render.items import Item
    from dominosa.squares.count import CountProgress, Counts
    from dominosa.squares.puzzles import AnyFigure, Layout
    from dominosa.squares.solve import Outcome

Subject = TypeVar("Subject")
AnySubject: TypeAlias = "Puzzle | AnyFigure"

_MODULES = ("grids.kind", "squares.kind")
"""Each is a module with a tuple `KINDS`. It is imported when it is reached."""


@dataclass(frozen=True)
class Entry:
    """A puzzle, figure, layout, clue puzzle or challenge, with what is known of it.

    `solution` is a grid's; the other kinds carry their own answer. `extras` are further JSON keys,
    kept as they are. `doubts` are a reader's warnings, as of a cell that it could hardly see.
    `remark` is a line for people, which the text format puts under the title.
    `picture` is what was seen, if it was read from a picture or a PDF.
    It `is_cleared` if `examined` has taken back moves that lead to no solution.
    A `proof` is a grid and its only solution, which spares solving that very grid again.
    """

    subject: AnySubject
    solution: Solution | None = None
    verdict: Verdict | None = None
    level: Level | None = None
    score: int | None = None
    extras: Mapping[str, object] = field(default_factory=dict)
    doubts: tuple[str, ...] = ()
    remark: str = ""
    picture: "FoundGrid | None" = field(default=None, compare=False, repr=False)
    is_cleared: bool = False
    proof: tuple[Puzzle, Solution] | None = field(default=None, compare=False, repr=False)

    @property
    def kind(self) -> "Kind[Any]":
        return kind_of(self.subject)

    @property
    def answer(self) -> "Solution | Layout | None":
        """A solution for a grid, and a layout for a clue puzzle or a challenge."""
        return getattr(self.subject, "answer", self.solution)

    @property
    def puzzle(self) -> Puzzle:
        """The Dominosa puzzle, for whatever takes no other kind."""
        return self.kind.as_puzzle(self.subject)

    @property
    def any_figure(self) -> "AnyFigure":
        """The subject, for whatever takes only square figures."""
        if isinstance(self.subject, Puzzle):
            raise InputError(Phrase("command.not_a_figure"))
        return self.subject

    @property
    def position(self) -> Progress:
        """The player's moves."""
        return self.kind.position(self.subject)

    def at_position(self, position: Progress) -> "Entry":
        """With these moves in place of its own."""
        return replace(self, subject=self.kind.at_position(self.subject, position))

    def without_moves(self) -> "Entry":
        return self.at_position(NO_PROGRESS) if self.position else self

    @property
    def identity(self) -> Hashable:
        """Equal just for the same thing in disguise: turned, mirrored or renumbered."""
        return self.kind.name, self.kind.identity(self.subject)

    @property
    def fault(self) -> str:
        """Why a reader would be disappointed, if they would."""
        fault = ""
        if self.verdict not in (None, Verdict.UNIQUE):
            fault = Phrase(f"printed.{self.verdict}")
        if not self.is_cleared:
            return fault
        cleared = Phrase("printed.cleared")
        return Phrase("printed.both", first=cleared, second=fault) if fault else cleared

    def examined(self, time_limit: float | None = None) -> "Entry":
        """Solved and graded for print. Out of time, the verdict is UNKNOWN.

        What is drawn is the puzzle, so the verdict, level and answer are those of the position.
        A position that cannot be finished is cleared.
        """
        deadline = Deadline(time_limit)
        drawn = self.kind.examine(self.subject, self, time_limit)
        if drawn.verdict is not Verdict.NONE or not self.position:
            return drawn
        clean = self.without_moves().examined(deadline.remaining)
        return replace(clean, is_cleared=clean.verdict is not Verdict.NONE)

    def examined_for_play(self, time_limit: float | None = None) -> "Entry":
        """Solved and graded from the start. The moves stay, right or wrong, for their player."""
        examined = self.without_moves().examined(time_limit)
        return examined.at_position(self.position) if self.position else examined

    def item(self, givens: int = 0, deadline: Deadline | None = None) -> "Item":
        if givens:
            return self.kind.item_with_givens(self, givens, deadline or Deadline())
        return self.kind.item(self.subject, self)

    def to_text(self) -> str:
        text = self.kind.to_text(self.subject)
        return text.replace("\n", f"\n{self.remark}\n", 1) if self.remark else text

    def to_json(self) -> dict[str, object]:
        record = self.kind.to_json(self.subject)
        if self.solution is not None:
            record["solution"] = self.solution
        if self.solution is not None or self.level is not None:
            record |= {"level": self.level, "score": self.score}
        if self.verdict is not None:
            record["verdict"] = self.verdict
        return record | {key: value for key, value in self.extras.items() if key not in record}


class Differences(NamedTuple):
    """The cells in which all the answers differ or, unless `is_of_all`, two of them."""

    cells: set[Cell]
    is_of_all: bool = False


class Search(NamedTuple):
    """How to solve or count. Without a `solver`, the kind chooses.

    The player's moves are ignored, unless it is `from_position`.
    The `seed` picks one of a figure's layouts. `pins` and `off_rim` are added to its conditions.
    The rest are for counting a figure, as in `squares.count`.
    """

    solver: str | None = None
    time_limit: float | None = None
    from_position: bool = False
    seed: int = 0
    pins: Sequence[Pin] = ()
    off_rim: Sequence[int] = ()
    jobs: int = 1
    executor: "Executor | None" = None
    state: str | None = None
    progress: Callable[["CountProgress"], object] | None = None


class Counted(NamedTuple):
    """Unless `exact`, a lower bound. A figure has its other counts as `details`."""

    solutions: int
    exact: bool
    details: "Counts | None" = None


@dataclass(frozen=True, kw_only=True)
class Request:
    """New puzzles to make. Each kind that can be generated adds its own options."""

    makes: ClassVar[type]
    """The class of what is made."""

    count: int = option(1, "How many.", least=1)
    seed: int = 0
    givens: int = 0
    exclude: Sequence[Entry] = ()
    jobs: int = 1
    time_limit: float | None = None

    def __post_init__(self) -> None:
        check_options(self)

    @property
    def kind(self) -> "Kind[Any]":
        return next(kind for kind in kinds() if kind.holds is self.makes)


class Kind(ABC, Generic[Subject]):
    """A family of things that can be read, solved, counted, made and printed."""

    name: ClassVar[str]
    holds: ClassVar[type]
    is_grid: ClassVar[bool] = False
    """Whether `as_puzzle` gives a Dominosa puzzle."""

    def as_puzzle(self, subject: Subject) -> Puzzle:
        raise InputError(f"this is a {self.name}, not a Dominosa grid")

    # Storing and drawing

    @abstractmethod
    def claims(self, record: Mapping[str, Any]) -> bool:
        """Whether a JSON object is meant as one of these, be it a good one or not."""

    @abstractmethod
    def from_json(self, record: Mapping[str, Any], tiles: TileSet | None = None) -> Entry:
        """`tiles` is a set that the user states."""

    @abstractmethod
    def to_json(self, subject: Subject) -> dict[str, object]: ...

    def json_without_answer(self, subject: Subject) -> dict[str, object]:
        """The JSON keys that stand beside a grade or a hint: no answer is given away."""
        return self.to_json(subject)

    @abstractmethod
    def to_text(self, subject: Subject) -> str: ...

    @abstractmethod
    def identity(self, subject: Subject) -> Hashable: ...

    @abstractmethod
    def item(self, subject: Subject, entry: Entry) -> "Item":
        """What is drawn. Nothing is solved for it."""

    @abstractmethod
    def item_with_givens(self, entry: Entry, count: int, deadline: Deadline) -> "Item":
        """The same with so many dominoes of the answer drawn in, and the level that is left."""

    # Searching

    @abstractmethod
    def solve(self, subject: Subject, search: Search) -> "Result | Outcome":
        """A `Result` for a grid, and an `Outcome` for a figure. Both have a `verdict`."""

    @abstractmethod
    def solutions(self, subject: Subject, search: Search) -> Generator[Any, None, None]:
        """Each answer as it is found; for a figure, those that differ essentially."""

    @abstractmethod
    def differences(self, subject: Subject, found: Any, deadline: Deadline) -> Differences:
        """Where the answers from the subject's position differ, given what `solve` has found."""

    @abstractmethod
    def count(self, subject: Subject, search: Search) -> Counted: ...

    def examine(self, subject: Subject, entry: Entry, time_limit: float | None) -> Entry:
        """The entry with the verdict, level and answer of the subject's position."""
        return entry

    # Generating

    @abstractmethod
    def placeholder(self, request: Any) -> "Item":
        """An item that needs as much room as what a request will make."""

    @abstractmethod
    def generate(self, request: Any, listener: Listener) -> Generator[Entry, None, None]: ...

    # Playing

    @abstractmethod
    def position(self, subject: Subject) -> Progress: ...

    @abstractmethod
    def at_position(self, subject: Subject, position: Progress) -> AnySubject:
        """With these moves in place of the player's own."""

    @abstractmethod
    def grade(self, subject: Subject, search: Search) -> "Grade": ...

    @abstractmethod
    def hint(self, subject: Subject, time_limit: float | None) -> "Hint": ...

    @abstractmethod
    def mistakes(self, subject: Subject, deadline: Deadline) -> tuple["Mistake", ...]: ...

    @abstractmethod
    def places(self, subject: Subject, tile: Tile) -> tuple[Slot, ...]:
        """Where a tile of the set can still go, as far as one sees at a glance."""

    @abstractmethod
    def steps(self, subject: Subject, deadline: Deadline) -> Iterator["Step"]:
        """A whole solve."""


def kinds() -> Iterator[Kind[Any]]:
    for module in _MODULES:
        yield from _kinds_in(module)


@cache
def _kinds_in(module: str) -> tuple[Kind[Any], ...]:
    return tuple(importlib.import_module(f"dominosa.{module}").KINDS)


def kind_of(subject: object) -> Kind[Any]:
    kind = _kind_holding(subject.__class__.__mro__)
    assert kind is not None
    return kind


@cache
def _kind_holding(classes: tuple[type, ...]) -> Kind[Any] | None:
    return next((kind for kind in kinds() if kind.holds in classes), None)


def kind_of_record(record: Mapping[str, Any]) -> Kind[Any]:
    return next(kind for kind in kinds() if kind.claims(record))


def entry_of(given: Any) -> Entry:
    """The entry of whatever the API takes for a puzzle: any kind, bare rows, or a `Generated`."""
    if isinstance(given, Entry):
        return given
    if hasattr(given, "puzzle"):
        known = {key: getattr(given, key, None) for key in ("solution", "level", "score")}
        return Entry(as_puzzle(given), **known)  # type: ignore[arg-type]
    is_subject = not isinstance(given, list | tuple) and _kind_holding(given.__class__.__mro__)
    return Entry(given if is_subject else as_puzzle(given))


def entries_of(given: Any) -> Iterator[Entry]:
    """The same for one or for several."""
    return map(entry_of, [given] if isinstance(given, Entry) else one_or_many(given))
