"""Pace and the timeline."""

import pygame

from game.runs.client import RunClient
from game.runs.messages import FLAT_OUT, TIME_LAPSE
from game.ui import numbers, widgets
from game.ui.canvas import SMALL
from game.ui.gui import Gui
from game.ui.language import _
from game.ui.layout import Box
from learners.wording import N_

HEIGHT = 32
STEP = 0.0
SPEED_KEYS = (pygame.K_1, pygame.K_2, pygame.K_3, pygame.K_4)
KEYS = (
    (N_("Space"), N_("Pause or go on")),
    (N_("Full stop"), N_("One step")),
    ("1, 2, 3, 4", N_("The four paces")),
    ("[, ]", N_("Back or forward along the timeline")),
)


def draw_transport(gui: Gui, rest: Box, runs: list[RunClient], speeds: dict[float, str]) -> None:
    """The runs keep one pace. The timeline is the first one's."""
    run = runs[0]
    toggled = widgets.button(
        gui, "pause", rest.cut_left(HEIGHT, 10), style="primary", icon="play" if run.paused else "pause"
    )
    toggled, paused = toggled or gui.key(pygame.K_SPACE), run.paused

    paces = {STEP: _("Step")} | {speed: _(label) for speed, label in speeds.items()}
    hints = {
        FLAT_OUT: _("Learn as fast as this computer can."),
        TIME_LAPSE: _("Show a stretch at walking pace, then skip ahead, and show another."),
    }
    bar = rest.cut_left(sum(widgets.button_width(gui, label) for label in paces.values()) + 8, 14).inset(0, 2)
    pace = widgets.segmented(gui, "pace", bar, paces, run.speed, hints)
    pace = (
        STEP
        if gui.typed(".。")
        else next((speed for speed, key in zip(speeds, SPEED_KEYS, strict=True) if gui.key(key)), pace)
    )
    for one in runs:
        if pace == STEP:
            one.step()
        elif pace or toggled:
            one.set_pace(pace or one.speed, paused=toggled and not paused)

    progress = (run.rewound or run.record).progress
    words = _("{steps} steps").format(steps=numbers.count(progress.steps))
    if rest.w > 360:
        words += " · " + _("{seconds:.1f} CPU s").format(seconds=progress.cpu_seconds)
    if rest.w > 150:  # the timeline comes first
        gui.canvas.text(words, rest.cut_right(168 if rest.w > 360 else 84, 6), gui.colours.muted, SMALL, "right")
    _draw_timeline(gui, rest.inset(0, 6), run)


def _draw_timeline(gui: Gui, box: Box, run: RunClient) -> None:
    """A notch for each checkpoint. The last is the present."""
    checkpoints = run.record.checkpoints
    last = len(checkpoints) - 1
    at = next((index for index, checkpoint in enumerate(checkpoints) if checkpoint is run.rewound), last)
    track = box.inset(widgets.HANDLE, 0)
    for index in range(0, last, 1 + int(last * 9 / max(track.w, 1))):
        gui.canvas.rect(Box(track.x + track.w * index / last, box.centery + 5, 1, 4), gui.colours.faint)
    hint = _("Drag back to watch the agent as it was earlier.")
    colour = gui.colours.warm if run.rewound else gui.colours.faint
    touch, place = widgets.slider(gui, "timeline", box, at / last if last > 0 else 1, hint, colour=colour)
    wanted = (
        round(place * last) if touch.held else at + widgets.arrow_keys(gui, touch) + gui.typed("]") - gui.typed("[")
    )
    if wanted != at and wanted >= 0:
        run.rewind(checkpoints[wanted] if wanted < last else None)
