"""The table's server: what each seat is sent, what it may do, and what is kept."""

import json
import re
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import httpx
import pytest

from dominosa.core.errors import InputError
from dominosa.games import Match
from dominosa.games.records import parse_match, record_text
from dominosa.games.rules import RULES
from dominosa.web.matches import DAYS_KEPT, MOST_MATCHES, Store
from dominosa.web.pages import Refusal
from tests.web.serving import serving

SEED = 8_765_432_123_456_789
VERSION_1 = Path(__file__).with_name("matches-version-1.sql")
TERMINAL_RECORD = Path(__file__).parents[1] / "games" / "records" / "version-1.json"
NOT_TILES = ("handSizes", "standing", "winners", "rules", "invitations")


def sql(path, statement, *values):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement, values).fetchall()


class Table:
    """A match on the server, dealt from SEED."""

    def __init__(self, client, server, game, players, apart=False):
        self.client = client
        terms = {"deals": 1} if RULES[game].default_deals else {"target": 1}
        new = {"game": game, "players": players, "apart": apart, **terms}
        self.link = client.post("/_/table/new", json=new).json()
        [self.path] = server.folder.rglob("matches.sqlite")
        [[self.id]] = sql(self.path, "SELECT match FROM links WHERE secret = ?", self.link)
        record = record_text(Match(game, players, seed=SEED, **terms))
        sql(self.path, "UPDATE matches SET record = ? WHERE id = ?", record, self.id)
        guests = self.look()["invitations"]
        self.links = [self.link, *(guest["link"].split("/")[-1] for guest in guests)]

    def truth(self):
        return parse_match(
            sql(self.path, "SELECT record FROM matches WHERE id = ?", self.id)[0][0], ""
        )

    def look(self, link=None, **query):
        return self.client.get(f"/_/table/{link or self.link}", params=query).json()

    def order(self, action, move="", link=None, step=None, **query):
        order = {"step": self.look()["step"] if step is None else step, "action": action}
        address = f"/_/table/{link or self.link}"
        return self.client.post(address, json={**order, "move": move}, params=query)

    def step(self):
        scene = self.look()
        if scene["isAutomatic"]:
            return self.order("advance").raise_for_status()
        turn = scene["turn"]
        link = self.links[turn] if len(self.links) > 1 else self.link
        move = self.look(link, seat=turn)["moves"][-1]["text"]
        return self.order("move", move, link, seat=turn).raise_for_status()

    def listen(self, link=None):
        return self.client.stream("GET", f"/_/table/{link or self.link}/events")

    def first_event(self, link=None):
        with self.listen(link) as stream:
            return next(scenes(stream))


def scenes(stream):
    return (json.loads(line[5:]) for line in stream.iter_lines() if line.startswith("data:"))


def tiles_in(sent):
    text = json.dumps({key: value for key, value in sent.items() if key not in NOT_TILES})
    assert str(SEED) not in json.dumps(sent)
    return {tuple(sorted(map(int, pair))) for pair in re.findall(r"(\d)(?:-|, )(\d)\b", text)}


@pytest.mark.parametrize("apart", [True, False])
@pytest.mark.parametrize("game", RULES)
def test_no_seat_is_sent_a_tile_or_seed_that_it_may_not_know(client, server, game, apart):
    players = ["Ann", "Bob", "greedy"][: max(RULES[game].hand_sizes)]
    table = Table(client, server, game, players, apart)
    held = [set(), set()]
    while not (deal := table.truth().deals[-1]).outcome:
        laid = set(deal.view().laid)
        for seat in (0, 1):
            held[seat].update(deal.hands[seat])
            link = table.links[seat if apart else 0]
            asked = 1 - seat if apart else seat  # asking for another's hand must not bring it
            has_hand = apart or seat == deal.turn
            known = laid | (held[seat] if has_hand else set())
            sent = table.look(link, seat=asked)
            assert tiles_in(sent) <= known
            assert has_hand == (set(deal.hands[seat]) <= tiles_in(sent) and sent["seat"] == seat)
            if len(deal.history) % 8 == 1:
                assert tiles_in(table.first_event(link)) <= (known if apart else laid)
                assert tiles_in(table.order("hint", link=link, seat=asked).json()) <= known
        answer = table.step().json()
        after = table.truth().deals[-1]
        if not after.outcome:
            seat = answer["seat"]
            own = set() if seat is None else held[seat].union(after.hands[seat])
            assert tiles_in(answer) <= own.union(after.view().laid)
            assert client.get(f"/_/table/{table.link}/record").status_code == 409
    assert client.get(f"/_/table/{table.link}/record").json()["seed"] == SEED


def test_neither_the_page_nor_a_review_gives_a_match_in_play_away(client, server):
    table = Table(client, server, "french", ["Ann", "greedy"])
    assert client.get(f"/_/table/{table.link}/record/0").status_code == 409
    assert not re.search(
        rf"\b[0-6]-[0-6]\b|{SEED}", client.get(f"/table/{table.link}").text.replace(table.link, "")
    )
    assert table.look(seat=1)["seat"] == 0


def test_an_invitation_is_shown_only_to_the_host_and_only_until_it_is_followed(client, server):
    table = Table(client, server, "italian", ["Ann", "Bob", "Cy"], apart=True)
    assert [table.look(link)["seat"] for link in table.links] == [0, 1, 2]
    assert table.first_event(table.links[1])["invitations"] == []
    [waiting] = table.look()["invitations"]
    assert waiting["seat"] == 2 and waiting["code"].startswith("data:image/svg+xml")
    assert client.get(f"/table/{table.link[:-1]}").status_code == 404


