"""The command as a process: signals, standard streams and numbers at their edges."""

import errno
import os
import signal
import subprocess
import sys
from pathlib import Path

import click
import pytest

import dominosa
from dominosa.cli import streams
from dominosa.cli.main import main
from tests.oracle import PUZZLES
from tests.processes import DOMINOSA, ended, posix_only, started
from tests.test_docs import commands

CLASSIC = PUZZLES / "classic.txt"
STOPS = ["SIGINT", "SIGTERM", "SIGHUP"]
NUMBERS = [
    (path, parameter)
    for path, command in commands()
    for parameter in command.params
    if isinstance(parameter.type, click.types.IntParamType | click.types.FloatParamType)
    and parameter.name != "seed"
]


@posix_only
@pytest.mark.parametrize("name", STOPS)
def test_a_signal_waits_for_a_library_that_would_misreport_it(name, tmp_path):
    (tmp_path / "touchy.py").write_text(
        "import os, signal, time\n"
        "try:\n"
        f"    os.kill(os.getpid(), signal.{name})\n"
        "    time.sleep(0.05)\n"
        "except BaseException:\n"
        "    raise ImportError('initialization failed') from None\n"
        "def answer(puzzle, task):\n"
        "    time.sleep(60)\n"
    )
    flags = ["--solver=native", "--task=count", "--python=touchy:answer"]
    status, errors = ended(started(*DOMINOSA, "bench", CLASSIC, *flags, cwd=tmp_path))
    assert (status, errors) == (128 + getattr(signal, name), "interrupted\n")


@posix_only
@pytest.mark.parametrize("name", STOPS)
def test_a_signal_ends_a_wait_for_input_and_the_match_is_saved(name, tmp_path):
    process = started(*DOMINOSA, "play", "french", cwd=tmp_path, stdin=subprocess.PIPE)
    while "Your hand" not in process.stdout.readline():
        pass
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


@posix_only
@pytest.mark.parametrize("arguments", [["--help"], ["count", CLASSIC]])
@pytest.mark.parametrize(
    ("redirection", "cause"), [(">&-", "it is closed"), (">/dev/full", os.strerror(errno.ENOSPC))]
)
def test_an_output_that_takes_nothing_is_one_line(arguments, redirection, cause):
    if "full" in redirection and not Path("/dev/full").exists():
        pytest.skip("needs /dev/full")
    process = started("/bin/sh", "-c", f'"$@" {redirection}', "sh", *DOMINOSA, *arguments)
    assert ended(process) == (2, f"error: cannot write to standard output: {cause}\n")


@posix_only
def test_closed_streams_do_not_stop_a_file_from_being_written(tmp_path):
    arguments = ["convert", CLASSIC, "-o", tmp_path / "copy.txt"]
    assert ended(started("/bin/sh", "-c", '"$@" >&- 2>&-', "sh", *DOMINOSA, *arguments)) == (0, "")
    assert dominosa.read(tmp_path / "copy.txt") == dominosa.read(CLASSIC)


def test_a_closed_pipe_on_windows(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    with pytest.raises(SystemExit, match="141"):
        streams._give_up(OSError(errno.EINVAL, "Invalid argument"))


def test_redirected_data_is_utf_8_whatever_the_locale(tmp_path, monkeypatch):
    puzzle = dominosa.Puzzle(dominosa.read(CLASSIC).grid, title="Łódź")
    dominosa.write(puzzle, tmp_path / "a.txt")
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    printed = subprocess.check_output([*DOMINOSA, "convert", tmp_path / "a.txt", "--to", "text"])
    assert dominosa.parse(printed.decode()).title == "Łódź"


@pytest.mark.parametrize(
    ("path", "parameter"), NUMBERS, ids=[" ".join([*path, one.name]) for path, one in NUMBERS]
)
def test_every_option_refuses_a_number_that_means_nothing(run, path, parameter):
    is_whole = isinstance(parameter.type, click.types.IntParamType)
    result = run(*path, parameter.opts[0], "9" * 23 if is_whole else "nan")
    assert result.exit_code == 2
    assert parameter.opts[0] in result.stderr


def test_a_seed_may_have_any_length(run):
    assert run("generate", "--seed", "9" * 23, "--no-verify").exit_code == 0


def test_running_out_of_memory_is_one_line(run, monkeypatch):
    def exhausted(**_):
        raise MemoryError

    monkeypatch.setattr(main.get_command(None, "replay"), "callback", exhausted)
    result = run("replay", "a.json")
    assert (result.exit_code, result.stderr.count("\n")) == (3, 1)
