"""Whether a text is to be searched for grids, and the search."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice

from dominosa.core.errors import InputError, LimitError
from dominosa.formats.base import EntryOrError, ReadOptions, Source
from dominosa.formats.guess.embedded import NoGridError, boards, brackets, choosing, markup, prose
from dominosa.kinds import Entry

_FEW_ERRORS = 3
_MOST_HELD = 5000
_ONLY_NUMBERS = re.compile(r"[\s0-9]*+")
_JSON_START = re.compile(r"\s*+[\[{]\s*+[\[{(\"'0-9]")
_COMMENT_LINE = re.compile(r"^[ \t]*+(?:#(?!#+ \w)|%|//|;).*", re.MULTILINE)
_MARKUP = re.compile(r"^[ \t]*+(?:```|~~~|<[a-zA-Z!?]|r1 +[^\w ])", re.MULTILINE)
_CODE = re.compile(r"[=(](?:(?<=[\w\]]=)|(?<=[\w\]] =)|(?<=\w\())|:-|\"[0-9][0-9 ]{4,}+\n")
_PROSE = re.compile(r"(?:\b(?:[^\W\d]{2,}+,? (?:\w )?){6}|^##+ \w).*+", re.MULTILINE)
_OUR_NOTE = re.compile(
    r'^"?(?:(?:placed|walls?): *r[0-9]|tiles?: *[0-9]+(?:[-.]|$)|version: *[2-9]$)',
    re.IGNORECASE | re.MULTILINE,
)


def looked_at_again(
    found: Iterator[EntryOrError], source: Source, stated: ReadOptions, after: type[InputError]
) -> Iterator[EntryOrError]:
    """What a reader found, or what a search makes of it."""
    held = list(islice(found, _MOST_HELD))
    is_wrapper = _is_wrapper(source.head)
    is_lost = is_wrapper or all(isinstance(one, after) for one in held)
    is_ours = _OUR_NOTE.search(source.head) or _ONLY_NUMBERS.fullmatch(source.text)
    if is_lost and not is_ours and len(held) < _MOST_HELD and not choosing.needs_no_choice(held):
        with suppress(LimitError):  # there are too many candidates for a wrapper
            held = _searched(held, source.text, stated, is_wrapper)
    return chain(held, found)


def _is_wrapper(head: str) -> bool:
    """Whether the text has code, markup or sentences, and not just grids and their titles."""
    if _JSON_START.match(head):
        return False
    words = _COMMENT_LINE.sub("", head)
    # A collection may have one line of introduction.
    return bool(_MARKUP.search(words) or _CODE.search(words) or _PROSE.findall(words)[1:])


def _searched(
    found: list[EntryOrError], text: str, stated: ReadOptions, is_wrapper: bool
) -> list[EntryOrError]:
    candidates = list(boards.candidates(text, stated))
    text = boards.without_boards(text) if candidates else text
    candidates += [*brackets.candidates(text, stated), *markup.candidates(text, stated)]
    # The lines of an array may not look like its rows.
    starts = {one.line for one in candidates if isinstance(one.found, Entry)}
    candidates += [
        one
        for one in prose.candidates(text, stated, is_wrapper)
        if isinstance(one.found, Entry) or starts.isdisjoint(range(one.line - 1, one.line + 2))
    ]
    chosen = choosing.chosen(sorted(candidates, key=lambda candidate: candidate.line))
    if not chosen and stated.tiles and not stated.tiles.partial:  # its size alone tells the grid
        chosen = [one for one in candidates if isinstance(one.found, Entry)][:1]
    has_puzzle = any(isinstance(one.found, Entry) for one in chosen)
    knows_better = is_wrapper or all(isinstance(one, NoGridError) for one in found)
    merged = choosing.merged(found, chosen)
    if has_puzzle or (chosen and knows_better):
        return merged
    # A program with no grid in it is one error, and not one for each of its brackets.
    return [] if is_wrapper and not merged and len(found) > _FEW_ERRORS else found
