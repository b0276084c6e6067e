"""From entries to files: `render` gives named bytes, and `core.files.save` writes them."""

import importlib
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Protocol

from dominosa.core.deadline import Deadline
from dominosa.core.errors import DominosaError, InputError
from dominosa.core.files import PathLike, check_output, free_name, numbered_names, save
from dominosa.core.messages import NamedOption, at
from dominosa.core.phrases import Listing, Phrase
from dominosa.core.progress import Listener, named_files
from dominosa.core.verdicts import Verdict
from dominosa.core.wording import wording_warnings
from dominosa.core.words import listing
from dominosa.formats.registry import BY_SUFFIX, Format, format_named
from dominosa.formats.writing import TextWriter, add_all
from dominosa.grids.proofs import with_proofs
from dominosa.kinds import Entry, entries_of
from dominosa.render.options import Sheet

if TYPE_CHECKING:
    from dominosa.formats.writing import Writable
    from dominosa.render.items import Item

DRAWN = {".pdf": ".drawings", ".svg": ".drawings", ".png": ".drawings", ".html": "..page"}
"""The module that is the `Medium` of each suffix."""
_LEAST_SECONDS_TO_DRAW = 1.0
_MOST_CHECKED = 10_000


class Medium(Protocol):
    def check(self, path: Path, sheet: Sheet, like: "Item | None" = None) -> None:
        """Refuse what can be refused before the entries exist. `like` is an item of their size."""

    def likely_names(self, path: Path, sheet: Sheet, count: int) -> list[Path]: ...

    def family(self, path: Path) -> re.Pattern[str]:
        """The name of any file that a run with this output may write."""

    def files(
        self, entries: Sequence[Entry], path: Path, sheet: Sheet, deadline: Deadline
    ) -> Iterator[tuple[Path, bytes, Sequence[int]]]: ...


class File(NamedTuple):
    data: bytes
    shown: Sequence[int]
    """The places of the entries that it shows."""


def is_drawn(path: PathLike | None) -> bool:
    """Whether a file's name asks for a sheet, a picture or a page."""
    return path is not None and Path(path).suffix.lower() in DRAWN


def medium_of(path: PathLike) -> Medium:
    if not is_drawn(path):
        raise InputError(
            f"{path}: cannot tell what to draw; end the name in {listing(DRAWN, 'or')}"
        )
    medium: Medium = importlib.import_module(DRAWN[Path(path).suffix.lower()], __package__)
    return medium


def render(
    entries: Sequence[Entry], path: Path, sheet: Sheet, time_limit: float | None = None
) -> dict[Path, File]:
    """The files that a drawing of this name consists of. None is opened."""
    made = medium_of(path).files(entries, path, sheet, deadline_to_draw(len(entries), time_limit))
    return {name: File(data, shown) for name, data, shown in made}


def deadline_to_draw(entries: int, time_limit: float | None) -> Deadline:
    """Each entry gets the time afresh, so that what a search found before its limit is drawn."""
    if time_limit is None:
        return Deadline()
    return Deadline(max(time_limit, _LEAST_SECONDS_TO_DRAW) * entries)


class Output:
    """Gathers entries for a file, which is checked at once and written by `save`."""

    def __init__(self, path: PathLike, inputs: Iterable[PathLike], listener: Listener) -> None:
        self.path, self.added = Path(path), 0
        self._inputs, self._listener = list(inputs), listener
        self.shortfall = ""
        """After `save`: what the files lack, although the run went well."""

    def add(self, entry: Entry) -> None:
        raise NotImplementedError

    def save(self, is_partial: bool = False, expected: int | None = None) -> dict[Path, File]:
        """A run that did not end well replaces nothing, and takes another name if it must."""
        if not self.added:
            return {}
        path = free_name(self.path, "partial", self._family) if is_partial else self.path
        files = self._files(path)
        stale = self._left_over(path, files)
        save({name: file.data for name, file in files.items()}, self._inputs)
        self._listener.wrote(files)
        if is_partial and expected and self.added < expected:
            self._listener.note(f"{path} holds only {self.added:,} of the {expected:,} puzzles")
        elif is_partial:
            self._listener.warn(f"{path} holds only what was done without an error or a time-out")
        if path != self.path:
            self._listener.warn(f"{self.path} is left as it was")
        self._listener.left_over([name for name in stale if name not in files])
        return files

    def _files(self, path: Path) -> dict[Path, File]:
        raise NotImplementedError

    def _family(self, path: Path) -> list[Path]:
        """The files that go by this name, and hold anything."""
        return _filled([path])

    def _left_over(self, path: Path, files: dict[Path, File]) -> list[Path]:
        return self._family(path)


