"""An agent's own pictures: one in a card that can be paged through, or all at once in a dialog."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from game.labs.frame.desk import Desk
from game.labs.frame.panels import draw_graph
from game.runs.client import RunClient
from game.ui import containers, widgets
from game.ui.canvas import SMALL, Canvas
from game.ui.gui import Gui
from game.ui.language import _, said
from game.ui.layout import Box
from learners.pictures import Figure, Graph, Images

CARD_SIZE = (270, 200)
STEADY_SECONDS = 0.1  # a figure is redrawn no more often than this


def draw_figure(canvas: Canvas, rest: Box, figure: Figure, actions: Sequence[str], captioned: bool = False) -> None:
    """All but its title."""
    rest = Box(rest)
    if captioned and (caption := said(figure.caption)):
        canvas.paragraph(caption, rest.cut_bottom(canvas.height_of(caption, rest.w), 6), canvas.colours.muted)
    if isinstance(figure, Images):
        _draw_images(canvas, rest, figure)
    else:
        draw_graph(canvas, rest, _named(figure, actions), actions if figure.by_action == "x" else ())


def _named(graph: Graph, actions: Sequence[str]) -> Graph:
    graph = replace(graph, title="")
    if graph.by_action == "marks":
        return replace(
            graph, marks=[replace(mark, label=name) for mark, name in zip(graph.marks, actions, strict=False)]
        )
    if graph.by_action == "axes":
        return replace(graph, x_label=actions[0], y_label=graph.y_label or actions[1])
    return graph


def _draw_images(canvas: Canvas, box: Box, images: Images) -> None:
    colours, across = canvas.colours, min(len(images.items), 3)
    down = math.ceil(len(images.items) / across)
    cells = [cell for row in range(down) for cell in box.cut_top(box.h / (down - row)).columns([1] * across)]
    for item, cell in zip(images.items, cells, strict=False):
        if item.ndim == 2:
            signed = np.nan_to_num(item / (abs(item).max() or 1))[..., None]
            item = colours.plot + abs(signed) * (np.where(signed > 0, colours.accent, colours.warm) - colours.plot)
        scale = min((cell.w - 12) / item.shape[1], (cell.h - 12) / item.shape[0])
        place = cell.centred(scale * item.shape[1], scale * item.shape[0]) if len(cells) > 1 else cell
        canvas.rect(place.inset(-1.5), colours.faint)
        canvas.image(np.broadcast_to(item[::-1, :, :3], (*item.shape[:2], 3)), place, smooth=False)


class Gallery:
    def __init__(self, run: RunClient, desk: Desk) -> None:
        self._run, self._desk = run, desk
        self._page, self._folded = 0, False
        self._figures: tuple[Figure, ...] = ()
        self._taken_at = 0.0

    def figures(self, gui: Gui) -> tuple[Figure, ...]:
        """Those of the present moment, and then those of the last update."""
        if gui.now > self._taken_at + STEADY_SECONDS:
            frame, told = self._run.playback.current, self._run.explanation
            live = frame.insight.figures if frame and frame.insight else ()
            self._figures, self._taken_at = live + (told.figures if told and not self._run.rewound else ()), gui.now
        return self._figures

    def draw_over(self, gui: Gui, stage: Box, actions: Sequence[str]) -> None:
        """As a card in the top right corner, which folds away."""
        if not self.figures(gui):
            return
        if self._folded:
            label = _("Its pictures")
            button = Box(stage).cut_top(widgets.ROW).cut_right(widgets.button_width(gui, label))
            self._folded = not widgets.button(gui, "figure/unfold", button, label)
            return
        box = Box(stage).cut_right(min(CARD_SIZE[0], 0.45 * stage.w)).cut_top(min(CARD_SIZE[1], stage.h - 44))
        gui.block("figure/card", box)
        gui.canvas.rect(box, gui.colours.panel, 8, gui.colours.line)
        self.draw(gui, box.inset(10, 7), actions, foldable=True)

    def draw(self, gui: Gui, rest: Box, actions: Sequence[str], foldable: bool = False) -> None:
        figures, heading = self.figures(gui), rest.cut_top(20, 2)
        if foldable:
            self._folded = widgets.button(gui, "figure/fold", heading.cut_right(20), style="flat", icon="close")
        if len(figures) > 1:
            label = f"{self._page % len(figures) + 1}/{len(figures)} ›"
            turn = heading.cut_right(gui.canvas.measure(label, SMALL) + 12, 2)
            self._page += widgets.button(gui, "figure/next", turn, label, "chosen", _("The next picture"))
        figure = figures[self._page % len(figures)]
        gui.canvas.text(said(figure.title), heading, size=SMALL - 1)
        gui.kept("figure", rest, (figure,), partial(draw_figure, gui.canvas, rest, figure, actions))
        hint = f"{said(figure.caption)} {_('Click to enlarge.')}".strip()
        if gui.touch("figure", rest, hint).clicked:
            self.enlarge(actions)

    def enlarge(self, actions: Sequence[str]) -> None:
        self._desk.dialog = partial(self._draw_dialog, actions=actions)

    def _draw_dialog(self, gui: Gui, actions: Sequence[str]) -> bool:
        figures, card = self.figures(gui), self._run.card
        across = min(len(figures), 2 if len(figures) < 5 else 3)
        down = math.ceil(len(figures) / max(across, 1))
        size = (max(620, 500 * across), 520 if down < 2 else 740)
        room = containers.dialog(
            gui, "figures", size, _("Inside {agent}, live").format(agent=_(card.name) if card else "")
        )
        if room is None or not figures:
            return False
        cells = [
            cell
            for row in range(down)
            for cell in room.cut_top((room.h + 14) / (down - row) - 14, 14).columns([1] * across, 28)
        ]
        for index, (figure, cell) in enumerate(zip(figures, cells, strict=False)):
            gui.canvas.text(said(figure.title), cell.cut_top(22, 2), bold=True)
            gui.kept(f"figures/{index}", cell, (figure,), partial(draw_figure, gui.canvas, cell, figure, actions, True))
        return True
