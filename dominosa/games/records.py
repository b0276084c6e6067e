"""Saving a match as JSON, and reading it back by playing every move again."""

import json
import os
import tempfile
from collections import Counter
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TypeVar

from dominosa.core.errors import InputError, located
from dominosa.core.files import PathLike, free_name, read_text, save
from dominosa.core.limits import check_version
from dominosa.core.messages import at
from dominosa.core.phrases import Listing, Phrase
from dominosa.core.progress import Listener
from dominosa.core.tiles import Tile, parse_tile, tile_name
from dominosa.games.match import Match
from dominosa.games.moves import TILES, names

Model = TypeVar("Model")

_FORMAT = "dominosa-match"
_VERSION = 1
# By the first word of pydantic's name for an error.
_FAULTS = {
    "missing": "record.missing",
    "string": "record.string",
    "int": "record.integer",
    "list": "record.array",
    "dataclass": "record.object",
}


@dataclass
class _Header:
    format: str
    version: int


@dataclass
class _SavedDeal:
    hands: list[str]
    stock: str
    chance: list[int]
    moves: list[str]
    scores: list[int] | None = None


@dataclass(kw_only=True)
class _Record(_Header):
    game: str
    players: list[str]
    target: int | None = None
    deal_count: int | None = None
    seed: int
    deals: list[_SavedDeal]


def record_text(match: Match) -> str:
    """The record, which holds every hidden tile and the seed."""
    return json.dumps(asdict(_record(match)), indent=1, ensure_ascii=False) + "\n"


def parse_match(text: str, source: str) -> Match:
    """The match in a record, with each move checked. Errors start with `source`."""
    with located(source):
        check_version(_version_in(text), _VERSION)
        return _replay(_parsed(_Record, text))


def read_match(path: PathLike) -> Match:
    """Load a saved match, checking each move against the rules."""
    return parse_match(read_text(path), str(path))


def write_match(match: Match, path: PathLike) -> None:
    """Save a match. The only file that this replaces is an earlier record of the same match."""
    if os.path.lexists(path) and not _holds_earlier_record(path, match):
        raise InputError(f"{path} exists, and is not an earlier record of this match")
    save({Path(path): record_text(match)})
    match.recorded = _steps(match)


def write_new(match: Match, folder: Path) -> Path:
    """Save a match under the first free name of `GAME-1.json`, `GAME-2.json` and so on."""
    path = free_name(folder / f"{match.game}.json", "")
    write_match(match, path)
    return path


def write_again(match: Match, path: Path, listener: Listener) -> Path:
    """Update a record. If its file has changed or cannot be written, start another."""
    try:
        write_match(match, path)
    except InputError as error:
        try:
            path = write_new(match, path.parent)
        except InputError:
            path = write_new(match, Path(tempfile.gettempdir()))
        listener.warn(f"{error}; saving to {path} instead")
    return path


def _record(match: Match) -> _Record:
    return _Record(
        format=_FORMAT,
        version=_VERSION,
        game=match.game,
        players=list(match.players),
        target=match.rules.target,
        deal_count=match.rules.deals,
        seed=match.seed,
        deals=[
            _SavedDeal(
                hands=list(map(names, luck.hands)),
                stock=names(luck.stock),
                chance=luck.numbers,
                moves=[str(event.move) for event in deal.history],
                scores=list(deal.outcome.scores) if deal.outcome else None,
            )
            for luck, deal in zip(match.lucks, match.deals, strict=True)
        ],
    )


def _version_in(text: str) -> int:
    """Any other text is refused as no record at all."""
    try:
        found = json.loads(text)
    except (ValueError, RecursionError) as error:
        if isinstance(error, json.JSONDecodeError) and text.lstrip().startswith("{"):
            raise InputError(Phrase("record.unreadable", line=error.lineno)) from None
        found = None
    is_record = isinstance(found, dict) and found.get("format") == _FORMAT
    version = _parsed(_Header, text).version if is_record else 0
    if version < 1:
        raise InputError(Phrase("record.foreign"))
    return version


