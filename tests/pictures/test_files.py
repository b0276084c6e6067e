"""The kinds of picture file, their limits, and damage."""

import random
import struct
import sys
import zlib

import cv2
import numpy as np
import pillow_heif
import pytest
from PIL import Image, ImageOps

from dominosa import InputError
from tests.pictures.drawing import clearly_read, encoded, found_in, puzzle, refusal, screenshot

pillow_heif.register_heif_opener()

SMALL = puzzle(3)
PICTURE = screenshot(SMALL.grid)
FORMATS = ["PNG", "JPEG", "GIF", "WEBP", "HEIF"]


def on_nothing(colour):
    picture = Image.new("RGB", PICTURE.size, colour)
    picture.putalpha(ImageOps.invert(PICTURE.convert("L")))
    return picture


@pytest.mark.parametrize("format", FORMATS)
def test_formats(format):
    assert clearly_read(encoded(PICTURE, format)) == [SMALL]


@pytest.mark.parametrize(
    "data",
    [
        encoded(on_nothing("black")),
        encoded(on_nothing("white")),
        encoded(Image.fromarray(np.asarray(PICTURE.convert("L")).astype(np.uint16) * 250 + 900)),
        encoded(PICTURE.convert("CMYK"), "JPEG"),
    ],
    ids=["dark on nothing", "light on nothing", "16 bits", "CMYK"],
)
def test_modes(data):
    assert clearly_read(data) == [SMALL]


@pytest.mark.parametrize("format", ["JPEG", "HEIF"])
def test_exif_turns_pips_which_have_no_way_up(format):
    exif = Image.Exif()
    exif[0x0112] = 6
    lying = screenshot(SMALL.grid, pips=True, ruled=True, cell=48).rotate(90, expand=True)
    assert clearly_read(encoded(lying, format, exif=exif.tobytes())) == [SMALL]


@pytest.mark.parametrize("side", [9_000, 60_000])
def test_too_many_pixels_are_refused_from_the_header(side):
    png = encoded(PICTURE)
    header = b"IHDR" + struct.pack(">II", side, side) + png[24:29]
    assert "70 megapixels" in refusal(
        png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]
    )


def test_a_jpeg_may_have_more_pixels():
    jpeg = encoded(PICTURE, "JPEG")
    at = jpeg.index(b"\xff\xc0") + 5
    assert "210 megapixels" in refusal(
        jpeg[:at] + struct.pack(">HH", 15_000, 15_000) + jpeg[at + 4 :]
    )


@pytest.mark.parametrize("size", [(1, 1), (1, 5000), (40_000, 3), (40_000, 101)])
def test_odd_sizes(size):
    assert "no whole Dominosa grid" in refusal(Image.new("L", size))


@pytest.mark.parametrize("format", FORMATS)
def test_damage_gives_an_error_a_warning_or_the_puzzle(format):
    data, chance = encoded(PICTURE, format), random.Random(1)
    assert "damaged" in refusal(data[: len(data) // 2])
    for _ in range(4):
        spoilt = bytearray(data)
        spoilt[chance.randrange(12, len(data))] ^= 0xFF
        for found in found_in(bytes(spoilt)):
            assert isinstance(found, InputError) or found.doubts or found.puzzle.grid == SMALL.grid


def test_without_the_extra_the_error_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "cv2", None)
    assert "pip install 'dominosa[pictures]'" in refusal(PICTURE)


def test_opencv_keeps_to_one_thread_on_any_machine():
    cv2.setNumThreads(64)
    assert clearly_read(PICTURE) == [SMALL]
    assert cv2.getNumThreads() == 1


def _opencv_out_of_memory():
    error = cv2.error("Failed to allocate")
    error.code = cv2.Error.StsNoMem
    return error


@pytest.mark.parametrize(
    ("step", "error"),
    [("decoding._reduced", MemoryError()), ("image.find_ink", _opencv_out_of_memory())],
)
def test_a_lack_of_memory_is_not_blamed_on_the_picture(monkeypatch, step, error):
    def fail(*args):
        raise error

    monkeypatch.setattr(f"dominosa.pictures.{step}", fail)
    assert "not enough memory" in refusal(PICTURE)
