"""Bytes to entries, and entries to text. `registry.py` lists the formats, each a module."""

from dominosa.formats.reading import parse, read, read_all, read_entries
from dominosa.formats.writing import to_text

__all__ = ["parse", "read", "read_all", "read_entries", "to_text"]
