"""Game IDs, web links and save files of Dominosa in Simon Tatham's Portable Puzzle Collection."""

import re
from collections.abc import Iterator

from dominosa.core.cells import Slot, cell_name, neighbours, slot_between
from dominosa.core.errors import InputError, located
from dominosa.core.limits import check_order, check_version
from dominosa.core.messages import Line, at
from dominosa.core.phrases import Phrase
from dominosa.core.puzzle import Puzzle, tally_numbers
from dominosa.core.tiles import TileSet
from dominosa.core.words import plural
from dominosa.formats.base import EntryOrError, ReadOptions, Source, WriteContext, why_not_classic
from dominosa.formats.guess.segments import reshaped
from dominosa.kinds import Entry

_WEB_PAGE = "https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/dominosa.html#"
LINK = r"(?:(?:https?://|[\w.]{1,50}/)[^\s#]{0,200}dominosa[^\s#]{0,200}#|sgtpuzzles:dominosa:)"
_LINK = re.compile(LINK, re.IGNORECASE)
_PARAMETERS = re.compile(r"([0-9]{1,9})(?![0-9])([^:#]*)")
_CELL = re.compile(r"\[[0-9]{1,9}\]|.", re.DOTALL)
_CELL_VALUES = {str(digit): digit for digit in range(10)}
_LONGEST_CELL = 11
_ESCAPE = re.compile(r"%([0-9a-fA-F]{2})")
_RECORD = re.compile(rb"\s*+([^:\s]++) *+:([0-9]{1,9}):")
_COMMAND = re.compile(r"([DE])([0-9]{1,9}),([0-9]{1,9})")
_LEVELS = "tbhea"
_SAVE_VERSION = 1


def read_id(text: str, stated: ReadOptions) -> Puzzle:
    if link := _LINK.match(text):
        text = _ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), text[link.end() :])
    parameters = _PARAMETERS.match(text)
    if not parameters or text[parameters.end() : parameters.end() + 1] != ":":
        fault = Phrase("game_id.seed" if "#" in text else "game_id.not_whole")
        raise InputError(Phrase("error.with_advice", fault=fault, advice=Phrase("game_id.where")))
    return _read_grid(_read_order(parameters[0]), text[parameters.end() + 1 :], stated)


def _read_order(text: str) -> int:
    parameters = _PARAMETERS.fullmatch(text)
    if not parameters or not int(parameters[1]):
        raise InputError(Phrase("game_id.no_order", text=repr(text[:20])))
    for level in re.findall("d(.?)", parameters[2]):
        if level not in _LEVELS:
            raise InputError(Phrase("game_id.no_level", level=repr("d" + level)))
    check_order(int(parameters[1]))
    return int(parameters[1])


def _read_grid(order: int, description: str, stated: ReadOptions) -> Puzzle:
    wanted = (order + 1) * (order + 2)
    if len(description) > _LONGEST_CELL * wanted:
        raise InputError(Phrase("game_id.far_too_long", order=order, wanted=wanted))
    words = _CELL.findall(description) if "[" in description else description
    try:
        cells = tuple([_CELL_VALUES[word] if len(word) == 1 else int(word[1:-1]) for word in words])
    except KeyError as error:
        [word] = error.args
        place = words.index(word) + 1
        raise InputError(Phrase("game_id.bad_cell", place=place, word=repr(word))) from None
    if len(cells) != wanted:
        raise InputError(Phrase("game_id.other_size", order=order, wanted=wanted, cells=len(cells)))
    return Puzzle(reshaped(cells, order + 2), stated.tiles or TileSet.full(order))


def write(entry: Entry, context: WriteContext) -> str:
    puzzle = entry.puzzle
    if reason := why_not_classic(puzzle, may_be_tall=False) or _why_not_balanced(puzzle):
        raise InputError(f"a Tatham game ID cannot hold this puzzle: {reason}")
    numbers = (number or 0 for row in puzzle.grid for number in row)
    return f"{puzzle.order}:{''.join(str(n) if n < 10 else f'[{n}]' for n in numbers)}\n"


