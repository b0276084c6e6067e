"""Reading files within the limits, and writing them so that nothing is lost."""

import os
import stat
import threading
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import chain, count
from pathlib import Path
from typing import BinaryIO

from dominosa.core.decoding import decode
from dominosa.core.drafts import draft_for, remove_abandoned_drafts, write_draft
from dominosa.core.errors import InputError, LimitError, located
from dominosa.core.limits import MAX_FILE_BYTES
from dominosa.core.messages import at
from dominosa.core.phrases import Phrase
from dominosa.core.signals import uninterrupted

PathLike = str | os.PathLike[str]

PDF_LOCK = threading.RLock()
"""PDFium is not safe in threads, and ReportLab's documents share a font's read position."""

_ANY_WRITE = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH


@contextmanager
def trying_to(verb: str, path: PathLike) -> Iterator[None]:
    """The system's refusal as an error of ours."""
    if "\0" in os.fspath(path):  # a recipe can spell one, and the system answers with no OSError
        raise InputError(f"{os.fspath(path)!a} cannot be a file's name on this system")
    try:
        yield
    except OSError as error:
        raise InputError(f"{path}: cannot {verb} it: {error.strerror}") from None


def real_path(path: PathLike) -> Path:
    with trying_to("read", path):
        return Path(path).resolve()


def read_text(path: PathLike, encoding: str | None = None) -> str:
    """A text file's content, in whichever usual encoding it was saved."""
    data = read_bytes(path)
    with located(path):
        return decode(data, encoding)


def read_bytes(path: PathLike) -> bytes:
    with trying_to("read", path), Path(path).open("rb") as stream:
        return read_stream(stream, path)


def read_stream(stream: BinaryIO, name: PathLike) -> bytes:
    data = stream.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise LimitError(at(name, Phrase("limit.file", most=MAX_FILE_BYTES // 10**6)))
    return data


def check_output(path: PathLike, inputs: Iterable[PathLike] = ()) -> None:
    """Refuse a path that cannot or must not be written, before any long work is done for it."""
    name = Path(path)
    with trying_to("write", path):
        if not name.parent.is_dir():
            raise InputError(f"{name}: cannot write it: there is no folder {name.parent}")
        if name.is_dir():
            raise InputError(f"{name}: cannot write it: it is a folder")
        if name.is_file():
            if any(map(name.samefile, filter(os.path.exists, inputs))):
                raise InputError(f"{name} is also an input; choose another name for the output")
            if not (name.stat().st_mode & _ANY_WRITE and os.access(name, os.W_OK)):
                raise InputError(f"{name}: cannot write it: it is read-only")
            name.open("ab").close()  # Windows locks a file that a viewer has open
        if not _is_device(name):
            (draft := draft_for(name)).touch()
            draft.unlink()


def save(files: Mapping[Path, bytes | str], inputs: Collection[PathLike] = ()) -> None:
    """Write each file whole under a hidden name, and only then move them all into place."""
    drafts: dict[Path, Path] = {}
    for path in files:
        check_output(path, inputs)
    try:
        for path, data in files.items():
            content = data.encode() if isinstance(data, str) else data
            with trying_to("write", path):
                if _is_device(path):
                    path.write_bytes(content)
                else:
                    write_draft(drafts.setdefault(path, draft_for(path)), content, path)
        with uninterrupted():  # or a new interior could be left with the old cover
            for path, draft in drafts.items():
                with trying_to("write", path):
                    draft.replace(path.resolve())
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)
    for folder in {draft.parent for draft in drafts.values()}:
        remove_abandoned_drafts(folder)


def free_name(path: Path, ending: str, is_taken: Callable[[Path], object] = Path.exists) -> Path:
    """The first of `a.pdf`, `a-ENDING.pdf`, `a-ENDING2.pdf` and so on that is not taken.

    Without an ending, it is the first of `a-1.pdf`, `a-2.pdf` and so on.
    """
    first = ["", f"-{ending}"] if ending else ["-1"]
    endings = chain(first, (f"-{ending}{number}" for number in count(2)))
    return next(name for each in endings if not is_taken(name := path.with_stem(path.stem + each)))


def numbered_names(path: Path, count: int) -> list[Path]:
    """The names of so many files: `a.svg` alone, or `a-01.svg`, `a-02.svg` and so on."""
    if count == 1:
        return [path]
    digits = len(str(count))
    return [path.with_stem(f"{path.stem}-{number:0{digits}}") for number in range(1, count + 1)]


def _is_device(path: Path) -> bool:
    """A device or a pipe is not replaced, but written to."""
    return path.exists() and not path.is_file()
