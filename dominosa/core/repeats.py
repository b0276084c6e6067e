"""Taking different things from a source that may repeat itself."""

from collections.abc import Callable, Generator, Hashable, Iterable
from typing import Self, TypeVar

from dominosa.core.errors import GaveUpError
from dominosa.core.messages import NamedOption
from dominosa.core.phrases import Number, Phrase

Made = TypeVar("Made")


class TooFewError(GaveUpError):
    """A source has nothing left but repeats."""

    @classmethod
    def after(cls, found: int, asked: int) -> Self:
        option = NamedOption("count")
        return cls(Phrase("generate.too_few", count=found, asked=Number(asked), option=option))


def distinct(
    candidates: Iterable[Made],
    count: int,
    identity: Callable[[Made], Hashable],
    *,
    seen: set[Hashable] | None = None,
    patience: int = 200,
) -> Generator[Made, None, None]:
    """The first `count` candidates whose identities are not in `seen`, to which they are added.

    After `patience` repeats in a row it raises TooFewError. A generator of candidates is closed.
    """
    source, seen = iter(candidates), set() if seen is None else seen
    try:
        for found in range(count):
            for _, made in zip(range(patience), source, strict=False):
                if (key := identity(made)) not in seen:
                    break
            else:
                raise TooFewError.after(found, count)
            seen.add(key)
            yield made
    finally:
        if isinstance(source, Generator):
            source.close()
