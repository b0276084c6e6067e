"""Labels that are told by their look: `1.`, `1)`, `1:` or `1 |` before each row, counting up."""

import re
from collections.abc import Iterable, Iterator

from dominosa.formats.guess.row import is_counting, plain_text, read_row

_LABEL = re.compile(
    r"\s*+(?:[Rr](?:ow)? ?|\()?(?P<number>[0-9]{1,3})(?P<mark>[.):]| *+\|)(?:[,;]|(?=\s))"
)
_WORD = re.compile(r"[^\W\d]{2}")
_RULE_OR_BLANK = re.compile(r"[-=_+|\s\u2500-\u257f]*+")
_MOST_HELD = 8

NumberedLine = tuple[int, str]


def without_labels(lines: Iterable[NumberedLine]) -> Iterator[NumberedLine]:
    """The lines with blanks for the labels of rows, and for those of columns just above them.

    One line does not show that its number is a label, so it is held until the next has come.
    """
    held: list[NumberedLine] = []
    last = None
    is_counting_up = False
    for line in lines:
        label = _label_of(line[1])
        if label is None and len(held) < _MOST_HELD and _RULE_OR_BLANK.fullmatch(line[1]):
            held.append(line)
            continue
        follows = label is not None and last is not None and label == last + 1
        if follows and (is_counting_up or last in (0, 1)):
            yield from held if is_counting_up else _unlabelled_start(held)
            yield _unlabelled(line)
            held = []
            is_counting_up = True
        else:
            # The line above a first label may hold those of the columns.
            if label is None or last is not None:
                yield from held
                held = []
            held.append(line)
            is_counting_up = False
        last = label
    yield from held


def _label_of(text: str) -> int | None:
    """A mark that also stands between the other numbers is a separator, as in `1 | 0 | 0`."""
    match = _LABEL.match(text)
    if not match:
        return None
    rest = text[match.end() :].strip(" \t|")
    is_separator = re.search(f"[0-9]{re.escape(match['mark'])}", rest) or (
        "|" in match["mark"] and "|" in rest
    )
    if is_separator or len(rest) < 2 or _WORD.search(rest):
        return None
    return int(match["number"])


def _unlabelled(line: NumberedLine) -> NumberedLine:
    number, text = line
    return number, _LABEL.sub(lambda label: " " * len(label[0]), text, count=1)


def _unlabelled_start(held: list[NumberedLine]) -> Iterator[NumberedLine]:
    for number, text in held:
        if _label_of(text) is not None:
            yield _unlabelled((number, text))
        else:
            row = read_row(plain_text(text))
            yield number, "" if row and is_counting(row.cells, least=2) else text
