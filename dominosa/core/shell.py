"""Command lines as the user's system writes them."""

import shlex
import sys


def split_command(line: str) -> list[str]:
    """Raises ValueError for an open quote. On Windows a backslash is part of a path."""
    words = shlex.shlex(line, posix=True)
    words.whitespace_split, words.commenters = True, ""
    if sys.platform == "win32":
        words.escape, words.quotes = "", '"'
    return list(words)


def quoted(word: object) -> str:
    """A word for a command that the user may type."""
    text = str(word)
    if sys.platform != "win32":
        return shlex.quote(text)
    return text if shlex.quote(text.replace("\\", "/"))[0] != "'" else f'"{text}"'
