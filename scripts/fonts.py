"""The freely licensed fonts that the networks learn from, by their Debian packages.

The tests and benchmarks use none of these.
"""

import sys
from functools import cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

FONTS = {
    "fonts-adf-gillius": "GilliusADF-*.otf",
    "fonts-anonymous-pro": "Anonymous Pro.ttf",
    "fonts-b612": "B612*-[RB]*[rd].otf",
    "fonts-cabin": "Cabin-[RB]*[rd].otf",
    "fonts-cantarell": "Cantarell-[RB]*.otf",
    "fonts-cmu": "cmun[borst][bmsx].ttf",
    "fonts-comfortaa": "Comfortaa-*.ttf",
    "fonts-comic-neue": "ComicNeue-[RB]*.otf",
    "fonts-crosextra-caladea": "Caladea-[RB]*.ttf",
    "fonts-crosextra-carlito": "Carlito-[RB]*.ttf",
    "fonts-dosis": "Dosis-Bo*.otf",
    "fonts-ebgaramond": "EBGaramond*-Regular.otf",
    "fonts-fanwood": "Fanwood*.otf",
    "fonts-firacode": "FiraCode-[RB]*.ttf",
    "fonts-gfs-didot": "GFSDidot*.otf",
    "fonts-go": "Go-[RBM]*.ttf",
    "fonts-goudybookletter": "GoudyBookletter1911.otf",
    "fonts-inconsolata": "Inconsolata.otf",
    "fonts-inter": "Inter-[RBT]*.otf",
    "fonts-jetbrains-mono": "JetBrainsMono-[RB]*.ttf",
    "fonts-junicode": "JunicodeTwoBeta-[RB]*[rd].otf",
    "fonts-karla": "Karla-*[rdt].otf",
    "fonts-league-spartan": "LeagueSpartan-[RBL]*.otf",
    "fonts-liberation": "Liberation*.ttf",
    "fonts-lindenhill": "LindenHill.otf",
    "fonts-linuxlibertine": "Lin*_R*.otf",
    "fonts-lmodern": "lm*10-[rb]*[rd].otf",
    "fonts-oldstandard": "OldStandard-*.ttf",
    "fonts-open-sans": "OpenSans-*[rdt].ttf",
    "fonts-oxygen": "Oxygen*.ttf",
    "fonts-paratype": "PT[FSM][57]5F.ttf",
    "fonts-play": "Play-*.ttf",
    "fonts-quicksand": "Quicksand-*.ttf",
    "fonts-roboto-slab": "RobotoSlab-*.otf",
    "fonts-roboto-unhinted": "Roboto*-[RBL]*[rdt].ttf",
    "fonts-sil-andika": "Andika-[RB]*.ttf",
    "fonts-sil-charis": "CharisSIL-*.ttf",
    "fonts-texgyre": "texgyre*-[rb]*[rd].otf",
    "fonts-vollkorn": "Vollkorn-[RB]*.ttf",
}
_SIZE = 48


def families_in(folder: Path) -> list[list[Path]]:
    families = [sorted(folder.rglob(pattern)) for pattern in FONTS.values()]
    if missing := [name for name, files in zip(FONTS, families, strict=True) if not files]:
        sys.exit(f"first: apt-get install {' '.join(missing)}")
    return families


@cache
def glyph(font: Path, text: str, feature: str) -> Image.Image:
    """A mask of the text, cut to its ink. `feature` is OpenType's, as for old-style digits."""
    picture = Image.new("L", (4 * _SIZE, 2 * _SIZE))
    pen = ImageDraw.Draw(picture)
    pen.text((_SIZE / 2, _SIZE / 4), text, 255, _typeface(font), features=[feature])
    return picture.crop(picture.getbbox())


@cache
def _typeface(path: Path) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, _SIZE)
