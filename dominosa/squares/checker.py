"""Check a layout against the rules alone. This shares no code with either solver."""

from dominosa.core import checker
from dominosa.core.cells import cell_name, slot_name
from dominosa.core.errors import InputError
from dominosa.core.puzzle import Puzzle
from dominosa.squares.figure import rim_squares
from dominosa.squares.puzzles import NO_CONDITIONS, Conditions, Layout, check_conditions


def check(layout: Layout, conditions: Conditions = NO_CONDITIONS) -> list[str]:
    """What is wrong with a layout, a sentence a fault. An empty list means that it is right."""
    figure, numbers = layout.figure, layout.numbers
    check_conditions(figure, conditions)
    if len(numbers) != len(figure.squares):
        return [f"there are {len(numbers)} numbers for {len(figure.squares)} squares"]
    try:
        faults = checker.check(Puzzle(layout.grid, figure.tiles), layout.dominoes)
    except InputError as error:
        return [str(error)]
    faults += [
        f"{cell_name(cell)} shows {numbers[figure.square_at(cell)]}, not {number}"
        for cell, number in conditions.pins
        if numbers[figure.square_at(cell)] != number
    ]
    faults += [
        f"{numbers[square]} is on the rim at {cell_name(figure.squares[square])}"
        for square in sorted(rim_squares(figure))
        if numbers[square] in conditions.off_rim
    ]
    return faults + [
        f"no domino lies on {slot_name(slot)}"
        for slot in conditions.dominoes
        if slot not in layout.dominoes
    ]
