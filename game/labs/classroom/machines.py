"""The bandit, as a row of slot machines."""

import numpy as np

from game.colours import mix
from game.runs.marks import Marksheet
from game.ui import numbers
from game.ui.axes import Axes
from game.ui.canvas import SMALL, TINY
from game.ui.gui import Gui
from game.ui.language import _
from game.ui.layout import Box
from game.worlds.bandit.snapshot import Snapshot

REACH = 3.5


def draw_machines(gui: Gui, name: str, rest: Box, snapshot: Snapshot, sheet: Marksheet, reveal: bool) -> int | None:
    """Returns the machine that was clicked."""
    canvas, colours, survey, clicked = gui.canvas, gui.colours, sheet.survey, None
    row = rest.cut_top(min(0.42 * rest.h, 130), 6)
    legend = (
        _("Bars: his estimates. Amber lines, with Exact on: the true means.")
        if survey.doubt is None
        else _("Bars: his estimates. Whiskers: his doubt. Amber lines, with Exact on: the true means.")
    )
    canvas.text(
        legend if survey.q is not None else _("Bars: his chance of pulling each."),
        rest.cut_bottom(16),
        colours.muted,
        TINY + 1,
    )
    counts, heights = rest.cut_bottom(16), survey.policy[0] if survey.q is None else survey.q[0]
    span = (0.0, 1.0) if survey.q is None else (-REACH + 1, max(REACH, float(heights.max())))
    axes = Axes(canvas, rest, (0, len(snapshot.means)), span, None)
    lanes = Box(axes.box.x, row.y, axes.box.w, row.h).columns([1] * len(snapshot.means))
    for arm, (lane, mean) in enumerate(zip(lanes, snapshot.means, strict=True)):
        touch, pulled = gui.touch(f"{name}/{arm}", lane), arm == snapshot.action
        clicked = arm if touch.clicked else clicked
        _draw_machine(
            gui, lane.centred(min(lane.w - 4, 74), lane.h), arm, snapshot.reward if pulled else None, touch.hovered
        )
        level, top = axes.at(0, 0)[1], axes.at(0, heights[arm])[1]
        with canvas.clipped(axes.box):
            canvas.rect(
                Box(lane.centerx - lane.w / 5, min(level, top), lane.w / 2.5, max(abs(top - level), 2)),
                colours.accent if pulled else colours.faint,
                2,
            )
            if survey.doubt is not None:
                ends = np.array([(arm + 0.5, heights[arm] + side * min(survey.doubt[0, arm], 9)) for side in (-1, 1)])
                canvas.line(axes.place(ends), colours.text, 1.5)
            if reveal and survey.q is not None:
                canvas.rect(Box(lane.x + 4, axes.at(0, mean)[1] - 1, lane.w - 8, 3), colours.warm, 1)
        if survey.pulls is not None:
            canvas.label(f"×{numbers.count(survey.pulls[0, arm])}", (lane.centerx, counts.centery), colours.muted, TINY)
    return clicked


def _draw_machine(gui: Gui, box: Box, arm: int, reward: float | None, hovered: bool) -> None:
    canvas, colours = gui.canvas, gui.colours
    lever = box.cut_right(0.2 * box.w)
    pivot, knob = (
        (lever.left, lever.centery),
        (lever.centerx, lever.centery + (-0.3 if reward is None else 0.22) * lever.h),
    )
    canvas.line([pivot, (lever.centerx, lever.centery), knob], colours.muted, 2)
    canvas.circle(knob, max(2, 0.38 * lever.w), colours.bad)
    canvas.rect(box, mix(colours.chosen, colours.accent, 0.45 * (reward is not None) + 0.2 * hovered), 9)
    inside = box.inset(min(4, box.w / 10), 5)
    canvas.text(str(arm + 1), inside.cut_top(0.24 * inside.h, 2), size=SMALL, align="centre", bold=True)
    window = inside.cut_top(0.42 * inside.h)
    canvas.rect(window, colours.backdrop, 4)
    if reward is not None:
        canvas.label(
            numbers.plain(reward, "+.1f"),
            window.center,
            colours.good if reward > 0 else colours.bad,
            SMALL if box.w > 36 else TINY - 2,
            bold=True,
        )
    canvas.rect(inside.centred(0.6 * inside.w, 5), colours.backdrop, 2)
