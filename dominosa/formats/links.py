"""A puzzle in one word: a game ID or a link. Any other web address is refused."""

import re
from collections.abc import Iterator

from dominosa.core.errors import InputError
from dominosa.core.puzzle import Puzzle
from dominosa.formats import puzzlink, tatham
from dominosa.formats.base import ReadOptions

_PUZZLINK = re.compile(rf"(?<!\S){puzzlink.LINK}\S*+$", re.IGNORECASE)
_ADDRESS = re.compile(
    r"(?:(?:https?|ftp)://|www\.)\S++|(?:[\w-]++\.){1,5}(?:com|org|net|edu|link|uk|jp|de|pl)/\S*+",
    re.IGNORECASE,
)
_IN_TEXT = re.compile(
    r"domino-search/[\w/+:-]++|(?<![\w:])[0-9]{1,3}(?:d[a-z])?:(?:[0-9]|\[[0-9]{1,3}\]){12,}+(?!\w)"
)


def is_link(text: str) -> bool:
    """Whether the whole text is meant as a game ID or a link, be it a good one or not."""
    return tatham.is_id(text) or bool(_PUZZLINK.match(text) or _ADDRESS.fullmatch(text))


def ending_in_link(line: str) -> tuple[str, str] | None:
    """The label and the game ID or link of a line that ends with one."""
    if "domino-search" in line and (match := _PUZZLINK.search(line)):
        return line[: match.start()].strip(" \t:"), match[0]
    return tatham.find_id(line)


def links_in(text: str) -> Iterator[re.Match[str]]:
    return _IN_TEXT.finditer(text)


def read_link(text: str, stated: ReadOptions) -> Puzzle:
    if _PUZZLINK.match(text):
        return puzzlink.read_link(text, stated)
    if not tatham.is_id(text) and _ADDRESS.fullmatch(text):
        raise InputError(
            "this address does not hold a grid itself, and dominosa fetches nothing from the web; "
            "take a screenshot of the puzzle, and give that file"
        )
    return tatham.read_id(text, stated)
