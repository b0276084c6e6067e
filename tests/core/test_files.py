import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from dominosa.core.decoding import decode
from dominosa.core.drafts import draft_for
from dominosa.core.errors import InputError, LimitError
from dominosa.core.files import read_bytes, read_text, real_path, save
from dominosa.core.limits import MAX_FILE_BYTES

TEXT = "Caf\u00e9 cr\u00e8me \u2013 1\r\n0 0\n"


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_usual_encodings(encoding):
    assert decode(TEXT.encode(encoding)) == TEXT


def test_a_title_in_another_code_page_leaves_the_numbers_readable():
    assert decode("\u3000\u30c9\n0 0".encode("shift_jis")).endswith("\n0 0")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "this is not a text file"),
        (bytes(64), "not a text file"),
        (b"\xff\xfe0", "not a text file"),
        (b"PK\x03\x04\x14\0", "not a text file"),
    ],
)
def test_binary_data_is_refused(data, message):
    with pytest.raises(InputError, match=message):
        decode(data)


def test_a_file_that_cannot_be_read(tmp_path):
    for path in (tmp_path / "missing.txt", tmp_path):
        with pytest.raises(InputError, match="cannot read it"):
            read_text(path)


def test_a_file_past_the_limit(tmp_path):
    path = tmp_path / "large.txt"
    path.touch()
    os.truncate(path, MAX_FILE_BYTES + 1)
    with pytest.raises(LimitError, match="limit of 50 MB"):
        read_text(path)
    os.truncate(path, MAX_FILE_BYTES)
    assert len(read_bytes(path)) == MAX_FILE_BYTES


def test_a_write_keeps_links_and_permissions(tmp_path):
    path, link = tmp_path / "a.txt", tmp_path / "link.txt"
    path.touch(mode=0o600)
    link.symlink_to(path)
    save({link: "new"})
    assert (link.is_symlink(), path.read_text(), path.stat().st_mode & 0o777) == (
        True,
        "new",
        0o600,
    )


def test_a_signal_waits_until_every_file_is_in_place(tmp_path, monkeypatch):
    paths = [tmp_path / name for name in ("book.pdf", "book.cover.pdf")]
    save(dict.fromkeys(paths, "old"))
    move = Path.replace

    def interrupted(draft, path):
        move(draft, path)
        signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(Path, "replace", interrupted)
    with pytest.raises(KeyboardInterrupt):
        save(dict.fromkeys(paths, "new"))
    assert [path.read_text() for path in paths] == ["new", "new"]
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler


def test_only_the_drafts_of_a_killed_run_are_cleared_away(tmp_path):
    killed = "import os, pathlib, dominosa.core.files as f; os.fsync = lambda _: os._exit(9); "
    killed += f"f.save({{pathlib.Path({str(tmp_path / 'a.txt')!r}): 'half'}})"
    subprocess.run([sys.executable, "-c", killed], check=False)
    assert len(list(tmp_path.iterdir())) == 1
    kept = [draft_for(tmp_path / "running.txt"), tmp_path / ".download.part"]
    for path in kept:
        path.touch()
    save({tmp_path / "b.txt": "new"})
    assert set(tmp_path.iterdir()) == {*kept, tmp_path / "b.txt"}


def test_where_nothing_is_written(tmp_path):
    source, link = tmp_path / "a.txt", tmp_path / "link.txt"
    source.write_text("old")
    link.symlink_to(source)
    for path, message in [
        (link, "is also an input"),
        (tmp_path, "it is a folder"),
        (tmp_path / "missing" / "a.txt", "there is no folder"),
    ]:
        with pytest.raises(InputError, match=message):
            save({path: "new"}, [source])
    assert source.read_text() == "old"


@pytest.mark.parametrize("use", [read_bytes, real_path, lambda path: save({path: "0 0"})])
def test_a_name_with_a_nul_is_refused(tmp_path, use):
    with pytest.raises(InputError, match="cannot be a file's name"):
        use(tmp_path / "a\0.txt")
