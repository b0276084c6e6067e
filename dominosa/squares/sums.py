"""The running sums of a count by tilings, the estimate that they give, and their file."""

import json
from dataclasses import asdict, dataclass
from math import exp, sqrt
from pathlib import Path

from dominosa.core.cells import Solution
from dominosa.core.errors import InputError, located
from dominosa.core.files import PathLike, read_bytes, save
from dominosa.core.limits import check_version
from dominosa.core.options import validated
from dominosa.squares.figure import Figure
from dominosa.squares.puzzles import Conditions

_VERSION = 1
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
    """Of a figure's `orbits` of tilings, the first few are `done`."""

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
    patterns: int | None = None

    def add(self, tilings: int, layouts_of_each: int, distinct: int) -> None:
        self.done += 1
        self.fruitful += layouts_of_each > 0
        self.layouts += tilings * layouts_of_each
        self.squared += (tilings * layouts_of_each) ** 2
        self.distinct += distinct
        self.most = max(self.most, layouts_of_each)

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
            return validated(Sums, sums)

    def save(self, sums: Sums) -> None:
        if self.path:
            record = {"version": _VERSION, **self._subject, "sums": asdict(sums)}
            save({self.path: json.dumps(record) + "\n"})
