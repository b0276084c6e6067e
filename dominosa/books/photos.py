"""A user's image, made fit for print: whole, in sRGB and without transparency."""

import io
import math
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageCms, ImageOps

from dominosa.core.errors import InputError, located
from dominosa.core.files import read_bytes
from dominosa.core.phrases import Phrase
from dominosa.render.shapes import INCH, Colour, Photo, Size

_ADVISED_DPI = 300
_MOST_DPI = 600


class _Fitted(NamedTuple):
    photo: Photo
    dpi: float


def fitted_photo(path: str, room: Size, ground: Colour, warn: Callable[[str], None]) -> Photo:
    """As large as the room allows, and in its middle."""
    data = read_bytes(path)
    with located(path):
        photo, dpi = _fitted(data, room, ground)
    if dpi < _ADVISED_DPI:
        enough = math.ceil(photo.width / INCH * _ADVISED_DPI)
        warn(Phrase("recipe.blurred", file=path, dpi=round(dpi), pixels=enough))
    return photo


@lru_cache(maxsize=32)  # a book is laid out many times before it is drawn
def _fitted(data: bytes, room: Size, ground: Colour) -> _Fitted:
    try:
        with Image.open(io.BytesIO(data)) as opened:
            image = _in_srgb(ImageOps.exif_transpose(opened))
    except MemoryError:
        raise
    except Exception:  # a damaged file fails anywhere in its decoder, with any error
        raise InputError(Phrase("recipe.not_image")) from None
    dpi = INCH * max(image.width / room.width, image.height / room.height)
    width, height = (pixels * INCH / dpi for pixels in image.size)
    image.thumbnail((room.width / INCH * _MOST_DPI, room.height / INCH * _MOST_DPI))
    flat = Image.new("RGB", image.size, tuple(round(255 * part) for part in ground))
    flat.paste(image, mask=image)
    stream = io.BytesIO()
    flat.save(stream, "JPEG", quality=95, subsampling=0)
    x = (room.width - width) / 2
    y = (room.height - height) / 2
    return _Fitted(Photo(x, y, width, height, stream.getvalue()), dpi)


def _in_srgb(image: Image.Image) -> Image.Image:
    """As RGBA. The cover has no colour profile, so the image's own is applied to it."""
    profile = image.info.get("icc_profile")
    if image.mode.startswith("I"):  # 16 bits of grey, which Pillow would clip to 8
        image = image.convert("I").point(lambda grey: grey / 257).convert("L")
    plain = image.convert("RGBA")
    if not profile:
        return plain
    inks = image.convert({"LA": "L", "L": "L", "CMYK": "CMYK"}.get(image.mode, "RGB"))
    with suppress(ImageCms.PyCMSError):  # viewers also ignore a profile that is damaged
        srgb = ImageCms.createProfile("sRGB")
        if colours := ImageCms.profileToProfile(inks, io.BytesIO(profile), srgb, outputMode="RGB"):
            return Image.merge("RGBA", (*colours.split(), plain.getchannel("A")))
    return plain
