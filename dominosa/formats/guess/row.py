"""One line of text as a row of cells."""

import math
import re
import string
import unicodedata
from collections.abc import Iterable
from itertools import dropwhile
from operator import itemgetter
from typing import NamedTuple

from dominosa.core.errors import InputError, LimitError, error_at
from dominosa.core.limits import MAX_CELLS, MAX_ORDER
from dominosa.core.messages import Line, at
from dominosa.core.phrases import Number, Phrase

UNKNOWN = "?"
FIRST_LETTER_VALUE = 10

_BAD = -1
_FAULTY_CELL = re.compile(r"\?|-*+(?:\d++\.?+\d*+|\.\d++)")
"""What is surely meant as a cell, though it is none."""
_NUMBERS = {str(number): number for number in range(MAX_ORDER + 1)}
_LETTERS = {
    letter: number for number, letter in enumerate(string.ascii_lowercase, FIRST_LETTER_VALUE)
}
_HOLES = frozenset(["", ".", "#", "x", "n", "·", "-", "_", "-1", "-1.0", "null", "none", "nan"])
_NUMERAL = re.compile(r"\+?[0-9]++(?:\.[0-9]*+|,0{1,2})?(?:e[-+]?[0-9]{1,3})?")
_PACKED_CELL = re.compile(r"\[([0-9]{1,20})\]|([0-9a-zA-Z.·#?])")
_PACKED = re.compile(r"(?:\[[0-9]{1,20}\]|[0-9a-zA-Z.·#?])++")
_DASHED = re.compile(r"(?=.{4})[-_]++[0-9][-_0-9]*+")
_SEPARATORS = str.maketrans(dict.fromkeys(",;|&[](){}\"'", " "))
_DATE = re.compile(r"[0-9]{1,4}([-./])[0-9]{1,2}\1[0-9]{2,4}|[0-9]{1,2}[-. ][a-z]{3}")
_PACKED_ROWS = re.compile(r"[0-9.#x]{3,20}(?:[\s,;|]++[0-9.#x]{3,20}){1,20}")
BAR = re.compile("[|&]")
_BOX_CHARACTERS = range(0x2500, 0x2580)


class Row(NamedTuple):
    """A line that looks like a row of a grid."""

    line: int
    gap: int
    """The blank lines above it."""
    text: str
    """With its indentation."""
    cells: tuple[int | None, ...]
    is_packed: bool = False
    """Written with nothing between the cells."""
    is_doubtful: bool = False
    """It could as well be a title or a comment."""
    has_empties: bool = False
    """From a spreadsheet, with empty cells that are holes or just the margin."""
    indent: int = 0
    """How many of those come first. The ones at the end are left out."""
    letter: str = ""
    """The highest letter that was read as a number."""
    fault: InputError | None = None

    @property
    def width(self) -> int:
        return len(self.cells) - self.indent

    @property
    def has_unknown(self) -> bool:
        return isinstance(self.fault, UnknownCellError)


class UnknownCellError(InputError):
    """A cell is `?`. Such a row is never a title, and such a column never a margin."""


def read_cell(word: str, letters: str = "") -> int | None:
    """A number, or None for a hole. `letters` names the marks of a hole that are numbers here."""
    cell = _cell_of(word, letters)
    if cell == _BAD:
        raise _cell_error(word)
    return cell


def _cell_of(word: str, letters: str) -> int | None:
    """`_BAD` if it is no cell. Most such words are in titles, so no error is worded yet."""
    if word in _NUMBERS:
        return _NUMBERS[word]
    plain = _plain_word(word)
    if plain in _LETTERS and (plain not in _HOLES or plain in letters):
        return _LETTERS[plain]
    if plain in _HOLES:
        return None
    number = _value_of(plain)
    return int(number) if number.is_integer() and number <= MAX_ORDER else _BAD


def _cell_error(word: str) -> InputError:
    plain = _plain_word(word)
    if plain == UNKNOWN:
        return UnknownCellError(Phrase("rows.unknown"))
    if _value_of(plain) > MAX_ORDER:
        return LimitError(Phrase("rows.past_order", number=plain[:20], most=MAX_ORDER))
    key = "rows.date" if _DATE.fullmatch(plain) else "rows.not_whole"
    return InputError(Phrase(key, word=repr(word[:20])))


def _plain_word(word: str) -> str:
    return plain_text(word).strip(" '").lower()


def _value_of(plain: str) -> float:
    return float(plain.replace(",", ".")) if _NUMERAL.fullmatch(plain) else math.nan


def long_row_error(line: int) -> LimitError:
    return LimitError(at(Line(line), Phrase("rows.long_row", most=Number(MAX_CELLS))))


def letter_error(row: Row) -> InputError:
    """For a row whose letter turns out to be no number."""
    return InputError(at(Line(row.line), Phrase("rows.not_number", word=repr(row.letter))))


def hole_mark(rows: Iterable[Row]) -> str:
    """What stands for a hole in these rows, unless it is a blank."""
    for row in rows:
        words = row.text if row.is_packed else row.text.translate(_SEPARATORS).split()
        marks = [word for word in words if word.strip() and _cell_of(word, "") is None]
        if marks and not row.has_empties:
            return marks[0]
    return ""


