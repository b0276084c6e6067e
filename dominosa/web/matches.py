"""Matches in SQLite, each as its record, and the secret links that lead to them."""

import hashlib
import secrets
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from ipaddress import IPv6Address, IPv6Network
from pathlib import Path
from typing import NamedTuple

from dominosa.core.errors import located
from dominosa.core.limits import check_version
from dominosa.web.pages import Refusal

MOST_MATCHES = 2000
MOST_OF_ONE_CLIENT = 200
"""A whole school may share an address."""
SPARE_PLACES = 3000
"""Beyond `MOST_MATCHES`, so that a few clients who fill the store do not shut out the rest."""
FEW_MATCHES = 10
"""Only a client who has fewer may take a spare place."""
DAYS_KEPT = 30

# The statements that lead to each version from the one before. A new store runs them all.
_VERSIONS = (
    (
        """CREATE TABLE IF NOT EXISTS matches (
            id INTEGER PRIMARY KEY,
            record TEXT NOT NULL,
            finished TEXT,
            step INTEGER NOT NULL DEFAULT 0,
            changed REAL NOT NULL
        )""",
        """CREATE TABLE IF NOT EXISTS links (
            secret TEXT PRIMARY KEY,
            match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
            seat INTEGER,
            joined INTEGER NOT NULL DEFAULT 0
        )""",
        "CREATE INDEX IF NOT EXISTS links_of_match ON links (match)",
    ),
    (
        "ALTER TABLE matches ADD COLUMN client TEXT",
        "ALTER TABLE matches ADD COLUMN revision INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE links ADD COLUMN ready_at_step INTEGER",
        "ALTER TABLE links ADD COLUMN renewed REAL",
        "CREATE INDEX matches_of_client ON matches (client, step, changed)",
    ),
)
# By the number that SQLite gives an error. Any other means that the file is damaged.
_BUSY = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED)
_UNWRITABLE = (
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_PERM,
    sqlite3.SQLITE_READONLY,
)
# A match's id may be used again once it is removed, but a link is not.
_MATCH_OF_LINK = "(SELECT match FROM links WHERE secret = :link)"


class Seat(NamedTuple):
    number: int | None
    """None where everyone plays at one screen."""
    link: str
    has_joined: bool
    is_ready: bool
    """For the next deal, or for a rematch."""
    renewed: float | None
    """When it was last given a new link."""


class Place(NamedTuple):
    """What a link leads to."""

    own: Seat
    seats: tuple[Seat, ...]
    """Those that have a link. The first is the host's, who set the match up."""
    record: str
    finished: str | None
    """The latest record that is complete, which outlasts the start of a rematch."""
    step: int
    """It counts every change to the record, so it never comes again, not even after an undo."""
    revision: int
    """It counts those, and the changes to the seats."""
    changed: float

    @property
    def is_host(self) -> bool:
        return self.own == self.seats[0]


class GoneError(Refusal):
    def __init__(self) -> None:
        super().__init__(404, "table.gone", days=DAYS_KEPT)


class StaleError(Refusal):
    def __init__(self) -> None:
        super().__init__(409, "table.stale")


class Store:
    """A file that cannot be used is left as it is, and tried again by the next request."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._db: sqlite3.Connection | None = None

    def add(
        self, record: str, is_over: bool, seats: Sequence[int | None], client: str | None = None
    ) -> str:
        """Keep a match, with a link for each of the seats. Gives the first link."""
        links = [(_new_link(), seat) for seat in seats]
        with self._transaction() as db:
            db.execute("DELETE FROM matches WHERE changed < ?", [_oldest_kept()])
            _make_room(db, client)
            match = db.execute(
                "INSERT INTO matches (record, finished, changed, client) VALUES (?, ?, ?, ?)",
                [record, record if is_over else None, time.time(), client],
            ).lastrowid
            db.executemany(
                "INSERT INTO links (secret, seat, match) VALUES (?, ?, ?)",
                [(*link, match) for link in links],
            )
        return links[0][0]

    def find(self, link: str) -> Place:
        with self._transaction() as db:
            rows = db.execute(
                "SELECT seat, secret, joined, ready_at_step IS step, renewed, "
                "record, finished, step, revision, changed FROM links JOIN matches ON id = match "
                f"WHERE id = {_MATCH_OF_LINK} AND changed >= :oldest ORDER BY seat",
                {"link": link, "oldest": _oldest_kept()},
            ).fetchall()
        if not rows:
            raise GoneError
        seats = tuple(
            Seat(number, secret, bool(joined), bool(is_ready), renewed)
            for number, secret, joined, is_ready, renewed, *_ in rows
        )
        own = next(seat for seat in seats if seat.link == link)
        return Place(own, seats, *rows[0][len(Seat._fields) :])

    def join(self, link: str) -> None:
        with self._changing_seats(link) as db:
            db.execute("UPDATE links SET joined = 1 WHERE secret = ?", [link])

    def set_ready(self, link: str, step: int) -> None:
        """It holds for as long as the match is at that step."""
        with self._changing_seats(link) as db:
            db.execute("UPDATE links SET ready_at_step = ? WHERE secret = ?", [step, link])

    def renew(self, link: str) -> str:
        """End a link, and give its seat's new one."""
        new_link = _new_link()
        with self._changing_seats(link) as db:
            db.execute(
                "UPDATE links SET secret = ?, joined = 0, renewed = ? WHERE secret = ?",
                [new_link, time.time(), link],
            )
        return new_link

    def change(self, link: str, step: int, record: str, is_over: bool) -> None:
        """Replace the record, unless the match has left that step."""
        with self._transaction() as db:
            changed = db.execute(
                "UPDATE matches SET record = :record, finished = coalesce(:finished, finished), "
                "step = step + 1, revision = revision + 1, changed = :now "
                f"WHERE id = {_MATCH_OF_LINK} AND step = :step",
                {
                    "record": record,
                    "finished": record if is_over else None,
                    "now": time.time(),
                    "link": link,
                    "step": step,
                },
            )
        if not changed.rowcount:
            raise StaleError

    @contextmanager
    def _changing_seats(self, link: str) -> Iterator[sqlite3.Connection]:
        with self._transaction() as db:
            statement = f"UPDATE matches SET revision = revision + 1 WHERE id = {_MATCH_OF_LINK}"
            if not db.execute(statement, {"link": link}).rowcount:
                raise GoneError
            yield db

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            if self._db is None:
                self._db = _opened(self._path)
            with self._db:
                yield self._db
        except (sqlite3.Error, OSError) as error:
            self._db = None  # which closes it
            raise _refusal(error, self._path) from None


