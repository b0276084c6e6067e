"""The kernel's findings in words, each with the earlier moves that it rests on."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from dominosa._kernel.codes import BY_RULE, LAID
from dominosa._kernel.findings import Findings
from dominosa.core.cells import cell_name, slot_name
from dominosa.core.tiles import tile_name
from dominosa.core.words import listing, plural
from dominosa.logic.history import History
from dominosa.logic.steps import Step
from dominosa.logic.techniques import RULES, Technique
from dominosa.solvers.boards import slots_from

# One finding of these may strike several slots.
_SWEEPING = {
    Technique.KNOWN_TILE,
    Technique.HOMELESS_TILE,
    Technique.CLOSED_GROUP,
    Technique.DOUBLE_GROUP,
    Technique.CHAIN_EITHER_WAY,
}


class Reason(NamedTuple):
    """A step, the slots that it decides, and the slots whose earlier fate it needs."""

    step: Step
    slots: list[int]
    rests_on: list[int]


class _Finding(NamedTuple):
    slot: int
    struck: str
    when: int
    witness: int
    other_witness: int


class _Wording(NamedTuple):
    text: str
    cells: Sequence[int]
    tiles: Sequence[int]


class Narrator:
    def __init__(self, history: History, findings: Findings) -> None:
        self._history = history
        self._findings = findings
        self._notes = [
            memoryview(column)
            for column in (findings.rule, findings.since, findings.witness, findings.other_witness)
        ]

    def laying(self, slot: int, item: int, when: int) -> Reason:
        """Why the cell or tile `item` needs the slot."""
        history = self._history
        tile, place = self._tiles([history.tile[slot]]), self._slots([slot])
        if item < history.board.cells:
            technique, cells = Technique.ONLY_PARTNER, [item]
            partner = self._cells([history.board.across(slot, item)])
            text = f"{self._cells(cells)} can only pair with {partner}, so {tile} goes there."
        else:
            technique, cells = Technique.ONLY_PLACE, list(history.ends(slot))
            text = f"The only place left for {tile} is {place}."
            if len(history.open_slots(item, when)) > 1:
                text = f"{tile} needs all the places left for it, so one goes on {place}."
        step = self._step(technique, _Wording(text, cells, [history.tile[slot]]), placed=[slot])
        return Reason(step, [slot], history.closed_slots([item], when))

    def striking(self, slot: int) -> Reason:
        """Why a rule other than a trial struck the slot."""
        history = self._history
        rule, when, witness, other_witness = (column[slot] for column in self._notes)
        technique = RULES[rule]
        slots = self._struck_together(slot) if technique in _SWEEPING else [slot]
        finding = _Finding(slot, self._slots(slots), when, witness, other_witness)
        wording: _Wording = getattr(self, f"_{technique.name.lower()}")(finding)
        rests_on = history.closed_slots(wording.tiles, when)
        if technique is not Technique.HOMELESS_TILE:  # the others look at cells, and at copies left
            rests_on = [earlier for earlier in rests_on if history.state[earlier] == LAID]
            rests_on += history.closed_slots(wording.cells, when)
        return Reason(self._step(technique, wording, struck=slots), slots, rests_on)

    def refuting(self, slot: int, steps: Sequence[Step]) -> Step:
        """The trial of a slot, once the steps have brought the board to its conflict."""
        history, item = self._history, self._history.board.conflict
        cells, tiles = list(history.ends(slot)), [history.tile[slot]]
        if item < history.board.cells:
            ending = f"{self._cells([item])} would have no partner left"
            cells.append(item)
        else:
            places = "too few places" if history.board.open[item] else "no place"
            ending = f"{self._tiles([item])} would have {places} left"
            tiles.append(item)
        after = f"after {plural(len(steps), 'step')} " if steps else ""
        text = (
            f"If {self._tiles(tiles[:1])} lay on {self._slots([slot])}, then {after}{ending}, "
            "which rules it out."
        )
        return self._step(Technique.TRIAL, _Wording(text, cells, tiles), struck=[slot], steps=steps)

    def _struck_together(self, slot: int) -> list[int]:
        """The slots of one finding stand side by side in the trail."""
        history = self._history

        def note(slot: int) -> object:
            columns = [column[slot] for column in self._notes]
            is_group = RULES[columns[0]] in (Technique.CLOSED_GROUP, Technique.DOUBLE_GROUP)
            return columns, is_group and self._findings.groups[slot]

        slots = [slot]
        for direction in (-1, 1):
            at = history.position[slot] + direction
            while 0 <= at < history.board.moves:
                other = history.trail[at]
                if history.cause[other] != BY_RULE or note(other) != note(slot):
                    break
                slots.append(other)
                at += direction
        return sorted(slots)

    def _known_tile(self, found: _Finding) -> _Wording:
        cells, tiles = [found.witness], [self._history.tile[found.slot]]
        text = f"However {self._cells(cells)} is paired it makes {self._tiles(tiles)}"
        return _Wording(f"{text}, which rules out {found.struck}.", cells, tiles)

    def _homeless_tile(self, found: _Finding) -> _Wording:
        homes = self._history.open_slots(found.witness, found.when)
        text = (
            f"{self._tiles([found.witness])} must lie on {self._slots(homes, 'or')}, "
            f"which either way rules out {found.struck}."
        )
        cells = sorted({cell for home in homes for cell in self._history.ends(home)})
        return _Wording(text, cells, [found.witness])

    def _forced_twin(self, found: _Finding) -> _Wording:
        cells, tiles = [found.witness], [self._history.tile[found.slot]]
        tile = self._tiles(tiles)
        text = f"{tile} on {found.struck} would force {self._cells(cells)} to make {tile} too"
        return _Wording(f"{text}, which rules it out.", cells, tiles)

    def _twin_pair(self, found: _Finding) -> _Wording:
        history = self._history
        cells, taken = sorted([found.witness, found.other_witness]), set(history.ends(found.slot))
        left = history.open_slots(found.witness, found.when)
        tiles = [next(history.tile[slot] for slot in left if taken.isdisjoint(history.ends(slot)))]
        text = f"force both {self._cells(cells)} to make {self._tiles(tiles)}"
        return _Wording(_would(found, text), cells, tiles)

    def _even_regions(self, found: _Finding) -> _Wording:
        cells = self._history.region(found.witness, found.slot, found.when)
        rest = [cell for cell in cells if cell != found.witness]
        text = f"cut off an odd number of cells ({self._cells(rest, most=5)})"
        return _Wording(_would(found, text), cells, [])

    def _closed_group(self, found: _Finding) -> _Wording:
        return self._group(found, "so they use those up")

    def _double_group(self, found: _Finding) -> _Wording:
        if found.other_witness == 2:
            return self._group(found, "so two of them form the double and they use all those up")
        return self._group(found, "so the double must cover at least one of them")

    def _group(self, found: _Finding, conclusion: str) -> _Wording:
        cells = self._findings.groups[found.slot]
        tiles = self._history.tiles_of(cells, found.when)
        text = (
            f"The {self._history.board.numbers[cells[0]]}s at {self._cells(cells)} can only make "
            f"{self._tiles(tiles)}, {conclusion}, which rules out {found.struck}."
        )
        return _Wording(text, cells, tiles)

    def _chain_repeat(self, found: _Finding) -> _Wording:
        links = self._history.chain(found.slot, found.when)[found.witness]
        tiles = [self._history.tile[found.slot]]
        text = (
            f"{self._tiles(tiles)} on {found.struck} would force a second one on "
            f"{self._slots([found.witness])}, {self._through(links)}, which rules it out."
        )
        return _Wording(text, links, tiles)

    def _chain_starves(self, found: _Finding) -> _Wording:
        history = self._history
        chain = history.chain(found.slot, found.when)
        tiles = history.tiles_of([found.witness], found.when)
        team = [slot for slot, links in chain.items() if len(links) % 2 == 0]
        users = [next(slot for slot in team if history.tile[slot] == tile) for tile in tiles]
        links = list(dict.fromkeys(cell for slot in users for cell in chain[slot]))
        text = (
            f"use up {self._tiles(tiles)} (on {self._slots(users)}, {self._through(links)}) "
            f"and leave {self._cells([found.witness])} no tile to make"
        )
        return _Wording(_would(found, text), [found.witness, *links], tiles)

    def _chain_either_way(self, found: _Finding) -> _Wording:
        homes = sorted([found.witness, found.other_witness])
        links = self._history.chain(homes[0], found.when)[homes[1]]
        tiles = [self._history.tile[found.slot]]
        text = (
            f"{self._tiles(tiles)} must lie on {self._slots(homes, 'or')}, {self._through(links)}, "
            f"which rules out {found.struck}."
        )
        return _Wording(text, links, tiles)

    def _through(self, links: Iterable[int]) -> str:
        return f"through the two-way choices at {self._cells(links)}"

    def _cells(self, cells: Iterable[int], most: int | None = None) -> str:
        return listing((cell_name(self._history.cell_at(cell)) for cell in cells), most=most)

    def _tiles(self, tiles: Iterable[int]) -> str:
        return listing(tile_name(self._history.tile_at(tile)) for tile in tiles)

    def _slots(self, slots: Iterable[int], conjunction: str = "and") -> str:
        return listing(map(slot_name, slots_from(self._history.board, slots)), conjunction)

    def _step(
        self,
        technique: Technique,
        wording: _Wording,
        *,
        struck: Iterable[int] = (),
        placed: Iterable[int] = (),
        steps: Iterable[Step] = (),
    ) -> Step:
        history = self._history
        return Step(
            technique,
            wording.text,
            tuple(map(history.cell_at, dict.fromkeys(wording.cells))),
            tuple(map(history.tile_at, dict.fromkeys(wording.tiles))),
            slots_from(history.board, struck),
            slots_from(history.board, placed),
            tuple(steps),
        )


def _would(found: _Finding, consequence: str) -> str:
    return f"A domino on {found.struck} would {consequence}, which rules it out."
