"""The table in Chromium."""

from itertools import combinations

import pytest

from dominosa.games import Match, computer_player, read_match
from dominosa.games.records import record_text
from dominosa.games.rules import RULES
from tests.web.serving import DESKTOP, NARROW, PHONE, check_accessible
from tests.web.sitting import moves_made, sit

BOXES = "tiles => tiles.map(tile => tile.getBoundingClientRect().toJSON())"


def legal_moves(page):
    scene = page.request.get(page.url.replace("/table/", "/_/table/")).json()
    return [move["text"] for move in scene["moves"]]


def play_by_keyboard(page):
    """To the end of the deal. After the first move, the focus must find the next by itself."""
    page.wait_for_selector(".playable")
    page.locator(".playable").first.focus()
    while not page.locator(".result").count():
        made = page.locator("#story li").count()
        tile = page.evaluate("document.activeElement.dataset.key")
        needs_end = tile and sum(tile in move for move in legal_moves(page)) > 1
        for _ in range(2 if needs_end else 1):
            page.keyboard.press("Enter")
        moves_made(page, made + 1)
        page.wait_for_selector(".playable, .result")


def two_ended(players):
    """A French match in which the first seat holds a tile that fits both ends."""
    for seed in range(100):
        match = Match("french", players, seed=seed)
        deal = match.deals[0]
        for _ in range(2):
            deal.play(deal.moves[0])
        for one, other in combinations(deal.moves, 2):
            if deal.turn == 0 and one.tiles == other.tiles:
                return match, one
    raise AssertionError


@pytest.mark.parametrize(
    ("game", "players", "device", "options"),
    [
        ("beginners", 2, NARROW, {"locale": "de"}),
        ("hungarian", 4, NARROW, {"color_scheme": "dark"}),
        ("italian", 5, NARROW, {"locale": "pl"}),
        ("french", 2, DESKTOP, {"locale": "fr", "color_scheme": "dark"}),
        ("block", 3, PHONE, {}),
        ("draw", 2, NARROW, {"locale": "pl"}),
        ("pairs", 2, PHONE, {"locale": "es"}),
    ],
)
def test_a_match_is_played_to_its_end_by_keyboard(visit, game, players, device, options):
    terms = {"deals": 1} if RULES[game].default_deals else {"target": 1}
    match = Match(game, ["Ann", *["greedy"] * (players - 1)], seed=2, **terms)
    page = sit(visit, match, device, **options)
    play_by_keyboard(page)
    with page.expect_download() as download:
        page.click("#finished a")
    played = read_match(download.value.path())
    assert played.over
    [felt] = page.locator("#felt").evaluate_all(BOXES)
    tiles = page.locator("#felt .domino").evaluate_all(BOXES)
    assert len(tiles) == len(played.deals[0].view().laid)
    for tile in tiles:
        assert felt["left"] < tile["left"] < tile["right"] < felt["right"]
        assert felt["top"] < tile["top"] < tile["bottom"] < felt["bottom"]
    check_accessible(page)


def test_the_line_turns_corners_with_equal_halves_touching(visit, client):
    match = Match("hungarian", ["greedy", "greedy"], seed=17, deals=1)
    match.play_out([computer_player("greedy")] * 2)
    link = client.post("/_/table/open", content=record_text(match)).json()
    page = visit(f"/table/{link}", NARROW)
    page.wait_for_selector(".result")
    tiles = page.locator("#felt .domino")
    halves = []
    for tile, box in zip(tiles.all(), tiles.evaluate_all(BOXES), strict=True):
        size = min(box["width"], box["height"])
        corners = (
            complex(box["left"], box["top"]),
            complex(box["right"] - size, box["bottom"] - size),
        )
        halves.append(list(zip(tile.get_attribute("aria-label").split("-"), corners, strict=True)))
    assert len(halves) > 15
    for (at, one), (to, other) in combinations(enumerate(halves), 2):
        gaps = [(abs(p - q) / size, a == b) for a, p in one for b, q in other]
        assert min(gaps)[0] > 0.99
        assert to > at + 1 or any(gap < 1.2 and is_equal for gap, is_equal in gaps)


