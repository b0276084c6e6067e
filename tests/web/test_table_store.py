"""The store of matches: its versions, its limits, and a file that cannot be used."""

import sqlite3
import time
from contextlib import closing
from pathlib import Path

import httpx
import pytest

from dominosa.core.errors import InputError
from dominosa.games.records import parse_match
from dominosa.web import matches
from dominosa.web.matches import DAYS_KEPT, MOST_OF_ONE_CLIENT, GoneError, Store, client_name
from dominosa.web.pages import Refusal
from tests.web.serving import serving
from tests.web.test_table import sql

NEW = {"game": "block", "players": ["Ann", "greedy"]}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "matches.sqlite"


@pytest.fixture
def store(path, monkeypatch):
    """It has five places, and a client's share is three."""
    monkeypatch.setattr(matches, "MOST_MATCHES", 5)
    monkeypatch.setattr(matches, "SPARE_PLACES", 0)
    monkeypatch.setattr(matches, "MOST_OF_ONE_CLIENT", 3)
    return Store(path)


def add(store, client=None, is_played=False):
    link = store.add("new", False, [None], client)
    if is_played:
        store.change(link, 0, "played", False)
    return link


def kept(path):
    return {link for [link] in sql(path, "SELECT secret FROM links")}


@pytest.mark.parametrize("version", [1, 2])
def test_a_store_of_each_version_opens_and_goes_on(path, version):
    sample = Path(__file__).with_name(f"matches-version-{version}.sql")
    with closing(sqlite3.connect(path)) as db:
        db.executescript(sample.read_text("utf-8"))
    sql(path, "UPDATE matches SET changed = ?", time.time())
    store = Store(path)
    place = store.find("ann")
    assert (place.own.number, place.is_host, place.step) == (0, True, 1)
    assert [(seat.link, seat.has_joined) for seat in place.seats[1:]] == [("bob", False)]
    assert str(parse_match(place.record, "").deals[0].history[0].move) == "5-6"
    link = store.renew("bob")
    store.change(link, 1, place.record, False)
    assert Store(path).find(link).step == 2


def test_a_later_version_is_refused(path):
    sql(path, "PRAGMA user_version = 3")
    with pytest.raises(InputError, match="upgrade dominosa"):
        Store(path).find("ann")


def test_a_flood_pushes_out_only_its_own_matches_without_a_move(store, path):
    family, played = add(store, "family"), add(store, "flood", is_played=True)
    flood = [add(store, "flood") for _ in range(20)]
    assert kept(path) == {family, played, *flood[-2:]}


def test_in_a_full_store_the_client_with_the_most_unplayed_matches_gives_way(store, path):
    family, played = add(store, "family"), add(store, "other", is_played=True)
    flood = [add(store, "flood") for _ in range(3)]
    newcomer = add(store, "newcomer")
    assert kept(path) == {family, played, *flood[1:], newcomer}


def test_played_matches_never_give_way_until_they_expire(store, path):
    oldest = add(store, "keen", is_played=True)
    for client in ("keen", "keen", "other", None):
        add(store, client, is_played=True)
    with pytest.raises(Refusal, match="its share"):
        add(store, "keen")
    with pytest.raises(Refusal, match="its limit"):
        add(store, "newcomer")
    sql(path, "UPDATE matches SET changed = changed - ? WHERE id = 1", DAYS_KEPT * 86400 + 1)
    with pytest.raises(GoneError):
        store.find(oldest)
    assert store.find(add(store, "keen")).record == "new"
    assert oldest not in kept(path)


def test_a_store_full_of_played_matches_has_spare_places_for_newcomers(store, path, monkeypatch):
    monkeypatch.setattr(matches, "SPARE_PLACES", 2)
    monkeypatch.setattr(matches, "FEW_MATCHES", 1)
    flood = [add(store, client, is_played=True) for client in "aaabb"]
    waiting_for_a_guest = add(store, "family")
    with pytest.raises(Refusal, match="its limit"):
        add(store, "b")
    played = add(store, "neighbour", is_played=True)
    assert kept(path) == {*flood, waiting_for_a_guest, played}
    store.change(waiting_for_a_guest, 0, "played", False)
    with pytest.raises(Refusal, match="keeps 7 matches"):
        add(store, "latecomer")


def test_a_late_move_in_a_removed_match_does_not_land_in_its_successor(store, path):
    for _ in range(4):
        add(store, is_played=True)
    removed, successor = add(store), add(store)
    with pytest.raises(Refusal):
        store.change(removed, 0, "late", False)
    assert store.find(successor).record == "new"


def test_the_addresses_of_one_home_are_one_client():
    assert client_name("2001:db8:1:2::1") == client_name("2001:db8:1:2:aa:bb:cc:dd")
    assert client_name("::ffff:192.0.2.1") == client_name("192.0.2.1")
    others = ("192.0.2.1", "192.0.2.2", "2001:db8:1:2::1", "2001:db8:1:3::1", "unknown")
    assert len(set(map(client_name, others))) == len(others)


def test_a_file_that_cannot_be_written_gets_advice_and_works_once_it_can(store, path):
    link = add(store)
    store._db.execute("PRAGMA query_only = ON")  # permissions would not hold for root
    assert store.find(link).record == "new"
    with pytest.raises(Refusal, match=r"cannot write .*matches.sqlite.* disk has room"):
        store.change(link, 0, "played", False)
    store.change(link, 0, "played", False)
    for blocked in (path / "matches.sqlite", path.parent):
        with pytest.raises(Refusal, match="cannot write"):
            add(Store(blocked))


def test_damage_inside_the_file_gets_advice(path):
    link = add(Store(path))
    sql(path, "PRAGMA wal_checkpoint(TRUNCATE)")
    whole = path.read_bytes()
    copy = path.with_name("copy.sqlite")
    for damaged in (whole[:4096] + b"\xff" * (len(whole) - 4096), whole[:5000]):
        copy.write_bytes(damaged)
        with pytest.raises(Refusal, match="is damaged"):
            Store(copy).find(link)
        assert copy.read_bytes() == damaged


def test_in_public_a_damaged_file_is_left_alone_and_then_each_client_has_a_share(tmp_path):
    path = tmp_path / "data" / "dominosa" / "matches.sqlite"
    path.parent.mkdir(parents=True)
    path.write_text(damaged := "This is no database. " * 100)
    with (
        serving(tmp_path, "--public") as server,
        httpx.Client(base_url=server.url, trust_env=False) as client,
    ):

        def start(address):
            return client.post("/_/table/new", json=NEW, headers={"X-Forwarded-For": address})

        for answer in (start("192.0.2.1"), client.get("/table/any")):
            assert answer.status_code == 503 and "move that file" in answer.json()["error"]
        assert path.read_text() == damaged
        path.rename(tmp_path / "aside.sqlite")
        start("192.0.2.1").raise_for_status()
        copy = "INSERT INTO matches (record, changed, step, client) SELECT '', changed, 1, client"
        for _ in range(MOST_OF_ONE_CLIENT):
            sql(path, f"{copy} FROM matches LIMIT 1")
        sql(path, "UPDATE matches SET step = 1")
        assert [start(one).status_code for one in ("192.0.2.1", "192.0.2.2")] == [429, 200]
