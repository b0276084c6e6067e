"""Words as data. A language is a folder of TOML files in `languages`."""

import copy
import datetime
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from dominosa.core.messages import InSection, Line, NamedOption, Placed

if TYPE_CHECKING:
    from babel import Locale

ENGLISH = "en"

OptionWording = Callable[[NamedOption], str]

_FOLDER = Path(__file__).with_name("languages")
_ENGLISH_LOCALE = "en_GB"
# Babel ignores CLDR's minimumGroupingDigits, by which these write 1000 but 10 000.
_GROUPED_FROM = {"es": 10_000, "pl": 10_000}


class Phrase(str):
    """English text that remembers its key and values, so that any language can say it again.

    A value is text, a number, a `Number`, a `Listing`, a `NamedOption` or another message.
    """

    key: str
    values: Mapping[str, object]

    def __new__(cls, key: str, /, **values: object) -> Self:
        phrase = super().__new__(cls, shipped_language(ENGLISH).say(key, **values))
        phrase.key = key
        phrase.values = values
        return phrase

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Phrase, self.key, **self.values), ()


class Number(NamedTuple):
    """A quantity that is written as the language does: 12,000 or 12 000, and 0.25 or 0,25."""

    amount: float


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
        self._word_option: OptionWording | None = None

    def wording_options(self, word_option: OptionWording) -> Self:
        """The same language, naming options as flags, recipe keys or labels."""
        language = copy.copy(self)
        language._word_option = word_option  # noqa: SLF001 (our own)
        return language

    def say(self, key: str, /, **values: object) -> str:
        """The value `count` chooses a plural form such as `KEY_one`, if the phrase has that."""
        filled = {name: self._filling(name, value) for name, value in values.items()}
        return self._template(key, values.get("count")).format(**filled)

    def tell(self, value: object) -> str:
        """A message or a phrase's value in this language, and anything else as it prints."""
        if type(value) is str:  # nearly all values are
            return value
        if isinstance(value, Phrase):
            return self.say(value.key, **value.values)
        if isinstance(value, Placed):
            return self.say(
                "place.at", place=self._placing(value.place), message=self.tell(value.message)
            )
        if isinstance(value, NamedOption) and self._word_option:
            return self._word_option(value)
        if isinstance(value, Listing):
            return self._listed(value)
        if isinstance(value, Number):
            return self._number(value.amount)
        return str(value)

    def count(self, number: int) -> str:
        if "page.thousands" in self.phrases:
            return f"{number:,}".replace(",", self.say("page.thousands"))
        from babel.numbers import format_decimal

        locale = babel_locale(self._code)
        is_grouped = number >= _GROUPED_FROM.get(locale.language, 0)
        written = format_decimal(number, locale=locale, group_separator=is_grouped)
        return written.replace("\N{NARROW NO-BREAK SPACE}", "\xa0")  # which many fonts lack

    def date(self, day: datetime.date) -> str:
        from babel.dates import format_date

        locale = babel_locale(self._code)
        usual_month = format_date(day, "MMMM", locale)
        month = self.say(key) if (key := f"month.{day.month}") in self.phrases else usual_month
        if (key := "date.first" if day.day == 1 else "date.other") in self.phrases:
            return self.say(key, day=day.day, month=month, year=day.year)
        return format_date(day, "long", locale).replace(usual_month, month)

    def _placing(self, place: object) -> str:
        if isinstance(place, Line):
            return self.say("place.line", number=place.number)
        if isinstance(place, InSection):
            return self.say("place.section", number=place.number)
        if isinstance(place, NamedOption) and not self._word_option:
            return place.name
        return self.tell(place)

    def _number(self, amount: float) -> str:
        if isinstance(amount, int):
            return self.count(amount)
        if self._code == _ENGLISH_LOCALE:
            return f"{amount:g}"
        from babel.numbers import get_decimal_symbol

        return f"{amount:g}".replace(".", get_decimal_symbol(babel_locale(self._code)))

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
        return babel_locale(self._code).plural_form(count)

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
        return format_list(words, "or" if is_choice else "standard", babel_locale(self._code))


@cache
def babel_locale(code: str) -> "Locale":
    from babel import Locale

    return Locale.parse(code.replace("-", "_"))


def language_codes() -> list[str]:
    return sorted(path.name for path in _FOLDER.iterdir())


@cache
def shipped_language(code: str) -> Language:
    import tomllib

    phrases: dict[str, str] = {}
    for path in sorted((_FOLDER / code).glob("*.toml")):
        phrases.update(keyed_phrases(tomllib.loads(path.read_text("utf-8"))))
    return Language(phrases, None if code == ENGLISH else shipped_language(ENGLISH))


def keyed_phrases(tables: Mapping[str, Mapping[str, str]]) -> Iterator[tuple[str, str]]:
    for name, table in tables.items():
        for key, phrase in table.items():
            yield f"{name}.{key}", phrase


def in_english(message: str, word_option: OptionWording) -> str:
    """With its options as a front end words them. Plain text loads no phrases."""
    if not options_in(message):
        return message
    return shipped_language(ENGLISH).wording_options(word_option).tell(message)


def options_in(value: object) -> list[NamedOption]:
    """Those that a message names. The first is the one that it is about."""
    parts: Iterable[object] = ()
    if isinstance(value, NamedOption):
        return [value]
    if isinstance(value, Placed):
        parts = (value.place, value.message)
    elif isinstance(value, Phrase):
        parts = value.values.values()
    elif isinstance(value, Listing):
        parts = value.items
    return [option for part in parts for option in options_in(part)]
