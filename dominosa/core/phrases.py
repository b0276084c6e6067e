"""Words as data. A language is a folder of TOML files in `languages`, or one file of the user's."""

import os
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, partial
from pathlib import Path
from string import Formatter
from typing import Any, NamedTuple, Self

from dominosa.core.errors import InputError, located
from dominosa.core.files import PathLike, read_text
from dominosa.core.limits import check_version

VERSION = 1
ENGLISH = "en"

_FOLDER = Path(__file__).with_name("languages")
_SINGULAR = "_one"


class Phrase(str):
    """English text that remembers its key and values, so that any language can say it again.

    A value is a number, text, a `Listing` or another phrase.
    """

    key: str
    values: Mapping[str, object]

    def __new__(cls, key: str, /, **values: object) -> Self:
        phrase = super().__new__(cls, load_language(ENGLISH).say(key, **values))
        phrase.key, phrase.values = key, values
        return phrase

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Phrase, self.key, **self.values), ()


class Listing(NamedTuple):
    """`a, b and c`, or with the conjunction "or"; with `most=2`, `a, b and 1 more`."""

    items: tuple[object, ...]
    conjunction: str = "and"
    most: int | None = None


class Language:
    def __init__(self, phrases: Mapping[str, str], fallback: "Language | None" = None) -> None:
        self.phrases = phrases
        self._fallback = fallback

    def say(self, key: str, /, **values: object) -> str:
        """Where the value `count` is 1, a phrase `KEY_one` stands in if the language has one."""
        filled = {name: self._filling(name, value) for name, value in values.items()}
        return self._template(key, values.get("count") == 1).format(**filled)

    def tell(self, value: object) -> str:
        """A phrase or a listing in this language, and anything else as it prints."""
        if isinstance(value, Phrase):
            return self.say(value.key, **value.values)
        return self._listed(value) if isinstance(value, Listing) else str(value)

    def count(self, number: int) -> str:
        return f"{number:,}".replace(",", self.say("page.thousands"))

    def _filling(self, gap: str, value: object) -> str:
        """A gap whose name has a capital letter starts a sentence."""
        text = self.count(value) if gap == "count" and isinstance(value, int) else self.tell(value)
        return text[:1].upper() + text[1:] if gap[0].isupper() else text

    def _template(self, key: str, is_one: bool) -> str:
        if key not in self.phrases and self._fallback:
            return self._fallback._template(key, is_one)
        return self.phrases.get(key + _SINGULAR * is_one, self.phrases[key])

    def _listed(self, listing: Listing) -> str:
        words = list(map(self.tell, listing.items[: listing.most]))
        if rest := len(listing.items) - len(words):
            words.append(self.say("list.more", number=self.count(rest)))
        if len(words) < 2:
            return "".join(words)
        return self.say(f"list.{listing.conjunction}", first=", ".join(words[:-1]), last=words[-1])


def language_codes() -> list[str]:
    return sorted(path.name for path in _FOLDER.iterdir())


def is_language_file(name: PathLike) -> bool:
    """A code is never taken for a file: write ./de for that."""
    return os.fspath(name).lower() not in language_codes()


def load_language(name: PathLike) -> Language:
    """The language of a code or of a file. English fills in for what it leaves out."""
    if name == ENGLISH or not is_language_file(name):
        return _shipped(os.fspath(name).lower())
    if not os.path.lexists(name):
        raise InputError(
            f"{os.fspath(name)!r} is not a language; choose from {', '.join(language_codes())}, "
            "or name a file of your own wording"
        )
    text = read_text(name)
    with located(name):
        return _own_wording(text)


@cache
def _shipped(code: str) -> Language:
    texts = [path.read_text("utf-8") for path in sorted((_FOLDER / code).glob("*.toml"))]
    phrases = {key: phrase for text in texts for key, phrase in _flattened(_tables(text))}
    return Language(phrases, None if code == ENGLISH else _shipped(ENGLISH))


@cache
def _own_wording(text: str) -> Language:
    tables, english = _tables(text), _shipped(ENGLISH)
    check_version(tables.pop("version", VERSION), VERSION)
    phrases = dict(_flattened(tables))
    for key, phrase in phrases.items():
        model = english.phrases.get(key.removesuffix(_SINGULAR))
        if model is None:
            raise InputError(f"there is no phrase {key}")
        with located(key):
            _check_gaps(phrase, gaps(model))
    return Language(phrases, english)


def _tables(text: str) -> dict[str, Any]:
    import tomllib

    try:
        return tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"this is not valid TOML: {error}") from None


def _flattened(tables: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    for name, table in tables.items():
        if not isinstance(table, dict):
            raise InputError(f"{name} must stand in a table, such as [page]")
        yield from ((f"{name}.{key}", phrase) for key, phrase in table.items())


def gaps(phrase: str) -> set[str]:
    """All that stands in braces."""
    return {
        name + (f"!{conversion}" if conversion else "") + (f":{form}" if form else "")
        for _, name, form, conversion in Formatter().parse(phrase)
        if name is not None
    }


def _check_gaps(phrase: object, allowed: Iterable[str]) -> None:
    if not isinstance(phrase, str):
        raise InputError("a phrase is text in quotes")
    try:
        strangers = gaps(phrase).difference(allowed)
    except ValueError:
        raise InputError("a brace is left open; write {{ or }} for a brace itself") from None
    if strangers:
        names = ", ".join(f"{{{name}}}" for name in sorted(allowed)) or "none"
        raise InputError(f"it has no gap {{{min(strangers)}}}; its gaps are {names}")
