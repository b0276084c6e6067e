"""The errors that this package raises on purpose."""


class DominosaError(Exception):
    """Base of all our errors. The message is one line, written for the user."""


class InputError(DominosaError, ValueError):
    """A file, grid, option or argument cannot be used as it is."""


class TileSetError(InputError):
    """The tile set cannot be inferred from the grid, or does not suit it."""


class LimitError(InputError):
    """The input is larger than the documented limits."""


class NoSolutionError(DominosaError):
    """What was asked for is proved not to exist."""


class GaveUpError(DominosaError):
    """A search stopped without an answer. What it looked for may still exist."""


class TimeLimitError(GaveUpError):
    """The time limit ran out. After a count, `at_least` solutions are known to exist."""

    def __init__(self, message: str = "the time limit ran out", at_least: int = 0) -> None:
        super().__init__(message)
        self.at_least = at_least
