"""How well and how quickly pictures are read."""

import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from benchmarks.photos import photo
from benchmarks.timing import DOMINOSA, PUZZLES, Row, memory_row, run, time_row
from dominosa.formats.base import ReadOptions
from dominosa.formats.reading import scan
from dominosa.kinds import Entry

PHOTOS = 100
LEAST_EXACT = 95
TWELVE_MEGAPIXELS = (3000, 4000)
RUNS = 3


def measure() -> Iterator[Row]:
    hint = (*DOMINOSA, "hint")
    screenshot = min(run([*hint, PUZZLES / "screenshot.png"]) for _ in range(RUNS))
    yield time_row("`hint` on a 7x8 screenshot", screenshot.seconds, 1.5)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "photo.jpg"
        path.write_bytes(photo(0, TWELVE_MEGAPIXELS)[0])
        large = min(run([*hint, path]) for _ in range(RUNS))
    yield time_row("`hint` on a simulated photo of 12 megapixels", large.seconds, 4)
    yield memory_row("the same: memory", large.megabytes, 1000)
    outcomes = Counter(map(_outcome, range(PHOTOS)))
    exact = outcomes["exact"] + outcomes["exact, with a warning"]
    yield (
        f"{PHOTOS} simulated 7x8 photos: read exactly",
        f"{exact}, {outcomes['exact, with a warning']} of them with a warning",
        f"at least {LEAST_EXACT}",
        exact >= LEAST_EXACT,
    )
    yield "the same: wrong with no warning", str(outcomes["wrong"]), "0", not outcomes["wrong"]


def _outcome(seed: int) -> str:
    data, grid = photo(seed)
    found = [one for _, one in scan(data, "", ReadOptions())]
    entries = [one for one in found if isinstance(one, Entry)]
    right = [one for one in entries if (one.puzzle.grid, one.puzzle.placed) == (grid, ())]
    if any(not entry.doubts for entry in entries if entry not in right):
        return "wrong"
    if len(found) == len(right) == 1:
        return "exact, with a warning" if right[0].doubts else "exact"
    return "refused, or wrong with a warning"
