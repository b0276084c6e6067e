"""Refusing fixed numbers that no puzzle can show, with the reason and what would work."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from dominosa.core.cells import Cell, Grid, Slot, cell_name, cells_of, neighbours
from dominosa.core.deadline import Deadline
from dominosa.core.errors import InputError, NoSolutionError
from dominosa.core.messages import NamedOption
from dominosa.core.phrases import Listing, Phrase
from dominosa.core.position import Pin
from dominosa.core.tiles import Tile, TileSet, tile_name, tile_of
from dominosa.kinds.problem import Problem

_MOST_LISTED = 12


def check_pins(pins: Sequence[Pin], shape: Grid, tiles: TileSet, option: NamedOption) -> None:
    """What can be seen by counting. `option` is where the numbers were given."""
    cells = set(cells_of(shape))
    numbers: dict[Cell, int] = {}
    for cell, number in pins:
        name = cell_name(cell)
        if cell not in cells:
            size = {"rows": len(shape), "columns": len(shape[0])}
            raise InputError(Phrase("pins.no_cell", option=option, cell=name, **size))
        if numbers.setdefault(cell, number) != number:
            both = Listing((numbers[cell], number))
            raise InputError(Phrase("pins.twice", option=option, cell=name, numbers=both))
        if number not in tiles.halves:
            raise InputError(_not_in_set(name, number, tiles, option))
    for number, times in Counter(numbers.values()).items():
        _check_supply(number, times, numbers, tiles, option)


def _not_in_set(name: str, number: int, tiles: TileSet, option: NamedOption) -> str:
    advice = Phrase("pins.choose_from", numbers=Listing(tuple(tiles.halves), "or", _MOST_LISTED))
    if number > tiles.order and tiles == TileSet.full(tiles.order) and option.name == "pins":
        larger = NamedOption("order", number)
        advice = Phrase("pins.or_larger_set", highest=tiles.order, order=larger)
    return Phrase("pins.not_in_set", option=option, cell=name, number=number, advice=advice)


def _check_supply(
    number: int, times: int, numbers: dict[Cell, int], tiles: TileSet, option: NamedOption
) -> None:
    gaps = {"option": option, "number": number, "times": times}
    if times > tiles.halves[number]:
        raise InputError(Phrase("pins.too_often", most=tiles.halves[number], **gaps))
    showing = sum(number in tile for tile in tiles)
    cells = {cell for cell in numbers if numbers[cell] == number}
    if times > showing and all(cells.isdisjoint(neighbours(cell)) for cell in cells):
        double = tile_name((number, number))
        raise InputError(Phrase("pins.no_room_for_double", most=showing, tile=double, **gaps))


def refuse_clashing_pins(
    pins: Sequence[Pin], shape: Grid, tiles: TileSet, option: NamedOption, deadline: Deadline
) -> None:
    """What takes a search. If it raises, the pins that it does not name can stand together."""
    from dominosa.kinds.sat import first_solution, model_of

    def clash(some: Sequence[Pin]) -> bool:
        return first_solution(model_of(_planting_problem(some, shape, tiles)), deadline) is None

    kept, dropped = list(pins), []
    while clash(kept):
        last = bisect_left(range(len(kept)), True, key=lambda at: clash(kept[: at + 1]))
        cell, number = kept.pop(last)
        dropped.append(f"{cell_name(cell)}={number}")
    if dropped:
        raise NoSolutionError(Phrase("pins.clash", option=option, pins=Listing(tuple(dropped))))


def _planting_problem(pins: Sequence[Pin], shape: Grid, tiles: TileSet) -> Problem:
    """A tiling, with a tile for each domino on a pinned cell. The other tiles fit anywhere."""
    problem, numbers = Problem(), dict(pins)
    covering: dict[Cell, list[int]] = {cell: [] for cell in cells_of(shape)}
    uses: dict[Tile, list[int]] = defaultdict(list)
    for slot in _slots(covering):
        laid = problem.variable(slot)
        for cell in slot:
            covering[cell].append(laid)
        if fixed := [numbers[cell] for cell in slot if cell in numbers]:
            choices = {tile: problem.variable(tile_name(tile)) for tile in _showing(fixed, tiles)}
            problem.exactly(1, [~laid, *choices.values()])
            for tile, variable in choices.items():
                uses[tile].append(variable)
    for variables in covering.values():
        problem.exactly(1, variables)
    for tile, variables in uses.items():
        problem.at_most(tiles.copies[tile], variables)
    for pair in _twin_pairs(numbers):
        if all(slot in problem.slots for slot in pair):
            problem.at_most(1, [problem.slots[slot] for slot in pair])
    return problem


def _slots(cells: dict[Cell, list[int]]) -> list[Slot]:
    return [
        (near, far) for near in cells for far in neighbours(near) if near < far and far in cells
    ]


def _showing(fixed: list[int], tiles: TileSet) -> list[Tile]:
    if len(fixed) == 2:
        return [tile_of(*fixed)] if tile_of(*fixed) in tiles else []
    return [tile for tile in tiles.copies if fixed[0] in tile]


def _twin_pairs(numbers: dict[Cell, int]) -> Iterator[tuple[Slot, Slot]]:
    """Pairs of dominoes that, turned in their square, would be a second solution."""
    for (top, column), number in numbers.items():
        for other_column in (column - 1, column + 1):
            if numbers.get((top + 1, other_column)) == number:
                left, right = sorted((column, other_column))
                yield ((top, left), (top, right)), ((top + 1, left), (top + 1, right))
                yield ((top, left), (top + 1, left)), ((top, right), (top + 1, right))
