"""Train the network that reads numbers in pictures, and write dominosa/pictures/digits.npz.

Usage: python scripts/learn_digits.py [FOLDER]

It needs scikit-learn, and Debian's packages of the freely licensed fonts in FONTS, installed or
unpacked under FOLDER. The tests and benchmarks use none of these fonts.
"""

import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont
from sklearn.neural_network import MLPClassifier

from dominosa.pictures.digits import DIGIT_HEIGHT, NETWORK, NOT_A_NUMBER, WINDOW, shapes_in
from dominosa.pictures.lattice import Array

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
BATCHES, BATCH = 900, 250
SIZE = 64
NOT_NUMBERS = [*"AEFHKMNPRUVWXYacdefhkmnpruvwxy#%&*+=?<>", "of", "to", "in", "is", "an", "we"]
NOT_NUMBERS += [f"{low}-{high}" for high in range(7) for low in range(high)][::3]

random = np.random.default_rng(1)


def main(folder: str = "/usr/share/fonts") -> None:
    families = [sorted(Path(folder).rglob(pattern)) for pattern in FONTS.values()]
    if missing := [name for name, files in zip(FONTS, families, strict=True) if not files]:
        sys.exit(f"first: apt-get install {' '.join(missing)}")
    shapes, classes = zip(*(one for _ in range(BATCHES) for one in examples(families)), strict=True)
    network = MLPClassifier((192, 96), alpha=0.01, batch_size=256, random_state=1)
    inputs, outputs = np.array(shapes), np.array(classes)
    for rate in [1.5e-3] * 9 + [4e-4] * 4 + [1e-4] * 2:
        network.learning_rate_init = rate
        vars(network).pop("_optimizer", None)  # or it would keep the old rate
        network.partial_fit(inputs, outputs, classes=range(NOT_A_NUMBER + 1))
        for weights in network.coefs_:
            weights[abs(weights) < 1e-6] = 0  # subnormal numbers are slow
        print(f"loss {network.loss_:.4f}", flush=True)
    layers = zip(network.coefs_, network.intercepts_, strict=True)
    np.savez_compressed(NETWORK, *(np.vstack(layer).astype(np.float16) for layer in layers))


def examples(families: list[list[Path]]) -> Iterator[tuple[Array, int]]:
    """Shapes as the reader cuts them out of spoilt print, with their classes."""
    pictures, classes = zip(*(subject(families) for _ in range(BATCH)), strict=True)
    for index, shape in shapes_in(np.array(list(map(spoilt, pictures))), WINDOW[1]):
        yield shape, classes[index]


def subject(families: list[list[Path]]) -> tuple[Array, int]:
    files = families[random.integers(len(families))]
    font = files[random.integers(len(files))]
    style = random.choice(["lnum", "onum", "zero", "tnum"], p=[0.45, 0.25, 0.1, 0.2])
    kind = random.random()
    if kind < 0.005:
        return cv2.circle(np.zeros((SIZE, SIZE), np.uint8), (32, 32), 29, 255, -1), NOT_A_NUMBER
    if kind < 0.08:
        return drawn(font, random.choice(NOT_NUMBERS), "lnum"), NOT_A_NUMBER
    if kind < 0.16:
        number = int(random.integers(10))
        turns = random.choice([1, 2, 3] if number in (2, 3, 4, 5, 7) else [1, 3])
        if number or style != "onum":
            return np.rot90(drawn(font, str(number), style), turns), NOT_A_NUMBER
    number = int(random.integers(10) if kind < 0.55 else random.integers(10, NOT_A_NUMBER))
    return drawn(font, str(number), style), number


@cache
def typeface(path: Path) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, SIZE)


@cache
def drawn(font: Path, text: str, style: str) -> Array:
    picture = Image.new("L", (3 * SIZE, 2 * SIZE))
    ImageDraw.Draw(picture).text((SIZE / 2, SIZE / 4), text, 255, typeface(font), features=[style])
    return np.pad(np.array(picture.crop(picture.getbbox())), 3)


def spoilt(picture: Array) -> Array:
    """A window with the picture in it: bent, thicker or thinner, coarse, blurred or noisy."""
    weight = random.choice([-2, 1, 1, 1, 2, 3])
    thicken = cv2.dilate if weight > 0 else cv2.erode
    picture = thicken(np.ascontiguousarray(picture), np.ones((abs(weight),) * 2, np.uint8))
    scale = 2 * DIGIT_HEIGHT * random.uniform(0.8, 1.2) / (len(picture) - 6)
    stretch = np.diag([random.uniform(0.82, 1.2), 1])
    bend = scale * (stretch + random.normal(0, [[0, 0.06], [0.03, 0]]))
    shift = WINDOW[::-1] - bend @ picture.shape[::-1] / 2 + random.normal(0, 1.5, 2)
    large = cv2.warpAffine(picture, np.c_[bend, shift], (2 * WINDOW[1], 2 * WINDOW[0]))
    fineness = min(1, random.uniform(0.3, 1.3)) / 2
    small = cv2.resize(large, None, fx=fineness, fy=fineness, interpolation=cv2.INTER_AREA) / 255
    small = cv2.GaussianBlur(small, (0, 0), 0.05 + 5 * fineness * random.random() ** 2)
    contrast = random.uniform(90, 220)
    small = 235 - contrast * small ** random.uniform(0.7, 1.3)
    small += random.normal(0, contrast * 0.04 * random.random() ** 2, small.shape)
    small = small.clip(0, 255).astype(np.uint8)
    if random.random() < 0.25:
        _, jpeg = cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, random.integers(40, 90)])
        small = cv2.imdecode(jpeg, cv2.IMREAD_GRAYSCALE)
    return cv2.resize(small, WINDOW[::-1], interpolation=cv2.INTER_CUBIC)


if __name__ == "__main__":
    main(*sys.argv[1:])
