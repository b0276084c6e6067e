"""What a message holds besides its words: the options that it names, and its places."""

from typing import Any, NamedTuple, Self


class NamedOption(NamedTuple):
    """An option in a message, perhaps with a setting to try. Each front end words it its way."""

    name: str
    setting: object = None

    def __str__(self) -> str:
        """As a keyword in Python."""
        if self.setting is None:
            return f"`{self.name}`"
        return f"`{self.name}={self.setting!r}`"


class Line(NamedTuple):
    """A place in a file, counted from 1."""

    number: int

    def __str__(self) -> str:
        return f"line {self.number}"


class InSection(NamedTuple):
    """A place in a book's recipe, counted from 1."""

    number: int

    def __str__(self) -> str:
        return f"section {self.number}"


class Placed(str):
    """`place: message` in English, which remembers both parts.

    A place is a file's name, a `Line`, an `InSection`, a `NamedOption` or a phrase.
    """

    place: object
    message: str

    def __new__(cls, place: object, message: str) -> Self:
        name = place.name if isinstance(place, NamedOption) else place
        placed = super().__new__(cls, f"{name}: {message}")
        placed.place = place
        placed.message = message
        return placed

    def __reduce__(self) -> tuple[Any, ...]:
        return Placed, (self.place, self.message)


def at(place: object, message: str) -> str:
    """The message with its place in front, if it has one. An f-string would flatten it."""
    return Placed(place, message) if place else message


def about(option: str, message: str) -> str:
    """The message, placed at the option whose value is at fault."""
    return Placed(NamedOption(option), message)


def places_of(message: str) -> list[object]:
    """From the outermost, such as the file, inwards."""
    if isinstance(message, Placed):
        return [message.place, *places_of(message.message)]
    return []