class TextOutput(Output):
    """A format that holds one entry gets numbered files, unless the name is bare, as a device's."""

    def __init__(
        self,
        path: PathLike,
        format: Format,
        listener: Listener,
        inputs: Iterable[PathLike] = (),
        time_limit: float | None = None,
    ) -> None:
        super().__init__(path, inputs, listener)
        check_output(path, self._inputs)
        self._parts: list[str] = []
        self._is_numbered = format.holds_one and bool(self.path.suffix)
        self._writer = TextWriter(self._parts.append, format, time_limit, self._is_numbered)

    def add(self, entry: Entry) -> None:
        self._writer.add(entry)
        self.added += 1

    def _files(self, path: Path) -> dict[Path, File]:
        self._writer.finish(self._listener.warn)
        if not self._is_numbered:
            return {path: File("".join(self._parts).encode(), range(self.added))}
        names = numbered_names(path, self.added)
        return {
            name: File(self._parts[place].encode(), [place]) for place, name in enumerate(names)
        }

    def _family(self, path: Path) -> list[Path]:
        if not self._is_numbered:
            return super()._family(path)
        pattern = re.compile(re.escape(path.stem) + "(-[0-9]+)?" + re.escape(path.suffix))
        return _filled(_beside(path, pattern))


class DrawnOutput(Output):
    def __init__(
        self,
        path: PathLike,
        sheet: Sheet,
        listener: Listener,
        inputs: Iterable[PathLike] = (),
        time_limit: float | None = None,
        expected: int = 1,
    ) -> None:
        super().__init__(path, [*inputs, *filter(None, (sheet.font, sheet.lang))], listener)
        self._medium, self._sheet, self._time_limit = medium_of(path), sheet, time_limit
        self._entries: list[Entry] = []
        for warning in wording_warnings(sheet.lang):
            listener.warn(warning)
        expected = expected if expected <= _MOST_CHECKED else 1
        self._medium.check(self.path, sheet)
        self._prepare(expected)

    def _prepare(self, expected: int) -> None:
        for name in self._medium.likely_names(self.path, self._sheet, expected):
            check_output(name, self._inputs)

    def check_fits(self, like: "Item") -> None:
        """Refuse an item that is too large for the sheet, before any long work on its like."""
        self._medium.check(self.path, self._sheet, like)

    def add(self, entry: Entry) -> None:
        is_contest = self._sheet.answers == "none" and self.path.suffix.lower() == ".html"
        if is_contest and _is_given_away(entry):
            number = (self._sheet.first_number or 1) + self.added
            hidden = NamedOption("answers", "none")
            self._listener.warn(Phrase("sheet.given_away", number=number, option=hidden))
        self._entries.append(entry)
        self.added += 1

    def add_examined(self, entry: Entry, name: str = "") -> Entry:
        """Solve and grade it first, and warn of a fault."""
        examined = self._examined(entry, name)
        self.add(examined)
        return examined

    def _examined(self, entry: Entry, name: str) -> Entry:
        examined = entry.examined(self._time_limit)
        drawn = examined
        if examined.verdict is Verdict.MULTIPLE and self._sheet.givens:
            with_givens = examined.item(self._sheet.givens, Deadline(self._time_limit))
            if with_givens.level:  # they leave one solution
                drawn = replace(examined, verdict=Verdict.UNIQUE)
        if drawn.fault:
            number = (self._sheet.first_number or 1) + self.added
            place = f"puzzle {number} ({name})" if name else Phrase("place.puzzle", number=number)
            self._listener.warn(at(place, drawn.fault))
        return examined

    def save(self, is_partial: bool = False, expected: int | None = None) -> dict[Path, File]:
        files = super().save(is_partial, expected)
        if self._sheet.until and files and not is_partial:
            self._note_if_due(str(self._sheet.date_of(self.added))[:10])
        return files

    def _note_if_due(self, day: str) -> None:
        """`day` is the first that has no puzzle."""
        if self._sheet.until and day <= str(self._sheet.until):
            self.shortfall = at(self.path, Phrase("site.run_out", day=day))

    def _files(self, path: Path) -> dict[Path, File]:
        return render(self._entries, path, self._sheet, self._time_limit)

    def _family(self, path: Path) -> list[Path]:
        beside = _beside(path, self._medium.family(path))
        return _filled([path, *self._medium.likely_names(path, self._sheet, self.added), *beside])

    def _left_over(self, path: Path, files: dict[Path, File]) -> list[Path]:
        """The other files of a series belong there, but for an answer to a picture that goes."""
        if not (self._sheet.first_number or self._sheet.start_date):
            return self._family(path)
        replaced = [
            name
            for name in _filled(files)
            if name != path and files[name].shown and name.read_bytes() != files[name].data
        ]
        marks = {mark for name in files for mark in _series_marks(name, path)}
        if reused := [
            name
            for name in sorted(path.parent.iterdir())
            if name not in files and not marks.isdisjoint(_series_marks(name, path))
        ]:
            options = Listing((NamedOption("first_number"), NamedOption("start_date")))
            self._listener.warn(Phrase("sheet.reused", files=named_files(reused), options=options))
        if replaced:
            self._listener.warn(f"replacing what the series had as {named_files(replaced)}")
        return _filled(name.with_stem(f"{name.stem}-answer") for name in replaced)


