"""Choosing a language: one of ours by its code, or a file of the user's own wording."""

import os
import re
from collections.abc import Iterable
from functools import cache
from string import Formatter
from typing import Any

from dominosa.core.errors import InputError, located
from dominosa.core.files import PathLike, read_text
from dominosa.core.limits import check_version
from dominosa.core.messages import at
from dominosa.core.phrases import (
    ENGLISH,
    Language,
    Listing,
    Phrase,
    babel_locale,
    keyed_phrases,
    language_codes,
    shipped_language,
)

VERSION = 1

_PLURAL_FORM = re.compile("_(zero|one|two|few|many|other)$")
_MOST_NAMED = 5
# A language may have these, though English does not.
_DATE_PHRASES = {
    **dict.fromkeys(("date.first", "date.other"), "{day} {month} {year}"),
    **{f"month.{number}": "" for number in range(1, 13)},
}


def is_language_file(name: PathLike) -> bool:
    """A code is never taken for a file: write ./de for that."""
    return os.fspath(name).lower() not in language_codes()


def load_language(name: PathLike) -> Language:
    """The language of a code or of a file. English fills in for what it leaves out."""
    if name == ENGLISH or not is_language_file(name):
        return shipped_language(os.fspath(name).lower())
    if not os.path.lexists(name):
        raise InputError(
            f"{os.fspath(name)!r} is not a language; choose from {', '.join(language_codes())}, "
            "or name a file of your own wording"
        )
    text = read_text(name)
    with located(name):
        return _own_wording(text)


def wording_warnings(name: PathLike) -> list[str]:
    """A key that we lack is a slip of the pen, or a phrase that an earlier version had."""
    if not is_language_file(name):
        return []
    unknown = tuple(key for key in load_language(name).phrases if _model_of(key) is None)
    if not unknown:
        return []
    return [at(name, Phrase("wording.ignored", keys=Listing(unknown, "or", _MOST_NAMED)))]


@cache
def _own_wording(text: str) -> Language:
    tables = _tables(text)
    check_version(tables.pop("version", VERSION), VERSION)
    for name, table in tables.items():
        if not isinstance(table, dict):
            raise InputError(f"{name} must stand in a table, such as [page]")
    phrases = dict(keyed_phrases(tables))
    for key, phrase in phrases.items():
        with located(key):
            _check_phrase(key, phrase)
    return Language(phrases, shipped_language(ENGLISH))


def _tables(text: str) -> dict[str, Any]:
    import tomllib

    try:
        return tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"this is not valid TOML: {error}") from None


def _model_of(key: str) -> str | None:
    """Our own phrase for this key, whose gaps the user's may have."""
    english = shipped_language(ENGLISH).phrases
    for name in (_PLURAL_FORM.sub("", key), key):
        if name in english:
            return english[name]
    return _DATE_PHRASES.get(key)


def _check_phrase(key: str, phrase: object) -> None:
    if not isinstance(phrase, str):
        raise InputError("a phrase is text in quotes")
    model = _model_of(key)
    if model is not None:
        _check_gaps(phrase, gaps(model))
    if key == "locale.code":
        _check_locale(phrase)


def _check_locale(code: str) -> None:
    from babel import UnknownLocaleError

    try:
        babel_locale(code)
    except (ValueError, UnknownLocaleError):
        raise InputError(f"{code!r:.40} is not a locale, such as it or pt_BR") from None


def gaps(phrase: str) -> set[str]:
    """All that stands in braces."""
    return {
        name + (f"!{conversion}" if conversion else "") + (f":{form}" if form else "")
        for _, name, form, conversion in Formatter().parse(phrase)
        if name is not None
    }


def _check_gaps(phrase: str, allowed: Iterable[str]) -> None:
    try:
        strangers = gaps(phrase).difference(allowed)
    except ValueError:
        raise InputError("a brace is left open; write {{ or }} for a brace itself") from None
    if strangers:
        names = ", ".join(f"{{{name}}}" for name in sorted(allowed)) or "none"
        raise InputError(f"it has no gap {{{min(strangers)}}}; its gaps are {names}")
