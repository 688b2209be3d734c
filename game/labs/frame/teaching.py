"""A method's last update, worked through."""

from collections.abc import Sequence

from game.labs.frame.figures import draw_figure
from game.runs.client import RunClient
from game.ui import containers, numbers, widgets
from game.ui.canvas import SMALL
from game.ui.gui import Gui
from game.ui.language import _, said
from game.ui.layout import Box
from learners.protocol import Explanation, Working


class UpdateDialog:
    """Holds one update still, so that it can be read while the learning goes on."""

    def __init__(self, run: RunClient, actions: Sequence[str]) -> None:
        self._run, self._actions = run, actions
        self._shown: Explanation | None = None
        self._stale: Explanation | None = None  # the one that the person has asked to replace
        self._number = ""

    def __call__(self, gui: Gui) -> bool:
        run = self._run
        if self._shown is self._stale and run.explanation not in (None, self._stale):
            self._shown, self._number = run.explanation, numbers.count(run.record.progress.updates)
        title = _("Update number {number}, worked through") if self._shown else _("No update yet")
        silent = not run.explains
        room = containers.dialog(
            gui,
            "update",
            (980, 600),
            _("This agent does not explain its updates.") if silent else title.format(number=self._number),
        )
        if room is None or silent:
            return room is not None
        side = room.cut_right(room.w * 0.36, 28)
        if widgets.button(
            gui, "update/next", side.cut_bottom(widgets.ROW + 2, 10), _("Show the next update"), "primary"
        ):
            self._stale = self._shown
            if run.explanation is self._shown and not run.learning:
                run.step(to_update=True)
        if self._shown is None:
            gui.canvas.paragraph(_("It has made no update since it was started or opened."), room, gui.colours.muted)
            return True
        for figure in self._shown.figures[:1]:
            gui.canvas.text(said(figure.title), side.cut_top(22, 2), bold=True)
            draw_figure(gui.canvas, side, figure, self._actions, captioned=True)
        with containers.scrolling(gui, "update/scroll", room) as rest:
            for number, working in enumerate(self._shown.workings, 1):
                _draw_working(gui, rest, number, working)
        return True


def _draw_working(gui: Gui, rest: Box, number: int, working: Working) -> None:
    canvas, colours = gui.canvas, gui.colours
    fits = canvas.measure(_(working.title), bold=True) + canvas.measure(_(working.meaning), SMALL) + 46 <= rest.w
    box = rest.cut_top(86 if fits else 106)
    badge = box.cut_left(22, 10).cut_top(22)
    canvas.circle(badge.center, 11, colours.chosen)
    canvas.text(str(number), badge, size=SMALL, align="centre", bold=True)
    heading = box.cut_top(22, 2)
    heading.cut_left(canvas.text(_(working.title), heading, bold=True), 12)
    canvas.text(_(working.meaning), heading if fits else box.cut_top(18, 2), colours.muted, SMALL)
    board = box.cut_top(52)
    canvas.rect(board, colours.control, 7)
    lines = board.inset(12, 4)
    canvas.formula(working.formula, lines.cut_top(22))
    canvas.text(said(working.numbers), lines, colours.accent)
