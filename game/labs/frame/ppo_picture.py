"""PPO's own picture: where an update left each step's probability ratio, against the clip."""

import numpy as np

from game.colours import faded
from game.ui.axes import Axes
from game.ui.canvas import SMALL, TINY
from game.ui.gui import Gui
from game.ui.language import _
from game.ui.layout import Box
from learners.protocol import Arrays

ADVANTAGE_REACH = 3


def draw_ratios(gui: Gui, rest: Box, picture: Arrays) -> None:
    canvas, colours = gui.canvas, gui.colours
    steps, clip = picture["steps"], float(picture["clip"])
    legend = _(
        "Each dot is a step from the batch, and the ring is the one on the left. All began near ρ = 1. Good steps are "
        "pulled right and bad steps left, but only as far as the shaded corners, where the clip stops the pull."
    )
    canvas.text(_("Advantage Â"), rest.cut_top(20), colours.muted, SMALL)
    canvas.paragraph(legend, rest.cut_bottom(canvas.height_of(legend, rest.w), 8), colours.muted)
    canvas.text(_("Probability ratio ρ"), rest.cut_bottom(18), colours.muted, SMALL, "centre")
    low, high = max(0, 1 - 3 * clip), 1 + 3 * clip
    axes = Axes(canvas, rest, (low, high), (-ADVANTAGE_REACH, ADVANTAGE_REACH))
    plot, (left, middle), right = axes.box, axes.at(1 - clip, 0), axes.at(1 + clip, 0)[0]
    for corner in (
        Box(right, plot.y, plot.right - right, middle - plot.y),
        Box(plot.x, middle, left - plot.x, plot.bottom - middle),
    ):
        canvas.rect(corner, faded(colours.warm, 0.13))
        canvas.text(
            _("clipped"),
            corner.inset(6).cut_top(14) if corner.top == plot.top else corner.inset(6).cut_bottom(14),
            colours.warm,
            TINY,
            "centre",
        )
    canvas.dashes((axes.at(1, 0)[0], plot.y), (axes.at(1, 0)[0], plot.bottom), colours.faint)

    def placed(points: np.ndarray) -> np.ndarray:
        return axes.place(points.clip((low, axes.y[0]), (high, axes.y[1])))

    better = steps[:, 1] > 0
    canvas.dots(placed(steps[better]), 2, faded(colours.good, 0.6))
    canvas.dots(placed(steps[~better]), 2, faded(colours.bad, 0.6))
    example = tuple(placed(picture["example"]))
    for radius, colour in ((7, colours.text), (5, colours.panel), (2.5, colours.text)):
        canvas.circle(example, radius, colour)
