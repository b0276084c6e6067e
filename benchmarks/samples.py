"""The small and the large inputs, which are the same in every run."""

import shutil
from functools import cache
from pathlib import Path

import dominosa
from benchmarks.photos import photo
from benchmarks.timing import PUZZLES
from dominosa import games, squares

TWELVE_MEGAPIXELS = (3000, 4000)
BOOK_LEVELS = ("easy", "medium", "hard", "expert")
BOOK_OF_500 = "seed = 1\n" + "".join(
    f'[[section]]\ncount = 125\nlevel = "{level}"\n' for level in BOOK_LEVELS
)


@cache
def grids(count: int, order: int = 6, level: str | None = "medium") -> list[dominosa.Puzzle]:
    """Without a level they are shuffles."""
    batch = dominosa.generate_batch(count, order=order, level=level, seed=1, verify=False)
    return [made.puzzle for made in batch]


def grid(order: int = 6, level: str | None = "hard") -> dominosa.Puzzle:
    return grids(1, order, level)[0]


@cache
def clue_puzzle(figure: str) -> squares.CluePuzzle:
    """It has no spare clue."""
    return next(squares.clue_puzzles(figure, seed=1))


@cache
def middling_figure() -> squares.Figure:
    """For the 0-10 set, with 350,820 layouts."""
    *_, third = squares.invent(3, seed=1, order=10)
    return third


@cache
def large_photo() -> bytes:
    return photo(0, TWELVE_MEGAPIXELS)[0]


def finished_match(deals: int) -> games.Match:
    match = games.Match("french", ["greedy", "random"], seed=1, deals=deals)
    match.play_out([games.computer_player(name, seed=1) for name in match.players])
    return match


def write_files(folder: Path) -> None:
    """All that the measured commands read, but for what one of them writes for another."""
    puzzles = {
        "one.txt": grid(),
        "7.txt": grids(7),
        "100.txt": grids(100),
        "365.txt": grids(365),
        "1000.txt": grids(1_000),
        "10000.txt": grids(10_000),
        "order-40.txt": grid(40),
        "shuffle-6.txt": grid(6, None),
        "shuffle-199.txt": grid(199, None),
        "shuffle-300.txt": grid(300, None),
        "classic-clues.txt": clue_puzzle("classic"),
        "grand-clues.txt": clue_puzzle("grand"),
        "middling.txt": middling_figure(),
    }
    for name, content in puzzles.items():
        dominosa.write(content, folder / name)
    for deals in (1, 100):
        games.write_match(finished_match(deals), folder / f"match-{deals}.json")
    for name in ("most-solutions.txt", "screenshot.png"):
        shutil.copy(PUZZLES / name, folder)
    (folder / "photo.jpg").write_bytes(large_photo())
    (folder / "500.toml").write_text(BOOK_OF_500)
