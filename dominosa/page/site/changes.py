"""The files that an edition writes and removes."""

from collections.abc import Iterator, Sequence
from datetime import date
from itertools import chain
from pathlib import Path

from dominosa.core.deadline import Deadline
from dominosa.core.errors import InputError
from dominosa.core.messages import at
from dominosa.core.phrases import Phrase
from dominosa.core.progress import Listener
from dominosa.kinds import Entry
from dominosa.page.data import PuzzleData, page_settings
from dominosa.page.document import STYLES, as_json, encoded, joined
from dominosa.page.site import installing
from dominosa.page.site.edition import Edition
from dominosa.page.site.folder import Folder, pack_of
from dominosa.page.site.names import Names, digest_of, link_to
from dominosa.page.site.pages import contents, index_page, puzzle_page
from dominosa.page.site.practice import FIRST_SHELF
from dominosa.page.site.record import VERSION, Listed, Record
from dominosa.render.options import Sheet

_PUZZLES_IN_A_PACK = 10
_DAYS_IN_THE_INDEX = 2
"""A visitor whose date is behind the publisher's begins with the one before the newest."""
_MOST_LINKS = 7


class Changes:
    """`written` is in an order in which no file comes before one that it needs."""

    def __init__(self, edition: Edition) -> None:
        edition.finish()
        self._edition = edition
        self._folder = edition.folder
        self._names = edition.folder.names
        self._record = edition.record
        self._settings = page_settings(edition.sheet, edition.record.genre)
        self.written: dict[Path, bytes] = {}
        self._write_pages()
        # The index's puzzles are read while their packs are still those on disk.
        opening = list(map(self._folder.puzzle, self._opening()))
        self._write_packs()
        self._write_the_rest(opening)
        self.removed = list(self._unused())

    def _write(self, path: Path, content: bytes) -> None:
        if not self._folder.has(path, content):
            self.written[path] = content

    def _write_pages(self) -> None:
        title, words = self._settings["title"], self._settings["words"]
        for listed in self._edition.online:
            path = self._names.page(listed.address)
            if path not in self._folder.files:
                page = puzzle_page(self._names, self._folder.puzzle(listed), title, words)
                self.written[path] = encoded(page)
            elif listed.unwritten and not self._folder.is_own_page(path):
                raise InputError(at(path, Phrase("site.in_the_way")))

    def _write_packs(self) -> None:
        spoiled = {listed.pack for listed in self._edition.withdrawn}
        for members in self._packs():
            pack = members[0].pack
            is_whole = all(listed.pack == pack for listed in members)
            if is_whole and pack not in spoiled and self._names.pack(pack) in self._folder.files:
                continue
            content = pack_of(list(map(self._folder.puzzle, members)))
            for listed in members:
                listed.pack = digest_of(content)
            self._write(self._names.pack(digest_of(content)), content)

    def _packs(self) -> Iterator[Sequence[Listed]]:
        for series in (self._edition.online, *self._record.practice.values()):
            for start in range(0, len(series), _PUZZLES_IN_A_PACK):
                yield series[start : start + _PUZZLES_IN_A_PACK]

    def _pack_files(self) -> list[Path]:
        return [self._names.pack(members[0].pack) for members in self._packs()]

    def _released(self) -> list[Listed]:
        online = self._edition.online
        if self._edition.sheet.until:
            return online
        return [listed for listed in online if listed.day <= str(date.today())]

    def _opening(self) -> list[Listed]:
        """The puzzles that a visitor is likely to see first, and which the index holds itself."""
        online = self._edition.online
        if not online:
            return self._record.practice.get(FIRST_SHELF.name, [])[:1]
        return self._released()[-_DAYS_IN_THE_INDEX:] if online[0].day else online[:1]

    def _nearby(self) -> list[Listed]:
        released = self._released()
        if released and released[0].day:
            return released[-_MOST_LINKS:]
        return released[:_MOST_LINKS]

    def _write_the_rest(self, opening: list[PuzzleData]) -> None:
        names, settings, online = self._names, self._settings, self._edition.online
        self._write(names.style, encoded(joined(*STYLES)))
        self._write(names.worker, encoded(installing.worker(names)))
        for pixels in installing.ICON_PIXELS:
            if names.icon(pixels) not in self._folder.files:  # so a publisher may put their own
                self.written[names.icon(pixels)] = installing.icon(pixels)
        language = settings["words"]["play.language"]
        self._write(
            names.manifest, encoded(installing.manifest(names, settings["title"], language))
        )

        site = contents(names, online, self._record.practice)
        site["firstDay"] = "" if online else self._edition.next_day
        data = settings | {"id": self._record.id, "puzzles": opening, "site": site}
        edition = digest_of(encoded(index_page(names, data, self._nearby())))
        site["edition"] = edition
        self._write(names.index, encoded(index_page(names, data, self._nearby())))

        if names.script in self._folder.files:
            self._write(names.script, encoded(_forwarder(link_to(names.index), edition)))
        news = {"edition": edition, "day": online[-1].day if online else ""}
        self._write(names.news, encoded(as_json(news)))
        self._write(names.record, self._record.to_bytes())

    def _unused(self) -> Iterator[Path]:
        pages = (self._names.page(listed.address) for listed in self._edition.withdrawn)
        packs = sorted(self._folder.files.difference(self._pack_files()))
        return chain(
            filter(self._folder.is_own_page, pages), filter(self._folder.is_own_pack, packs)
        )


def new_site(
    entries: Sequence[Entry], index: Path, sheet: Sheet, deadline: Deadline
) -> dict[Path, bytes]:
    """All the files of a site of these examined entries. No folder is looked at."""
    edition = Edition(Folder(Names(index)), Record(version=VERSION), sheet)
    for entry in entries:
        if edition.is_due:
            edition.add(entry, deadline)
    edition.fill_shelves(0, Listener())
    return Changes(edition).written


def _forwarder(index: str, edition: str) -> str:
    site = as_json({"index": index, "edition": edition})
    return f"self.site = {site};\n{joined('scripts/site/forward.js')}\n"
