"""Several files as one ZIP, such as a book with all that prints it again."""

import io
import re
import zipfile
from collections.abc import Iterable, Mapping
from pathlib import Path

from dominosa.core.errors import InputError, LimitError, located
from dominosa.core.files import free_name, read_bytes, save, trying_to
from dominosa.core.limits import MAX_FILE_BYTES
from dominosa.core.phrases import Phrase
from dominosa.core.progress import Listener

_MOST_FILES = 200
_LONGEST_NAME = 60
_UNSAFE = re.compile(r"[^\w .()+-]|^[. ]|[. ]$|^(?=(?:con|nul|prn|aux|com\d|lpt\d)\b)|^$", re.I)


def plain_name(path: str) -> str:
    """The last part of a path, changed so that on no system does it lead out of a folder."""
    return _UNSAFE.sub("_", re.split(r"[/\\]", path)[-1][-_LONGEST_NAME:])


def zipped(files: Mapping[Path, bytes]) -> bytes:
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for path, data in files.items():
            archive.writestr(zipfile.ZipInfo(path.name), data, zipfile.ZIP_DEFLATED)
    return stream.getvalue()


def unzipped(data: bytes) -> dict[str, bytes]:
    """Its files by their plain names, less the hidden ones that macOS adds."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = [one for one in archive.infolist() if not re.search(r"/$|/\._", one.filename)]
            if len(members) > _MOST_FILES or sum(one.file_size for one in members) > MAX_FILE_BYTES:
                most = MAX_FILE_BYTES // 10**6
                raise LimitError(Phrase("limit.zip", files=_MOST_FILES, most=most))
            return {plain_name(one.filename): archive.read(one) for one in members}
    except (LimitError, MemoryError):
        raise
    except Exception:  # each way of packing has errors of its own
        raise InputError(Phrase("recipe.bad_zip")) from None


def recipe_among(names: Iterable[str]) -> str:
    """The resolved recipe of a book, or else the only recipe."""
    recipes = [name for name in names if name.lower().endswith(".toml")]
    resolved = [name for name in recipes if name.endswith(".resolved.toml")]
    found = resolved or [name for name in recipes if not name.endswith(".lang.toml")]
    if len(found) != 1:
        raise InputError(Phrase("recipe.not_one", found=len(found)))
    return found[0]


def unpack_book(path: Path, listener: Listener) -> Path:
    """Unpack it into a new folder beside it, and give the recipe there."""
    data, folder = read_bytes(path), free_name(path.with_suffix(""), "copy")
    with located(path):
        files = unzipped(data)
        recipe = recipe_among(files)
    with trying_to("write", folder):
        folder.mkdir()
    save({folder / name: content for name, content in files.items()})
    listener.note(f"unpacked {path} into {folder}")
    return folder / recipe
