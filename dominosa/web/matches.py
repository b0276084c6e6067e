"""Matches in SQLite, each as its record, and the secret links that lead to them."""

import secrets
import sqlite3
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from dominosa.core.errors import located
from dominosa.core.limits import check_version
from dominosa.web.pages import Refusal

MOST_MATCHES = 2000
DAYS_KEPT = 30

_VERSION = 1
_SCHEMA = f"""
PRAGMA foreign_keys = ON;
PRAGMA journal_mode = WAL;
CREATE TABLE IF NOT EXISTS matches (
    id INTEGER PRIMARY KEY,
    record TEXT NOT NULL,
    finished TEXT,
    step INTEGER NOT NULL DEFAULT 0,
    changed REAL NOT NULL
);
CREATE TABLE IF NOT EXISTS links (
    secret TEXT PRIMARY KEY,
    match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    seat INTEGER,
    joined INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX IF NOT EXISTS links_of_match ON links (match);
PRAGMA user_version = {_VERSION};
"""


class Place(NamedTuple):
    """What a link leads to."""

    match: int
    seat: int | None
    """None where everyone plays at one screen."""
    record: str
    finished: str | None
    """The latest record that is complete, which outlasts the start of a rematch."""
    step: int
    """It counts every change, so it never comes again, not even after an undo."""
    invitations: dict[int, str]
    """For whoever set the match up, the links that nobody has followed yet."""


class Store:
    def __init__(self, path: Path) -> None:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._db = sqlite3.connect(path)
        with located(path.name):
            check_version(self._db.execute("PRAGMA user_version").fetchone()[0] or 1, _VERSION)
        self._db.executescript(_SCHEMA)

    def add(self, record: str, is_over: bool, seats: Sequence[int | None]) -> str:
        """Keep a match, with a link for each of the seats. Gives the first link."""
        links = [(secrets.token_urlsafe(16), seat) for seat in seats]
        with self._db as db:
            db.execute("DELETE FROM matches WHERE changed < ?", [_oldest_kept()])
            if db.execute("SELECT count(*) FROM matches").fetchone()[0] >= MOST_MATCHES:
                raise Refusal(503, "table.full", count=MOST_MATCHES, days=DAYS_KEPT)
            match = db.execute(
                "INSERT INTO matches (record, finished, changed) VALUES (?, ?, ?)",
                [record, record if is_over else None, time.time()],
            ).lastrowid
            db.executemany(
                "INSERT INTO links (secret, seat, match) VALUES (?, ?, ?)",
                [(*link, match) for link in links],
            )
        return links[0][0]

    def find(self, secret: str) -> Place:
        row = self._db.execute(
            "SELECT id, seat, record, finished, step FROM links JOIN matches ON id = match "
            "WHERE secret = ? AND changed >= ?",
            [secret, _oldest_kept()],
        ).fetchone()
        if row is None:
            raise Refusal(404, "table.gone", days=DAYS_KEPT)
        first, *others = self._db.execute(
            "SELECT seat, secret, joined FROM links WHERE match = ? ORDER BY seat", row[:1]
        )
        waiting = {seat: link for seat, link, joined in others if not joined}
        return Place._make([*row, waiting if first[1] == secret else {}])

    def join(self, secret: str) -> None:
        with self._db as db:
            db.execute("UPDATE links SET joined = 1 WHERE secret = ? AND NOT joined", [secret])

    def change(self, match: int, step: int, record: str, is_over: bool) -> None:
        """Replace the record, unless the match has left that step."""
        with self._db as db:
            changed = db.execute(
                "UPDATE matches SET record = ?, finished = coalesce(?, finished), "
                "step = step + 1, changed = ? WHERE id = ? AND step = ?",
                [record, record if is_over else None, time.time(), match, step],
            )
        if not changed.rowcount:
            raise Refusal(409, "table.stale")


def _oldest_kept() -> float:
    return time.time() - DAYS_KEPT * 24 * 3600
