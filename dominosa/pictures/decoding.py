"""From a picture's file to its pixels, within the limits."""

import io
import math
import warnings

import numpy as np
from PIL import Image, ImageOps, ImageStat, JpegImagePlugin

from dominosa.core.errors import InputError, LimitError
from dominosa.core.phrases import Phrase

MAX_PIXELS = 70_000_000
MAX_JPEG_PIXELS = 210_000_000
"""Higher, since a JPEG can be decoded at a fraction of its size."""
WORKING_PIXELS = 9_000_000
"""A 4K screen is read whole, since its digits may be small."""


def decode(data: bytes, format: str) -> Image.Image:
    """The picture in RGB, upright, and scaled down if it is large."""
    try:
        with warnings.catch_warnings(action="ignore"):  # of odd metadata, and of sizes
            picture = _open(data, format)
            shrinkage = math.ceil(math.sqrt(picture.width * picture.height / WORKING_PIXELS))
            size = math.ceil(picture.width / shrinkage), math.ceil(picture.height / shrinkage)
            picture.draft("RGB", size)
            ImageOps.exif_transpose(picture, in_place=True)
            return _opaque(_reduced(picture))
    except Image.DecompressionBombError:
        raise _too_large(MAX_PIXELS, format) from None
    except (LimitError, ImportError, MemoryError):
        raise
    except Exception:  # a damaged file fails anywhere in a decoder, with any error
        raise InputError(Phrase("picture.damaged", format=format)) from None


def _open(data: bytes, format: str) -> Image.Image:
    stream = io.BytesIO(data)
    picture: Image.Image
    if format == "JPEG":  # Image.open has a limit of its own, which phones exceed
        picture = JpegImagePlugin.JpegImageFile(stream)
    elif format == "HEIC":
        from pi_heif import HeifImageFile

        picture = HeifImageFile(stream)
    else:
        picture = Image.open(stream, formats=[format.upper()])
    is_scalable = format == "JPEG" and not picture.info.get("progressive")
    most = MAX_JPEG_PIXELS if is_scalable else MAX_PIXELS
    if picture.width * picture.height > most:
        raise _too_large(most, format)
    return picture


def _too_large(most: int, format: str) -> LimitError:
    return LimitError(Phrase("picture.large", format=format, most=most // 10**6))


def _reduced(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith("I"):  # 16 bits of grey, which converting would clip
        picture = Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
    mode = "RGBA" if picture.has_transparency_data else "RGB"
    picture = picture if picture.mode == mode else picture.convert(mode)
    return picture.reduce(math.ceil(math.sqrt(picture.width * picture.height / WORKING_PIXELS)))


def _opaque(picture: Image.Image) -> Image.Image:
    """What is transparent becomes white, or black if all that is drawn is light."""
    if picture.mode == "RGB":
        return picture
    alpha = picture.getchannel("A")
    darkest, _ = ImageStat.Stat(picture.convert("L"), alpha.point(lambda a: a > 127)).extrema[0]
    ground = Image.new("RGB", picture.size, "black" if darkest > 160 else "white")
    ground.paste(picture, mask=alpha)
    return ground
