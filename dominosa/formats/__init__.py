"""Text in, text out: reading puzzles by their content, and writing them in a chosen format."""

from dominosa.formats.entries import Entry
from dominosa.formats.jsonl import json_fields
from dominosa.formats.reading import parse, read, read_all
from dominosa.formats.writing import entry_writer, is_text_format, to_text, write

__all__ = [
    "Entry",
    "entry_writer",
    "is_text_format",
    "json_fields",
    "parse",
    "read",
    "read_all",
    "to_text",
    "write",
]
