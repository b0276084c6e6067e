"""Continuing a site: the days that are due, a later batch, and practice puzzles."""

from collections.abc import Generator
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from random import Random

from dominosa.actions.generate import generate
from dominosa.actions.publish import DrawnOutput, File, deadline_to_draw
from dominosa.core.files import check_output, save, trying_to
from dominosa.core.messages import NamedOption
from dominosa.core.phrases import Listing, Phrase
from dominosa.core.progress import named_files
from dominosa.formats import parse
from dominosa.grids.requests import NewGrids
from dominosa.kinds import Entry, entry_of
from dominosa.page.site.changes import Changes
from dominosa.page.site.edition import Edition
from dominosa.page.site.folder import Folder
from dominosa.page.site.record import fingerprint_of


class SiteOutput(DrawnOutput):
    """Of the entries that it is given, it takes those that are new, as far as days are due."""

    practice_seed = 0
    """Unless another is given, a site that is built afresh has the same practice puzzles."""

    def _prepare(self, expected: int) -> None:
        folder = Folder.on_disk(self.path)
        record = folder.record(lambda text: entry_of(parse(text)))
        self._edition = Edition(folder, record, self._sheet)
        self._pages: dict[Path, int] = {}  # the place of each one's entry among those given
        self._known = 0
        with trying_to("write", self.path):
            self.path.parent.mkdir(parents=True, exist_ok=True)
        check_output(self.path, self._inputs)

    def add(self, entry: Entry) -> None:
        if self._takes(entry):
            self._publish(entry)

    def add_examined(self, entry: Entry, name: str = "") -> Entry:
        """A file may hold years of puzzles, so only those that go online are solved."""
        if not self._takes(entry):
            return entry
        examined = self._examined(entry, name)
        self._publish(examined)
        return examined

    def _takes(self, entry: Entry) -> bool:
        """One that is passed over still counts as added."""
        self._edition.check_dates()
        is_known = self._edition.is_published(entry)
        self._known += is_known
        if is_known or not self._edition.is_due:
            self.added += 1
            return False
        return True

    def _publish(self, entry: Entry) -> None:
        listed = self._edition.add(entry, deadline_to_draw(1, self._time_limit))
        self._pages[self._edition.folder.names.page(listed.address)] = self.added
        super().add(entry)

    def new_grids(self, request: NewGrids, count: int | None) -> Generator[Entry, None, None]:
        """Those that are due, none of which the site has had. `count` is the user's, if any."""
        edition = self._edition
        first_turn = edition.next_turn
        wanted = self._wanted(count)
        if wanted:
            edition.check_dates()
        seen = edition.fingerprints
        if edition.record.puzzles:  # the same seed would only make the same again
            seed = Random(f"{request.seed}/{len(edition.record.puzzles)}").getrandbits(64)
            request = replace(request, seed=seed)
        done = 0
        while done < wanted:
            rest = replace(_from_turn(request, first_turn + done), count=wanted - done)
            with closing(generate(rest, self._listener)) as made:
                for entry in made:
                    fingerprint = fingerprint_of(entry)
                    if fingerprint in seen:  # start again from here, so the levels keep their turns
                        request = replace(request, exclude=[*request.exclude, entry])
                        break
                    seen.add(fingerprint)
                    done += 1
                    yield entry

    def _wanted(self, count: int | None) -> int:
        sheet = self._sheet
        if sheet.until:
            due = self._edition.days_due()
            return due if count is None else min(due, count - self._edition.next_turn)
        if count is not None:
            return count
        return 0 if sheet.practice and not sheet.start_date else 1

    def save(self, is_partial: bool = False, expected: int | None = None) -> dict[Path, File]:
        """New puzzles are kept after an error. A file's are not: they would get the wrong days."""
        edition = self._edition
        is_made_here = expected is not None
        if is_partial and not (is_made_here and edition.added):
            self._listener.warn(Phrase("site.unchanged", index=self.path))
            return {}
        if not is_partial:
            edition.fill_shelves(self.practice_seed, self._listener)
        if not (edition.record.id or edition.fingerprints):
            return {}
        changed_options = edition.changed_options()
        edition.folder.check_unchanged()
        changes = Changes(edition)
        save(changes.written, self._inputs)
        for path in changes.removed:
            with trying_to("remove", path):
                path.unlink()
        self._report(changes, changed_options)
        self._note_if_due(edition.next_day)
        return {
            path: File(content, [self._pages[path]] if path in self._pages else [])
            for path, content in changes.written.items()
        }

    def _report(self, changes: Changes, changed_options: list[str]) -> None:
        edition, listener = self._edition, self._listener
        if changes.written:
            listener.wrote(changes.written)
        if edition.withdrawn:
            pages = (edition.folder.names.page(listed.address) for listed in edition.withdrawn)
            listener.note(Phrase("site.withdrawn", files=named_files(pages)))
        if self._known:
            listener.note(Phrase("site.known", total=self._known))
        if edition.added:
            first, last = edition.added[0].address, edition.added[-1].address
            key = "site.added_one_puzzle" if first == last else "site.added"
            listener.note(Phrase(key, first=first, last=last))
        elif not changes.written:
            listener.note(Phrase("site.up_to_date", index=self.path))
        if changed_options:
            options = Listing(tuple(map(NamedOption, changed_options)))
            listener.warn(Phrase("site.fixed_options", options=options))


def _from_turn(request: NewGrids, turn: int) -> NewGrids:
    """Several levels go on taking turns from night to night."""
    if not request.level:
        return request
    start = turn % len(request.level)
    return replace(request, level=request.level[start:] + request.level[:start])
