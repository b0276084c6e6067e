"""The command as a process: signals, standard streams and numbers at their edges."""

import errno
import os
import signal
import subprocess
import time
from pathlib import Path

import pytest

import dominosa
from dominosa.cli.main import main
from tests.oracle import PUZZLES
from tests.processes import DOMINOSA, ended, posix_only, started

CLASSIC = PUZZLES / "classic.txt"
STOPS = ["SIGINT", "SIGTERM", "SIGHUP"]


@posix_only
@pytest.mark.parametrize("name", STOPS)
def test_a_signal_is_quiet_even_if_a_library_misreports_it(name, tmp_path):
    (tmp_path / "click.py").write_text(
        "import os, signal, time\n"
        "try:\n"
        f"    os.kill(os.getpid(), signal.{name})\n"
        "    time.sleep(60)\n"
        "except BaseException:\n"
        "    raise ImportError('initialization failed') from None\n"
    )
    assert ended(started(*DOMINOSA, "--help", cwd=tmp_path)) == (128 + getattr(signal, name), "")


@posix_only
@pytest.mark.parametrize("name", STOPS)
def test_a_signal_ends_a_wait_for_input_and_the_match_is_saved(name, tmp_path):
    process = started(*DOMINOSA, "play", "french", cwd=tmp_path, stdin=subprocess.PIPE)
    while "Your hand" not in process.stdout.readline():
        pass
    time.sleep(0.3)  # Python misses a signal that comes just as a read begins
    process.send_signal(getattr(signal, name))
    assert process.wait(30) == 128 + getattr(signal, name)
    assert ended(process)[1] == ""
    assert [path.name for path in tmp_path.iterdir()] == ["french-1.json"]


@posix_only
def test_nohup_is_respected(tmp_path):
    line = ["/bin/sh", "-c", 'trap "" HUP; exec "$@"', "sh", *DOMINOSA, "play", "french"]
    process = started(*line, cwd=tmp_path, stdin=subprocess.PIPE)
    process.stdout.readline()
    process.send_signal(signal.SIGHUP)
    assert ended(process) == (0, "")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("arguments", [["--help"], ["count", CLASSIC]])
def test_a_full_disk_is_one_line(arguments):
    status, errors = ended(started("/bin/sh", "-c", '"$@" >/dev/full', "sh", *DOMINOSA, *arguments))
    assert (status, errors.count("\n")) == (2, 1)
    assert os.strerror(errno.ENOSPC) in errors


@posix_only
@pytest.mark.parametrize(
    "arguments",
    [["solve", "--help"], ["generate", "--seed=1", "--count=999", "--jobs=2", "--no-verify"]],
)
def test_a_closed_pipe_is_quiet(arguments):
    process = started(*DOMINOSA, *arguments)
    process.stdout.close()
    assert (process.stderr.read(), process.wait()) == ("", 141)


def test_redirected_data_is_utf_8_whatever_the_locale(tmp_path, monkeypatch):
    puzzle = dominosa.Puzzle(dominosa.read(CLASSIC).grid, title="Łódź")
    dominosa.write(puzzle, tmp_path / "a.txt")
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    printed = subprocess.check_output([*DOMINOSA, "convert", tmp_path / "a.txt", "--to", "text"])
    assert dominosa.parse(printed.decode()).title == "Łódź"


def test_a_seed_may_have_any_length(run):
    assert run("generate", "--seed", "9" * 23, "--no-verify").exit_code == 0


def test_running_out_of_memory_is_one_line(run, monkeypatch):
    def exhausted(**_):
        raise MemoryError

    monkeypatch.setattr(main.get_command(None, "replay"), "callback", exhausted)
    result = run("replay", "a.json")
    assert (result.exit_code, result.stderr.count("\n")) == (3, 1)


@pytest.mark.parametrize(
    "arguments",
    [
        ("generate", "--count", "9" * 23),
        ("generate", "--order", "9" * 23),
        ("generate", "-o", "a.png", "--width-mm", "nan"),
        ("solve", CLASSIC, "--limit", "9" * 23),
        ("solve", CLASSIC, "--time-limit", "nan"),
        ("squares", "figures", "--count", "9" * 23),
    ],
)
def test_a_number_that_means_nothing_is_refused(run, arguments):
    assert run(*arguments).exit_code == 2
