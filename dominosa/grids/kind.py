"""The Dominosa grid. Drawing, hints and the generator are imported when they are needed."""

import json
import textwrap
from collections.abc import Generator, Hashable, Iterator, Mapping
from dataclasses import replace
from itertools import chain
from typing import TYPE_CHECKING, Any

from dominosa.core.cells import Slot, Solution, cells_of, slot_name
from dominosa.core.deadline import Deadline
from dominosa.core.errors import InputError, TimeLimitError
from dominosa.core.inference import nearest_usual_set
from dominosa.core.limits import check_version
from dominosa.core.position import Progress
from dominosa.core.progress import Listener
from dominosa.core.puzzle import Puzzle, tally_of
from dominosa.core.tiles import Tile, TileSet, has_copies
from dominosa.core.verdicts import Verdict
from dominosa.grids.count import count
from dominosa.grids.grade import grade
from dominosa.grids.proofs import proved_result
from dominosa.grids.solve import Result, solutions, solve, solver_named
from dominosa.grids.solvers.native import undecided_slots
from dominosa.grids.symmetry import canonical_form
from dominosa.kinds import Counted, Differences, Entry, Kind, Search
from dominosa.kinds.reasoning import Grade, Hint, Mistake, Step, Technique

if TYPE_CHECKING:
    from dominosa.grids.requests import NewGrids
    from dominosa.render.items import Item

VERSION = 1
PROGRESS_KEYS = ("placed", "walls")

_OWN_KEYS = frozenset(["version", "grid", "tiles", "title", "tinted", *PROGRESS_KEYS])
_LINE_WIDTH = 90


class Grid(Kind[Puzzle]):
    name = "grid"
    holds = Puzzle
    is_grid = True

    def claims(self, record: Mapping[str, Any]) -> bool:
        """The `grid` beside clues or conditions is their answer."""
        has_clues = record.get("clues") is not None or record.get("conditions") is not None
        return not has_clues and not isinstance(record.get("figure"), list)

    def from_json(self, record: Mapping[str, Any], tiles: TileSet | None = None) -> Entry:
        if "version" in record:
            check_version(record["version"], VERSION)
        title = record.get("title")
        if isinstance(title, list | dict):
            raise InputError('"title" must be text')
        needs = record.get("needs", "")  # if it is no technique, the key is the user's own
        puzzle = Puzzle(
            record.get("grid", ()),
            tiles or record.get("tiles"),
            title=str(title or ""),
            placed=record.get("placed") or (),
            walls=record.get("walls") or (),
            tinted=record.get("tinted") or (),
            needs=needs if needs in tuple(Technique) else "",
        )
        own = _OWN_KEYS | {"needs"} if puzzle.needs else _OWN_KEYS
        return Entry(puzzle, extras={key: record[key] for key in record if key not in own})

    def to_json(self, subject: Puzzle) -> dict[str, object]:
        return {"version": VERSION, **json_fields(subject)}

    def to_text(self, subject: Puzzle) -> str:
        rows = str(subject)
        if subject.width == 1:  # or 10 would be read as the two cells 1 and 0
            rows = "\n".join(cell if len(cell) == 1 else f"[{cell}]" for cell in rows.split())
        return "\n".join([*notes_above(subject), rows, *notes_below(subject)]) + "\n"

    def identity(self, subject: Puzzle) -> Hashable:
        return canonical_form(subject.grid)

    def item(self, subject: Puzzle, entry: Entry) -> "Item":
        from dominosa.render.items import puzzle_item

        return _with_lesson(puzzle_item(subject, entry.solution, entry.level), subject.needs)

    def json_without_answer(self, subject: Puzzle) -> dict[str, object]:
        return json_fields(subject)

    def item_with_givens(self, entry: Entry, count: int, deadline: Deadline) -> "Item":
        from dominosa.grids.givens import given_away

        return given_away(entry, count, deadline).item()

    def solve(self, subject: Puzzle, search: Search) -> Result:
        return solve(
            subject,
            search.solver or "cpsat",
            from_position=search.from_position,
            time_limit=search.time_limit,
        )

    def solutions(self, subject: Puzzle, search: Search) -> Generator[Solution, None, None]:
        return solutions(
            subject,
            search.solver or "cpsat",
            from_position=search.from_position,
            time_limit=search.time_limit,
        )

    def differences(self, subject: Puzzle, found: Result, deadline: Deadline) -> Differences:
        try:
            return Differences(set(chain(*undecided_slots(subject, deadline))), is_of_all=True)
        except TimeLimitError:
            return Differences(set(chain(*set(found.solution or ()) ^ set(found.other or ()))))

    def count(self, subject: Puzzle, search: Search) -> Counted:
        solver, limit = search.solver or "auto", search.time_limit
        try:
            found = count(subject, solver, from_position=search.from_position, time_limit=limit)
        except TimeLimitError as error:
            return Counted(error.at_least, exact=False)
        return Counted(found, exact=True)

    def examine(self, subject: Puzzle, entry: Entry, time_limit: float | None) -> Entry:
        solver_named("cpsat")  # importing OR-Tools does not count against the time limit
        deadline = Deadline(time_limit)
        result = proved_result(entry) or solve(subject, from_position=True, time_limit=time_limit)
        solved = replace(
            entry, solution=result.solution, verdict=result.verdict, level=None, score=None
        )
        if result.verdict is not Verdict.UNIQUE:
            return solved
        try:
            graded = grade(subject, from_position=True, time_limit=deadline.remaining)
        except TimeLimitError:
            return replace(solved, verdict=Verdict.UNKNOWN)
        return replace(solved, level=graded.level, score=graded.score)

    def placeholder(self, request: "NewGrids") -> "Item":
        from dominosa.render.items import placeholder

        item = placeholder(cells_of(request.design.shape), request.design.tiles)
        return _with_lesson(item, request.needs)

    def generate(self, request: "NewGrids", listener: Listener) -> Generator[Entry, None, None]:
        from dominosa.grids.requests import new_entries

        return new_entries(request, listener)

    def position(self, subject: Puzzle) -> Progress:
        return Progress((), subject.placed, subject.walls)

    def at_position(self, subject: Puzzle, position: Progress) -> Puzzle:
        if position.numbers:
            raise InputError("numbers are written into a square figure, and this is a grid")
        return replace(subject, placed=position.placed, walls=position.walls)

    def grade(self, subject: Puzzle, search: Search) -> Grade:
        return grade(subject, from_position=search.from_position, time_limit=search.time_limit)

    def hint(self, subject: Puzzle, time_limit: float | None) -> Hint:
        from dominosa.grids.hints import hint

        return hint(subject, Deadline(time_limit)).about(subject)

    def mistakes(self, subject: Puzzle, deadline: Deadline) -> tuple[Mistake, ...]:
        from dominosa.grids.hints import find_mistakes

        return find_mistakes(subject, deadline)

    def places(self, subject: Puzzle, tile: Tile) -> tuple[Slot, ...]:
        from dominosa.grids.hints import places_left

        return places_left(subject, tile)

    def steps(self, subject: Puzzle, deadline: Deadline) -> Iterator[Step]:
        from dominosa.grids.hints import solving_steps

        return solving_steps(subject, deadline)

    def as_puzzle(self, subject: Puzzle) -> Puzzle:
        return subject


