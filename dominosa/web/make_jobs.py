"""What a query of `/make` asks for. Its keys are the flags of the command that does the same."""

import shlex
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from dominosa.actions.figures import figure_in_word
from dominosa.actions.kit import PARTS
from dominosa.core.errors import InputError, located
from dominosa.core.messages import NamedOption
from dominosa.core.options import Option, check_keys, options_of
from dominosa.core.phrases import Phrase
from dominosa.core.seeds import new_seed
from dominosa.core.tiles import TileSet
from dominosa.grids.requests import NewGrids
from dominosa.render.options import Sheet
from dominosa.squares.kind import NewFigures
from dominosa.web.forms import (
    SWITCH,
    Files,
    check_tiles,
    values_of,
)
from dominosa.web.safety import check_most

OWN_OPTIONS = {
    option.name: option
    for option in (
        Option("what", str, "sheet", "", choices=("sheet", "series", "page", "kit")),
        Option("format", str, "pdf", "", choices=("pdf", "svg", "png")),
        Option("figure", str, None, ""),
        Option("parts", str, None, ""),
        Option("digits", bool, False, ""),
        Option("seed", int, None, ""),
        Option("time_limit", float, None, "", least=0),
        Option("jobs", int, None, ""),  # the result is the same with any
    )
}
KIT_OPTIONS = ("tile_mm", "paper", "lang", "font")
_FILE_FLAGS = ("exclude", "output")


class Job(NamedTuple):
    """What is to be drawn, how, under which name, and the command that does the same."""

    content: "NewGrids | NewFigures | Kit"
    sheet: Sheet
    path: Path
    command: str


class Kit(NamedTuple):
    parts: list[str]
    tiles: TileSet


class _Asked:
    """The options of a query, as they were typed and as values."""

    def __init__(self, query: Mapping[str, str], font: Files) -> None:
        model: type = NewFigures if query.get("figure") else NewGrids
        self._declared = {**options_of(model), **options_of(Sheet), **OWN_OPTIONS}
        self._texts = {"seed": str(new_seed())} | _by_name(query, self._declared)
        if font:
            [self._texts["font"]] = font
        self.values = values_of(self._declared, self._texts)
        self.of_puzzles = [*options_of(model), "seed", "time_limit"]
        """The names of those that choose the puzzles."""

    def among(self, names: Iterable[str]) -> dict[str, Any]:
        return {name: self.values[name] for name in names if name in self.values}

    def command(self, words: list[str], names: Iterable[str], path: Path) -> str:
        flags = []
        for name in self.among(names):
            flags += _flag(self._declared[name], self._texts[name])
        return shlex.join(["dominosa", *words, *flags, "-o", str(path)])


def job_of(query: Mapping[str, str], font: Files) -> Job:
    asked = _Asked(query, font)
    values = asked.values
    tiles = values.get("tiles") or TileSet.full(values.get("order", 6))
    check_tiles(tiles)
    suffix = "html" if values.get("what") == "page" else values.get("format", "pdf")
    if values.get("what") == "kit":
        return _kit_job(asked, tiles, Path(f"kit.{suffix}"))
    path = Path(f"dominosa-{values['seed']}.{suffix}")
    sheet = Sheet(**asked.among(options_of(Sheet)))
    if values.get("figure"):
        return _figures_job(asked, sheet, path)
    return _grids_job(asked, sheet, path)


def _kit_job(asked: _Asked, tiles: TileSet, path: Path) -> Job:
    parts = asked.values.get("parts", ",".join(PARTS)).split(",")
    with located(NamedOption("parts")):
        check_keys(parts, PARTS)
    pips = not asked.values.get("digits")
    sheet = Sheet(full_size=True, pips=pips, **asked.among(KIT_OPTIONS))
    command = asked.command(["kit", *parts, "--tiles", str(tiles)], ["digits", *KIT_OPTIONS], path)
    return Job(Kit(parts, tiles), sheet, path, command)


def _grids_job(asked: _Asked, sheet: Sheet, path: Path) -> Job:
    wanted = NewGrids(givens=sheet.givens, **asked.among(asked.of_puzzles))
    if wanted.shape:
        check_tiles(wanted.design.tiles, "shape")
    command = asked.command(["generate"], [*asked.of_puzzles, *options_of(Sheet)], path)
    return Job(wanted, sheet, path, command)


def _figures_job(asked: _Asked, sheet: Sheet, path: Path) -> Job:
    word = asked.values["figure"]
    with located(NamedOption("figure")):
        figure = figure_in_word(word)
    check_most("order", figure.order)
    wanted = NewFigures(figure=figure, givens=sheet.givens, **asked.among(asked.of_puzzles))
    names = [*asked.of_puzzles, *options_of(Sheet)]
    if "#" in word:  # the command takes an outline only as its input
        command = asked.command(["squares", "generate", "-"], names, path)
        command = f"printf '%s\\n' {shlex.join(word.split('/'))} | {command}"
    else:
        command = asked.command(["squares", "generate", word], names, path)
    return Job(wanted, sheet, path, command)


def _by_name(query: Mapping[str, str], declared: Mapping[str, Option]) -> dict[str, str]:
    """A switch needs no value, and `no-rules` is `rules=0`. No flag may name a file."""
    texts = {}
    for flag, text in query.items():
        name = flag.replace("-", "_")
        undone = declared.get(name.removeprefix("no_"))
        if name not in declared and undone and undone.type is bool and SWITCH.get(text):
            name, text = undone.name, "0"
        if name in _FILE_FLAGS or (name in declared and declared[name].names_file(text)):
            raise InputError(Phrase("app.no_path", name=NamedOption(name)))
        check_keys([name], declared)
        if text or declared[name].type is bool:
            texts[name] = text
    return texts


def _flag(option: Option, text: str) -> list[str]:
    name = option.name.replace("_", "-")
    if option.type is not bool:
        return [f"--{name}", text.replace(",", ".") if option.type is float else text]
    is_on = SWITCH[text.lower()]
    return [] if is_on is option.default else [f"--{name}" if is_on else f"--no-{name}"]
