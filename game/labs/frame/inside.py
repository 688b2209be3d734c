"""What the agent makes of the copy of the world that is in focus."""

from collections.abc import Sequence

import numpy as np

from agents.protocol import NEURONS_SHOWN, Insight
from game.labs.frame.network import draw_network
from game.ui import numbers, widgets
from game.ui.canvas import SMALL, TINY, Canvas
from game.ui.gui import Gui
from game.ui.language import _
from game.ui.layout import Box
from learners.wording import N_, figure

ROW, DIAL, LEAST_NETWORK, MOST_NETWORK = 20, 72, 48, 190
HINTS = {
    "chances": N_("The chance that it gives each action."),
    "values": N_("Q: the discounted reward that it expects after each action. It takes the highest."),
    "throttles": N_("Where it sets each throttle, from −1 to 1."),
}


def draw_inside(
    gui: Gui, rest: Box, insight: Insight, bottom: float, actions: Sequence[str], inputs: Sequence[str] = ()
) -> None:
    """The network takes the room that is left above `bottom`."""
    canvas, outputs = gui.canvas, insight.outputs[: len(actions)]
    canvas.rect(rest.cut_top(13).centred(rest.w, 1), gui.colours.line)
    widgets.caption(
        gui, rest.cut_top(20, 2), _("Q for each action") if insight.kind == "values" else _("Inside the agent")
    )
    dials = insight.kind == "throttles"
    box = rest.cut_top(DIAL * -(-len(outputs) // 2) if dials else ROW * len(outputs))
    gui.touch("actions", box, _(HINTS[insight.kind]), focusable=False)
    if dials:
        cells = [
            cell for _row in range(0, len(outputs), 2) for cell in box.cut_top(DIAL).columns([1] * min(2, len(outputs)))
        ]
        for name, output, cell in zip(actions, np.nan_to_num(outputs).tolist(), cells, strict=False):
            _draw_dial(canvas, cell, name, output)
    else:
        _draw_bars(canvas, box, actions, outputs, insight.kind == "chances")

    if np.isfinite(insight.value):
        row = rest.cut_top(ROW)
        gui.touch("value", row, _("Its estimate of the discounted reward still to come."), focusable=False)
        words = numbers.plain(insight.value, "+.0f" if abs(insight.value) >= 10 else "+.2f")
        row.cut_right(canvas.text(words, row, align="right", bold=True), 6)
        canvas.text(_("Expects from here"), row, gui.colours.muted, SMALL)
    if insight.weights:
        if (room := bottom - rest.y - 2) < LEAST_NETWORK:  # wholly below the edge, rather than a sliver above it
            rest.cut_top(max(0, room))
            room = 2 * LEAST_NETWORK
        network = rest.cut_top(min(room, MOST_NETWORK), 2).inset(0, 5)
        hint = _(
            "Up to {count} neurons of each layer, with the actions on the right. Bright neurons are active. Blue links "
            "excite and amber ones inhibit."
        )
        gui.touch("network", network, hint.format(count=NEURONS_SHOWN), focusable=False)
        draw_network(canvas, network, insight, inputs)


def _draw_bars(canvas: Canvas, rest: Box, names: Sequence[str], outputs: np.ndarray, chances: bool) -> None:
    """Values differ by far less than their size, so their bars show only how they rank."""
    colours, known = canvas.colours, outputs[np.isfinite(outputs)]
    low, high = known.min(initial=np.inf), known.max(initial=-np.inf)
    margin = max(canvas.measure(name, SMALL) for name in names) + 8
    for name, output in zip(names, outputs.tolist(), strict=False):
        row, finite = rest.cut_top(ROW), np.isfinite(output)
        canvas.text(name, row.cut_left(margin), colours.muted, SMALL)
        words = "–" if not finite else f"{output:.0%}" if chances else figure(round(output, 3))
        canvas.text(words, row.cut_right(38 if chances else 46, 4), size=SMALL, align="right")
        share = 0 if not finite else output if chances else 1 - 0.85 * (high - output) / (high - low or 1)
        bar = row.inset(0, 4)
        canvas.rect(bar, colours.control, 3)
        canvas.rect(bar.cut_left(float(share) * bar.w), colours.warm if output == high else colours.faint, 3)


def _draw_dial(canvas: Canvas, box: Box, name: str, throttle: float) -> None:
    colours, label = canvas.colours, box.cut_bottom(20, 2)
    radius, hub = box.h - 8, np.array(box.midbottom) - (0, 2)

    def along(start: float, end: float, reach: float = 1) -> np.ndarray:
        angles = np.linspace(start, end, 16) * np.pi / 2
        return hub + reach * radius * np.column_stack((np.sin(angles), -np.cos(angles)))

    canvas.line(along(-1, 1), colours.line, 5)
    needle = min(max(throttle, -1), 1)
    canvas.line(along(0, needle), colours.warm, 5)
    canvas.line([hub, along(0, needle, 0.8)[-1]], colours.text, 2)
    canvas.circle(tuple(hub), 3.5, colours.text)
    canvas.text(f"{name}  {numbers.plain(throttle, '+.2f')}", label, size=TINY + 1, align="centre")
