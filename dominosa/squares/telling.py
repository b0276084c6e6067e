"""Findings as steps, in words."""

from collections.abc import Iterable, Iterator
from functools import reduce

from dominosa.core.cells import Cell, cell_name, slot_name
from dominosa.core.phrases import Listing, Phrase
from dominosa.core.tiles import tile_name
from dominosa.logic.steps import Step
from dominosa.squares.facts import Options
from dominosa.squares.findings import Finding


def steps_of(options: Options, findings: Iterable[Finding], known: int) -> Iterator[Step]:
    """Each step says only what is new after those before it."""
    for finding in findings:
        yield _step(options, finding, known)
        known |= finding.gives


def _step(options: Options, finding: Finding, known: int) -> Step:
    new, needs = finding.gives & ~known, finding.needs | options.taken(finding.needs)
    taken = options.taken(new)
    ruled_out = 0 if taken else new
    supposed = known | options.taking(finding.gives) if finding.inner else 0
    return Step(
        finding.rule,
        _text(options, finding, new),
        cells=tuple(dict.fromkeys(_cells(options, finding))),
        tiles=(finding.about["tile"],) if "tile" in finding.about else (),
        struck=options.slots_in(ruled_out),
        placed=options.slots_in(taken),
        steps=tuple(steps_of(options, finding.inner[:-1], supposed)),
        rests_on=options.slots_in(needs),
        written=options.pins_in(taken),
        barred=options.pins_in(ruled_out),
        rests_on_numbers=options.pins_in(needs),
    )


def _text(options: Options, finding: Finding, new: int) -> Phrase:
    gaps = dict(_gaps(options, finding, new))
    sentences = (Phrase(key, **gaps) for key in finding.phrases)
    return reduce(lambda first, then: Phrase("clue.both", first=first, then=then), sentences)


def _gaps(options: Options, finding: Finding, new: int) -> Iterator[tuple[str, object]]:
    """Options are told by their slots or squares, and a square by its top left cell."""
    yield "struck", _slot_names(options, new)
    if written := options.pins_in(options.taken(new)):
        shown = (Phrase("clue.shows", square=cell_name(at), number=n) for at, n in written)
        yield "written", Listing(tuple(shown))
    if finding.inner:
        yield "ending", _text(options, finding.inner[-1], 0)
    for name, value in finding.about.items():
        match name:
            case "cell" | "corner" if value:
                yield name, cell_name(value)
            case "slot" | "other":
                yield name, _slot_names(options, value)
            case "square" | "squares":
                yield name, Listing(tuple(map(cell_name, _squares(options, value))))
            case "pin":
                for square, number in options.pins_in(value):
                    yield from (("square", cell_name(square)), ("number", number))
            case "numbers":
                yield from ((name, Listing(tuple(value))), ("count", len(value)))
            case "number":
                yield name, value
            case "tile":
                yield name, tile_name(value)


def _cells(options: Options, finding: Finding) -> Iterator[Cell]:
    """Where to look. The cell that a rule starts from comes alone, so as not to give it away."""
    about = finding.about
    if about.get("cell"):
        yield about["cell"]
    else:
        yield from (cell for slot in options.slots_in(about.get("slot", 0)) for cell in slot)
    for name in ("square", "squares", "pin"):
        yield from _squares(options, about.get(name, 0))


def _slot_names(options: Options, slots: int) -> Listing:
    return Listing(tuple(map(slot_name, options.slots_in(slots))), "or")


def _squares(options: Options, pins: int) -> list[Cell]:
    return list(dict(options.pins_in(pins)))
