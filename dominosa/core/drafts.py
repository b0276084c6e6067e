"""The hidden files in which output is written whole, before it takes its name."""

import os
import re
import sys
from contextlib import suppress
from pathlib import Path

# The first digits are the writer's process, and the rest are random.
_DRAFT = re.compile(r"\..+\.(?P<process>[0-9a-f]{8})[0-9a-f]{4,12}\.part")


def draft_for(path: Path) -> Path:
    target = path.resolve()
    return target.with_name(f".{target.name[:40]}.{os.getpid():08x}{os.urandom(6).hex()}.part")


def write_draft(draft: Path, content: bytes, path: Path) -> None:
    """It gets the permissions of the file at `path`, which it is to replace."""
    with draft.open("xb") as stream:
        stream.write(content)
        stream.flush()
        os.fsync(stream.fileno())
    if path.exists():
        draft.chmod(path.stat().st_mode)


def remove_abandoned_drafts(folder: Path) -> None:
    """A run that was killed could not remove its own."""
    for path in folder.glob(".*.part"):
        name = _DRAFT.fullmatch(path.name)
        if name and not _is_running(int(name["process"], 16)):
            with suppress(OSError):  # it may be another user's
                path.unlink()


def _is_running(process: int) -> bool:
    if sys.platform == "win32":  # where any signal would end the process
        import psutil

        return bool(psutil.pid_exists(process))
    try:
        os.kill(process, 0)
    except PermissionError:
        return True
    except (ProcessLookupError, OverflowError):
        return False
    return True
