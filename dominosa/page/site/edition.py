"""One run on a site: which puzzles come, and which go."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import replace
from datetime import date
from itertools import chain, count, filterfalse, takewhile
from pathlib import Path

from dominosa.core.deadline import Deadline
from dominosa.core.errors import InputError
from dominosa.core.messages import NamedOption
from dominosa.core.phrases import Phrase
from dominosa.core.progress import Listener
from dominosa.kinds import Entry
from dominosa.page.data import iso_day, puzzles_data
from dominosa.page.site.folder import Folder
from dominosa.page.site.practice import SHELVES, new_practice
from dominosa.page.site.record import Listed, Record, fingerprint_of
from dominosa.render.options import Sheet

_FIXED_OPTIONS = ("answers", "givens", "lang", "no_level")


class Edition:
    """The site as this run will leave it. It changes `record`, and no file."""

    def __init__(self, folder: Folder, record: Record, sheet: Sheet) -> None:
        self.folder = folder
        self.record = record
        self.sheet = sheet
        self.withdrawn: list[Listed] = []
        self.added: list[Listed] = []
        self._until = str(sheet.until or date.max)[:10]
        self._withdraw_later_days()
        self._unmatched = Counter(listed.fingerprint for listed in record.puzzles)
        self.next_turn = self._first_free_turn()
        """The place of the next puzzle among the sheet's dates, or without any in the site."""
        self._last_number = max((listed.number for listed in record.puzzles), default=0)
        is_empty = not (record.id or record.puzzles or sheet.practice)
        if is_empty and not self.is_due:
            raise InputError(Phrase("html.before_first_day", until=NamedOption("until")))

    @property
    def online(self) -> list[Listed]:
        return [listed for listed in self.record.puzzles if listed.withheld is None]

    @property
    def fingerprints(self) -> set[Hashable]:
        everything = chain(self.record.puzzles, *self.record.practice.values())
        return {listed.fingerprint for listed in everything}

    @property
    def next_day(self) -> str:
        return iso_day(self.sheet, self.next_turn)

    @property
    def is_due(self) -> bool:
        """Whether another puzzle may go online."""
        return self.next_day <= self._until

    def days_due(self) -> int:
        """How many have no puzzle yet. The sheet must have an `until`."""
        days = (iso_day(self.sheet, turn) for turn in count(self.next_turn))
        return len(list(takewhile(lambda day: day <= self._until, days)))

    def is_published(self, entry: Entry) -> bool:
        """Ask once for each puzzle of a batch: one that it has twice is published twice."""
        fingerprint = fingerprint_of(entry)
        self._unmatched[fingerprint] -= 1
        return self._unmatched[fingerprint] >= 0

    def check_dates(self) -> None:
        """A site has a day for each puzzle, or for none."""
        if self.record.puzzles and bool(self.record.puzzles[0].day) != bool(self.sheet.start_date):
            key = "site.undated" if self.sheet.start_date else "site.dated"
            raise InputError(Phrase(key, start_date=NamedOption("start_date")))

    def add(self, entry: Entry, deadline: Deadline) -> Listed:
        """An examined puzzle gets the next day and number."""
        if not self.record.puzzles:
            self.record.genre = entry.item().genre
        self._last_number = max(self._last_number + 1, self.sheet.first_number or 1)
        listed = _listed(entry, self.sheet, self._last_number, self.next_day, deadline)
        self.next_turn += 1
        self.record.puzzles.append(listed)
        self.added.append(listed)
        return listed

    def fill_shelves(self, seed: int, listener: Listener) -> None:
        """Make the practice puzzles that are missing. They always have hints, and no givens."""
        sheet = Sheet(lang=self.sheet.lang)
        seen = self.fingerprints
        for shelf in SHELVES:
            held = self.record.practice.get(shelf.name, [])
            missing = shelf.capacity(self.sheet.practice) - len(held)
            if missing <= 0:
                continue
            made = new_practice(shelf, missing, seed, seen)
            numbers = filterfalse({listed.number for listed in held}.__contains__, count(1))
            for entry in listener.track(made, missing, shelf.name):
                held.append(_listed(entry, sheet, next(numbers), "", Deadline()))
            self.record.practice[shelf.name] = sorted(held, key=lambda listed: listed.number)

    def changed_options(self) -> list[str]:
        """Those that differ from the last run's, and so from the puzzles that are there."""
        now = self._fixed_options()
        return [name for name, value in self.record.options.items() if now.get(name) != value]

    def finish(self) -> None:
        """Note what the next run needs to know of this one."""
        record = self.record
        record.options = self._fixed_options()
        record.id = record.id or f"site-{next(chain(record.puzzles, *record.practice.values())).id}"
        if self.sheet.until and self.online:
            last_day = min(self.online[-1].day, str(date.today()))
            record.final_until = max(record.final_until, last_day)

    def _fixed_options(self) -> dict[str, str]:
        sheet = replace(self.sheet, answers=self.sheet.answers or "end")
        # A path would tell visitors of the publisher's folders.
        return {name: Path(str(getattr(sheet, name))).name for name in _FIXED_OPTIONS}

    def _first_free_turn(self) -> int:
        if not self.sheet.start_date:
            return len(self.record.puzzles)
        last_day = self.record.puzzles[-1].day if self.record.puzzles else ""
        return next(turn for turn in count() if iso_day(self.sheet, turn) > last_day)

    def _withdraw_later_days(self) -> None:
        """A day still to come is forgotten. One that visitors may have played is only withheld."""
        last_day = max(self._until, self.record.final_until)
        kept = []
        for listed in self.record.puzzles:
            if listed.day <= last_day:
                listed.unwritten = listed.withheld
                listed.withheld = None
            elif listed.withheld is None:
                self.withdrawn.append(listed.model_copy())
                if listed.day > str(date.today()):
                    continue
                listed.withheld = self.folder.puzzle(listed)
                listed.pack = ""
            kept.append(listed)
        self.record.puzzles = kept


def _listed(entry: Entry, sheet: Sheet, number: int, day: str, deadline: Deadline) -> Listed:
    [data] = puzzles_data([entry], sheet, deadline)
    data |= {"number": number, "day": day}
    fingerprint = fingerprint_of(entry)
    return Listed(id=data["id"], fingerprint=fingerprint, number=number, day=day, unwritten=data)
