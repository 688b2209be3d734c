"""A bench's plot as a person meets it: drawn on, pointed at, and with a hint when there is no fit."""

from collections.abc import Callable

import numpy as np

from game.colours import faded
from game.labs.data.bench import Bench
from game.labs.data.pen import Pen
from game.labs.data.plot import Size, draw_plot
from game.labs.frame.marks import draw_marks
from game.ui import widgets
from game.ui.axes import Axes
from game.ui.canvas import SMALL
from game.ui.gui import Gui, Touch
from game.ui.language import _, said
from game.ui.layout import Box

FINENESS = {"panel": 40, "large": 60}


class Easel:
    def __init__(self, bench: Bench) -> None:
        self.bench, self.pen = bench, Pen()
        self.axes: Axes | None = None

    def draw(
        self, gui: Gui, box: Box, size: Size, panels: bool, grab: Callable[[Touch, Axes], bool] | None = None
    ) -> Touch:
        """`grab` is offered the mouse before the pen, and says whether it took it."""
        bench, name = self.bench, self.bench.name
        question = bench.question()
        touch = gui.touch(f"{name}/plot", self.axes.box if self.axes else box, focusable=False)
        # The edit comes first, so that the worker fits it while this frame is being drawn.
        grabbed = bool(self.axes and grab and grab(touch, self.axes))
        if self.axes and not grabbed:
            self.pen.use(gui, touch, self.axes, bench.sheet, question)
        asking = self.axes and touch.hovered and not touch.held and self.pen.tool == "point"
        bench.probe = tuple(self.axes.data_at(np.array(gui.mouse)).tolist()) if self.axes and asking else None
        bench.work(gui.now, FINENESS[size], panels, gui.canvas.scale)

        table, view, state = bench.sheet.table, bench.view, bench.sheet.state
        self.axes = axes = gui.kept(
            f"{name}/plot", box, (state, view), lambda: draw_plot(gui.canvas, box, table, question, view, size)
        )
        with gui.canvas.clipped(axes.box):
            if bench.why:
                draw_marks(gui.canvas, axes, bench.why.marks)
            self.pen.draw_brush(gui, touch)
        self._draw_status(gui, axes.box.inset(8))
        return touch

    def _draw_status(self, gui: Gui, room: Box) -> None:
        bench, fits, action = self.bench, self.bench.studio.fits, ""
        if bench.slot.asked and fits.slow:
            words, action = _("Fitting…"), _("Cancel")
        elif bench.hint:
            words, action = said(bench.hint), _("Try again") if bench.slot.halted else ""
            if not len(bench.sheet.table):
                words += " " + _("Click to add some.")
        elif bench.view and bench.view.notes:
            words = said(bench.view.notes[0])
        else:
            return
        canvas = gui.canvas
        button = widgets.button_width(gui, action) + 8 if action else 0
        width = min(canvas.measure(words, SMALL) + 2, room.w - 20 - button)
        box = room.cut_top(canvas.height_of(words, width) + 16).centred(width + 20 + button, 1e4)
        canvas.rect(box, faded(gui.colours.panel, 0.92), 7)
        if action and widgets.button(
            gui, f"{bench.name}/cancel", box.inset(4).cut_right(button - 8).centred(button, 26), action
        ):
            if bench.slot.halted:
                bench.slot.halted = None
            else:
                fits.cancel()
        canvas.paragraph(words, Box(box.x + 10, box.y + 8, width, box.h), gui.colours.warm)


def draw_why(gui: Gui, row: Box, bench: Bench, size: float) -> bool:
    """The answer under the pointer, and its reason, if there is one."""
    if why := bench.why:
        row.cut_left(gui.canvas.text(said(why.answer), row, gui.colours.tone(why.tone), size, bold=True), 8)
        gui.canvas.text(said(why.reason), row, gui.colours.text, size)
    return why is not None