def _parsed(model: type[Model], text: str) -> Model:
    from pydantic import TypeAdapter, ValidationError

    try:
        return TypeAdapter(model).validate_json(text, strict=True)
    except ValidationError as failure:
        error = failure.errors()[0]
        message: str = Phrase(_FAULTS.get(error["type"].partition("_")[0], "record.foreign"))
        for key in reversed(error["loc"]):
            place = Phrase("record.item", number=key + 1) if isinstance(key, int) else f'"{key}"'
            message = at(place, message)
        raise InputError(message) from None


def _replay(record: _Record) -> Match:
    match = Match(
        record.game, record.players, seed=record.seed, target=record.target, deals=record.deal_count
    )
    for key, agreed in (("target", match.rules.target), ("deal_count", match.rules.deals)):
        if getattr(record, key) != agreed:  # a default must not stand in for what was agreed
            raise InputError(Phrase("record.not_agreed", key=key))
    if not record.deals:
        raise InputError(Phrase("record.no_deals"))
    for number, saved in enumerate(record.deals, 1):
        with located(Phrase("record.deal", number=number)):
            if number > 1:
                _deal_next(match)
            _replay_deal(match, saved)
    match.recorded = _steps(match)
    return match


def _deal_next(match: Match) -> None:
    if match.over:
        raise InputError(Phrase("record.over"))
    if not match.deals[-1].outcome:
        raise InputError(Phrase("record.not_ended"))
    match.current_deal()


def _replay_deal(match: Match, saved: _SavedDeal) -> None:
    hands = [_tiles(hand) for hand in saved.hands]
    stock = _tiles(saved.stock)
    _check_dealt(match, hands, stock)
    deal = match.redeal(hands, stock, saved.chance)
    luck = match.lucks[-1]
    for number, move in enumerate(saved.moves, 1):
        with located(Phrase("record.move", number=number)):
            deal.play(move)
            if luck.used > len(saved.chance):
                raise InputError(Phrase("record.no_chance"))
    if saved.scores is None:
        return
    if not deal.outcome:
        raise InputError(Phrase("record.early_scores"))
    scores = list(deal.outcome.scores)
    if saved.scores != scores:
        raise InputError(Phrase("record.wrong_scores", right=scores, saved=f"{saved.scores!r:.60}"))


def _check_dealt(match: Match, hands: list[list[Tile]], stock: list[Tile]) -> None:
    players = len(match.players)
    size = match.rules.hand_sizes[players]
    if list(map(len, hands)) != [size] * players:
        raise InputError(Phrase("record.hands", players=players, size=size))
    dealt = Counter(tile for tiles in (*hands, stock) for tile in tiles)
    faults = [Phrase("record.lack", tile=tile_name(tile)) for tile in Counter(TILES) - dealt]
    faults += [Phrase("record.extra", tile=tile_name(tile)) for tile in dealt - Counter(TILES)]
    if faults:
        raise InputError(Phrase("record.tiles", faults=Listing(tuple(faults), most=4)))


def _holds_earlier_record(path: PathLike, match: Match) -> bool:
    """After an undo, the file is ahead of the match, and is known only as what was `recorded`."""
    if not Path(path).is_file():
        return False
    try:
        earlier = _steps(read_match(path))
    except InputError:
        return False
    return earlier in (_steps(match)[: len(earlier)], match.recorded)


def _steps(match: Match) -> list[object]:
    """A match as a list to which playing on only adds."""
    steps: list[object] = [match.rules, match.players, match.seed]
    for luck, deal in zip(match.lucks, match.deals, strict=True):
        steps += [luck.hands, luck.stock, *(event.move for event in deal.history)]
    return steps


def _tiles(text: str) -> list[Tile]:
    return list(map(parse_tile, text.split()))
