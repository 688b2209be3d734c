"""Line charts over steps, with the newest value beside the title."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from game.colours import Colour, faded
from game.ui import numbers
from game.ui.axes import Axes, Points, rounded_range
from game.ui.canvas import SMALL, TINY, Canvas
from game.ui.gui import Gui
from game.ui.language import _
from game.ui.layout import Box

MAX_DOTS, READING = 1200, 50


@dataclass(frozen=True)
class Series:
    points: Points
    colour: Colour
    style: Literal["line", "thin", "dots"] = "line"
    label: str = ""
    sets_scale: bool = True


def chart(
    gui: Gui,
    name: str,
    box: Box,
    heading: tuple[str, str],
    series: Sequence[Series],
    x_end: float,
    form: str,
    y_covers: Sequence[float] = (),
    x_labels: bool = True,
    marked: float | None = None,
) -> Axes:
    """`heading` is a title and a hint.

    It shows the last series' value where pointed at, else where `marked`, else the newest.
    """
    canvas, rest, main = gui.canvas, Box(box), series[-1]
    title = rest.cut_top(18, 2)
    # The first points of a line rest on little data, so they do not set the scale.
    heights = [one.points[len(one.points) // 50 :, 1] for one in series if one.sets_scale and len(one.points)]
    extremes = [*y_covers, *(float(pick(column)) for column in heights for pick in (np.min, np.max))] or [0, 1]
    y = rounded_range(min(extremes), max(extremes), rest.h)
    keyed = [one for one in reversed(series) if one.label and len(one.points)]
    widths = [canvas.measure(one.label, TINY) + 15 for one in keyed]
    needed = sum(widths) + 10 * len(keyed)
    crowded = bool(keyed) and canvas.measure(heading[0], SMALL) + needed + READING > title.w
    beside = rest.cut_right(crowded * min(max(widths, default=0), rest.w / 2), 4 * crowded)
    axes = Axes(canvas, rest, (0, x_end), y, _whole_count if x_labels else None)
    if not any(len(one.points) for one in series):
        draw_waiting(canvas, axes.box)
    with canvas.clipped(axes.box.inset(-2)):
        for one in series:
            _plot(canvas, axes, one)
        if marked is not None:
            canvas.rect(Box(axes.at(marked, 0)[0] - 1, axes.box.y, 2, axes.box.h), gui.colours.warm)

    gui.touch(f"{name}/title", title, heading[1], focusable=False)
    pointing = gui.touch(name, axes.box, focusable=False).hovered
    if len(main.points):
        wanted = (gui.mouse[0] - axes.box.x) / axes.box.w * x_end if pointing else np.inf if marked is None else marked
        steps, value = main.points[min(int(main.points[:, 0].searchsorted(wanted)), len(main.points) - 1)]
        if axes.y[0] <= value <= axes.y[1]:
            canvas.circle(axes.at(steps, value), 4 if pointing else 2.5, main.colour)
        reading = numbers.plain(value, form if abs(value) < 1e5 else ".3g")
        title.cut_right(canvas.text(reading, title, main.colour, SMALL, "right", bold=True), 6)
        if pointing:
            title.cut_right(canvas.text(numbers.count(steps), title, gui.colours.muted, TINY, "right"), 6)
    title.cut_left(canvas.text(heading[0], title, gui.colours.muted, SMALL), 12)
    for one in keyed:
        legend = beside.cut_top(15) if crowded else title
        canvas.rect(legend.cut_left(11, 4).centred(11, 2 if one.style == "line" else 1), one.colour)
        legend.cut_left(canvas.text(one.label, legend, gui.colours.muted, TINY), 10)
    return axes


def draw_waiting(canvas: Canvas, plot: Box) -> None:
    words = _("Nothing to plot yet")
    tag = plot.centred(canvas.measure(words, TINY) + 12, 15)
    canvas.rect(tag, canvas.colours.panel)
    canvas.text(words, tag, canvas.colours.muted, TINY, "centre")


def _whole_count(tick: float) -> str:
    return "" if tick % 1 else numbers.count(tick)


def _plot(canvas: Canvas, axes: Axes, series: Series) -> None:
    if not len(series.points):
        return
    if series.style == "dots":
        stride = 1 << (len(series.points) // MAX_DOTS).bit_length()  # powers of two keep the same dots as more arrive
        canvas.dots(axes.place(series.points[::stride]), 1.25, faded(series.colour, 0.3))
        return
    placed = axes.place(series.points)
    columns = (placed[:, 0] / 2).astype(int)
    last_in_column = np.append(columns[1:] != columns[:-1], True)
    canvas.line(placed[last_in_column], series.colour, 2 if series.style == "line" else 1)
