"""The version that a stored file states."""

import re

from dominosa.core.errors import InputError

_VERSION = re.compile(r"([1-9][0-9]{0,8})(?:\.0)?")


def check_version(version: object, newest: int) -> None:
    match = _VERSION.fullmatch(str(version))
    if not match:
        raise InputError(f"{version!r:.40} is not a version; it must be a whole number from 1")
    if int(match[1]) > newest:
        raise InputError(
            f"this is version {match[1]} of the format, but this program reads up to version "
            f"{newest}; upgrade dominosa"
        )
