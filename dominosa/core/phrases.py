"""Words as data. A language is a folder of TOML files in `languages`, or one file of the user's."""

import datetime
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, partial
from pathlib import Path
from string import Formatter
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from dominosa.core.errors import InputError, located
from dominosa.core.files import PathLike, read_text
from dominosa.core.limits import check_version

if TYPE_CHECKING:
    from babel import Locale

VERSION = 1
ENGLISH = "en"

_FOLDER = Path(__file__).with_name("languages")
_ENGLISH_LOCALE = "en_GB"
_PLURAL_FORM = re.compile("_(zero|one|two|few|many|other)$")
# Babel ignores CLDR's minimumGroupingDigits, by which these write 1000 but 10 000.
_GROUPED_FROM = {"es": 10_000, "pl": 10_000}
# A language may have these, though English does not.
_DATE_PHRASES = {
    **dict.fromkeys(("date.first", "date.other"), "{day} {month} {year}"),
    **{f"month.{number}": "" for number in range(1, 13)},
}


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
    """Phrases, and a locale for lists, numbers, plural forms and dates.

    A phrase such as `list.and` or `month.1` overrules the locale. Babel takes 35 ms to load, so
    English is said without it, but for dates.
    """

    def __init__(self, phrases: Mapping[str, str], fallback: "Language | None" = None) -> None:
        self.phrases = phrases
        self._fallback = fallback
        self._code = phrases.get("locale.code", _ENGLISH_LOCALE)

    def say(self, key: str, /, **values: object) -> str:
        """The value `count` chooses a plural form such as `KEY_one`, if the phrase has that."""
        filled = {name: self._filling(name, value) for name, value in values.items()}
        return self._template(key, values.get("count")).format(**filled)

    def tell(self, value: object) -> str:
        """A phrase or a listing in this language, and anything else as it prints."""
        if isinstance(value, Phrase):
            return self.say(value.key, **value.values)
        return self._listed(value) if isinstance(value, Listing) else str(value)

    def count(self, number: int) -> str:
        if "page.thousands" in self.phrases:
            return f"{number:,}".replace(",", self.say("page.thousands"))
        from babel.numbers import format_decimal

        locale = _locale(self._code)
        is_grouped = number >= _GROUPED_FROM.get(locale.language, 0)
        written = format_decimal(number, locale=locale, group_separator=is_grouped)
        return written.replace("\N{NARROW NO-BREAK SPACE}", "\xa0")  # which many fonts lack

    def date(self, day: datetime.date) -> str:
        from babel.dates import format_date

        locale = _locale(self._code)
        usual_month = format_date(day, "MMMM", locale)
        month = self.say(key) if (key := f"month.{day.month}") in self.phrases else usual_month
        if (key := "date.first" if day.day == 1 else "date.other") in self.phrases:
            return self.say(key, day=day.day, month=month, year=day.year)
        return format_date(day, "long", locale).replace(usual_month, month)

    def _filling(self, gap: str, value: object) -> str:
        """A gap whose name has a capital letter starts a sentence."""
        text = self.count(value) if gap == "count" and isinstance(value, int) else self.tell(value)
        return text[:1].upper() + text[1:] if gap[0].isupper() else text

    def _template(self, key: str, count: object) -> str:
        if isinstance(count, int) and (form := f"{key}_{self._plural_form(count)}") in self.phrases:
            return self.phrases[form]
        if key not in self.phrases and self._fallback:
            return self._fallback._template(key, count)  # noqa: SLF001 (our own)
        return self.phrases[key]

    def _plural_form(self, count: int) -> str:
        if self._code == _ENGLISH_LOCALE:
            return "one" if count == 1 else "other"
        return _locale(self._code).plural_form(count)

    def _listed(self, listing: Listing) -> str:
        words = list(map(self.tell, listing.items[: listing.most]))
        if rest := len(listing.items) - len(words):
            words.append(self.say("list.more", number=self.count(rest)))
        if len(words) < 2:
            return "".join(words)
        if (key := f"list.{listing.conjunction}") in self.phrases:
            return self.say(key, first=", ".join(words[:-1]), last=words[-1])
        from babel.lists import format_list

        is_choice = listing.conjunction == "or"
        return format_list(words, "or" if is_choice else "standard", _locale(self._code))


@cache
def _locale(code: str) -> "Locale":
    from babel import Locale, UnknownLocaleError

    try:
        return Locale.parse(code.replace("-", "_"))
    except (ValueError, UnknownLocaleError):
        raise InputError(f"{code!r:.40} is not a locale, such as it or pt_BR") from None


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
    models = {**english.phrases, **_DATE_PHRASES}
    for key, phrase in phrases.items():
        model = models.get(_PLURAL_FORM.sub("", key), models.get(key))
        if model is None:
            raise InputError(f"there is no phrase {key}")
        with located(key):
            _check_gaps(phrase, gaps(model))
            if key == "locale.code":
                _locale(phrase)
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
