"""A plot's frame: its numbers, its grid, and the mapping between data and points."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.colours import Colour
from game.ui import numbers
from game.ui.canvas import TINY, Canvas
from game.ui.layout import Box

Points = NDArray[Any]  # (x, y) along the last axis
Range = tuple[float, float]
X_SPACING, Y_SPACING, MOST_TICKS, FEWEST_NAMES = 46, 28, 8, 6


def rounded_range(low: float, high: float, height: float) -> Range:
    """A range whose ends move in half ticks as the data grow, so that it neither jitters nor wastes room."""
    ticks = numbers.ticks(low, high, min(max(1, int((height - 20) / Y_SPACING)), MOST_TICKS))
    half = (ticks[1] - ticks[0]) / 2 * (len(ticks) > 3)
    return ticks[0] + half * (low >= ticks[0] + half), ticks[-1] - half * (high <= ticks[-1] - half)


def _ticks(span: Range, most: float, names: Sequence[str], label: Callable[[float], str]) -> dict[float, str]:
    if names:
        return {
            index: name
            for index, name in enumerate(names)
            if index % (1 + (len(names) - 1) // max(int(most), FEWEST_NAMES)) == 0
        }
    slack = 1e-6 * (span[1] - span[0])
    ticks = numbers.ticks(*span, min(max(2, int(most)), MOST_TICKS))
    return {tick: label(tick) for tick in ticks if span[0] - slack <= tick <= span[1] + slack}


class Axes:
    """Draws numbers around the edge of a box, and keeps what is left of it for the data."""

    def __init__(
        self,
        canvas: Canvas,
        box: Box,
        x: Range,
        y: Range,
        x_label: Callable[[float], str] | None = numbers.brief,
        names: tuple[Sequence[str], Sequence[str]] = ((), ()),
        bare: bool = False,
        fill: Colour | None = None,
    ) -> None:
        """`names` replace the numbers on an axis of text. A `bare` frame has no numbers or grid."""
        self.box, self.x, self.y = Box(box), x, y
        if bare:
            if fill:
                canvas.rect(box, fill)
            return
        plot, muted = self.box, canvas.colours.muted
        plot.cut_top(6)
        footer = plot.cut_bottom(17 if x_label else 5)
        y_ticks = _ticks(y, plot.h / Y_SPACING, names[1], numbers.brief)
        widest = max((canvas.measure(label, TINY) for label in y_ticks.values()), default=0)
        margin = plot.cut_left(min(max(22, widest), 70), 5)
        if fill:
            canvas.rect(plot, fill)
        for tick, label in list(y_ticks.items())[:: 1 + (plot.h < 13 * (len(y_ticks) - 1))]:
            level = self.at(x[0], tick)[1]
            canvas.rect(Box(plot.x, level, plot.w, 1), canvas.colours.line)
            canvas.text(label, Box(margin.x, level, margin.w, 0), muted, TINY, "right")
        x_ticks = _ticks(x, plot.w / X_SPACING, names[0], x_label) if x_label else {}
        room = plot.w / max(len(x_ticks), 1)
        for tick, label in x_ticks.items():
            if (across := self.at(tick, 0)[0]) <= plot.right - 8:
                canvas.text(label, Box(across - room / 2, footer.centery + 2, room, 0), muted, TINY, "centre")

    def place(self, points: Points) -> Points:
        shares = (points - (self.x[0], self.y[0])) / (self.x[1] - self.x[0], self.y[1] - self.y[0])
        return shares.clip(-2, 3) * (self.box.w, -self.box.h) + self.box.bottomleft

    def at(self, x: float, y: float) -> tuple[float, float]:
        across, down = self.place(np.array([x, y])).tolist()
        return across, down

    def data_at(self, points: Points) -> Points:
        """The other way round. Places outside come back at the edge."""
        shares = ((np.asarray(points) - self.box.bottomleft) / (self.box.w, -self.box.h)).clip(0, 1)
        return (self.x[0], self.y[0]) + shares * (self.x[1] - self.x[0], self.y[1] - self.y[0])
