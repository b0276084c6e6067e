"""Findings as steps, in words."""

from collections.abc import Iterable, Iterator
from functools import reduce

from dominosa.core.cells import Cell, cell_name, slot_name
from dominosa.core.phrases import Listing, Phrase
from dominosa.core.tiles import tile_name
from dominosa.kinds.reasoning import Step
from dominosa.squares.deduction.candidates import Candidates
from dominosa.squares.deduction.rules import Finding, Rule


def steps_of(candidates: Candidates, findings: Iterable[Finding], known: int) -> Iterator[Step]:
    """Each step says only what is new after those before it."""
    for finding in findings:
        if finding.gives & ~known:  # a trial may be told long after it was made
            yield _step(candidates, finding, known)
        known |= finding.gives


def _step(candidates: Candidates, finding: Finding, known: int) -> Step:
    new, needs = finding.gives & ~known, finding.needs | candidates.taken(finding.needs)
    taken = candidates.taken(new)
    ruled_out = 0 if taken else new
    supposed = known | candidates.taking(finding.gives) if finding.inner else 0
    return Step(
        finding.rule,
        _text(candidates, finding, new),
        cells=tuple(dict.fromkeys(_cells(candidates, finding))),
        tiles=(finding.about["tile"],) if "tile" in finding.about else (),
        struck=candidates.slots_in(ruled_out),
        placed=candidates.slots_in(taken),
        steps=tuple(steps_of(candidates, finding.inner[:-1], supposed)),
        rests_on=candidates.slots_in(needs),
        written=candidates.pins_in(taken),
        barred=candidates.pins_in(ruled_out),
        rests_on_numbers=candidates.pins_in(needs),
    )


def _text(candidates: Candidates, finding: Finding, new: int) -> Phrase:
    gaps = dict(_gaps(candidates, finding, new))
    sentences = [Phrase(key, **gaps) for key in finding.phrases]
    # Only now is it known whether an earlier step has written the tile's numbers.
    if finding.rule is Rule.ONLY_PLACE and "written" in gaps:
        sentences.append(Phrase("clue.so_written", **gaps))
    return reduce(lambda first, then: Phrase("clue.both", first=first, then=then), sentences)


def _gaps(candidates: Candidates, finding: Finding, new: int) -> Iterator[tuple[str, object]]:
    """Candidates are told by their slots or squares, and a square by its top left cell."""
    yield "struck", _slot_names(candidates, new)
    if written := candidates.pins_in(candidates.taken(new)):
        shown = (Phrase("clue.shows", square=cell_name(at), number=n) for at, n in written)
        yield "written", Listing(tuple(shown))
    if finding.inner:
        yield "ending", _text(candidates, finding.inner[-1], 0)
    for name, value in finding.about.items():
        match name:
            case "cell" | "corner" if value:
                yield name, cell_name(value)
            case "slot" | "other":
                yield name, _slot_names(candidates, value)
            case "square" | "squares":
                yield name, Listing(tuple(map(cell_name, _squares(candidates, value))))
            case "pin":
                for square, number in candidates.pins_in(value):
                    yield from (("square", cell_name(square)), ("number", number))
            case "numbers":
                yield from ((name, Listing(tuple(value))), ("count", len(value)))
            case "number":
                yield name, value
            case "tile":
                yield name, tile_name(value)


def _cells(candidates: Candidates, finding: Finding) -> Iterator[Cell]:
    """Where to look. The cell that a rule starts from comes alone, so as not to give it away."""
    about = finding.about
    if about.get("cell"):
        yield about["cell"]
    else:
        yield from (cell for slot in candidates.slots_in(about.get("slot", 0)) for cell in slot)
    for name in ("square", "squares", "pin"):
        yield from _squares(candidates, about.get(name, 0))


def _slot_names(candidates: Candidates, slots: int) -> Listing:
    return Listing(tuple(map(slot_name, candidates.slots_in(slots))), "or")


def _squares(candidates: Candidates, pins: int) -> list[Cell]:
    return list(dict(candidates.pins_in(pins)))
