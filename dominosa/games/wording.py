"""The rules of the games as phrases, which a rules card prints in any language."""

from itertools import count, takewhile

from dominosa.core.phrases import ENGLISH, Phrase, load_language


def numbered(stem: str) -> tuple[Phrase, ...]:
    """The phrases `STEM1`, `STEM2` and so on, as far as they go."""
    keys = (f"{stem}{number}" for number in count(1))
    return tuple(map(Phrase, takewhile(load_language(ENGLISH).phrases.__contains__, keys)))