def write_link(entry: Entry, context: WriteContext) -> str:
    return _WEB_PAGE + write(entry, context)


def _why_not_balanced(puzzle: Puzzle) -> str:
    order = puzzle.order
    tally = tally_numbers(puzzle.grid)
    for number in range(order + 1):
        if tally[number] != order + 2:
            return f"{number} appears {plural(tally[number], 'time')}, not {order + 2}"
    return ""


def sniff(source: Source) -> bool:
    """Whether it is a save file. Game IDs and links are found by `links`."""
    return source.head.lstrip().startswith("SAVEFILE")


def read(source: Source, stated: ReadOptions) -> Iterator[EntryOrError]:
    records: list[tuple[str, str]] = []
    for record in _records(source.text.encode(errors="replace").rstrip()):
        if record[0] == "SAVEFILE" and records:
            yield Entry(_read_save(records, stated))
            records = []
        records.append(record)
    yield Entry(_read_save(records, stated))


def _records(data: bytes) -> Iterator[tuple[str, str]]:
    """Keys and values. A value has a stated length in bytes, and may hold anything."""
    position = 0
    while position < len(data):
        match = _RECORD.match(data, position)
        end = match.end() + int(match[2]) if match else 0
        if not match or end > len(data) or data[end : end + 1].strip():
            line = data.count(b"\n", 0, match.end() if match else position + 1) + 1
            raise InputError(at(Line(line), Phrase("save.damaged")))
        yield match[1].decode(errors="replace"), data[match.end() : end].decode(errors="replace")
        position = end


def _read_save(records: list[tuple[str, str]], stated: ReadOptions) -> Puzzle:
    values = dict(records)
    for key in ("VERSION", "GAME", "CPARAMS", "DESC", "STATEPOS"):
        if key not in values:
            raise InputError(Phrase("save.lacks", key=key))
        if key == "VERSION":
            check_version(_count(values, key), _SAVE_VERSION)
        if key == "GAME" and values[key] != "Dominosa":
            raise InputError(Phrase("save.other_game", game=repr(values[key][:40])))
    puzzle = _read_grid(_read_order(values["CPARAMS"]), values["DESC"], stated)
    moves = [record for record in records if record[0] in ("MOVE", "SOLVE", "RESTART")]
    played = _count(values, "STATEPOS") - 1  # the moves after these were undone
    if not 0 <= played <= len(moves):
        raise InputError(Phrase("save.past_end", played=played, moves=len(moves)))
    placed: set[Slot] = set()
    walls: set[Slot] = set()
    for number, (key, move) in enumerate(moves[:played], 1):
        with located(Phrase("where.move", number=number)):
            for command in ["S"] if key == "RESTART" else move.split(";"):
                _play(command, puzzle, placed, walls)
    return Puzzle(puzzle.grid, puzzle.tiles, placed=placed, walls=walls)


def _count(values: dict[str, str], key: str) -> int:
    if not re.fullmatch("[0-9]{1,9}", values[key]):
        raise InputError(Phrase("save.not_number", key=key))
    return int(values[key])


def _play(command: str, puzzle: Puzzle, placed: set[Slot], walls: set[Slot]) -> None:
    """Start again, or toggle a domino or a wall. A new domino clears what it touches."""
    if command == "S":
        placed.clear()
        walls.clear()
        return
    match = _COMMAND.fullmatch(command)
    if not match or max(int(match[2]), int(match[3])) >= puzzle.height * puzzle.width:
        raise InputError(Phrase("save.not_move", move=repr(command[:20])))
    slot = slot_between(divmod(int(match[2]), puzzle.width), divmod(int(match[3]), puzzle.width))
    touching = {slot_between(cell, other) for cell in slot for other in neighbours(cell)}
    if match[1] == "D":
        placed -= touching - {slot}
        placed ^= {slot}
        walls -= touching
    elif covered := [cell for one in placed & touching for cell in one if cell in slot]:
        raise InputError(Phrase("save.covered_wall", cell=cell_name(min(covered))))
    else:
        walls ^= {slot}