def test_a_tile_is_dragged_to_an_end_and_taken_back(visit):
    match, move = two_ended(["Ann", "random"])
    page = sit(visit, match, DESKTOP)
    tile = page.locator(f"#hand [data-key='{str(move)[:3]}']")
    tile.hover()
    page.mouse.down()
    page.locator("#stock").hover(force=True)
    page.get_by_label(str(move), exact=True).hover(force=True)
    page.mouse.up()
    moves_made(page, 3)
    assert page.locator("#story li").all_inner_texts()[-3] == f"Ann laid {move}"
    page.wait_for_selector(".playable")
    page.click("#undo")
    tile.wait_for()
    page.click("#hint")
    page.wait_for_selector("#hand .advised")
    assert page.inner_text("#note").startswith("Suggestion: ")
    check_accessible(page)


def test_a_shared_screen_hides_each_hand_between_turns(visit):
    match = Match("italian", ["Ann", "Bob", "Cy"], seed=1)
    page, deal = sit(visit, match), match.deals[0]
    for _ in range(3):
        page.get_by_text(f"Pass the screen to {match.players[deal.turn]}.").first.wait_for()
        assert page.locator("#hand button").count() == 0
        page.get_by_text("Show my tiles").tap()
        page.wait_for_selector(".playable")
        shown = page.locator("#hand button").evaluate_all("all => all.map(one => one.dataset.key)")
        assert shown == [f"{low}-{high}" for low, high in deal.hands[deal.turn]]
        page.locator(f"[data-key='{deal.play(deal.moves[0]).move}']").tap()


def test_two_phones_play_by_an_invitation_and_names_stay_text(visit):
    host = visit("/table", PHONE)
    host.check("[value=french]")
    host.get_by_label("Seat 2", exact=True).select_option("person")
    host.get_by_label("Name at seat 1").fill("<b>Ann</b>")
    host.check("[value=apart]")
    host.get_by_text("Shuffle and deal").tap()
    assert "The younger player opens" in host.inner_text("#rules[open]")
    host.click("#rules .primary")
    guest = visit(host.input_value("#invitations input"), PHONE)
    guest.click("#rules .primary")
    host.wait_for_selector("#invitations .card", state="detached")
    host.locator(".playable").first.tap()
    moves_made(guest, 1)
    assert guest.locator("#story li").last.inner_text().startswith("<b>Ann</b> laid")
    host.goto("/table")
    host.click("#recent a")
    moves_made(host, 1)
    assert not host.is_visible("#rules")


def test_a_saved_match_is_opened_stepped_through_and_played_again(visit, tmp_path):
    match = Match("pairs", ["Ann", "greedy"], seed=1)
    match.play_out([computer_player("greedy")] * 2)
    (tmp_path / "pairs-1.json").write_text(record_text(match))
    page = visit("/table", PHONE)
    page.set_input_files("#record", tmp_path / "pairs-1.json")
    page.click("#review")
    page.wait_for_selector("#stepper")
    assert page.locator("#seats .domino").count() == 12
    page.click("#later")
    moves_made(page, 1)
    page.click("#leave-review")
    page.get_by_text("Rematch").click()
    page.wait_for_selector(".playable")
    assert page.locator("#story li").count() == 0


@pytest.mark.parametrize("color_scheme", ["light", "dark"])
def test_the_lobby_and_the_rules_are_accessible(visit, color_scheme):
    page = visit("/table", NARROW, locale="de", color_scheme=color_scheme)
    page.get_by_label("Platz 2", exact=True).select_option("person")
    page.check("[value=apart]")
    check_accessible(page)
    page.click("#lobby .primary")
    page.wait_for_selector("#rules[open]")
    check_accessible(page)
    page.click("#rules .primary")
    check_accessible(page)
