"""Plots of time: a panel for each task, and a line for each solver."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from dominosa.bench.measuring import Measurement
from dominosa.bench.reporting import (
    describe_environment,
    duration,
    is_steered,
    median_seconds,
    shared_cases,
)
from dominosa.core.errors import InputError
from dominosa.render.shapes import (
    BLACK,
    DARK,
    FAINT,
    RIGHT,
    TINT,
    WHITE,
    Drawing,
    Lines,
    Rect,
    Shape,
    Text,
    dot,
    padded,
    side_by_side,
    stack,
)
from dominosa.render.style import Style

_WIDTH, _HEIGHT = 190.0, 190.0
_LEFT, _TOP, _BOTTOM = 44.0, 22.0, 30.0
_TEXT = 8.0
_MARK = 2.6
_FILLS = (BLACK, WHITE, FAINT)

_Curves = dict[str, dict[int, float]]
"""For each solver, the seconds at each place along the plot."""


def against_order(measurements: Sequence[Measurement], style: Style) -> Drawing | None:
    """None if nothing was timed."""
    found: dict[tuple[str, str, int], list[Measurement]] = defaultdict(list)
    for one in measurements:
        found[one.task, one.solver, one.order].append(one)
    tasks: dict[str, _Curves] = {}
    for (task, solver, order), group in found.items():
        if seconds := median_seconds(group):
            tasks.setdefault(task, {}).setdefault(solver, {})[order] = seconds
    return _plot(measurements, tasks, "order", "Median time.", style)


def cactus(measurements: Sequence[Measurement], style: Style) -> Drawing | None:
    """Each solver's times, from its quickest case on. None if nothing was timed."""
    tasks = {
        task: {
            solver: dict(enumerate(sorted(one.seconds for one in found if one.seconds), 1))
            for solver, found in by_solver.items()
        }
        for task, by_solver in shared_cases(measurements).items()
    }
    caption = "Cases solved within a time limit for each: lower and further right is better."
    return _plot(measurements, tasks, "cases solved", caption, style)


def _plot(
    measurements: Sequence[Measurement],
    tasks: dict[str, _Curves],
    across: str,
    caption: str,
    style: Style,
) -> Drawing | None:
    points = [
        point for task in tasks.values() for curve in task.values() for point in curve.items()
    ]
    if not points:
        return None
    axes = _Axes(across, sorted({place for place, _ in points}), [time for _, time in points])
    solvers = list(dict.fromkeys(one.solver for one in measurements))
    panels = [_panel(task, curves, solvers, axes) for task, curves in tasks.items()]
    row = side_by_side(panels, gap=12)
    legend = [
        side_by_side([Drawing(8, 8, (_mark(4, 4, index),)), _label(name, style)], gap=3, align=0.5)
        for index, name in enumerate(solvers)
    ]
    if any(map(is_steered, measurements)):
        caption += " On large grids, cpsat is steered by dominosa's hints."
    words = style.paragraph(f"{caption} {describe_environment()}", row.width, _TEXT)
    return padded(stack([row, side_by_side(legend, gap=14), words], gap=6), 12)


def _label(name: str, style: Style) -> Drawing:
    try:
        return style.label(name, 9)
    except InputError:  # a letter that the font lacks must not cost a long run its plot
        return style.label(ascii(name), 9)


class _Axes:
    """Whole numbers run across, and time upwards by powers of ten."""

    def __init__(self, across: str, places: list[int], times: list[float]) -> None:
        self.across = across
        self.places = places
        self.powers = range(
            math.floor(math.log10(min(times))), math.floor(math.log10(max(times))) + 2
        )

    def x(self, place: int) -> float:
        span = self.places[-1] - self.places[0]
        return _LEFT + _WIDTH * (0.05 + 0.9 * (place - self.places[0]) / span if span else 0.5)

    def y(self, seconds: float) -> float:
        return _TOP + _HEIGHT * (self.powers[-1] - math.log10(seconds)) / (len(self.powers) - 1)

    def shapes(self) -> Iterator[Shape]:
        for power in self.powers:
            y = self.y(10.0**power)
            yield Lines(((_LEFT, y, _LEFT + _WIDTH, y),), ink=TINT)
            yield Text(_LEFT - 4, y + _TEXT / 3, duration(10.0**power), _TEXT, RIGHT)
        last = -math.inf
        for place in self.places:
            if self.x(place) - last > 2 * _TEXT:
                last = self.x(place)
                yield Text(last, _TOP + _HEIGHT + 11, str(place), _TEXT, 0.5)
        yield Text(_LEFT + _WIDTH / 2, _TOP + _HEIGHT + 23, self.across, _TEXT, 0.5)
        yield Rect(_LEFT, _TOP, _WIDTH, _HEIGHT, ink=DARK)


def _panel(task: str, curves: _Curves, solvers: list[str], axes: _Axes) -> Drawing:
    shapes = [*axes.shapes(), Text(_LEFT, _TOP - 7, task, 11, bold=True)]
    for solver, curve in curves.items():
        points = [(axes.x(place), axes.y(curve[place])) for place in sorted(curve)]
        shapes.append(Lines(tuple((*one, *other) for one, other in pairwise(points))))
        shapes += [_mark(x, y, solvers.index(solver)) for x, y in points]
    return Drawing(_LEFT + _WIDTH, _TOP + _HEIGHT + _BOTTOM, tuple(shapes))


def _mark(x: float, y: float, index: int) -> Rect:
    """Dots in three shades, and then squares."""
    mark = dot(x, y, _MARK, _FILLS[index % len(_FILLS)], stroke=0.75)
    return mark._replace(radius=0) if index // len(_FILLS) % 2 else mark