def plain_text(text: str) -> str:
    """The text with ordinary digits and spaces, and without invisible characters."""
    if text.isascii():
        return text
    odd = {ord(character): _plain_character(character) for character in set(text)}
    return text.translate(odd)


def _plain_character(character: str) -> str:
    if unicodedata.category(character) == "Cf":
        return ""
    if ord(character) in _BOX_CHARACTERS:
        return "|"
    if character.isdecimal():
        return str(int(character))
    if character.isspace() and not character.isascii():
        return " "
    return {"\u00d7": "x", "\uff0c": ","}.get(character, character)


def plain_cells(words: list[str]) -> tuple[int, ...]:
    """The quick way to read the usual row: two or more numbers and nothing else. Else nothing."""
    try:
        return itemgetter(*words)(_NUMBERS) if len(words) > 1 else ()
    except KeyError:
        return ()


def read_row(text: str, line: int = 0, gap: int = 0, letters: str = "") -> Row | None:
    """The row that a line holds, perhaps with a fault in it; None if it is only words."""
    bare = text.strip()
    if bare.isascii() and bare.isdigit() and len(bare) <= MAX_CELLS:  # the usual packed row
        return Row(line, gap, text, tuple(map(_NUMBERS.__getitem__, bare)), len(bare) > 1)
    words = text.translate(_SEPARATORS).split(maxsplit=MAX_CELLS)
    packed = bare if _PACKED.fullmatch(bare) else words[0] if len(words) == 1 else ""
    is_dashed = _DASHED.fullmatch(packed) is not None
    is_packed = len(packed) > 1 and bool(_PACKED.fullmatch(packed) or packed[0].isdecimal())
    is_packed = is_packed or is_dashed
    if is_packed and "[" in packed:
        words = [long or short for long, short in _PACKED_CELL.findall(packed[: 23 * MAX_CELLS])]
    elif is_packed:
        words = list(packed[: MAX_CELLS + 1])
    row = row_of(words, text, line, gap, letters)
    if row and is_packed and row.letter and not any(map(str.isdecimal, words)):
        return None
    return row and row._replace(is_packed=is_packed, is_doubtful=row.is_doubtful or is_dashed)


def row_of(words: list[str], text: str, line: int, gap: int, letters: str = "") -> Row | None:
    """A row of the given cells, unless most of them are not cells at all."""
    if len(words) > MAX_CELLS:
        is_numeric = sum(map(str.isdecimal, words)) > MAX_CELLS // 4
        return Row(line, gap, "", (None,), fault=long_row_error(line)) if is_numeric else None
    cells = [_cell_of(word, letters) for word in words]
    bad = [index for index, cell in enumerate(cells) if cell == _BAD]
    strangers = sum(not _FAULTY_CELL.fullmatch(words[index]) for index in bad)
    if 2 * strangers >= len(words):
        return None
    fault = None
    if bad:
        index = words.index(UNKNOWN) if UNKNOWN in words else bad[0]
        place = Phrase("where.cell", line=line, cell=index + 1)
        fault = error_at(place, _cell_error(words[index]))
        cells = [None if cell == _BAD else cell for cell in cells]
    letter = _highest_letter(word for word, cell in zip(words, cells, strict=True) if cell)
    is_doubtful = bool(strangers or letter) or is_hashed(text) or not (fault or _has_number(cells))
    return Row(line, gap, text, tuple(cells), is_doubtful=is_doubtful, letter=letter, fault=fault)


def sheet_row(fields: list[str], line: int, gap: int = 0) -> Row | None:
    """A row of a table, in which an empty cell is a hole or the margin."""
    filled = [index for index, field in enumerate(fields) if field] or [0]
    indent, words = filled[0], [field or "." for field in fields[filled[0] : filled[-1] + 1]]
    row = row_of(words, " ".join(words), line, gap)
    return row and row._replace(
        cells=(None,) * indent + row.cells, has_empties=len(filled) < len(fields), indent=indent
    )


def packed_rows(text: str, line: int) -> tuple[Row, ...]:
    """The rows of a grid that is typed on one line with a word for each, if the line is one."""
    if not _PACKED_ROWS.fullmatch(text):
        return ()
    words = text.translate(_SEPARATORS).split()
    width = len(words[0])
    if abs(len(words) - width) != 1 or any(abs(len(word) - width) > 1 for word in words):
        return ()
    are_numbers = all(_NUMERAL.fullmatch(word) and float(word) <= MAX_ORDER for word in words)
    if are_numbers and sorted("".join(words)) != list("000111"):
        return ()
    return tuple(filter(None, (read_row(word, line) for word in words)))


def is_counting(cells: Iterable[int | None], least: int = 3) -> bool:
    """Whether these look like the labels of rows or columns: 0 1 2, 1 2 3 or A B C."""
    labels = list(dropwhile(lambda cell: cell is None, cells))
    first = labels[0] if len(labels) >= least else None
    return first in (0, 1, FIRST_LETTER_VALUE) and labels == [*range(first, first + len(labels))]


def is_hashed(text: str) -> bool:
    return text.lstrip().startswith("#")


def _has_number(cells: list[int | None]) -> bool:
    return cells.count(None) < len(cells)


def _highest_letter(words: Iterable[str]) -> str:
    return max(filter(str.isalpha, words), key=str.lower, default="")
