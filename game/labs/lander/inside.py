"""What the agent makes of the ship in focus."""

import numpy as np

from agents.protocol import NEURONS_SHOWN, Insight
from game.labs.frame.network import draw_network
from game.ui import numbers, widgets
from game.ui.canvas import SMALL
from game.ui.gui import Gui
from game.ui.language import _
from game.ui.layout import Box
from learners.wording import N_

ACTIONS = (N_("Idle"), N_("Left"), N_("Main"), N_("Right"))
THROTTLES = (N_("Main"), N_("Side"))
INPUTS = ("x", "y", "vx", "vy", "θ", "ω", "R", "L")
ROW, LEAST_NETWORK, MOST_NETWORK = 20, 64, 190


def draw_inside(gui: Gui, rest: Box, insight: Insight, bottom: float) -> None:
    """The network takes the room that is left above `bottom`."""
    canvas, colours, outputs = gui.canvas, gui.colours, np.nan_to_num(insight.outputs)
    widgets.caption(gui, rest.cut_top(20, 2), _("Inside the agent"))
    discrete = len(outputs) == len(ACTIONS)
    hint = _("The chance that it gives each action.") if discrete else _("Where it sets each throttle, from −1 to 1.")
    gui.touch("actions", Box(rest).cut_top(ROW * len(outputs)), hint, focusable=False)
    for name, output in zip(ACTIONS if discrete else THROTTLES, outputs.tolist(), strict=True):
        row, leading = rest.cut_top(ROW), not discrete or output == outputs.max()
        canvas.text(_(name), row.cut_left(42), colours.muted, SMALL)
        canvas.text(
            f"{output:.0%}" if discrete else numbers.plain(output, "+.2f"),
            row.cut_right(38, 4),
            size=SMALL,
            align="right",
        )
        bar = row.inset(0, 4)
        start, end = (0, output) if discrete else sorted((0.5, (output + 1) / 2))
        canvas.rect(bar, colours.control, 3)
        canvas.rect(
            Box(bar.x + start * bar.w, bar.y, (end - start) * bar.w, bar.h),
            colours.warm if leading else colours.faint,
            3,
        )

    network = rest.cut_top(min(max(bottom - rest.y - ROW - 4, LEAST_NETWORK), MOST_NETWORK), 2).inset(0, 5)
    hint = _(
        "From the left: place, speed, tilt, spin and legs; up to {count} neurons of each hidden layer; the actions. "
        "Bright neurons are active. Blue links excite and amber ones inhibit."
    )
    gui.touch("network", network, hint.format(count=NEURONS_SHOWN), focusable=False)
    draw_network(canvas, network, insight, INPUTS)

    row = rest.cut_top(ROW)
    gui.touch("value", row, _("The critic's estimate of the discounted reward still to come."), focusable=False)
    row.cut_right(canvas.text(numbers.plain(insight.value, "+.0f"), row, align="right", bold=True), 6)
    canvas.text(_("Expects from here"), row, colours.muted, SMALL)
