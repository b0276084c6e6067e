"""The kernel's findings in words, each with the earlier moves that it rests on."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from dominosa._kernel.board import Board
from dominosa._kernel.codes import BY_RULE, LAID, OPEN
from dominosa._kernel.findings import Findings
from dominosa.core.cells import Cell, Slot, cell_name, slot_name
from dominosa.core.phrases import Listing, Phrase
from dominosa.core.puzzle import Puzzle
from dominosa.core.tiles import Tile, tile_name
from dominosa.grids.solvers.boards import slots_from
from dominosa.kinds.reasoning import RULES, Step, Technique

_Names = str | Listing

# One finding of these may strike several slots.
_SWEEPING = {
    Technique.KNOWN_TILE,
    Technique.HOMELESS_TILE,
    Technique.CLOSED_GROUP,
    Technique.DOUBLE_GROUP,
    Technique.CHAIN_EITHER_WAY,
}


class History:
    """A board as it was after any number of moves, `when`. All is in the kernel's numbers."""

    def __init__(self, puzzle: Puzzle, board: Board) -> None:
        self.board = board
        self.state = memoryview(board.state)
        self.cause = memoryview(board.cause)
        self.position = memoryview(board.position)
        self.trail = memoryview(board.trail)
        self.tile = memoryview(board.tile)
        self._first = memoryview(board.first)
        self._members = memoryview(board.members)
        self._tiles = list(puzzle.tiles.copies)

    def cell_at(self, cell: int) -> Cell:
        return divmod(cell, self.board.width)

    def tile_at(self, tile: int) -> Tile:
        return self._tiles[tile - self.board.cells]

    def ends(self, slot: int) -> tuple[int, int]:
        return slot >> 1, self.board.across(slot, slot >> 1)

    def open_slots(self, item: int, when: int) -> list[int]:
        closed = self.closed_slots([item], when)
        return [slot for slot in self._slots(item) if slot not in closed]

    def closed_slots(self, items: Iterable[int], when: int) -> list[int]:
        state, position = self.state, self.position
        return [
            slot
            for item in items
            for slot in self._slots(item)
            if state[slot] != OPEN and position[slot] < when
        ]

    def slot_count(self, item: int) -> int:
        return self._first[item + 1] - self._first[item]

    def _slots(self, item: int) -> list[int]:
        return sorted(self._members[self._first[item] : self._first[item + 1]].tolist())

    def tiles_of(self, cells: Iterable[int], when: int) -> list[int]:
        """The tiles that these cells could still make."""
        return sorted({self.tile[slot] for cell in cells for slot in self.open_slots(cell, when)})

    def region(self, cell: int, bridge: int, when: int) -> list[int]:
        """The cells on one side of a bridge."""
        region = {cell}
        pending = [cell]
        while pending:
            for slot in self.open_slots(pending.pop(), when):
                if slot != bridge:
                    pending += set(self.ends(slot)) - region
                    region.update(self.ends(slot))
        return sorted(region)

    def chain(self, slot: int, when: int) -> dict[int, tuple[int, ...]]:
        """The slots chained to this one, nearest first, each with the cells that link it.

        Those an even number of links away are its own team.
        """
        links: dict[int, tuple[int, ...]] = {slot: ()}
        pending = [slot]
        for near in pending:
            for cell in self.ends(near):
                rivals = self.open_slots(cell, when)
                if len(rivals) == 2 and (rival := sum(rivals) - near) not in links:
                    links[rival] = (*links[near], cell)
                    pending.append(rival)
        return links


class Reason(NamedTuple):
    """A step, the slots that it decides, and the slots whose earlier fate it needs."""

    step: Step
    slots: list[int]
    rests_on: list[int]


class _Finding(NamedTuple):
    slot: int
    struck: _Names
    when: int
    witness: int
    other_witness: int

    def say(self, key: str, **values: object) -> Phrase:
        return Phrase(f"step.{key}", struck=self.struck, **values)


class _Wording(NamedTuple):
    text: Phrase
    cells: Sequence[int]
    tiles: Sequence[int]


