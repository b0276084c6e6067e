"""All that differs between a Dominosa grid and a square figure, behind one protocol."""

from dominosa.kinds.base import (
    Entry,
    Kind,
    Moves,
    entries_of,
    entry_of,
    kind_of,
    kind_of_record,
    kinds,
)

__all__ = ["Entry", "Kind", "Moves", "entries_of", "entry_of", "kind_of", "kind_of_record", "kinds"]
