"""Grids inside something else: program code, another program's JSON, facts, a web page, prose.

A text is first read by its format. If that does not go well, it is searched:

    search     whether to, and with these four finders of candidates
    boards     the board that `hint` prints, with its dominoes and walls
    brackets   nested and flat lists in any language, and facts such as `at(1,1,0).`
    markup     HTML tables, and cells placed by their coordinates
    prose      runs of lines that hold numbers, whatever stands round them; links
    choosing   which of these candidates are puzzles, good or bad, and which are passed over
"""

from collections.abc import Callable, Iterator
from functools import wraps
from itertools import chain, islice

from dominosa.core.errors import InputError
from dominosa.formats.base import EntryOrError, ReadOptions, Source
from dominosa.kinds import Entry

MAX_SEARCHED = 2_000_000
"""The characters of the longest text that is searched."""

_CLEAN_START = 200
"""A text that starts with so many good puzzles is a collection, and is read as it is needed."""

Reader = Callable[[Source, ReadOptions], Iterator[EntryOrError]]


class NoGridError(InputError):
    """A structure is sound, but has no grid where its format looks for one."""


def searching(*, after: type[InputError] = InputError) -> Callable[[Reader], Reader]:
    """Make a reader fall back on a search: in a wrapper, or `after` nothing but such errors."""

    def decorate(read: Reader) -> Reader:
        @wraps(read)
        def read_or_search(source: Source, stated: ReadOptions) -> Iterator[EntryOrError]:
            rest = _ending_in_error(read, source, stated)
            start = list(islice(rest, _CLEAN_START))
            if (start and all(map(_is_clean, start))) or len(source.text) > MAX_SEARCHED:
                return chain(start, rest)
            from dominosa.formats.guess.embedded.search import looked_at_again

            return looked_at_again(chain(start, rest), source, stated, after)

        return read_or_search

    return decorate


def _is_clean(found: EntryOrError) -> bool:
    """A grid of two columns may be a list of the tiles."""
    return isinstance(found, Entry) and getattr(found.subject, "width", 0) != 2


def _ending_in_error(read: Reader, source: Source, stated: ReadOptions) -> Iterator[EntryOrError]:
    try:
        yield from read(source, stated)
    except InputError as error:
        yield error