class Narrator:
    """Words each move. A technique that strikes slots has a method of its own name."""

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
        [place] = slots_from(history.board, [slot])
        tile = history.tile_at(history.tile[slot])
        closed = history.closed_slots([item], when)
        cells: tuple[Cell, ...]
        if item < history.board.cells:
            technique = Technique.ONLY_PARTNER
            cells = (history.cell_at(item),)
            text = _only_partner(cells[0], place, tile)
        else:
            technique = Technique.ONLY_PLACE
            cells = place
            text = _only_place(tile, place, is_last=history.slot_count(item) - len(closed) == 1)
        rests_on = slots_from(history.board, closed)
        step = Step(technique, text, cells, (tile,), placed=(place,), rests_on=rests_on)
        return Reason(step, [slot], closed)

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
        return self._reason(technique, wording, slots, rests_on)

    def refuting(self, slot: int, steps: Sequence[Step], rests_on: list[int]) -> Reason:
        """The trial of a slot, once the steps have brought the board to its conflict."""
        history, item = self._history, self._history.board.conflict
        cells, tiles = list(history.ends(slot)), [history.tile[slot]]
        if item < history.board.cells:
            ending = Phrase("ending.no_partner", cell=self._cells([item]))
            cells.append(item)
        else:
            key = "few_places" if history.board.open[item] else "no_place"
            ending = Phrase(f"ending.{key}", tile=self._tiles([item]))
            tiles.append(item)
        text = Phrase(
            "step.trial_steps" if steps else "step.trial",
            tile=self._tiles(tiles[:1]),
            slot=self._slots([slot]),
            count=len(steps),
            ending=ending,
        )
        return self._reason(Technique.TRIAL, _Wording(text, cells, tiles), [slot], rests_on, steps)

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
        return self._cell_and_tile("known_tile", found)

    def _homeless_tile(self, found: _Finding) -> _Wording:
        homes = self._history.open_slots(found.witness, found.when)
        tile = self._tiles([found.witness])
        text = found.say("homeless_tile", tile=tile, homes=self._slots(homes, "or"))
        cells = sorted({cell for home in homes for cell in self._history.ends(home)})
        return _Wording(text, cells, [found.witness])

    def _forced_twin(self, found: _Finding) -> _Wording:
        return self._cell_and_tile("forced_twin", found)

    def _cell_and_tile(self, key: str, found: _Finding) -> _Wording:
        cells, tiles = [found.witness], [self._history.tile[found.slot]]
        text = found.say(key, cell=self._cells(cells), tile=self._tiles(tiles))
        return _Wording(text, cells, tiles)

    def _twin_pair(self, found: _Finding) -> _Wording:
        history = self._history
        cells, taken = sorted([found.witness, found.other_witness]), set(history.ends(found.slot))
        left = history.open_slots(found.witness, found.when)
        tiles = [next(history.tile[slot] for slot in left if taken.isdisjoint(history.ends(slot)))]
        text = found.say("twin_pair", cells=self._cells(cells), tile=self._tiles(tiles))
        return _Wording(text, cells, tiles)

    def _even_regions(self, found: _Finding) -> _Wording:
        cells = self._history.region(found.witness, found.slot, found.when)
        rest = [cell for cell in cells if cell != found.witness]
        return _Wording(found.say("even_regions", cells=self._cells(rest, most=5)), cells, [])

    def _closed_group(self, found: _Finding) -> _Wording:
        return self._group("closed_group", found)

    def _double_group(self, found: _Finding) -> _Wording:
        return self._group("double_within" if found.other_witness == 2 else "double_touches", found)

    def _group(self, key: str, found: _Finding) -> _Wording:
        cells = self._findings.groups[found.slot]
        tiles = self._history.tiles_of(cells, found.when)
        number = self._history.board.numbers[cells[0]]
        text = found.say(key, number=number, cells=self._cells(cells), tiles=self._tiles(tiles))
        return _Wording(text, cells, tiles)

    def _chain_repeat(self, found: _Finding) -> _Wording:
        links = self._history.chain(found.slot, found.when)[found.witness]
        tiles = [self._history.tile[found.slot]]
        tile, second = self._tiles(tiles), self._slots([found.witness])
        text = found.say("chain_repeat", tile=tile, slot=second, links=self._cells(links))
        return _Wording(text, links, tiles)

    def _chain_starves(self, found: _Finding) -> _Wording:
        history = self._history
        chain = history.chain(found.slot, found.when)
        tiles = history.tiles_of([found.witness], found.when)
        team = [slot for slot, links in chain.items() if len(links) % 2 == 0]
        users = [next(slot for slot in team if history.tile[slot] == tile) for tile in tiles]
        links = list(dict.fromkeys(cell for slot in users for cell in chain[slot]))
        text = found.say(
            "chain_starves",
            tiles=self._tiles(tiles),
            slots=self._slots(users),
            links=self._cells(links),
            cell=self._cells([found.witness]),
        )
        return _Wording(text, [found.witness, *links], tiles)

    def _chain_either_way(self, found: _Finding) -> _Wording:
        homes = sorted([found.witness, found.other_witness])
        links = self._history.chain(homes[0], found.when)[homes[1]]
        tiles = [self._history.tile[found.slot]]
        tile, either = self._tiles(tiles), self._slots(homes, "or")
        text = found.say("chain_either_way", tile=tile, homes=either, links=self._cells(links))
        return _Wording(text, links, tiles)

    def _cells(self, cells: Iterable[int], most: int | None = None) -> _Names:
        return _names([cell_name(self._history.cell_at(cell)) for cell in cells], "and", most)

    def _tiles(self, tiles: Iterable[int]) -> _Names:
        return _names([tile_name(self._history.tile_at(tile)) for tile in tiles], "and")

    def _slots(self, slots: Iterable[int], conjunction: str = "and") -> _Names:
        return _names([*map(slot_name, slots_from(self._history.board, slots))], conjunction)

    def _reason(
        self,
        technique: Technique,
        wording: _Wording,
        slots: list[int],
        rests_on: list[int],
        steps: Iterable[Step] = (),
    ) -> Reason:
        history = self._history
        step = Step(
            technique,
            wording.text,
            tuple(map(history.cell_at, dict.fromkeys(wording.cells))),
            tuple(map(history.tile_at, dict.fromkeys(wording.tiles))),
            struck=slots_from(history.board, slots),
            steps=tuple(steps),
            rests_on=slots_from(history.board, dict.fromkeys(rests_on)),
        )
        return Reason(step, slots, rests_on)


# Nearly all steps lay a domino, and many puzzles say so in the same words.
@lru_cache(maxsize=8192)
def _only_partner(cell: Cell, slot: Slot, tile: Tile) -> Phrase:
    partner = slot[1] if cell == slot[0] else slot[0]
    return Phrase(
        "step.only_partner", cell=cell_name(cell), partner=cell_name(partner), tile=tile_name(tile)
    )


@lru_cache(maxsize=8192)
def _only_place(tile: Tile, slot: Slot, is_last: bool) -> Phrase:
    key = "step.only_place" if is_last else "step.all_places"
    return Phrase(key, tile=tile_name(tile), slot=slot_name(slot))


def _names(names: list[str], conjunction: str, most: int | None = None) -> _Names:
    return names[0] if len(names) == 1 else Listing(tuple(names), conjunction, most)
