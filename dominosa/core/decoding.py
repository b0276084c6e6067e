"""From bytes to text."""

from dominosa.core.errors import InputError
from dominosa.core.messages import NamedOption
from dominosa.core.phrases import Phrase

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# Not ISO 8859-2: chardet would take Polish from Windows for it, which is far commoner.
_CODE_PAGES = ("cp1252", "cp1250", "cp1251")
_OPTION = NamedOption("encoding")


def decode(data: bytes, encoding: str | None = None) -> str:
    """The text, in the given encoding or else in the one that chardet finds likeliest."""
    try:
        text = data.decode(encoding or _detected(data))
    except LookupError:
        raise InputError(Phrase("encoding.unknown", option=_OPTION, name=repr(encoding))) from None
    except UnicodeError:
        raise _not_text(encoding) from None
    if "\0" in text:
        raise _not_text(encoding)
    return text.removeprefix("\ufeff")


def _detected(data: bytes) -> str:
    import chardet

    guess = chardet.detect(
        data,
        include_encodings=_UNICODE + _CODE_PAGES,
        no_match_encoding="utf-8",
        max_bytes=len(data) + 1,
    )
    return guess["encoding"] or "utf-8"  # it names none for a text with a terminal's colours


def _not_text(encoding: str | None) -> InputError:
    if encoding:
        return InputError(Phrase("encoding.wrong", name=encoding, option=_OPTION))
    return InputError(Phrase("encoding.not_text", option=_OPTION))
