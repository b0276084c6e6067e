import sys

import pytest

from dominosa.core.shell import quoted, split_command


@pytest.mark.parametrize("platform", ["linux", "win32"])
def test_quoted_words_split_back(platform, monkeypatch):
    monkeypatch.setattr(sys, "platform", platform)
    words = [r"C:\Program Files\solver.exe", r".\a\b.json", "Ann's #1", "--fast"]
    assert split_command(" ".join(map(quoted, words))) == words


def test_windows_has_its_own_ways(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert split_command(r'C:\bin\solve.exe "a b" c\d') == [r"C:\bin\solve.exe", "a b", r"c\d"]
    assert quoted(r"games\a.json") == r"games\a.json"