def client_name(address: str) -> str:
    """The same for all the addresses of one home, and too short to tell which those are."""
    with suppress(ValueError):
        ipv6 = IPv6Address(address)
        address = str(ipv6.ipv4_mapped or IPv6Network((int(ipv6), 64), strict=False))
    return hashlib.sha256(address.encode()).hexdigest()[:6]


def _opened(path: Path) -> sqlite3.Connection:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    db = sqlite3.connect(path)
    db.execute("PRAGMA foreign_keys = ON")
    with located(path.name):
        check_version(_version(db) or 1, len(_VERSIONS))
    if _version(db) < len(_VERSIONS):
        db.execute("PRAGMA journal_mode = WAL")
        with db:
            db.execute("BEGIN IMMEDIATE")  # another app on this machine may be doing the same
            for statements in _VERSIONS[_version(db) :]:
                for statement in statements:
                    db.execute(statement)
            db.execute(f"PRAGMA user_version = {len(_VERSIONS)}")
    return db


def _version(db: sqlite3.Connection) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    return version


def _refusal(error: sqlite3.Error | OSError, path: Path) -> Refusal:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF  # the higher bits give the details
    if code in _BUSY:
        return Refusal(503, "app.busy")
    with suppress(ValueError):  # any visitor may read this, and need not learn the user's name
        path = "~" / path.relative_to(Path.home())
    if isinstance(error, OSError) or code in _UNWRITABLE:
        return Refusal(503, "table.store_unwritable", path=str(path))
    return Refusal(503, "table.store_damaged", path=str(path))


def _make_room(db: sqlite3.Connection, client: str | None) -> None:
    """Only a match without a move gives way, as nothing tells a family's moves from a flood's."""
    [total] = db.execute("SELECT count(*) FROM matches").fetchone()
    [own] = db.execute("SELECT count(*) FROM matches WHERE client = ?", [client]).fetchone()
    has_few = client is not None and own < FEW_MATCHES
    places = MOST_MATCHES + SPARE_PLACES if has_few else MOST_MATCHES
    if own >= MOST_OF_ONE_CLIENT:
        _remove_own_unplayed(db, client)
    elif total >= places:
        _remove_unplayed(db, own, total)


def _remove_own_unplayed(db: sqlite3.Connection, client: str | None) -> None:
    oldest = "SELECT id FROM matches WHERE client = ? AND step = 0 ORDER BY changed, id LIMIT 1"
    if not db.execute(f"DELETE FROM matches WHERE id = ({oldest})", [client]).rowcount:
        raise Refusal(429, "table.share_full", count=MOST_OF_ONE_CLIENT, days=DAYS_KEPT)


def _remove_unplayed(db: sqlite3.Connection, own: int, total: int) -> None:
    """The oldest of whoever has the most of those.

    A client who has fewer matches than the asker is spared: they may be waiting for a guest.
    """
    oldest = """
        SELECT id
        FROM (SELECT id, client, step, changed, count(*) OVER (PARTITION BY client) AS held
              FROM matches)
        WHERE step = 0 AND held >= ?
        ORDER BY count(*) OVER (PARTITION BY client) DESC, changed, id LIMIT 1
    """
    if not db.execute(f"DELETE FROM matches WHERE id = ({oldest})", [own]).rowcount:
        raise Refusal(503, "table.full", count=total, days=DAYS_KEPT)


def _new_link() -> str:
    return secrets.token_urlsafe(16)


def _oldest_kept() -> float:
    return time.time() - DAYS_KEPT * 24 * 3600