def test_a_repeated_illegal_or_out_of_turn_move_is_refused(client, server):
    table = Table(client, server, "french", ["Ann", "Bob"], apart=True)
    move = table.look()["moves"][0]["text"]
    assert "Ann must move first" in table.order("move", move, table.links[1]).json()["error"]
    assert table.order("move", "pass").status_code == 422
    for action in ("advance", "deal", "rematch"):
        assert table.order(action).status_code == 409
    assert [table.order("move", move, step=0).status_code for _ in range(2)] == [200, 409]
    assert "only against computer" in table.order("undo").json()["error"]
    assert len(table.truth().deals[0].history) == 1


def test_a_move_sent_before_an_undo_is_not_made_again_after_it(client, server):
    table = Table(client, server, "french", ["Ann", "montecarlo"])
    start = table.look()
    hint = table.order("hint").json()
    assert "trial deals" in hint["note"]
    table.order("move", hint["hint"])
    table.step()
    assert table.order("undo").json()["hand"] == start["hand"]
    assert table.order("move", hint["hint"], step=start["step"]).status_code == 409


def test_moves_arrive_live_and_a_late_listener_catches_up(client, server):
    table = Table(client, server, "french", ["Ann", "Bob"], apart=True)
    with table.listen(table.links[1]) as stream:
        events = scenes(stream)
        assert next(events)["story"] == []
        table.step()
        assert next(events)["story"][0].startswith("Ann laid")
    table.step()
    table.step()
    assert table.first_event(table.links[1]) == table.look(table.links[1])


def test_a_finished_record_replays_and_outlasts_a_rematch(client, server, run):
    table = Table(client, server, "pairs", ["Ann", "random"])
    while not table.look()["verdict"]:
        table.step()
    over = table.truth()
    assert table.order("rematch").json()["story"] == []
    assert table.truth().seed != SEED
    record = client.get(f"/_/table/{table.link}/record").content
    assert run("replay", "-", input=record).stdout.endswith("Every move is legal.\n")
    first, last = (client.get(f"/_/table/{table.link}/record/{at}").json() for at in (0, 999))
    assert first["openHands"] == json.loads(json.dumps(over.lucks[0].hands))
    assert last["verdict"] and last["lastPosition"] == len(over.deals[0].history)


def test_a_record_from_the_terminal_goes_on_where_it_stopped(client):
    link = client.post("/_/table/open", content=TERMINAL_RECORD.read_bytes()).json()
    scene = client.get(f"/_/table/{link}", headers={"Accept-Language": "pl"}).json()
    assert (scene["deal"], scene["verdict"], scene["rules"][0][0]) == (2, None, "Domino parzyste")


@pytest.mark.parametrize(
    ("address", "sent", "status"),
    [
        ("open", {"content": b"notes"}, 422),
        ("open", {"content": b" " * 200_000}, 413),
        ("new", {"json": {"game": "chess", "players": ["Ann"]}}, 422),
        ("new", {"json": {"game": "french", "players": ["Ann"]}}, 422),
        ("new", {"json": {"game": "french", "players": ["Ann", ""]}}, 422),
        ("new", {"json": {"game": "french", "players": ["A", "B"], "deals": 10**6}}, 422),
    ],
)
def test_bad_input_gets_a_sentence(client, address, sent, status):
    answer = client.post(f"/_/table/{address}", **sent)
    assert answer.status_code == status and answer.json()["error"].endswith(".")


def test_a_killed_server_loses_no_move_and_a_stopped_one_ends_its_streams(tmp_path):
    with serving(tmp_path) as server, httpx.Client(base_url=server.url, trust_env=False) as client:
        table = Table(client, server, "french", ["Ann", "Bob"], apart=True)
        table.first_event(table.links[1])
        table.step()
        table.step()
        before = table.look()
        server.process.kill()
    with serving(tmp_path) as server, httpx.Client(base_url=server.url, trust_env=False) as client:
        table.client = client
        with table.listen() as stream:
            events = scenes(stream)
            assert next(events) == before and len(before["story"]) >= 2
            server.process.terminate()
            assert list(events) == []


def test_a_store_of_version_1_opens_and_a_later_one_is_refused(tmp_path):
    path = tmp_path / "matches.sqlite"
    with closing(sqlite3.connect(path)) as db:
        db.executescript(VERSION_1.read_text("utf-8"))
    sql(path, "UPDATE matches SET changed = ?", time.time())
    place = Store(path).find("ann")
    assert (place.seat, place.step, place.invitations) == (0, 1, {1: "bob"})
    assert str(parse_match(place.record, "").deals[0].history[0].move) == "5-6"
    sql(path, "PRAGMA user_version = 2")
    with pytest.raises(InputError, match="upgrade dominosa"):
        Store(path)


def test_a_full_store_takes_a_new_match_only_when_an_old_one_has_expired(tmp_path):
    store = Store(path := tmp_path / "matches.sqlite")
    oldest = store.add("first", False, [None])
    with closing(sqlite3.connect(path)) as db, db:
        rows = [[time.time()]] * (MOST_MATCHES - 1)
        db.executemany("INSERT INTO matches (record, changed) VALUES ('', ?)", rows)
    with pytest.raises(Refusal, match="its limit"):
        store.add("new", False, [None])
    sql(path, "UPDATE matches SET changed = changed - ? WHERE id = 1", DAYS_KEPT * 86400 + 1)
    with pytest.raises(Refusal, match="no match at this link"):
        store.find(oldest)
    assert store.find(store.add("new", False, [None])).record == "new"
    assert sql(path, "SELECT count(*) FROM links") == [(1,)]
