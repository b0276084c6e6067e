"""The one way out. A file that holds anything is replaced only by a run that ends well."""

import importlib
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, count
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, Self, cast

from dominosa.core.deadline import Deadline
from dominosa.core.errors import DominosaError, InputError
from dominosa.core.files import Drafts, PathLike, check_output, read_bytes, trying_to
from dominosa.core.progress import Listener, named_files
from dominosa.core.words import listing
from dominosa.formats.registry import BY_SUFFIX, Format, format_named
from dominosa.formats.writing import TextWriter
from dominosa.kinds import Entry

if TYPE_CHECKING:
    from dominosa.render.items import Item
    from dominosa.render.options import Sheet

SCREEN = "-"

DRAWN = {".pdf": ".drawings", ".svg": ".drawings", ".png": ".drawings", ".html": "..page"}
"""The module of this package that is the `_Medium` of each suffix."""
_LEAST_SECONDS_TO_DRAW = 1.0
_MOST_CHECKED = 10_000


class _Medium(Protocol):
    def check(self, path: Path, sheet: "Sheet", like: "Item | None" = None) -> None: ...
    def likely_names(self, path: Path, sheet: "Sheet", count: int) -> list[Path]: ...
    def family(self, path: Path) -> re.Pattern[str]: ...
    def files(
        self, entries: Sequence[Entry], path: Path, sheet: "Sheet", deadline: Deadline
    ) -> Iterator[tuple[Path, bytes, Sequence[int]]]:
        """Each name and content, with the places of the entries that it shows."""


def is_drawn(path: PathLike | None) -> bool:
    """Whether a file's name asks for a sheet, a picture or a page."""
    return path is not None and Path(path).suffix.lower() in DRAWN


