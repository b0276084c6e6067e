"""Simulated phone photos of printed grids, each made from a seed.

The fonts come with ReportLab, Pillow and this project. The reader was trained on none of them.
"""

import io
import random
from pathlib import Path

import cv2
import numpy as np
import reportlab
from PIL import Image, ImageDraw, ImageFont

import dominosa
from benchmarks.marks import Style, marked
from dominosa import Puzzle
from dominosa.core.cells import Grid

_BUNDLED = Path(reportlab.__file__).with_name("fonts")
FONTS: list[Path | None] = [
    None,  # Pillow's own
    *(_BUNDLED / name for name in ("Vera.ttf", "VeraBd.ttf", "VeraIt.ttf")),
    *(_BUNDLED / f"{name:_<8}.pfb" for name in ("_a", "_ab", "_er", "_eb", "_ei", "com", "cob")),
    Path(dominosa.__file__).parent / "render" / "data" / "Lato-Regular.ttf",
]
_PROSE = "Page 12. Lay out all 28 tiles, from 0-0 to 6-6, using each once. It took us 45 minutes."
_PAGE = (1200, 1600)
_ORIENTATION = 0x0112
_TURNS = {
    3: Image.Transpose.ROTATE_180,
    6: Image.Transpose.ROTATE_90,
    8: Image.Transpose.ROTATE_270,
}


def typeface(path: Path | None, size: float) -> ImageFont.FreeTypeFont:
    font = ImageFont.load_default(size) if path is None else ImageFont.truetype(path, size)
    assert isinstance(font, ImageFont.FreeTypeFont)
    return font


def photo(
    seed: int, size: tuple[int, int] = _PAGE, style: Style | None = None
) -> tuple[bytes, Puzzle]:
    """A JPEG, and the 7x8 puzzle in it. With a style, some dominoes are marked."""
    chance = random.Random(seed)
    page, puzzle = _page(seed, style, chance)
    picture = Image.fromarray(_lit(_seen_askew(page, size, chance), chance))
    exif = Image.Exif()
    if turn := chance.choice([0, *_TURNS]):
        picture, exif[_ORIENTATION] = picture.transpose(_TURNS[turn]), turn
    stream = io.BytesIO()
    picture.save(stream, "JPEG", quality=chance.randint(60, 92), exif=exif)
    return stream.getvalue(), puzzle


def screenshot(seed: int, style: Style | None = None) -> tuple[bytes, Puzzle]:
    """The same page as a PNG, at half the size."""
    page, puzzle = _page(seed, style, random.Random(seed))
    stream = io.BytesIO()
    page.reduce(2).save(stream, "PNG", compress_level=1)
    return stream.getvalue(), puzzle


def _page(seed: int, style: Style | None, chance: random.Random) -> tuple[Image.Image, Puzzle]:
    puzzle = dominosa.generate(6, "easy", seed, verify=False)
    page, corner, cell = _printed(puzzle.grid, FONTS[seed % len(FONTS)], chance)
    if style is None:
        return page.convert("RGB"), puzzle
    slots = chance.sample(dominosa.solve(puzzle, "native").solution, chance.randint(2, 20))
    return marked(page, corner, cell, slots, style, seed), Puzzle(puzzle.grid, placed=slots)


def _printed(
    grid: Grid, font: Path | None, chance: random.Random
) -> tuple[Image.Image, complex, int]:
    """A page of prose with the grid ruled, framed or bare; its corner; and a cell's side."""
    page = Image.new("L", _PAGE, 245)
    pen = ImageDraw.Draw(page)
    cell, ink = chance.randint(55, 110), chance.randint(10, 70)
    left, top = (_PAGE[0] - 8 * cell) // 2, chance.randint(380, 520)
    pen.text((left, top - 90), f"Dominosa {chance.randint(1, 99)}", ink, typeface(font, 48))
    for y in [*range(100, top - 140, 40), *range(top + 7 * cell + 40, 1500, 40)]:
        words = chance.sample(_PROSE.split(), 17)
        pen.text((80, y), " ".join(words), ink, typeface(font, 27))
    ruling, grey = chance.choice(["ruled", "ruled", "framed", "bare"]), chance.randint(ink, 180)
    digits = typeface(font, cell * chance.uniform(0.45, 0.72))
    for row, numbers in enumerate(grid):
        for column, number in enumerate(numbers):
            x, y = left + column * cell, top + row * cell
            if ruling == "ruled":
                pen.rectangle((x, y, x + cell + 1, y + cell + 1), outline=grey, width=2)
            pen.text((x + cell / 2, y + cell / 2), str(number), ink, digits, anchor="mm")
    if ruling != "bare":
        pen.rectangle((left - 2, top - 2, left + 8 * cell + 3, top + 7 * cell + 3), None, ink, 5)
    return page, complex(left, top), cell


def _seen_askew(page: Image.Image, size: tuple[int, int], chance: random.Random) -> np.ndarray:
    """On a table, tilted by up to 15 degrees, with each corner moved by up to 9% of the width."""
    corners = np.array([0, 1, 1 + 1j * 4 / 3, 1j * 4 / 3])
    turn = chance.uniform(0.7, 1.05) * np.exp(1j * np.radians(chance.uniform(-15, 15)))
    moves = [complex(chance.uniform(-0.09, 0.09), chance.uniform(-0.09, 0.09)) for _ in corners]
    seen = ((corners - corners.mean() + moves) * turn + corners.mean()) * size[0]
    ends = (np.float32([points.real, points.imag]).T for points in (corners * _PAGE[0], seen))
    view = cv2.getPerspectiveTransform(*map(np.ascontiguousarray, ends))
    return cv2.warpPerspective(
        np.asarray(page), view, size, borderValue=[chance.randint(40, 160)] * 3
    )


def _lit(colours: np.ndarray, chance: random.Random) -> np.ndarray:
    """Blurred, under uneven warm light with a shadow across it, and grainy."""
    noise = np.random.default_rng(chance.getrandbits(32))
    size = colours.shape[1::-1]
    light = cv2.resize(noise.uniform(0.55, 1, (3, 3)), (60, 80), interpolation=cv2.INTER_CUBIC)
    edge = np.add.outer(np.arange(80) * chance.uniform(-1, 1), np.arange(60)) > chance.uniform(
        0, 90
    )
    light = cv2.resize(np.float32(light * (1 - chance.uniform(0, 0.35) * edge)), size)
    blurred = cv2.GaussianBlur(colours, (0, 0), chance.uniform(0.5, 1.7) * size[0] / _PAGE[0])
    grain = chance.uniform(1, 5) * noise.standard_normal(light.shape, np.float32)
    tinted = zip(cv2.split(blurred), (1, 0.96, 0.87), strict=True)
    return cv2.merge(
        [np.uint8((tint * (one * light + grain)).clip(0, 255)) for one, tint in tinted]
    )
