"""The choices that hold for a whole document, and text set by them."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from dominosa.core.errors import InputError
from dominosa.core.phrases import Language, Phrase
from dominosa.render.fonts import Typeface
from dominosa.render.shapes import BLACK, CENTRE, LEFT, Drawing, Ink, Text

SMALLEST_TEXT = 7.0
LARGE_PRINT_TEXT = 16.0

_LEADING = 1.3
_HEADLINE_LEADING = 1.2
_MOST_HEADLINE_LINES = 4
_LONGEST_TITLE = 1000  # characters; trying to fit a longer one would only take time


@dataclass(frozen=True)
class Style:
    typeface: Typeface
    language: Language
    pips: bool = False
    large_print: bool = False
    checklist: bool = True
    markdown: bool = False

    @property
    def smallest_text(self) -> float:
        return LARGE_PRINT_TEXT if self.large_print else SMALLEST_TEXT

    def size(self, size: float) -> float:
        """A text size, raised if large print calls for it."""
        return max(size, self.smallest_text)

    def centred(
        self, x: float, y: float, text: str, size: float, bold: bool = False, ink: Ink = BLACK
    ) -> Text:
        """Digits or capitals with their middle at a point."""
        return Text(x, y + size * self.typeface.cap_height / 2, text, size, 0.5, bold, ink)

    def label(self, text: str, size: float, bold: bool = False, ink: Ink = BLACK) -> Drawing:
        """One line, as wide as its text."""
        text = tidy(text)
        size = self.size(size)
        width = self.typeface.inked_width(text, bold) * size
        return self._lines([text], width, size, LEFT, bold, ink)

    def paragraph(
        self,
        text: str,
        width: float,
        size: float,
        align: float = LEFT,
        bold: bool = False,
        ink: Ink = BLACK,
        leading: float = _LEADING,
    ) -> Drawing:
        size = self.size(size)
        lines = self.wrap(text, width, size, bold)
        if align == CENTRE:
            lines = self._evened(text, lines, width, size, bold)
        return self._lines(lines, width, size, align, bold, ink, leading)

    def headline(
        self,
        text: str,
        width: float,
        size: float,
        align: float = LEFT,
        lines: int = 1,
        ink: Ink = BLACK,
        leading: float = _HEADLINE_LEADING,
    ) -> Drawing:
        """Bold text, shrunk by up to a half to take so many lines, and past that wrapped."""
        check_title(text)
        smallest, typed = self.size(size / 2), len(typed_lines(text))
        while size > smallest and not self._fits(text, width, size, max(lines, typed), bold=True):
            size -= 1
        wrapped = self.wrap(text, width, self.size(size), bold=True)
        if len(wrapped) > lines + _MOST_HEADLINE_LINES:
            raise too_long(text)
        return self._lines(wrapped, width, self.size(size), align, True, ink, leading)

    def wrap(self, text: str, width: float, size: float, bold: bool = False) -> list[str]:
        """Lines no wider than `width`. Line breaks stay, and only a wider word is broken."""
        lines: list[str] = []
        for typed in typed_lines(text):
            for index, word in enumerate(typed.split(" ")):
                if index and self.typeface.inked_width(f"{lines[-1]} {word}", bold) * size <= width:
                    lines[-1] += f" {word}"
                else:
                    lines += self._pieces(word, width / size, bold)
        return lines

    def _evened(
        self, text: str, lines: list[str], width: float, size: float, bold: bool
    ) -> list[str]:
        """The same words on as many lines, but with no stub of a line at the end."""
        count = len(lines)
        while count > 1 and (width := width - size) > 0:
            if not self._fits(text, width, size, count, bold):
                break
            lines = self.wrap(text, width, size, bold)
        return lines

    def _fits(self, text: str, width: float, size: float, lines: int, bold: bool) -> bool:
        wrapped = self.wrap(text, width, size, bold)
        return len(wrapped) <= lines and " ".join(wrapped) == tidy(text)

    def _pieces(self, word: str, room: float, bold: bool) -> Iterator[str]:
        piece = ""
        for character in word:
            if piece and self.typeface.inked_width(piece + character, bold) > room:
                yield piece
                piece = ""
            piece += character
        self.typeface.width(piece, bold)
        yield piece

    def _lines(
        self,
        lines: list[str],
        width: float,
        size: float,
        align: float,
        bold: bool,
        ink: Ink,
        leading: float = _LEADING,
    ) -> Drawing:
        """No ink leaves the drawing, since a margin may begin at its edge."""
        lines = list(filter(None, lines))
        if not lines:
            return Drawing(width, 0)
        pitch = size * leading
        usual_baseline = (pitch + size * self.typeface.cap_height) / 2
        above, _ = self.typeface.reach(lines[0], bold)
        _, below = self.typeface.reach(lines[-1], bold)
        baseline = max(usual_baseline, size * above)
        shapes = []
        for index, line in enumerate(lines):
            left, right = self.typeface.overhang(line, bold)
            x = width * align + size * (left * (1 - align) - right * align)
            shapes.append(Text(x, index * pitch + baseline, line, size, align, bold, ink))
        foot = max(pitch - usual_baseline, size * below)
        return Drawing(width, shapes[-1].y + foot, tuple(shapes))


def tidy(text: str) -> str:
    """Text on one line, with each accent joined to its letter. A no-break space stays."""
    spaced = " ".join(text.replace("\t", " ").splitlines())
    return unicodedata.normalize("NFC", " ".join(filter(None, spaced.split(" "))))


def typed_lines(text: str) -> list[str]:
    return list(filter(None, map(tidy, text.splitlines())))


def check_title(title: str) -> None:
    if len(title) > _LONGEST_TITLE:
        raise too_long(title)


def too_long(title: str) -> InputError:
    return InputError(Phrase("fit.title", title=repr(title[:30] + "...")))
