"""Looking for grids in text whose characters have places."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dominosa.core.limits import MAX_ORDER
from dominosa.pictures.guesses import Guess
from dominosa.pictures.lattice import Mark, find_lattices
from dominosa.pictures.sightings import Sightings

_NEXT_CHARACTER = 1.2  # from middle to middle, in widths


class Character(NamedTuple):
    """`direction` is the way that its line runs, and has length 1."""

    text: str
    centre: complex
    width: float
    height: float
    direction: complex


def look(characters: Sequence[Character], sightings: Sightings) -> None:
    """`characters` are the letters and digits, in the order in which they were set."""
    words = [word for word in _words(characters) if all(one.text.isdecimal() for one in word)]
    _look(words, sightings)
    if not sightings.has_puzzle:  # rows may be packed, with no spaces
        _look([[digit] for word in words for digit in word], sightings)


def _words(characters: Sequence[Character]) -> Iterator[list[Character]]:
    word: list[Character] = []
    for character in characters:
        if word:
            reach = _NEXT_CHARACTER * (word[-1].width + character.width) / 2
            if abs(character.centre - word[-1].centre) > reach:
                yield word
                word = []
        word.append(character)
    if word:
        yield word


def _look(words: list[list[Character]], sightings: Sightings) -> None:
    words = [word for word in words if len(word) <= len(str(MAX_ORDER))]
    marks = [Mark((word[0].centre + word[-1].centre) / 2, word[0].height) for word in words]
    for lattice in find_lattices(marks):
        turn = lattice.facing(
            sum(words[index][0].direction for index in lattice.marks.values()) or 1
        )
        guesses = {
            cell: Guess({int("".join(digit.text for digit in words[index])): 0})
            for cell, index in turn.marks.items()
        }
        sightings.add(turn, guesses)