def drawn_output(
    path: PathLike,
    sheet: Sheet,
    listener: Listener,
    inputs: Iterable[PathLike] = (),
    time_limit: float | None = None,
    expected: int = 1,
) -> DrawnOutput:
    """A site is added to, and any other drawing is replaced."""
    if not sheet.is_site:
        return DrawnOutput(path, sheet, listener, inputs, time_limit, expected)
    from dominosa.actions.site import SiteOutput

    return SiteOutput(path, sheet, listener, inputs, time_limit)


def _is_given_away(entry: Entry) -> bool:
    """Whether its own progress solves it. That is seen at once, so a search can be given up."""
    board = entry.item().board
    if board.finished or not (board.dominoes or board.walls):
        return board.finished
    try:
        return entry.kind.hint(entry.subject, 1).solved
    except DominosaError:
        return False


def _series_marks(name: Path, series: Path) -> list[str]:
    """The number and the date in the name of a puzzle's picture."""
    marks = r"(-[0-9]{3,})?(-[0-9]{4}-[0-9]{2}-[0-9]{2})?"
    match = re.fullmatch(re.escape(series.stem) + marks + re.escape(series.suffix), name.name)
    return list(filter(None, match.groups())) if match else []


def _beside(path: Path, pattern: re.Pattern[str]) -> list[Path]:
    return sorted(one for one in path.parent.glob("*") if pattern.fullmatch(one.name))


def _filled(paths: Iterable[Path]) -> list[Path]:
    return [path for path in dict.fromkeys(paths) if path.is_file() and path.stat().st_size]


def text_format(path: PathLike, name: str | None = None, may_draw: bool = False) -> Format:
    """The named format, or else that of the file's suffix."""
    if name:
        return format_named(name)
    if format := BY_SUFFIX.get(Path(path).suffix.lower()):
        return format
    suffixes = listing([*(DRAWN if may_draw else ()), *sorted(BY_SUFFIX)], "or")
    raise InputError(
        f"{path}: cannot tell the format from the name; end it in {suffixes}"
        + ("" if may_draw else ", or state the format")
    )


def write(puzzles: "Writable", path: PathLike, format: str | None = None) -> None:
    """Save a puzzle or a square figure, or several. Without `format`, the extension decides."""
    output = TextOutput(path, text_format(path, format), Listener(warn=lambda text: None))
    add_all(puzzles, output.add)
    if not output.save():
        raise InputError(f"{path} was not written: there is no puzzle to put in it")


def write_sheet(puzzles: "Writable", path: PathLike, sheet: Sheet | None = None) -> list[Path]:
    """Draw puzzles or square figures as a PDF, SVG, PNG or HTML page, and give the files written.

    Each puzzle is solved and graded first. One without exactly one solution raises a warning.
    """
    sheet, listener = sheet or Sheet(), Listener()
    output = drawn_output(path, sheet, listener)
    for _, entry in with_proofs(("", entry) for entry in entries_of(puzzles)):
        output.add_examined(entry)
    if not (output.added or sheet.practice):
        raise InputError(f"{path}: there is nothing to draw")
    files = output.save()
    if output.shortfall:
        listener.warn(output.shortfall)
    return list(files)
