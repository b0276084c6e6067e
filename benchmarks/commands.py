"""Every command from start to exit, on a small and a large input."""

import statistics
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks.samples import write_files
from benchmarks.tables import Cells, Table
from benchmarks.timing import DOMINOSA, Usage, megabytes_text, run
from dominosa.bench.reporting import duration

TABLE = Table("commands", ("command", "small input", "time", "large input", "time", "its memory"))
SMALL_RUNS = 3
MOST_SECONDS_TO_REPEAT = 0.5


class Command(NamedTuple):
    """Each input is a description, and the arguments that follow the command's own."""

    words: str
    small: tuple[str, str]
    large: tuple[str, str] | None = None


ONE = "one 7x8", "one.txt"
THOUSAND = "1,000 7x8", "1000.txt"
TEN_THOUSAND = "10,000 7x8", "10000.txt"
ORDER_40 = "a hard 41x42", "order-40.txt"
SMALL_SHUFFLE = "a 7x8 shuffle", "shuffle-6.txt"
LARGE_SHUFFLE = "a shuffle of order 199", "shuffle-199.txt"
SMALL_CLUES = "a clue puzzle on `classic`", "classic-clues.txt"
LARGE_CLUES = "a clue puzzle on `grand`", "grand-clues.txt"

# Some read what an earlier one wrote.
COMMANDS = (
    Command("--help", ("nothing", "")),
    Command(
        "generate",
        ("one 7x8", "--seed 1"),
        ("10,000 easy, on one core", "--seed 1 --count 10000 --level easy --jobs 1"),
    ),
    Command(
        "generate -o s.pdf",
        ("12 7x8", "--seed 1 --count 12"),
        ("1,000 7x8", "--seed 1 --count 1000"),
    ),
    Command("solve", ONE, THOUSAND),
    Command("solve", SMALL_SHUFFLE, LARGE_SHUFFLE),
    Command("solve", SMALL_CLUES, LARGE_CLUES),
    Command("solve", ("the figure `classic`", "classic"), ("the figure `grand`", "grand")),
    Command("solve --solver native", ONE, TEN_THOUSAND),
    Command("solve --solver native", SMALL_SHUFFLE, LARGE_SHUFFLE),
    Command(
        "solve --limit",
        ("10 solutions", "10 most-solutions.txt"),
        ("10,000 solutions", "10000 most-solutions.txt"),
    ),
    Command("count", ONE, THOUSAND),
    Command(
        "count",
        ("a 7x8 with 853,985 solutions", "most-solutions.txt"),
        ("a shuffle of order 300", "shuffle-300.txt"),
    ),
    Command(
        "count",
        ("the figure `classic`", "classic"),
        ("a figure with 350,820 layouts", "middling.txt"),
    ),
    Command("grade", ONE, THOUSAND),
    Command("grade", SMALL_CLUES, LARGE_CLUES),
    Command("hint", ONE, ORDER_40),
    Command("hint", SMALL_CLUES, LARGE_CLUES),
    Command("hint", ("a screenshot", "screenshot.png"), ("a photo of 12 megapixels", "photo.jpg")),
    Command("explain", ONE, ORDER_40),
    Command("explain", SMALL_CLUES, LARGE_CLUES),
    Command("print -o p.pdf", ONE, THOUSAND),
    Command("print -o p.html", ONE, THOUSAND),
    Command("print -o p.svg", ONE, ("100 7x8", "100.txt")),
    Command("print -o p.png", ONE, ("100 7x8", "100.txt")),
    Command(
        "print --split",
        ("a week", "7.txt -o week/index.html"),
        ("a year", "365.txt -o year/index.html"),
    ),
    Command(
        "book --cover",
        ("the default, of 120", "--seed 1 -o default.pdf"),
        ("500, easy to expert", "500.toml -o 500.pdf"),
    ),
    Command(
        "book --cover",
        ("reprinting the default", "default.resolved.toml -o default-again.pdf"),
        ("reprinting the 500", "500.resolved.toml -o 500-again.pdf"),
    ),
    Command("convert --to jsonl", ONE, TEN_THOUSAND),
    Command("convert --to dimacs", ONE, LARGE_SHUFFLE),
    Command("convert", ("the default book", "default.pdf"), ("the book of 500", "500.pdf")),
    Command("kit -o kit.pdf", ("the tiles", "tiles"), ("the tiles and all cards", "")),
    Command("squares generate", ("on `classic`", "--seed 1"), ("on `grand`", "grand --seed 1")),
    Command(
        "squares generate --level hard",
        ("one on `classic`", "--seed 1"),
        ("12 on `classic`", "--seed 1 --count 12"),
    ),
    Command(
        "squares generate --challenge",
        ("one on `classic`", "--seed 1"),
        ("20 on `classic`", "--seed 1 --count 20"),
    ),
    Command(
        "squares figures",
        ("20 from the atlas", "--seed 1 --count 20"),
        ("all 760 afresh, on one core", "--recompute --jobs 1"),
    ),
    Command(
        "play dominosa --no-open",
        ("one 7x8", "--seed 1 --count 1"),
        ("100 7x8", "--seed 1 --count 100"),
    ),
    Command(
        "play french --players greedy,random",
        ("one deal", "--seed 1"),
        ("100 deals", "--seed 1 --deals 100"),
    ),
    Command("replay", ("one deal", "match-1.json"), ("100 deals", "match-100.json")),
    Command(
        "simulate french --players greedy,random",
        ("100 deals", "--seed 1 --deals 100"),
        ("10,000 deals", "--seed 1 --deals 10000"),
    ),
    Command("bench", ONE, ("the usual suite", "")),
)


def measure() -> Iterator[Table | Cells]:
    yield TABLE
    with TemporaryDirectory() as name:
        folder = Path(name)
        write_files(folder)
        for command in COMMANDS:
            yield _row(command, folder)


def _row(command: Command, folder: Path) -> Cells:
    def usage(arguments: str) -> Usage:
        return run([*DOMINOSA, *command.words.split(), *arguments.split()], folder=folder)

    description, arguments = command.small
    times = [usage(arguments).seconds]
    if times[0] < MOST_SECONDS_TO_REPEAT:
        times += [usage(arguments).seconds for _ in range(SMALL_RUNS - 1)]
    small = f"`{command.words}`", description, duration(statistics.median(times))
    if command.large is None:
        return *small, "", "", ""
    description, arguments = command.large
    large = usage(arguments)
    return *small, description, duration(large.seconds), megabytes_text(large.megabytes)
