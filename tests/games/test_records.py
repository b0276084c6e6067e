import json
import random
from pathlib import Path

import pytest

from dominosa.core.errors import InputError
from dominosa.games import Match, computer_player, read_match, records, write_match

SAMPLE = Path(__file__).parent / "records" / "version-1.json"
GREEDY = [computer_player("greedy")] * 2


def advanced(match, moves):
    for _ in range(moves):
        deal = match.current_deal()
        deal.play(GREEDY[0](deal.view()))
    return match


def test_version_one_opens():
    match = read_match(SAMPLE)
    assert (match.game, match.players, match.over) == ("pairs", ("Żaneta", "greedy"), False)
    assert match.deals[0].outcome.scores == match.totals == (0, 1)
    assert match.deals[1].hands[0] == ((0, 1), (0, 6), (1, 4), (1, 5), (1, 6), (3, 6))


def test_a_record_does_not_depend_on_its_seed(tmp_path):
    path = tmp_path / "match.json"
    path.write_text(json.dumps({**json.loads(SAMPLE.read_bytes()), "seed": 999}))
    assert read_match(path).deals[0].history == read_match(SAMPLE).deals[0].history


@pytest.mark.parametrize("game", ["pairs", "hungarian"])
def test_a_break_changes_nothing(game, tmp_path):
    match = advanced(Match(game, ["A", "B"], seed=1, deals=3), 9)
    write_match(match, tmp_path / "match.json")
    resumed = read_match(tmp_path / "match.json")
    assert resumed.play_out(GREEDY) == match.play_out(GREEDY)
    assert [deal.history for deal in resumed.deals] == [deal.history for deal in match.deals]


def test_only_an_earlier_record_of_the_match_is_replaced(tmp_path):
    path = tmp_path / "match.json"
    match = Match("french", ["A", "B"], seed=1)
    write_match(match, path)
    write_match(advanced(match, 3), path)
    saved = path.read_bytes()
    other_way = Match("french", ["A", "B"], seed=1)
    other_way.play_out([lambda view: view.moves[-1]] * 2)
    behind = advanced(Match("french", ["A", "B"], seed=1), 2)
    for other in (other_way, behind, Match("french", ["A", "B"], seed=2)):
        with pytest.raises(InputError, match="not an earlier record of this match"):
            write_match(other, path)
    assert path.read_bytes() == saved
    assert len(read_match(path).deals[0].history) == 3


@pytest.mark.parametrize("content", ["", "shopping", "{}"])
def test_another_file_is_never_replaced(content, tmp_path):
    path = tmp_path / "notes.json"
    path.write_text(content)
    with pytest.raises(InputError, match="exists"):
        write_match(Match("french", ["A", "B"]), path)
    assert path.read_text() == content


def test_a_failed_save_leaves_no_file(tmp_path):
    with pytest.raises(InputError, match="cannot write it"):
        write_match(Match("french", ["A", "B"]), tmp_path / "missing" / "match.json")
    assert list(tmp_path.iterdir()) == []


def test_a_record_is_written_as_the_release_wrote_it():
    assert records.record_text(read_match(SAMPLE)) == SAMPLE.read_text("utf-8")


def test_keys_that_someone_added_are_passed_over():
    text = json.dumps({**json.loads(SAMPLE.read_bytes()), "note": "at the club"})
    assert records.parse_match(text, "saved.json").totals == (0, 1)


def edited(keys, value):
    record = inner = json.loads(SAMPLE.read_bytes())
    for key in keys[:-1]:
        inner = inner[key]
    inner[keys[-1]] = value(inner[keys[-1]]) if callable(value) else value
    return json.dumps(record)


@pytest.mark.parametrize(
    ("keys", "value", "message"),
    [
        (["format"], "chess", "not a match record"),
        (["version"], 2, "version 2 of the format"),
        (["version"], "1", '"version": .* integer'),
        (["game"], "chess", "no game 'chess'"),
        (["players"], ["A"], "for 2 players, not 1"),
        (["players", 1], 7, '"players": item 2: .* string'),
        (["deals", 1, "moves"], "pass", '"deals": item 2: "moves": .* array'),
        (["deal_count"], 1, "deal 2: the match was already over"),
        (["deal_count"], "2", '"deal_count": .* integer'),
        (["deal_count"], None, '"deal_count" should be a whole number'),
        (["deals"], [], '"deals" is empty'),
        (["deals"], lambda deals: deals[::-1], "deal 2: the deal before it has not ended"),
        (["deals", 0, "hands", 0], "0-0", "deal 1: there should be 2 hands of 6 tiles"),
        (["deals", 0, "stock"], lambda text: "7-7" + text[3:], "lack .* and have an extra 7-7"),
        (["deals", 0, "moves", 2], "pass", "deal 1: move 3: cannot pass"),
        (["deals", 0, "moves"], lambda moves: [*moves, "pass"], "the deal is over"),
        (["deals", 0, "moves"], [], "its moves do not end it"),
        (["deals", 0, "chance"], [], '"chance" has no number'),
        (["deals", 0, "chance", 0], 99, '"chance" has 99'),
        (["deals", 0, "scores"], [5, 5], r"its moves score \[., .\], not \[5, 5\]"),
    ],
)
def test_a_wrong_record_is_refused_with_the_place(keys, value, message):
    with pytest.raises(InputError, match=f"^saved.json: .*{message}"):
        records.parse_match(edited(keys, value), "saved.json")


def test_a_record_that_is_cut_short_names_the_line():
    text = "\n".join(SAMPLE.read_text("utf-8").splitlines()[:5])
    with pytest.raises(InputError, match="damaged in line 5"):
        records.parse_match(text, "saved.json")


@pytest.mark.parametrize("text", ["", "[]", "{", "[" * 100_000, "9" * 5000], ids=len)
def test_other_text_is_refused(text):
    with pytest.raises(InputError, match="not a match record"):
        records.parse_match(text, "saved.json")


def test_no_damage_gives_a_traceback():
    record, rng, refused = json.loads(SAMPLE.read_bytes()), random.Random(1), 0
    places = [[key] for key in record] + [["deals", 0, key] for key in record["deals"][0]]
    for keys in places:
        for value in rng.sample([None, True, -1, 1.5, "x", [], [None], [[]], {}, ["x"]], 6):
            try:
                records.parse_match(edited(keys, value), "saved.json")
            except InputError:
                refused += 1
    assert refused > 5 * len(places)


@pytest.mark.parametrize("game", ["beginners", "french"])
def test_stored_matches_with_draws_replay_to_their_end(game):
    match = read_match(Path(__file__).with_name("records") / f"version-1-{game}.json")
    assert match.over
    assert any(event.drawn for deal in match.deals for event in deal.history)
