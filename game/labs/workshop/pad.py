"""The square on which a person draws lines or sprays points."""

import numpy as np

from game.ui import widgets
from game.ui.canvas import SMALL
from game.ui.gui import Gui, Touch
from game.ui.layout import Box
from learners.pictures import Array

NIB, LEAST_MOVE = 0.04, 0.004  # shares of the pad's side
SPRAY_RATE, SPRAY_WIDTH, MOST_DRAWN = 120, 0.018, 2000


def _blank(gui: Gui, box: Box, prompt: str) -> tuple[Touch, Array]:
    """Returns the touch, and where the mouse is on the pad."""
    touch = gui.touch("pad", box, focusable=False)
    gui.canvas.rect(box, gui.colours.plot, widgets.RADIUS, gui.colours.accent if touch.hovered else gui.colours.faint)
    if prompt and not touch.held:
        room = box.inset(22)
        gui.canvas.paragraph(
            prompt, room.centred(room.w, gui.canvas.height_of(prompt, room.w)), gui.colours.muted, SMALL
        )
    return touch, ((np.array(gui.mouse) - box.topleft) / box.size).clip(0, 1)


def draw_lines(gui: Gui, box: Box, strokes: tuple[Array, ...], prompt: str, nib: float = NIB) -> tuple[Array, ...]:
    """Returns the strokes, which are the same object unless they have changed."""
    touch, place = _blank(gui, box, "" if strokes else prompt)
    if touch.pressed:
        strokes = (*strokes, place[None])
    elif touch.held and strokes and abs(place - strokes[-1][-1]).max() > LEAST_MOVE:
        strokes = (*strokes[:-1], np.vstack((strokes[-1], place)))

    def draw() -> None:
        for stroke in strokes:
            points = box.topleft + stroke * box.size
            gui.canvas.dots(points[[0, -1]], nib * box.w / 2, gui.colours.text)
            gui.canvas.line(points, gui.colours.text, nib * box.w)

    if strokes:
        with gui.canvas.clipped(box.inset(3)):
            gui.kept("pad", box.inset(3), (strokes[-1], len(strokes)), draw)
    return strokes


class Sprayer:
    def __init__(self) -> None:
        self._wet, self._sprayed_at = np.zeros((0, 2), np.float32), 0.0
        self._rng = np.random.default_rng(0)

    def draw(self, gui: Gui, box: Box, points: Array, prompt: str) -> Array | None:
        """Returns the new points once the mouse lets go."""
        touch, place = _blank(gui, box, "" if len(points) else prompt)
        if touch.pressed:
            self._wet, self._sprayed_at = self._wet[:0], gui.now - 8 / SPRAY_RATE
        if touch.held and (count := int((gui.now - self._sprayed_at) * SPRAY_RATE)):
            new = self._rng.normal(place, SPRAY_WIDTH, (count, 2)).clip(0, 1)
            self._wet, self._sprayed_at = np.vstack((self._wet, new), dtype=np.float32), gui.now
        with gui.canvas.clipped(box.inset(2)):
            for group in (points[:: 1 + len(points) // MOST_DRAWN], *[self._wet] * touch.held):
                gui.canvas.dots(box.topleft + group * box.size, 1.6, gui.colours.accent)
        return self._wet if touch.released else None
