import shutil
import subprocess

import pytest

from dominosa.core.cells import parse_slots
from dominosa.core.errors import InputError
from dominosa.core.puzzle import Puzzle
from dominosa.formats import parse, to_text
from tests.formats.grids import FIRST, RING, SMALL, found_in, mistyped, shuffled

PAGE = "https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/dominosa.html#"
GAME = shutil.which("sgt-dominosa") or shutil.which("sgt-dominosa", path="/usr/games")


def save(*moves, played=None, **changes):
    """A save file of the small grid, whose cells are 0 1 2 above 3 4 5."""
    fields = {
        "SAVEFILE": "Simon Tatham's Portable Puzzle Collection",
        "VERSION": "1",
        "GAME": "Dominosa",
        "PARAMS": "9dh",
        "CPARAMS": "1db",
        "SEED": "caf\u00e9:3:\nDESC",
        "DESC": "100011",
        "NSTATES": str(len(moves) + 1),
        "STATEPOS": str((len(moves) if played is None else played) + 1),
    } | changes
    records = [
        *fields.items(),
        *(move if isinstance(move, tuple) else ("MOVE", move) for move in moves),
    ]
    return "".join(f"{key:8}:{len(value.encode())}:{value}\n" for key, value in records if value)


@pytest.mark.parametrize(
    "text",
    [
        *["1:100011", " 1dh:100011\n", "1a:100011", "1zz:100011", "1:1[0]0011"],
        *[PAGE + "1:100011", PAGE + "1%3A1%5B0%5D0011", "sgtpuzzles:dominosa:1:100011"],
        "# today's\n1:100011",
        save(),
        save().replace("\nN", "\r\n\r\nN"),
    ],
)
def test_ids_links_and_saves(text):
    assert parse(text) == Puzzle(SMALL)


def test_a_list_of_ids():
    first, short, last = found_in("easy\t1:100011\n6:1000110\nGame ID: 1:000111\n")
    assert (first, last) == (SMALL, ((0, 0, 0), (1, 1, 1)))
    assert short == "line 2: a game ID of order 6 has 56 cells, but this has 7"


def test_a_mistyped_id_keeps_its_set():
    assert str(parse("1:000000").tiles) == "0..1"


@pytest.mark.parametrize(
    ("moves", "placed", "walls"),
    [
        (["D1,2", "E0,3"], "r1c2-r1c3", "r1c1-r2c1"),
        (["D1,2", "D1,2", "E0,3", "E0,3"], "", ""),
        (["D0,1;D4,5", "D1,4"], "r1c2-r2c2", ""),
        (["E0,3", "E1,2", "E4,5", "D0,1", "D0,1"], "", "r2c2-r2c3"),
        (["D0,1", ("RESTART", "100011"), "E3,4"], "", "r2c1-r2c2"),
        (["D0,1", ("SOLVE", "S;D0,3;D1,2;D4,5")], "r1c1-r2c1 r1c2-r1c3 r2c2-r2c3", ""),
    ],
)
def test_moves(moves, placed, walls):
    assert parse(save(*moves)) == Puzzle(
        SMALL, placed=parse_slots(placed), walls=parse_slots(walls)
    )


def test_undone_moves_are_left_out():
    assert parse(save("D1,2", "E1,4", played=1)) == Puzzle(SMALL, placed=[((0, 1), (0, 2))])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("6db#123", "a random seed, which holds no grid; in the game, copy the ID"),
        ("6#any text", "a random seed"),
        (PAGE + "6db%23123", "a random seed"),
        ("Today\n6db#123456789012345", "a random seed"),
        ("6db", "not a whole game ID"),
        ("1dx:100011", "no level 'dx'"),
        ("0:00", "from 1 up"),
        ("1:10001", "has 6 cells, but this has 5"),
        ("1:100[11", "cell 4 of the game ID is '['"),
        (save(GAME="Net"), "a saved game of 'Net'"),
        (save(VERSION="2"), "version 2"),
        (save(DESC=""), "it has no DESC"),
        (save("D1,2")[:-3], "damaged or cut short"),
        (save("D1,2", played=2), "stands after move 2, but has 1"),
        (save("D2,3"), "move 1 of the save file: r1c3 and r2c1 are not side by side"),
        (save("D3,6"), "'D3,6' is not a move on this grid"),
        (save("D1,2", "E1,4"), "move 2 of the save file: it draws a wall at r1c2"),
    ],
)
def test_what_is_wrong_is_named(text, message):
    with pytest.raises(InputError) as caught:
        parse(text)
    assert message in str(caught.value)


def test_writing():
    assert to_text(Puzzle(SMALL), "tatham") == "1:100011\n"
    assert to_text(Puzzle(SMALL), "link") == PAGE + "1:100011\n"


@pytest.mark.parametrize(
    ("grid", "reason"),
    [
        (RING, "it has holes"),
        ([[0, 0]], "its order is 0"),
        (shuffled("1..6", 7), "its tile set is not the full set 0..6"),
        (shuffled(width=7), "its size is 8x7, not 7x8"),
        (mistyped(FIRST), "times, not 8"),
    ],
)
def test_what_an_id_cannot_hold(grid, reason):
    with pytest.raises(InputError, match=f"cannot hold this puzzle: .*{reason}"):
        to_text(Puzzle(grid), "tatham")


@pytest.mark.skipif(not GAME, reason="sgt-dominosa is not installed")
class TestWithTheRealGame:
    def play(self, *arguments, input=""):
        return subprocess.run([GAME, *arguments], input=input, capture_output=True, text=True)

    def test_it_accepts_our_ids(self):
        puzzles = [Puzzle(shuffled(str(order), order + 2)) for order in (1, 6, 9, 10, 15)]
        printed = self.play("--print", "1x1", input=to_text(puzzles, "tatham"))
        assert (printed.returncode, printed.stdout.count("%%Page:")) == (0, len(puzzles))
        assert self.play("--print", "1x1", input="1:100001\n").returncode != 0

    def test_we_write_its_ids_as_it_does(self):
        game_id = self.play("--generate", "1", "11dt#1").stdout
        assert to_text(parse(game_id), "tatham") == game_id
