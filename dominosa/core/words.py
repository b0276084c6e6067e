"""Small pieces of English for messages."""

from collections.abc import Iterable


def plural(count: int, noun: str) -> str:
    """`1 tile`, `1,200 tiles`."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listing(words: Iterable[str], conjunction: str = "and", most: int | None = None) -> str:
    """`a, b and c`; with `most=2`, `a, b and 1 more`."""
    items = list(words)
    if most is not None and len(items) > most:
        items[most:] = [f"{len(items) - most:,} more"]
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}"
