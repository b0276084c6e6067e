"""From bytes to text."""

import re
from contextlib import suppress
from typing import TYPE_CHECKING

from dominosa.core.errors import InputError

if TYPE_CHECKING:
    from chardet import DetectionDict

_WIDE = ("utf-16", "utf-16-le", "utf-16-be", "utf-32")
# Not ISO 8859-2: chardet would take Polish from Windows for it, which is far commoner.
_CODE_PAGES = ("cp1252", "cp1250", "cp1251")
# Only words tell a code page. Digits would drown them, and a lone sign such as £ misleads.
_FOREIGN_WORD = re.compile(
    rb"(?<![A-Za-z])(?=[A-Za-z]*+[\x80-\xff])[A-Za-z\x80-\xff]{2,}+"
    rb"|[\x81\x8d\x8f\x90\x9d]"  # these rule out Windows-1252
)


def decode(data: bytes, encoding: str | None = None) -> str:
    """The text, in the given encoding or else in the one that chardet finds likeliest."""
    if not encoding and b"\0" not in data:
        with suppress(UnicodeDecodeError):  # chardet takes 0.1 s to load, even for plain ASCII
            return data.decode("utf-8-sig")
    try:
        text = data.decode(encoding or _detected(data))
    except LookupError:
        raise InputError(f"`encoding` is a name like cp1250, not {encoding!r}") from None
    except UnicodeError:
        raise _not_text(encoding) from None
    if "\0" in text:
        raise _not_text(encoding)
    return text.removeprefix("\ufeff")


def _detected(data: bytes) -> str:
    import chardet

    words = b"".join(word + b"\n" for word in _FOREIGN_WORD.findall(data))
    guesses = chardet.detect_all(
        data if b"\0" in data else words,
        ignore_threshold=True,
        include_encodings=_CODE_PAGES + _WIDE,
        empty_input_encoding="cp1252",
        no_match_encoding="cp1251",  # which has a letter for nearly every byte
    )
    if not (encoding := max(guesses, key=_likelihood)["encoding"]):
        raise _not_text(None)
    return encoding


def _likelihood(guess: "DetectionDict") -> float:
    """Czech and its neighbours are rare here, and a French word often passes for one of theirs."""
    is_rare = guess["encoding"] == "Windows-1250" and guess["language"] != "pl"
    return guess["confidence"] / (2 if is_rare else 1)


def _not_text(encoding: str | None) -> InputError:
    if encoding:
        return InputError(f"this is not text in {encoding}; give another `encoding`, or none")
    return InputError("this is not a text file; if it is one, give its `encoding`")
