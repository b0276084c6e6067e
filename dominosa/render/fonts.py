"""The font that text is measured and embedded in."""

import unicodedata
from functools import cache, lru_cache
from pathlib import Path

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from dominosa.core.errors import InputError
from dominosa.core.files import PathLike

_DATA = Path(__file__).with_name("data")
_TALLEST_DIGIT = 0.73  # for old fonts, which state no cap height


class Typeface:
    """A regular and a bold TrueType font. Lengths are for text of size 1."""

    def __init__(self, regular: Path, bold: Path) -> None:
        self._fonts = (_register(regular), _register(bold))
        face = self._fonts[0].face
        self.family = bytes(face.familyName).decode(errors="replace")
        self.has_bold = bold != regular
        self.cap_height = min(face.capHeight / 1000, _TALLEST_DIGIT)
        self.width = lru_cache(maxsize=4096)(self._width)
        self.digit_width = max(self.width(digit) for digit in "0123456789")

    def name(self, bold: bool = False) -> str:
        """What ReportLab knows the font by."""
        return self._fonts[bold].fontName

    def _width(self, text: str, bold: bool = False) -> float:
        """All text passes through here, so no missing character can print as a box."""
        font = self._fonts[bold]
        for character in text:
            code = ord(character)
            if not font.face.charToGlyph.get(code) or unicodedata.category(character) == "Cc":
                name = f"U+{code:04X} {unicodedata.name(character, '')}".strip()
                raise InputError(
                    f"the font {self.family} has no {character!r} ({name}), used in {text[:40]!r}; "
                    "change the text or choose another font"
                )
        return font.stringWidth(text, 1)


def load_typeface(path: PathLike | None = None) -> Typeface:
    """The font in a file, which then serves for bold too, or else the one that is shipped."""
    if path is None:
        return _typeface(_DATA / "Lato-Regular.ttf", _DATA / "Lato-Bold.ttf")
    if not Path(path).is_file():
        raise InputError(f"{path}: there is no such font file")
    return _typeface(Path(path).resolve(), Path(path).resolve())


_typeface = cache(Typeface)


@cache
def _register(path: Path) -> TTFont:
    try:
        with path.open("rb") as stream:
            font = TTFont(str(path), stream)
        font.face.makeSubset([ord("0")])
    except Exception as error:  # a damaged file fails anywhere in the parser, with any error
        reason = str(error).rpartition('": ')[2]
        raise InputError(
            f"{path}: cannot embed this font ({reason}); choose a TrueType (.ttf) file"
        ) from None
    pdfmetrics.registerFont(font)
    return font