class Output:
    """A place for entries, which is checked on entering and written on leaving.

    It is drawn by `sheet`, or is text in `format`; the suffix tells which, and which format. With
    `must_draw`, text is refused. `count` is how many entries are expected. Set `is_partial` if some
    are missing for an error that did not end the block.
    """

    def __init__(
        self,
        path: PathLike,
        *,
        format: str | None = None,
        sheet: "Sheet | None" = None,
        must_draw: bool = False,
        inputs: Iterable[PathLike] = (),
        count: int | None = None,
        time_limit: float | None = None,
        listener: Listener = Listener(),  # noqa: B008
    ) -> None:
        self.path = Path(path)
        self.is_partial = False
        self.added = 0
        self.written: dict[Path, Sequence[int]] = {}
        """Each file, with the places of the entries that it holds."""
        self._time_limit = time_limit
        self._sheet, self._count, self._listener = sheet, count, listener
        self._inputs = [*inputs, *filter(None, (sheet.font, sheet.lang) if sheet else ())]
        self._is_screen = path == SCREEN and listener.say is not None and not must_draw
        self._is_series = bool(sheet and (sheet.first_number or sheet.start_date))
        self._displaced: list[Path] = []
        self._entries: list[Entry] = []
        self._drafts = Drafts(self._inputs)
        self._medium: _Medium | None = None
        if sheet is not None and is_drawn(path):
            module = DRAWN[self.path.suffix.lower()]
            self._medium = cast("_Medium", importlib.import_module(module, __package__))
        elif must_draw:
            raise InputError(
                f"{path}: cannot tell what to draw; end the name in {listing(DRAWN, 'or')}"
            )
        else:
            self._format = self._text_format(format)
            self._writer = TextWriter(self._emit, self._format, time_limit)

    def __enter__(self) -> Self:
        if self._medium and self._sheet:
            count = self._count if self._count and self._count <= _MOST_CHECKED else 1
            for name in self._medium.likely_names(self.path, self._sheet, count):
                check_output(name, self._inputs)
            self._medium.check(self.path, self._sheet)
        elif not self._is_screen:
            self._stream = self._drafts.open(self.path)
        return self

    def check_fits(self, like: "Item") -> None:
        """Refuse an item that is too large for the sheet, before any long work on its like."""
        if self._medium and self._sheet:
            self._medium.check(self.path, self._sheet, like)

    def add(self, entry: Entry) -> None:
        if self._medium:
            self._entries.append(entry)
        else:
            self._writer.add(entry)
        self.added += 1

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        with self._drafts:
            if error is None:
                self._finish()
            elif self._listener.say and isinstance(error, DominosaError | KeyboardInterrupt):
                self.is_partial = True
                with suppress(DominosaError):  # the first error is the one to report
                    self._finish()

    def _text_format(self, name: str | None) -> Format:
        if name or self._is_screen:
            return format_named(name or "text")
        if format := BY_SUFFIX.get(self.path.suffix.lower()):
            return format
        suffixes = listing([*(DRAWN if self._sheet else ()), *sorted(BY_SUFFIX)], "or")
        raise InputError(
            f"{self.path}: cannot tell the format from the name; end it in {suffixes}"
            + ("" if self._sheet else ", or state the format")
        )

    def _emit(self, text: str) -> None:
        if self._is_screen and self._listener.say:
            return self._listener.say(text.removesuffix("\n"))
        try:
            self._stream.write(text.encode())
        except OSError:
            self.added = 0  # the draft is spoilt, and not worth keeping
            with trying_to("write", self.path):
                raise

    def _finish(self) -> None:
        if not self.added:
            return
        if not self._medium:
            self._writer.finish()
            if lost := sorted(self._writer.left_out, reverse=True):
                self._listener.warn(f"the {self._format.name} format leaves out {listing(lost)}")
        if self._is_screen:
            return
        path = self._free_path() if self.is_partial else self.path
        names = self._draft(path)
        self._drafts.commit()
        self.written = names
        self._listener.wrote(names)
        if self.is_partial:
            self._tell_of_part(path)
        if self._displaced:
            self._listener.warn(f"replaced what the series had as {named_files(self._displaced)}")
        # The other files of a series belong there, but for an answer to a picture now replaced.
        answers = (name.with_stem(f"{name.stem}-answer") for name in self._displaced)
        others = filter(Path.is_file, answers) if self._is_series else self._family(path)
        self._listener.left_over([old for old in others if old not in names])

    def _draft(self, path: Path) -> dict[Path, Sequence[int]]:
        if not (self._medium and self._sheet):
            if path != self.path:
                self._drafts.redirect(self.path, path)
            return {path: range(self.added)}
        # Each entry gets the time afresh, so that what a search found before its limit is drawn.
        limit = self._time_limit
        seconds = None if limit is None else max(limit, _LEAST_SECONDS_TO_DRAW) * self.added
        names = {}
        for name, data, shown in self._medium.files(
            self._entries, path, self._sheet, Deadline(seconds)
        ):
            self._drafts.add(name, data)
            if self._is_series and name != path and name.is_file() and read_bytes(name) != data:
                self._displaced.append(name)
            names[name] = shown
        return names

    def _free_path(self) -> Path:
        """The first name under which nothing would be replaced, nor mixed with another run's."""
        return next(path for path in partial_names(self.path) if not self._family(path))

    def _family(self, path: Path) -> list[Path]:
        """The files that go by this name, and hold anything."""
        found = [path]
        if self._medium and self._sheet:
            found += self._medium.likely_names(path, self._sheet, self.added)
            pattern = self._medium.family(path)
            with suppress(OSError):
                found += sorted(one for one in path.parent.iterdir() if pattern.fullmatch(one.name))
        return [one for one in dict.fromkeys(found) if one.is_file() and one.stat().st_size]

    def _tell_of_part(self, path: Path) -> None:
        if self._count and self.added < self._count:
            self._listener.note(f"{path} holds only {self.added:,} of the {self._count:,} puzzles")
        else:
            self._listener.warn(f"{path} holds only what was done without an error or a time-out")
        if path != self.path:
            self._listener.warn(f"{self.path} is left as it was")


def partial_names(path: Path) -> Iterator[Path]:
    """The names to try in turn, until one would replace nothing."""
    endings = chain(["", "-partial"], map("-partial{}".format, count(2)))
    return (path.with_stem(path.stem + ending) for ending in endings)
