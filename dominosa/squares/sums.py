"""The running sums of a count by tilings, the estimate that they give, and their file."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from fractions import Fraction
from math import ceil, exp, sqrt
from pathlib import Path
from typing import Any

from dominosa.core.cells import Solution
from dominosa.core.errors import InputError, located
from dominosa.core.files import PathLike, read_bytes, save
from dominosa.core.limits import check_version
from dominosa.core.options import validated
from dominosa.squares.figure import Figure
from dominosa.squares.puzzles import Conditions

MOST_LAYOUTS_FOR_PATTERNS = 5_000_000
"""Patterns are counted by looking at each layout, which takes too long past this."""
DAMAGED = "the saved state is damaged"

_VERSION = 2
_MOST_ORBITS = 10**9
_LARGEST_TOTAL = 10**60
_ERRORS_FOR_95_PERCENT = 2.0
_SMALLEST_SAMPLE = 100


@dataclass(frozen=True)
class Estimate:
    """A likely number, and its 95% confidence interval."""

    value: int
    low: int
    high: int


@dataclass
class Sums:
    """Of a figure's `orbits` of tilings, the first few are `done`.

    Several tilings may carry one pattern, so a second pass compares the layouts of each orbit with
    the other tilings. A layout whose pattern can be cut into tiles in n ways is 1/n of a pattern.
    """

    orbits: int
    done: int = 0
    fruitful: int = 0
    """The orbits done that have a layout."""
    layouts: int = 0
    squared: int = 0
    """The sum of the square of each orbit's layouts."""
    distinct: int = 0
    most: int = 0
    """The most layouts of one tiling."""
    uncompared: int = 0
    """A bit for each orbit that waits for the second pass."""
    layouts_by_cuts: dict[int, int] = field(default_factory=dict)
    """How many of the layouts compared can be cut in one way, in two ways, and so on."""

    @property
    def is_finished(self) -> bool:
        return self.done == self.orbits and not self.uncompared

    @property
    def patterns(self) -> int | None:
        """A lower bound until it is finished, and then None if there were too many layouts."""
        if self.is_finished and self.layouts > MOST_LAYOUTS_FOR_PATTERNS:
            return None
        compared = sum(Fraction(layouts, cuts) for cuts, layouts in self.layouts_by_cuts.items())
        return max(ceil(compared), self.most)  # one tiling never repeats a pattern

    def uncompared_orbits(self) -> list[int]:
        bits = f"{self.uncompared:b}"
        return [place for place, bit in enumerate(reversed(bits)) if bit == "1"]

    def add_compared(self, place: int, tilings: int, layouts_by_cuts: Mapping[int, int]) -> None:
        """The layouts are those of one of the orbit's tilings."""
        self.uncompared &= ~(1 << place)
        for cuts, layouts in layouts_by_cuts.items():
            self.layouts_by_cuts[cuts] = self.layouts_by_cuts.get(cuts, 0) + tilings * layouts

    def add(self, tilings: int, layouts_of_each: int, distinct: int) -> None:
        if layouts_of_each:
            self.uncompared |= 1 << self.done
        self.done += 1
        self.fruitful += layouts_of_each > 0
        self.layouts += tilings * layouts_of_each
        self.squared += (tilings * layouts_of_each) ** 2
        self.distinct += distinct
        self.most = max(self.most, layouts_of_each)
        if self.layouts > MOST_LAYOUTS_FOR_PATTERNS:
            self.uncompared = 0

    def estimate(self, scale: int = 1) -> Estimate | None:
        """Of the final `layouts`, from a simple random sample without replacement."""
        if self.done == self.orbits or self.fruitful < _SMALLEST_SAMPLE:
            return None
        variance = (self.squared - self.layouts**2 / self.done) / (self.done - 1)
        error = sqrt(max(variance, 0) * self.orbits * (self.orbits - self.done) / self.done)
        value = self.layouts * self.orbits / self.done
        # A few orbits hold many layouts, so the interval is symmetric on a log scale.
        factor = exp(_ERRORS_FOR_95_PERCENT * error / value)
        low = max(value / factor, self.layouts)
        return Estimate(*(round(layouts) * scale for layouts in (value, low, value * factor)))


class StateFile:
    """Where the sums are kept, if anywhere. A folder has a file for each thing that is counted."""

    def __init__(
        self, path: PathLike | None, figure: Figure, conditions: Conditions, walls: Solution
    ) -> None:
        self.path = None if path is None else Path(path)
        self._subject = {"figure": figure.outline, "conditions": asdict(conditions), "walls": walls}
        if self.path and self.path.is_dir():
            from hashlib import sha256

            self.path /= f"{sha256(json.dumps(self._subject).encode()).hexdigest()[:16]}.json"

    def load(self) -> Sums | None:
        if not (self.path and self.path.exists() and (data := read_bytes(self.path))):
            return None
        with located(self.path):
            try:
                record = json.loads(data)
                version, sums = record["version"], dict(record["sums"])
            except (ValueError, KeyError, TypeError):
                raise InputError("this is not the saved state of a count") from None
            check_version(version, _VERSION)
            if json.dumps([*map(record.get, self._subject)]) != json.dumps(
                [*self._subject.values()]
            ):
                raise InputError(
                    "this is the state of another figure, or of other conditions; "
                    "name a new file, or a folder to keep a state for each"
                )
            return _stored_sums(sums) if version > 1 else _upgraded_sums(sums)

    def save(self, sums: Sums) -> None:
        if self.path:
            # In hexadecimal, since JSON readers refuse or round a number of so many digits.
            stored = asdict(sums) | {"uncompared": f"{sums.uncompared:x}"}
            record = {"version": _VERSION, **self._subject, "sums": stored}
            save({self.path: json.dumps(record) + "\n"})


def _stored_sums(stored: dict[str, Any]) -> Sums:
    try:
        uncompared = int(stored.get("uncompared", ""), 16)
    except (TypeError, ValueError):
        raise InputError(DAMAGED) from None
    sums = validated(Sums, stored | {"uncompared": uncompared})
    totals = (sums.layouts, sums.squared, sums.distinct, sums.most)
    is_sound = (
        0 <= sums.fruitful <= sums.done <= sums.orbits <= _MOST_ORBITS
        and sums.fruitful <= sums.layouts
        and all(0 <= total <= _LARGEST_TOTAL for total in totals)
        and sums.uncompared >= 0
        and sums.uncompared.bit_length() <= sums.done
        and all(cuts > 0 and layouts >= 0 for cuts, layouts in sums.layouts_by_cuts.items())
    )
    if not is_sound:
        raise InputError(DAMAGED)
    return sums


def _upgraded_sums(stored: dict[str, Any]) -> Sums:
    """Version 1 has `patterns` once all are known, and nothing of the second pass until then."""
    patterns = stored.pop("patterns", None)
    by_cuts = {} if patterns is None else {1: patterns}
    sums = _stored_sums(stored | {"uncompared": "0", "layouts_by_cuts": by_cuts})
    if patterns is None and sums.layouts <= MOST_LAYOUTS_FOR_PATTERNS:
        sums.uncompared = (1 << sums.done) - 1
    return sums
