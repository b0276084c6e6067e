"""How well and how quickly pictures are read."""

import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image

from benchmarks.marks import FAMILIAR, STRANGE, Style
from benchmarks.photos import photo, screenshot
from benchmarks.samples import TWELVE_MEGAPIXELS
from benchmarks.timing import DOMINOSA, Row, run, time_row
from dominosa import Puzzle
from dominosa.formats.base import ReadOptions
from dominosa.formats.reading import scan
from dominosa.kinds import Entry

PHOTOS = 100
PICTURES_PER_STYLE = 6


def measure() -> Iterator[Row]:
    plain = sum((outcome(*photo(seed)) for seed in range(PHOTOS)), Counter[str]())
    exact = plain["exact"]
    yield f"of {PHOTOS} simulated 7x8 photos, read exactly", str(exact), "at least 95", exact >= 95
    yield "right, but with a warning", str(plain["warned"]), "", None
    yield "wrong, with no warning", str(plain["silent"]), "0", not plain["silent"]
    total = plain
    for kinds, styles in (("familiar", FAMILIAR), ("strange", STRANGE)):
        tally = sum((outcomes(name, style) for name, style in styles.items()), Counter[str]())
        what = f"of {tally['drawn']:,} dominoes marked in {len(styles)} {kinds} styles, found"
        found = tally["found"] / tally["drawn"]
        yield what, f"{found:.1%}", "at least 95%", found >= 0.95
        total += tally
    what = f"of all {total['pictures']} pictures, those with a false domino"
    mistaken = total["false"] / total["pictures"]
    yield what, f"{mistaken:.1%}", "under 2%", mistaken < 0.02
    yield time_row("`hint` refuses 12 megapixels of grain", _seconds_to_refuse_grain(), 3)


def _seconds_to_refuse_grain() -> float:
    grain = np.random.default_rng(0).integers(0, 256, (1000, 750), np.uint8)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "grain.jpg"
        Image.fromarray(grain).resize(TWELVE_MEGAPIXELS).save(path)
        return run([*DOMINOSA, "hint", path], statuses=[2]).seconds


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