KINDS = (Grid(),)


def _with_lesson(item: "Item", needs: str | None) -> "Item":
    if not needs or needs not in tuple(Technique):
        return item
    from dominosa.grids.lessons import grid_lesson

    return replace(item, lesson=grid_lesson(Technique(needs)))


def json_fields(puzzle: Puzzle) -> dict[str, object]:
    """The JSON keys that read back as the puzzle: `grid`, and the others only where needed."""
    fields: dict[str, object] = {"grid": puzzle.grid}
    if not is_set_inferred(puzzle):
        fields["tiles"] = str(puzzle.tiles)
    optional = {
        "title": puzzle.title,
        "placed": puzzle.placed,
        "walls": puzzle.walls,
        "tinted": puzzle.tinted,
        "needs": puzzle.needs,
    }
    return fields | {key: value for key, value in optional.items() if value}


def is_set_inferred(puzzle: Puzzle) -> bool:
    """Whether the grid alone gives the puzzle's tile set."""
    fit = nearest_usual_set(tally_of(puzzle))
    return fit is not None and (fit.tiles is puzzle.tiles or fit.tiles == puzzle.tiles)


def notes_above(puzzle: Puzzle) -> Iterator[str]:
    """The lines to write above the rows, which leave a reader nothing to work out."""
    if title := puzzle.title:
        is_plain = title.isprintable() and title == title.strip() and title[0] != '"'
        yield f"title: {title if is_plain else json.dumps(title)}"
    if has_copies(puzzle.tiles) or not is_set_inferred(puzzle):
        yield from _wrapped("tiles", str(puzzle.tiles))
    if min(puzzle.height, puzzle.width) == 1:
        yield f"size: {puzzle.height}x{puzzle.width}"


def notes_below(puzzle: Puzzle) -> Iterator[str]:
    for key, slots in zip(PROGRESS_KEYS, (puzzle.placed, puzzle.walls), strict=True):
        if slots:
            yield from _wrapped(key, " ".join(map(slot_name, slots)))


def _wrapped(key: str, value: str) -> list[str]:
    return [f"{key}: {part}" for part in textwrap.wrap(value, _LINE_WIDTH, break_on_hyphens=False)]
