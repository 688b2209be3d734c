"""The Data lab's graph: drawing nodes and edges, and labelling some."""

import numpy as np
from msgspec.structs import replace

from game.labs.data.studio import Studio
from game.labs.frame.desk import Notice
from game.labs.workshop.lab import WorkshopLab
from game.labs.workshop.pictures import draw_plane
from game.ui import widgets
from game.ui.canvas import SMALL
from game.ui.gui import Gui
from game.ui.language import _
from game.ui.layout import Box
from learners.material import MOST_NODES, WEB_LABELS, Web
from learners.pictures import Array, Mark
from learners.tiles import Plane
from learners.wording import N_

GRAB = 13
NO_NODES = Web(np.zeros((0, 2), np.float32), np.zeros((0, 2), np.int64), *np.zeros((2, 0), np.int64))
TOOLS = {
    "draw": (N_("Draw"), N_("Click to add a node. Drag from a node to join it to another, or to part them.")),
    **{
        str(index): (name, N_("Click a node to give it this label, or to take the label away."))
        for index, name in enumerate(WEB_LABELS)
    },
    "erase": (N_("Erase"), N_("Click a node to remove it.")),
}


def with_node(web: Web, place: Array) -> Web:
    return Web(
        np.vstack((web.places, place), dtype=np.float32), web.edges, np.append(web.labels, -1), np.append(web.truth, -1)
    )


def without_node(web: Web, node: int) -> Web:
    edges = web.edges[(web.edges != node).all(axis=1)]
    return Web(
        np.delete(web.places, node, axis=0),
        edges - (edges > node),
        np.delete(web.labels, node),
        np.delete(web.truth, node),
    )


def with_edge_toggled(web: Web, ends: tuple[int, int]) -> Web:
    same = (np.sort(web.edges) == sorted(ends)).all(axis=1)
    return replace(web, edges=web.edges[~same] if same.any() else np.vstack((web.edges, ends)))


class GraphTab(WorkshopLab):
    input_share = 0.45

    def __init__(self, studio: Studio, seed: int) -> None:
        super().__init__(studio, seed, "graph", {"drawn-graph": NO_NODES})
        self._tool = "draw"
        self._held: int | None = None  # the node on which a drag began

    def draw_input(self, gui: Gui, rest: Box) -> None:
        web, heading, label = (
            self.material if isinstance(self.material, Web) else NO_NODES,
            rest.cut_top(24, 4),
            _("Clear"),
        )
        if widgets.button(gui, "clear", heading.cut_right(widgets.button_width(gui, label), 2), label):
            self.edit("drawn-graph", NO_NODES)
        if widgets.button(gui, "undo", heading.cut_right(26), "", "flat", _("Undo"), "undo"):
            self.undo(back=True)
        gui.canvas.text(_("What it is told"), heading, size=SMALL, bold=True)
        gui.canvas.paragraph(_(TOOLS[self._tool][1]), rest.cut_bottom(36, 4), gui.colours.muted, SMALL - 1)
        titles = {name: _(title) for name, (title, _hint) in TOOLS.items()}
        self._tool = widgets.segmented(gui, "tool", rest.cut_bottom(28, 8), titles, self._tool) or self._tool

        marks = [Mark("links", web.places[web.edges], "muted"), Mark("nodes", web.places[web.labels < 0], "faint")]
        marks += [Mark("nodes", web.places[web.labels == index], index, name) for index, name in enumerate(WEB_LABELS)]
        gui.kept("web", rest, (web,), lambda: draw_plane(gui.canvas, rest, Plane(marks, stretches=True)))
        if (edited := self._use_tool(gui, rest, web)) is not None:
            if len(edited) > MOST_NODES:
                self.desk.notice = Notice(_("A graph can have up to {limit} nodes.").format(limit=MOST_NODES))
            else:
                self.edit("drawn-graph", edited)

    def _use_tool(self, gui: Gui, box: Box, web: Web) -> Web | None:
        touch, centres = gui.touch("web", box, focusable=False), box.topleft + web.places * box.size
        distances, place = (
            np.hypot(*(centres - gui.mouse).T),
            ((np.array(gui.mouse) - box.topleft) / box.size).clip(0.02, 0.98),
        )
        node = int(distances.argmin()) if len(web) and distances.min() < GRAB else None
        if touch.pressed or (self._held is not None and self._held >= len(web)):
            self._held = node
        if touch.held and self._tool == "draw" and self._held is not None:
            gui.canvas.line([tuple(centres[self._held]), gui.mouse], gui.colours.accent, 2)
        if not touch.released:
            return None
        if self._tool == "draw":
            grown, end = (with_node(web, place), len(web)) if node is None else (web, node)
            return (
                with_edge_toggled(grown, (self._held, end))
                if self._held not in (None, end)
                else grown
                if node is None
                else None
            )
        if node is None:
            return None
        if self._tool == "erase":
            return without_node(web, node)
        labels = web.labels.copy()
        labels[node] = -1 if labels[node] == int(self._tool) else int(self._tool)
        return replace(web, labels=labels)
