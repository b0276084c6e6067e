"""Taking different things from a source that may repeat itself."""

from collections.abc import Callable, Generator, Hashable, Iterable
from typing import TypeVar

from dominosa.core.errors import GaveUpError
from dominosa.core.words import plural

Made = TypeVar("Made")


def distinct(
    candidates: Iterable[Made],
    count: int,
    identity: Callable[[Made], Hashable],
    *,
    seen: set[Hashable] | None = None,
    noun: str = "puzzle",
    patience: int = 200,
) -> Generator[Made, None, None]:
    """The first `count` candidates whose identities are not in `seen`, to which they are added.

    After `patience` repeats in a row it raises GaveUpError. A generator of candidates is closed.
    """
    source, seen = iter(candidates), set() if seen is None else seen
    try:
        for found in range(count):
            for _, made in zip(range(patience), source, strict=False):
                if (key := identity(made)) not in seen:
                    break
            else:
                raise GaveUpError(
                    f"found only {plural(found, f'different {noun}')} of the {count:,} asked for; "
                    "the rest were repeats, so there may be no others"
                )
            seen.add(key)
            yield made
    finally:
        if isinstance(source, Generator):
            source.close()
