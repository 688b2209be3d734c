"""The middle of the Data lab: the plot, with the model's own pictures and its scores beside it."""

from functools import partial

from game.labs.data import controls, scores, spaces, transport
from game.labs.data.easel import Easel, draw_why
from game.labs.data.handles import Handles
from game.labs.data.network_view import draw_network
from game.labs.data.plot import label_boxes
from game.labs.data.tree_view import draw_tree
from game.labs.frame import panels
from game.ui import containers, widgets
from game.ui.canvas import BODY, SMALL
from game.ui.containers import GAP
from game.ui.gui import Gui
from game.ui.language import _, said
from game.ui.layout import Box
from learners import pictures

SIDE_SHARE, SCORES_HEIGHT, BRIEF_SCORES_HEIGHT = 0.39, 196, 112
LEAST_HEIGHTS = {pictures.TreeDiagram: 232, pictures.NetworkDiagram: 200, pictures.Cloud: 240, pictures.Thumbnails: 190}


def _least_height(panel: pictures.Panel) -> float:
    """With less room the pictures scroll, and with more they stretch."""
    return 26 + 23 * len(panel.bars) if isinstance(panel, pictures.Bars) else LEAST_HEIGHTS.get(type(panel), 105)


class Stage:
    def __init__(self, easel: Easel, handles: Handles, blurb: str) -> None:
        self.easel, self.bench, self._handles, self._blurb = easel, easel.bench, handles, blurb

    def draw(self, gui: Gui, rest: Box) -> None:
        if self.bench.task == "descent":
            self._draw_descent(gui, rest)
            return
        side = rest.cut_right(round(SIDE_SHARE * rest.w), GAP)
        self._draw_plot(gui, containers.panel(gui, rest))
        self._draw_side(gui, side)

    def _draw_blurb_and_transport(self, gui: Gui, rest: Box) -> None:
        if self._blurb:
            gui.canvas.paragraph(_(self._blurb), rest, gui.colours.warm, gap=2)
        if self.bench.about and self.bench.about.pace:
            transport.draw_transport(gui, rest.cut_bottom(transport.HEIGHT, 8), self.bench)

    def _draw_plot(self, gui: Gui, rest: Box) -> None:
        bench, easel, handles = self.bench, self.easel, self._handles
        self._draw_blurb_and_transport(gui, rest)
        easel.pen.draw_tools(gui, "pen", rest.cut_bottom(28, 8), bench.sheet, bench.question())
        heading = rest.cut_top(26)
        if bench.learner == "linear":
            label = _("Try your own line") if handles.line is None else _("Hide your line")
            if widgets.button(gui, "own line", heading.cut_right(widgets.button_width(gui, label), 8), label):
                handles.toggle_line()
        easel.draw(gui, rest, "large", panels=True, grab=partial(handles.grab, gui, bench))
        controls.draw_axis_menus(gui, label_boxes(rest)[:2], bench)
        assert easel.axes
        if comparison := handles.draw_line(gui, bench, easel.axes):
            gui.canvas.text(comparison, heading, gui.colours.pink)
        elif not draw_why(gui, heading, bench, BODY):
            caption = said(bench.view.picture.caption) if bench.view else ""
            advice = _("Click to add a point, drag to move one, or just point to ask.")
            gui.canvas.text(caption or advice, heading, gui.colours.text if caption else gui.colours.muted)

    def _draw_side(self, gui: Gui, side: Box) -> None:
        view, question = self.bench.view, self.bench.question()
        if view is None:
            fitting = self.bench.slot.asked
            note = _("Fitting…") if fitting else _("The model's own picture and its scores will appear here.")
            gui.canvas.paragraph(note, containers.panel(gui, side), gui.colours.muted)
            return
        height = BRIEF_SCORES_HEIGHT if self.bench.task == "unlabelled" else SCORES_HEIGHT
        below = containers.panel(gui, side.cut_bottom(height + 18 * bool(view.skipped), GAP))
        gui.kept("scores", below.inset(-8), (view,), partial(scores.draw_scores, gui, below, view))
        room = containers.panel(gui, side)
        if len(question.features) > len(set(question.axes) - {question.target}):
            note, size = _("The plot holds the columns it does not show at their means."), SMALL - 1
            gui.canvas.paragraph(
                note, room.cut_bottom(gui.canvas.height_of(note, room.w, size), 6), gui.colours.muted, size
            )
        least = [_least_height(panel) for panel in view.panels]
        stretch = max(1, (room.h - GAP * len(least)) / max(sum(least), 1))
        with containers.scrolling(gui, "data/side", room) as rest:
            for index, (panel, needed) in enumerate(zip(view.panels, least, strict=True)):
                self._draw_panel(gui, f"panel/{index}", rest.cut_top(stretch * needed, GAP), panel)

    def _draw_panel(self, gui: Gui, name: str, box: Box, panel: pictures.Panel) -> None:
        canvas, bench = gui.canvas, self.bench
        match panel:
            case pictures.Graph():
                gui.kept(name, box.inset(-6, -2), (panel,), partial(panels.draw_graph, canvas, box, panel))
            case pictures.Bars():
                panels.draw_bars(canvas, box, panel)
            case pictures.Thumbnails():
                assert self.easel.axes
                gui.kept(name, Box(box), (panel,), partial(panels.draw_thumbnails, canvas, box, panel, self.easel.axes))
            case pictures.TreeDiagram():
                draw_tree(canvas, box, panel, bench.why.path if bench.why else ())
            case pictures.NetworkDiagram():
                draw_network(gui, box, panel, bench, controls.knobs_in(bench, "layers"))
            case pictures.Cloud():
                spaces.draw_cloud(gui, box, panel)
            case pictures.Landscape():
                spaces.draw_landscape(gui, box, panel, bench)

    def _draw_descent(self, gui: Gui, rest: Box) -> None:
        """The loss surface takes the stage, and the points stand beside it."""
        bench, side = self.bench, rest.cut_right(round(SIDE_SHARE * rest.w), GAP)
        stage, below = containers.panel(gui, rest), containers.panel(gui, side.cut_bottom(0.38 * side.h, GAP))
        above = containers.panel(gui, side)
        self._draw_blurb_and_transport(gui, stage)
        bumpy = bench.settings[bench.learner].get("surface")
        panels.draw_title(
            gui.canvas,
            above,
            _("The bumpy surface does not use these points.")
            if bumpy
            else _("Each ball is a line through your points."),
        )
        self.easel.pen.draw_tools(gui, "pen", above.cut_bottom(26, 4), bench.sheet, bench.question())
        self.easel.draw(gui, above, "panel", panels=True)
        for index, (panel, box) in enumerate(
            zip(bench.view.panels if bench.view else (), (stage, below), strict=False)
        ):
            self._draw_panel(gui, f"panel/{index}", box, panel)
