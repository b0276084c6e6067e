"""From bytes to text."""

import re
from contextlib import suppress

from dominosa.core.errors import InputError

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# Not ISO 8859-2: chardet would take Polish from Windows for it, which is far commoner.
_CODE_PAGES = ("cp1252", "cp1250", "cp1251")
# Rows of digits say nothing of a code page, and would drown the few words that do.
_ASCII_LINES = re.compile(rb"^(?:[\x01-\x09\x0b-\x7f]*+\n)++", re.MULTILINE)
# In a short file, chardet takes a single colour code or DOS's end mark for binary data.
_BLANKED = bytes(ord(" ") if 0 < byte < 9 or 13 < byte < 32 else byte for byte in range(256))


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

    sample = _ASCII_LINES.sub(b"", data).translate(_BLANKED)
    found = chardet.detect(sample, include_encodings=_UNICODE + _CODE_PAGES, max_bytes=len(data))
    if not found["encoding"]:
        raise _not_text(None)
    return found["encoding"]


def _not_text(encoding: str | None) -> InputError:
    if encoding:
        return InputError(f"this is not text in {encoding}; give another `encoding`, or none")
    return InputError("this is not a text file; if it is one, give its `encoding`")
