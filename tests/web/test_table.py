"""The table's server: what each seat is sent, what it may do, and what is kept."""

import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import httpx
import pytest

from dominosa.core.wording import load_language
from dominosa.games import Match
from dominosa.games.records import parse_match, record_text
from dominosa.games.rules import RULES
from tests.web.serving import serving

SEED = 8_765_432_123_456_789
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


def new(**changes):
    return {"json": {"game": "block", "players": ["Ann", "greedy"], **changes}}


def edited(**changes):
    return {"json": json.loads(TERMINAL_RECORD.read_bytes()) | changes}


@pytest.mark.parametrize(
    ("address", "sent", "field"),
    [
        ("open", {"content": b"notes"}, "record"),
        ("open", {"content": b""}, "record"),
        ("open", {"content": b"\x89PNG\r\n\x1a\n\0\0\xff"}, "record"),
        ("open", {"content": b" " * 200_000}, "record"),
        ("open", {"content": TERMINAL_RECORD.read_bytes()[:300]}, "record"),
        ("open", edited(version=2), "record"),
        ("open", edited(version=0), "record"),
        ("open", edited(game="chess"), "record"),
        ("open", edited(seed="x"), "record"),
        ("open", edited(deal_count=1), "record"),
        (
            "open",
            edited(deals=[{"hands": ["x"], "stock": "", "chance": [], "moves": []}]),
            "record",
        ),
        ("new", new(game="chess"), "game"),
        ("new", new(players=["Ann"]), "players"),
        ("new", new(players=[]), "players"),
        ("new", new(players=["Ann", ""]), "players"),
        ("new", new(players=["Ann", "x" * 31]), "players"),
        ("new", new(target="501"), "target"),
        ("new", new(target=0), "target"),
        ("new", new(target="1.5"), "target"),
        ("new", new(game="french", target=5), "target"),
        ("new", new(deals=5), "deals"),
        ("new", new(game="french", deals=10**6), "deals"),
    ],
)
def test_a_fault_is_told_in_the_visitor_s_language_by_its_label(client, address, sent, field):
    for code in ("de", "es", "fr", "pl"):
        answer = client.post(f"/_/table/{address}", headers={"Accept-Language": code}, **sent)
        sentence = answer.json()["error"]
        assert (answer.status_code, answer.json()["field"]) == (422, field)
        assert load_language(code).say(f"label.{field}") in sentence
        assert not re.search(r"\b(the|is|not|must|should|this)\b|`", sentence)


def test_a_new_link_ends_the_old_one_and_only_the_host_gives_it(client, server):
    table = Table(client, server, "italian", ["Ann", "Bob", "Cy"], apart=True)
    host, old, third = table.links
    table.first_event(old)
    hand = table.look(old)["hand"]
    assert client.post(f"/_/table/{third}/seats/1").status_code == 403
    assert client.post(f"/_/table/{host}/seats/7").status_code == 404
    with table.listen(old) as stream:
        events = scenes(stream)
        next(events)
        link = client.post(f"/_/table/{host}/seats/1").json()
        assert list(events) == []
    assert client.get(f"/_/table/{old}").status_code == 404
    assert table.look(link)["hand"] == hand
    assert table.look()["invitations"][0]["link"].endswith(link)
    told = table.look(third)
    assert [bool(seat["renewed"]) for seat in told["company"]] == [False, True, False]
    assert not any(secret in json.dumps(told) for secret in (host, old, link))


def test_two_phones_go_on_only_together_and_may_both_ask_at_once(client, server):
    table = Table(client, server, "french", ["Ann", "Bob"], apart=True)
    while not table.look()["verdict"]:
        table.step()
    step = table.look()["step"]
    for _ in range(2):
        assert table.order("rematch", step=step).json()["verdict"]
    assert [seat["isReady"] for seat in table.look(table.links[1])["company"]] == [True, False]
    begun = table.order("rematch", link=table.links[1], step=step).json()
    assert not begun["verdict"] and not any(seat["isReady"] for seat in begun["company"])
    assert table.order("rematch", step=step).json()["step"] == begun["step"]


def test_a_damaged_record_is_named_and_hides_no_other_match(client, server):
    good, bad = (Table(client, server, "french", ["Ann", "greedy"]) for _ in range(2))
    sql(bad.path, "UPDATE matches SET record = substr(record, 1, 99) WHERE id = ?", bad.id)
    assert "damaged in the app's store" in bad.look()["error"]
    rows = client.post("/_/table/summaries", json={"links": [bad.link, "gone", good.link]}).json()
    assert [row["link"] for row in rows] == [good.link]


def test_a_killed_server_loses_no_move_and_a_stopped_one_ends_its_streams(tmp_path):
    with serving(tmp_path) as server, httpx.Client(base_url=server.url, trust_env=False) as client:
        table = Table(client, server, "french", ["Ann", "Bob"], apart=True)
        for link in table.links:
            table.first_event(link)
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
