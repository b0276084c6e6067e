"""Reading files within the limits, and writing them so that nothing is lost."""

import codecs
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from dominosa.core.errors import InputError, LimitError
from dominosa.core.limits import MAX_FILE_BYTES

PathLike = str | os.PathLike[str]

_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0e-\x19]")
_WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_CHUNK_BYTES = 1 << 16
_SNIFFED_BYTES = 4096


def read_text(path: PathLike) -> str:
    """A text file's content, in whichever usual encoding it was saved."""
    try:
        with Path(path).open("rb") as stream:
            _check_size(os.fstat(stream.fileno()).st_size, str(path))
            return read_stream(stream, str(path))
    except OSError as error:
        raise InputError(f"{path}: cannot read it: {error.strerror}") from None


def read_stream(stream: BinaryIO, name: str) -> str:
    chunks: list[bytes] = []
    size = 0
    while chunk := stream.read(_CHUNK_BYTES):  # one large read would reserve all of its memory
        chunks.append(chunk)
        _check_size(size := size + len(chunk), name)
    return decode(b"".join(chunks), name)


def decode(data: bytes, name: str) -> str:
    for encoding in _likely_encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if not _CONTROL_CHARACTER.search(text):
            return text
    advice = "; save a spreadsheet as CSV" if data.startswith(_WORKBOOK_MARKS) else ""
    raise InputError(f"{name}: this is not a text file{advice}")


def _likely_encodings(data: bytes) -> tuple[str, ...]:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return ("utf-32",)
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return ("utf-16",)
    # Without a byte order mark, UTF-16 shows in the zero half of each ASCII character.
    head = data[:_SNIFFED_BYTES]
    for encoding, high_halves in (("utf-16-le", head[1::2]), ("utf-16-be", head[::2])):
        if 2 * high_halves.count(0) > len(high_halves):
            return (encoding,)
    return ("utf-8-sig", "cp1252", "latin-1")


def _check_size(size: int, name: str) -> None:
    if size > MAX_FILE_BYTES:
        raise LimitError(f"{name}: the file is past the limit of {MAX_FILE_BYTES // 10**6} MB")


def check_output(path: PathLike, inputs: Iterable[PathLike] = ()) -> None:
    """Refuse a path that cannot or must not be written, before any long work is done for it."""
    target = Path(path)
    try:
        if not target.parent.is_dir():
            raise InputError(f"{path}: cannot write it: there is no folder {target.parent}")
        if target.is_dir():
            raise InputError(f"{path}: cannot write it: it is a folder")
        if target.exists() and any(Path(one).exists() and target.samefile(one) for one in inputs):
            raise InputError(f"{path} is also an input; choose another name for the output")
    except OSError as error:
        raise InputError(f"{path}: cannot write it: {error.strerror}") from None


@contextmanager
def atomic_writer(path: PathLike, inputs: Iterable[PathLike] = ()) -> Iterator[BinaryIO]:
    """A stream that replaces the file only once all has been written. `inputs` are protected."""
    check_output(path, inputs)
    target = Path(path).resolve()
    draft = target.with_name(f".{target.name[:100]}.{os.getpid()}.part")
    try:
        if Path(path).exists() and not Path(path).is_file():  # a device or pipe is not replaced
            with Path(path).open("wb") as stream:
                yield stream
            return
        try:
            with draft.open("wb") as stream:
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"{path}: cannot write it: {error.strerror}") from None


def write_atomically(path: PathLike, data: bytes | str, inputs: Iterable[PathLike] = ()) -> None:
    with atomic_writer(path, inputs) as stream:
        stream.write(data.encode() if isinstance(data, str) else data)
