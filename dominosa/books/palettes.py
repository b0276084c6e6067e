"""The colours of a cover, all made from the one that is chosen."""

import colorsys
from typing import NamedTuple

from dominosa.render.shapes import Colour

_AMBER, _CORAL, _MINT, _NAVY = "#ffc233", "#f2614b", "#2fb5a5", "#14304f"
# The ground, the accent, and a third colour for dominoes.
COLOURS = {
    "navy": (_NAVY, _AMBER, _CORAL),
    "teal": ("#0b5963", _AMBER, _CORAL),
    "green": ("#1c4f36", _AMBER, _CORAL),
    "red": ("#a8231f", _AMBER, _NAVY),
    "plum": ("#4a1f52", _AMBER, _MINT),
    "black": ("#1d1f24", _AMBER, _CORAL),
    "yellow": ("#ffcd3c", "#b3261e", _MINT),
    "cream": ("#f1e4c8", "#b3261e", _MINT),
}
_IVORY, _CHARCOAL = (1.0, 0.98, 0.93), (0.09, 0.11, 0.16)


class Palette(NamedTuple):
    ground: Colour
    accent: Colour
    third: Colour
    paper: Colour = _IVORY
    dark: Colour = _CHARCOAL

    @property
    def text(self) -> Colour:
        return ink_on(self.ground)

    @property
    def soft(self) -> Colour:
        return mixed(self.text, self.ground, 0.16)

    @property
    def line(self) -> Colour:
        return mixed(self.ground, self.text, 0.3)

    @property
    def halo(self) -> Colour:
        """The ground made lighter, but no greyer."""
        hue, lightness, saturation = colorsys.rgb_to_hls(*self.ground)
        return colorsys.hls_to_rgb(hue, min(1, lightness + 0.09), saturation)

    @property
    def shadow(self) -> Colour:
        return mixed(self.ground, (0, 0, 0), 0.4 if self.text == self.paper else 0.2)


def palette_of(name: str) -> Palette:
    """`name` is one of COLOURS, or a colour written #rrggbb."""
    if name in COLOURS:
        return Palette(*map(_parsed, COLOURS[name]))
    ground = _parsed(name)
    accent = _AMBER if ink_on(ground) == _IVORY else _NAVY
    return Palette(ground, _parsed(accent), _parsed(_CORAL))


def ink_on(ground: Colour) -> Colour:
    """Light or dark, whichever stands out more."""
    red, green, blue = (part**2.2 for part in ground)
    return _CHARCOAL if 0.21 * red + 0.72 * green + 0.07 * blue > 0.3 else _IVORY


def mixed(one: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (a + share * (b - a) for a, b in zip(one, other, strict=True))
    return red, green, blue


def _parsed(code: str) -> Colour:
    red, green, blue = (part / 255 for part in bytes.fromhex(code[1:]))
    return red, green, blue
