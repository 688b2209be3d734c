"""The runners' curves, each a mean within a band that holds all of its seeds."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from game.colours import Colour
from game.labs.frame.curves import draw_solved_line
from game.runs.races import STEPS, Course, Lap, band
from game.ui import numbers
from game.ui.axes import Axes, rounded_range
from game.ui.canvas import SMALL, Canvas
from game.ui.layout import Box


class Lane(NamedTuple):
    letter: str
    colour: Colour
    laps: list[Lap]


def draw_chart(
    canvas: Canvas, box: Box, lanes: Sequence[Lane], course: Course, measure: str, unit: int, goal: float | None
) -> None:
    """Finished seeds make the band. The one that is running is a thin line."""
    bands = [band([lap for lap in lane.laps if lap.finished] or lane.laps, measure, unit) for lane in lanes]
    running = [
        lane.laps[-1].curves.get(measure) if len(lane.laps) > 1 and not lane.laps[-1].finished else None
        for lane in lanes
    ]
    # The first points rest on few episodes, so they do not set the scale.
    heights = [rows[len(rows) // 30 :, 1:].ravel() for rows in bands] + [np.array([] if goal is None else [goal])]
    heights += [curve[len(curve) // 30 :, -1] for curve in running if curve is not None]
    values = np.concatenate(heights)
    low, high = (values.min(), values.max()) if len(values) else (0, 1)
    reach = (
        course.length if unit == course.unit else max([lap.used[unit] for lane in lanes for lap in lane.laps] or [1])
    )
    box = Box(box)
    margin = box.cut_right(18)
    axes = Axes(
        canvas, box, (0, reach or 1), rounded_range(low, high, box.h), numbers.count if unit == STEPS else numbers.brief
    )
    if goal is not None:
        draw_solved_line(canvas, axes, goal)
    with canvas.clipped(axes.box.inset(-2)):
        for lane, rows in zip(lanes, bands, strict=True):
            if len(rows):
                canvas.wash(axes.place(np.concatenate((rows[:, [0, 2]], rows[::-1, [0, 3]]))), lane.colour, 0.2)
        for lane, rows, curve in zip(lanes, bands, running, strict=True):
            if curve is not None:
                canvas.line(axes.place(curve[:, [unit, -1]]), lane.colour)
            canvas.line(axes.place(rows[:, :2]), lane.colour, 2.5)
    taken: list[tuple[float, float]] = []
    ends = [(axes.at(*rows[-1, :2]), lane) for lane, rows in zip(lanes, bands, strict=True) if len(rows)]
    for (x, y), lane in sorted(ends, key=lambda end: end[0][1]):
        x, y = min(x + 10, margin.centerx), min(max(y, axes.box.top), axes.box.bottom)
        y = max([y, *(other_y + 13 for other_x, other_y in taken if abs(x - other_x) < 12)])
        taken.append((x, y))
        canvas.label(lane.letter, (x, y), lane.colour, SMALL, bold=True)
