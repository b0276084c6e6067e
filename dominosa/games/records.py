"""Saving a match as JSON, and reading it back by playing every move again."""

import json
from collections import Counter
from pathlib import Path
from typing import Any, TypeVar

from dominosa.core.errors import InputError, located
from dominosa.core.files import PathLike, check_output, read_text, write_atomically
from dominosa.core.limits import check_version
from dominosa.core.tiles import Tile, parse_tile, tile_name
from dominosa.core.words import listing, plural
from dominosa.games.match import Match
from dominosa.games.moves import TILES, names

Value = TypeVar("Value")
Record = dict[str, Any]

_FORMAT = "dominosa-match"
_VERSION = 1
_KINDS = {str: "text", int: "a whole number", list: "a list", dict: "an object"}


class OccupiedError(InputError):
    """Saving there would destroy something."""


def write_match(match: Match, path: PathLike) -> None:
    """Save a match. The only file that this replaces is an earlier record of the same match."""
    check_output(path)
    record = _record(match)
    is_new = _claim(path)
    if not (is_new or _holds_earlier_record(path, record, match.recorded)):
        raise OccupiedError(f"{path} exists, and is not an earlier record of this match")
    try:
        write_atomically(path, json.dumps(record, indent=1, ensure_ascii=False) + "\n")
        match.recorded = _steps(record)
    finally:
        if is_new and Path(path).is_file() and not Path(path).stat().st_size:
            Path(path).unlink()


def read_match(path: PathLike) -> Match:
    """Load a saved match, checking each move against the rules."""
    return parse_match(read_text(path), str(path))


def parse_match(text: str, source: str) -> Match:
    with located(source):
        try:
            record = json.loads(text)
        except json.JSONDecodeError as error:
            raise InputError(
                f"this is not a match record: line {error.lineno} is not valid JSON ({error.msg})"
            ) from None
        except (RecursionError, ValueError):  # deep nesting, or a number of thousands of digits
            record = None
        if not isinstance(record, dict) or record.get("format") != _FORMAT:
            raise InputError(f'this is not a match record: it lacks "format": "{_FORMAT}"')
        check_version(_field(record, "version", int), _VERSION)
        return _replay(record)


def _record(match: Match) -> Record:
    return {
        "format": _FORMAT,
        "version": _VERSION,
        "game": match.game,
        "players": list(match.players),
        "target": match.rules.target,
        "deal_count": match.rules.deals,
        "seed": match.seed,
        "deals": [
            {
                "hands": list(map(names, luck.hands)),
                "stock": names(luck.stock),
                "chance": luck.numbers,
                "moves": [str(event.move) for event in deal.history],
                "scores": list(deal.outcome.scores) if deal.outcome else None,
            }
            for luck, deal in zip(match.lucks, match.deals, strict=True)
        ],
    }


def _replay(record: Record) -> Match:
    match = Match(
        _field(record, "game", str),
        _items(record, "players", str),
        seed=_field(record, "seed", int),
        target=record.get("target"),
        deals=record.get("deal_count"),
    )
    for key, agreed in (("target", match.rules.target), ("deal_count", match.rules.deals)):
        if agreed is not None:
            _field(record, key, int)  # a default must not stand in for what was agreed
    deals = _items(record, "deals", dict)
    if not deals:
        raise InputError('"deals" is empty')
    for number, saved in enumerate(deals, 1):
        with located(f"deal {number}"):
            if number > 1:
                _deal_next(match)
            _replay_deal(match, saved)
    match.recorded = _steps(_record(match))
    return match


def _deal_next(match: Match) -> None:
    if match.over:
        raise InputError("the match was already over")
    if not match.deals[-1].outcome:
        raise InputError("the deal before it has not ended")
    match.current_deal()


def _replay_deal(match: Match, saved: Record) -> None:
    hands = list(map(_tiles, _items(saved, "hands", str)))
    stock = _tiles(_field(saved, "stock", str))
    numbers = _items(saved, "chance", int)
    _check_dealt(match, hands, stock)
    deal = match.redeal(hands, stock, numbers)
    luck = match.lucks[-1]
    for number, move in enumerate(_items(saved, "moves", str), 1):
        with located(f"move {number}"):
            deal.play(move)
            if luck.used > len(numbers):
                raise InputError('"chance" has no number for it')
    scores = saved.get("scores")
    if scores is not None and not deal.outcome:
        raise InputError("it has scores, but its moves do not end it")
    if scores is not None and deal.outcome and scores != list(deal.outcome.scores):
        raise InputError(f"its moves score {list(deal.outcome.scores)}, not {scores!r:.60}")


def _check_dealt(match: Match, hands: list[list[Tile]], stock: list[Tile]) -> None:
    players = len(match.players)
    size = match.rules.hand_sizes[players]
    if list(map(len, hands)) != [size] * players:
        raise InputError(f"there should be {players} hands of {plural(size, 'tile')}")
    dealt = Counter(tile for tiles in (*hands, stock) for tile in tiles)
    faults = [f"lack {tile_name(tile)}" for tile in Counter(TILES) - dealt]
    faults += [f"have an extra {tile_name(tile)}" for tile in dealt - Counter(TILES)]
    if faults:
        raise InputError(f"the hands and stock {listing(faults, most=4)}")


def _claim(path: PathLike) -> bool:
    """Create the file unless the name is taken, in one step, as two matches may want it."""
    try:
        Path(path).touch(exist_ok=False)
    except FileExistsError:
        return False
    except OSError as error:
        raise InputError(f"{path}: cannot write it: {error.strerror}") from None
    return True


def _holds_earlier_record(path: PathLike, record: Record, recorded: object) -> bool:
    """After an undo, the file is ahead of the match, and is known only as what was `recorded`."""
    if not Path(path).is_file():
        return False
    try:
        earlier = _steps(_record(read_match(path)))
    except InputError:
        return False
    return earlier in (_steps(record)[: len(earlier)], recorded)


def _steps(record: Record) -> list[object]:
    """A record as a list to which playing on only adds."""
    steps = [value for key, value in record.items() if key != "deals"]
    for deal in record["deals"]:
        steps += [deal["hands"], deal["stock"], *deal["moves"]]
    return steps


def _tiles(text: str) -> list[Tile]:
    return list(map(parse_tile, text.split()))


def _field(record: Record, key: str, kind: type[Value]) -> Value:
    if key not in record:
        raise InputError(f'"{key}" is missing')
    value: Value = record[key]
    if type(value) is not kind:
        raise InputError(f'"{key}" should be {_KINDS[kind]}')
    return value


def _items(record: Record, key: str, kind: type[Value]) -> list[Value]:
    items = _field(record, key, list)
    for number, item in enumerate(items, 1):
        if type(item) is not kind:
            raise InputError(f'item {number} of "{key}" should be {_KINDS[kind]}')
    return items
