"""Whether a text that does not read well by its format is to be searched, and the search."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice

from dominosa.core.errors import InputError, LimitError
from dominosa.formats.base import EntryOrError, ReadOptions, Source, ending_in_error
from dominosa.formats.guess import choosing
from dominosa.kinds import Entry

MAX_SEARCHED = 2_000_000
"""The characters of the longest text that is searched."""

_CLEAN_START = 200
"""A text that starts with so many good puzzles is a collection, and is read as it is needed."""

_FEW_ERRORS = 3
_MOST_HELD = 5000
_ONLY_NUMBERS = re.compile(r"[\s0-9]*+")
_JSON_START = re.compile(r"\s*+[\[{]\s*+[\[{(\"'0-9]")
_COMMENT_LINE = re.compile(r"^[ \t]*+(?:#(?!#+ \w)|%|//|;).*", re.MULTILINE)
_MARKUP = re.compile(r"^[ \t]*+(?:```|~~~|<[a-zA-Z!?]|r1 +[^\w ])", re.MULTILINE)
_CODE = re.compile(r"[\w\]] ?=|\w\(|\w:? +'?[\[(]\s*+[\[(]|:-|\"[0-9][0-9 ]{4,}+\n")
_PROSE = re.compile(r"(?:\b(?:[^\W\d]{2,}+,? (?:\w )?){6}|^##+ \w).*+", re.MULTILINE)
_OUR_NOTE = re.compile(
    r'^"?(?:(?:placed|walls?): *r[0-9]|tiles?: *[0-9]+(?:[-.]|$)|version: *[2-9]$)',
    re.IGNORECASE | re.MULTILINE,
)


class NoGridError(InputError):
    """A structure is sound, but has no grid where its format looks for one."""


def or_searched(
    found: Iterator[EntryOrError],
    source: Source,
    stated: ReadOptions,
    after: type[InputError] = InputError,
) -> Iterator[EntryOrError]:
    """What a reader found, or a search instead: in a wrapper, or `after` only such errors."""
    found = ending_in_error(found)
    held = list(islice(found, _CLEAN_START))
    if len(source.text) > MAX_SEARCHED:
        return chain(held, found)
    has_copies = any(choosing.has_inferred_copies(one, stated) for one in held)
    if choosing.are_plain(held) and not (has_copies and _is_wrapper(source.head)):
        return chain(held, found)
    held += islice(found, _MOST_HELD - len(held))
    is_wrapper = _is_wrapper(source.head)
    is_lost = is_wrapper or all(isinstance(one, after) for one in held)
    is_ours = _OUR_NOTE.search(source.head) or _ONLY_NUMBERS.fullmatch(source.text)
    if is_lost and not is_ours and len(held) < _MOST_HELD:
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
    from dominosa.formats.guess import boards, brackets, markup, prose

    candidates = list(boards.candidates(text, stated))
    text = boards.without_boards(text) if candidates else text
    candidates += [*brackets.candidates(text, stated), *markup.candidates(text, stated)]
    # The lines of an array may not look like its rows.
    taken = {line for one in candidates for line in range(one.line - 1, one.line + len(one.cells))}
    candidates += [
        one
        for one in prose.candidates(text, stated, is_wrapper)
        if isinstance(one.found, Entry) or one.line not in taken
    ]
    chosen = choosing.chosen(sorted(candidates, key=lambda candidate: candidate.line))
    if not chosen and stated.tiles and not stated.tiles.partial:  # its size alone tells the grid
        chosen = [one for one in candidates if isinstance(one.found, Entry)][:1]
    has_puzzle = any(isinstance(one.found, Entry) for one in chosen)
    knows_better = is_wrapper or all(isinstance(one, NoGridError) for one in found)
    merged = choosing.merged(found, chosen)
    if has_puzzle or (chosen and knows_better):
        return merged
    if not is_wrapper:
        return found
    # A program with no grid in it is one error, and not one for each of its brackets.
    if len(found) > _FEW_ERRORS:
        return merged
    return [one for one in found if not choosing.has_inferred_copies(one, stated)]
