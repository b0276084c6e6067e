"""How well and how quickly pictures are read."""

import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image

from benchmarks.marks import FAMILIAR, STRANGE, Style
from benchmarks.photos import photo, screenshot
from benchmarks.timing import DOMINOSA, PUZZLES, Row, memory_row, run, time_row
from dominosa import Puzzle
from dominosa.formats.base import ReadOptions
from dominosa.formats.reading import scan
from dominosa.kinds import Entry

PHOTOS = 100
PICTURES_PER_STYLE = 6
TWELVE_MEGAPIXELS = (3000, 4000)
RUNS = 3


def measure() -> Iterator[Row]:
    yield from _speed()
    plain = sum((outcome(*photo(seed)) for seed in range(PHOTOS)), Counter[str]())
    yield (
        f"{PHOTOS} simulated 7x8 photos: read exactly",
        f"{plain['exact']}, {plain['warned']} of them with a warning",
        "at least 95",
        plain["exact"] >= 95,
    )
    yield "the same: wrong with no warning", str(plain["silent"]), "0", not plain["silent"]
    total = plain
    for kinds, styles in (("familiar", FAMILIAR), ("strange", STRANGE)):
        tally = sum((outcomes(name, style) for name, style in styles.items()), Counter[str]())
        yield (
            f"dominoes found, in {len(styles)} styles of {kinds} kinds",
            f"{tally['found']:,} of {tally['drawn']:,}",
            "at least 95%",
            tally["found"] >= 0.95 * tally["drawn"],
        )
        total += tally
    yield (
        "pictures with a false domino",
        f"{total['false']} of {total['pictures']}",
        "under 2%",
        total["false"] < 0.02 * total["pictures"],
    )


def _speed() -> Iterator[Row]:
    hint = (*DOMINOSA, "hint")
    small = min(run([*hint, PUZZLES / "screenshot.png"]) for _ in range(RUNS))
    yield time_row("`hint` on a 7x8 screenshot", small.seconds, 1.5)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "photo.jpg"
        path.write_bytes(photo(0, TWELVE_MEGAPIXELS)[0])
        large = min(run([*hint, path]) for _ in range(RUNS))
        grain = np.random.default_rng(0).integers(0, 256, (1000, 750), np.uint8)
        Image.fromarray(grain).resize(TWELVE_MEGAPIXELS).save(path)
        refusal = min(run([*hint, path], statuses=[2]) for _ in range(RUNS))
    yield time_row("`hint` on a simulated photo of 12 megapixels", large.seconds, 2)
    yield memory_row("the same: memory", large.megabytes, 400)
    yield time_row("refusing 12 megapixels of grain", refusal.seconds, 3)


def outcomes(name: str, style: Style) -> Counter[str]:
    """Of two photos to each screenshot."""
    seeds = (sum(name.encode()) * 100 + index for index in range(PICTURES_PER_STYLE))
    pictures = ((photo if seed % 3 else screenshot)(seed, style=style) for seed in seeds)
    return sum((outcome(*picture) for picture in pictures), Counter[str]())


def outcome(data: bytes, shown: Puzzle) -> Counter[str]:
    """The dominoes of a grid that is misread count as missed."""
    found = [one for _, one in scan(data, "", ReadOptions())]
    entries = [one for one in found if isinstance(one, Entry)]
    right = [entry for entry in entries if entry.puzzle.grid == shown.grid]
    placed = {slot for entry in right for slot in entry.puzzle.placed}
    is_exact = len(found) == len(right) == 1 and placed == set(shown.placed)
    return Counter(
        pictures=1,
        exact=is_exact,
        warned=is_exact and bool(right[0].doubts),
        silent=not is_exact and any(not entry.doubts for entry in entries),
        drawn=len(shown.placed),
        found=len(placed.intersection(shown.placed)),
        false=not placed.issubset(shown.placed),
    )
