"""A puzzle in one word: a game ID or a link. Any other web address is refused."""

import re

from dominosa.core.errors import InputError
from dominosa.core.phrases import Phrase
from dominosa.core.puzzle import Puzzle
from dominosa.formats import puzzlink, tatham
from dominosa.formats.base import ReadOptions

_PUZZLINK = re.compile(puzzlink.LINK, re.IGNORECASE)
_ID = re.compile(rf"{tatham.LINK}\S*|[0-9]+(?:[a-z]*(?::\S*|#[^\n]+)|d[a-z])", re.IGNORECASE)
_AT_END = re.compile(
    rf"(?<!\S)(?![0-9]{{1,2}}:[0-9]{{2}}:[0-9]{{2}})"  # not a time of day
    rf"(?:[0-9]+[a-z]*(?::[0-9\[]\S{{5,}}|d[a-z]#[0-9]{{9,}})|{tatham.LINK}\S+|{puzzlink.LINK}\S*+)$",
    re.IGNORECASE,
)
_ADDRESS = re.compile(
    r"(?:(?:https?|ftp)://|www\.)\S++|(?:[\w-]++\.){1,5}(?:com|org|net|edu|link|uk|jp|de|pl)/\S*+",
    re.IGNORECASE,
)
IN_TEXT = re.compile(
    r"domino-search/[\w/+:-]++|(?<![\w:])[0-9]{1,3}(?:d[a-z])?:(?:[0-9]|\[[0-9]{1,3}\]){12,}+(?!\w)"
)


def is_link(text: str) -> bool:
    """Whether the whole text is meant as a game ID or a link, be it a good one or not."""
    is_puzzlink = _PUZZLINK.match(text) and len(text.split()) == 1
    return bool(is_puzzlink or _ID.fullmatch(text) or _ADDRESS.fullmatch(text))


def ending_in_link(line: str) -> tuple[str, str] | None:
    """The label and the game ID or link of a line that ends with one."""
    match = _AT_END.search(line)
    return match and (line[: match.start()].strip(" \t:"), match[0])


def read_link(text: str, stated: ReadOptions) -> Puzzle:
    if _PUZZLINK.match(text):
        return puzzlink.read_link(text, stated)
    if not _ID.fullmatch(text) and _ADDRESS.fullmatch(text):
        raise InputError(Phrase("link.other_site"))
    return tatham.read_id(text, stated)
