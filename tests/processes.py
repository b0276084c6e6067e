"""Starting a process, and seeing that it and all that it started have ended."""

import subprocess
import sys

import pytest

DOMINOSA = [sys.executable, "-m", "dominosa"]

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and a shell")


def started(*command, **options):
    """In a group of its own."""
    return subprocess.Popen(
        list(map(str, command)),
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        **options,
    )


def ended(process):
    """Its status and standard error. An orphan would hold the pipes open, and fail this."""
    _, errors = process.communicate(timeout=30)
    return process.returncode, errors
