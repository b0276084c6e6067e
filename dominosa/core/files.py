"""Reading files within the limits, and writing them so that nothing is lost."""

import os
import stat
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import chain, count
from pathlib import Path
from typing import BinaryIO, Self

from dominosa.core.decoding import decode
from dominosa.core.errors import InputError, LimitError, located
from dominosa.core.limits import MAX_FILE_BYTES

PathLike = str | os.PathLike[str]

_CHUNK_BYTES = 1 << 16
_ANY_WRITE = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH


@contextmanager
def trying_to(verb: str, path: PathLike) -> Iterator[None]:
    """The system's refusal as an error of ours."""
    try:
        yield
    except OSError as error:
        raise InputError(f"{path}: cannot {verb} it: {error.strerror}") from None


def read_text(path: PathLike) -> str:
    """A text file's content, in whichever usual encoding it was saved."""
    data = read_bytes(path)
    with located(path):
        return decode(data)


def read_bytes(path: PathLike) -> bytes:
    _check_name(path)
    with trying_to("read", path), Path(path).open("rb") as stream:
        _check_size(os.fstat(stream.fileno()).st_size, str(path))
        return read_stream(stream, str(path))


def read_stream(stream: BinaryIO, name: str) -> bytes:
    chunks: list[bytes] = []
    size = 0
    while chunk := stream.read(_CHUNK_BYTES):  # one large read would reserve all of its memory
        chunks.append(chunk)
        _check_size(size := size + len(chunk), name)
    return b"".join(chunks)


def _check_size(size: int, name: str) -> None:
    if size > MAX_FILE_BYTES:
        raise LimitError(f"{name}: the file is past the limit of {MAX_FILE_BYTES // 10**6} MB")


def _check_name(path: PathLike) -> None:
    with suppress(UnicodeEncodeError):
        if b"\0" not in os.fsencode(path):
            return
    raise InputError(f"{os.fspath(path)!a} cannot be a file's name on this system")


def check_output(path: PathLike, inputs: Iterable[PathLike] = ()) -> None:
    """Refuse a path that cannot or must not be written, before any long work is done for it."""
    with Drafts(inputs) as drafts:
        if not _is_device(Path(path)):  # opening a pipe would wait for its reader
            drafts.open(path)


def write_atomically(path: PathLike, data: bytes | str, inputs: Iterable[PathLike] = ()) -> None:
    save({Path(path): data}, inputs)


def save(files: Mapping[Path, bytes | str], inputs: Iterable[PathLike] = ()) -> None:
    with Drafts(inputs) as drafts:
        for path, data in files.items():
            drafts.add(path, data)
        drafts.commit()


class Drafts:
    """New files, hidden beside their places until `commit` moves in all of them or none.

    Leaving the block removes what was not committed. No draft may replace one of `inputs`.
    """

    def __init__(self, inputs: Iterable[PathLike] = ()) -> None:
        self._inputs = list(inputs)
        self._drafts: dict[Path, Path] = {}
        self._streams: dict[Path, BinaryIO] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for stream in self._streams.values():
            with suppress(OSError):
                stream.close()
        for draft in self._drafts.values():
            with suppress(OSError):
                draft.unlink()

    def open(self, path: PathLike) -> BinaryIO:
        """A device or a pipe is not replaced, but written to."""
        name = Path(path)
        _check_name(path)
        with trying_to("write", path):
            self._check(name)
            if _is_device(name):
                self._streams[name] = name.open("wb")
            else:
                self._drafts[name] = _hidden_beside(name, "part")
                self._streams[name] = self._drafts[name].open("xb")
        return self._streams[name]

    def add(self, path: Path, data: bytes | str) -> None:
        with trying_to("write", path):
            self.open(path).write(data.encode() if isinstance(data, str) else data)
        self._close(path)

    def redirect(self, path: Path, other: Path) -> None:
        """Let a draft take another name in its folder."""
        self._close(path)
        self._drafts[other] = self._drafts.pop(path)

    def commit(self) -> None:
        for name in list(self._streams):
            self._close(name)
        before: dict[Path, Path | None] = {}
        try:
            for name, draft in self._drafts.items():
                with trying_to("write", name):
                    target = name.resolve()
                    if target.exists():
                        draft.chmod(target.stat().st_mode)
                    if len(self._drafts) > 1:
                        before[target] = _spare_copy(target)
                    draft.replace(target)
        except BaseException:
            _put_back(before)
            raise
        for copy in filter(None, before.values()):
            with suppress(OSError):
                copy.unlink()

    def _close(self, name: Path) -> None:
        with trying_to("write", name), self._streams.pop(name) as stream:
            stream.flush()
            if name in self._drafts:
                os.fsync(stream.fileno())

    def _check(self, name: Path) -> None:
        if not name.parent.is_dir():
            raise InputError(f"{name}: cannot write it: there is no folder {name.parent}")
        try:
            mode = name.stat().st_mode
        except FileNotFoundError:
            return
        if stat.S_ISDIR(mode):
            raise InputError(f"{name}: cannot write it: it is a folder")
        if any(os.path.exists(one) and name.samefile(one) for one in self._inputs):  # noqa: PTH110
            raise InputError(f"{name} is also an input; choose another name for the output")
        if not (mode & _ANY_WRITE and os.access(name, os.W_OK)):
            raise InputError(f"{name}: cannot write it: it is read-only")


def _is_device(path: Path) -> bool:
    with suppress(OSError):
        return path.exists() and not path.is_file() and not path.is_dir()
    return False


def _hidden_beside(path: Path, ending: str) -> Path:
    target = path.resolve()
    return target.with_name(f".{target.name[:40]}.{os.urandom(6).hex()}.{ending}")


def _spare_copy(path: Path) -> Path | None:
    if not path.exists():
        return None
    copy = _hidden_beside(path, "old")
    try:
        copy.hardlink_to(path)
    except OSError:  # not every file system has links
        import shutil

        try:
            shutil.copy2(path, copy)
        except BaseException:
            copy.unlink(missing_ok=True)
            raise
    return copy


def _put_back(before: Mapping[Path, Path | None]) -> None:
    """A copy that cannot be put back stays, as it may be the only one."""
    for target, copy in before.items():
        with suppress(OSError):
            if copy is None:
                target.unlink()
            else:
                copy.replace(target)
                copy.unlink(missing_ok=True)  # two links to one file both outlive a rename


PDF_LOCK = threading.RLock()
"""PDFium is not safe in threads, and ReportLab's documents share a font's read position."""


def free_name(path: Path, ending: str, is_taken: Callable[[Path], object] = Path.exists) -> Path:
    """The first of `a.pdf`, `a-ENDING.pdf`, `a-ENDING2.pdf` and so on that is not taken."""
    endings = chain(["", f"-{ending}"], (f"-{ending}{number}" for number in count(2)))
    return next(name for each in endings if not is_taken(name := path.with_stem(path.stem + each)))
