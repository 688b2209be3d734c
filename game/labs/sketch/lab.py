"""The Sketch lab's screen."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
import pygame

from game.labs.data.studio import Studio
from game.labs.frame.desk import Notice
from game.labs.sketch.classes import OwnClasses, draw_examples, with_drawing
from game.labs.workshop.lab import WorkshopLab
from game.labs.workshop.pad import Sprayer, draw_lines
from game.labs.workshop.spots import Spot
from game.runs.workshop.catalogue import MODELS, POINTS
from game.ui import widgets
from game.ui.canvas import SMALL
from game.ui.gui import Gui, Touch
from game.ui.language import _
from game.ui.layout import Box
from learners.images.ink import ALBUM_SIDE
from learners.material import MOST_POINTS, Album, Spray, album_of
from learners.pictures import Array
from learners.tiles import Slide, Tile
from learners.wording import N_

NO_POINTS = Spray(np.zeros((0, 2), np.float32))
DRAG_FOR_ONE, LARGEST_WEIGHT = 50, 9  # points of height for each unit of a kernel's weight
PROMPTS = {
    "cyclegan": N_("Draw the outline of a fruit here, and it is filled in."),
    "pixelcnn": N_("Draw only the top half of one here, and it paints the rest."),
    "pixelrnn": N_("Draw only the top half of one here, and it paints the rest."),
    "dcgan": N_("This model only invents. To teach it your own drawings, draw here and add them below."),
}


class SketchLab(WorkshopLab):
    keys = (*WorkshopLab.keys, ("C", N_("Clear the pad")))

    def __init__(self, studio: Studio, seed: int) -> None:
        no_drawings = album_of((_("Apple"), _("Pear")), np.zeros((0, ALBUM_SIDE, ALBUM_SIDE)), [])
        super().__init__(studio, seed, "sketch", {"drawings": no_drawings, "sprayed": NO_POINTS})
        self._sprayer, self._classes = Sprayer(), OwnClasses()
        self._grabbed = np.zeros(9), 0.0  # a kernel, and the mouse's height, when a drag on it began

    def reopenable(self) -> list[tuple[str, Callable[[], None]]]:
        return [(_("A folder of pictures…"), self.documents.ask_for_folder), *super().reopenable()]

    def undo(self, back: bool) -> None:
        if back and self.run.probe.strokes and self.source not in POINTS:
            self._set_strokes(self.run.probe.strokes[:-1])
        else:
            self.travel(back)

    def edit_tile(self, gui: Gui, tile: Tile, spot: Spot, touch: Touch) -> None:
        assert isinstance(tile.body, Slide)
        if touch.pressed:
            self._grabbed = tile.body.kernel.ravel().astype(float), gui.mouse[1]
        weights, height = self._grabbed[0].copy(), self._grabbed[1]
        weights[int(spot.place[0])] += (height - gui.mouse[1]) / DRAG_FOR_ONE
        cells = enumerate(weights.clip(-LARGEST_WEIGHT, LARGEST_WEIGHT).round(2).tolist(), 1)
        changes = {"edited": tile.body.number + 1} | {f"k{cell}": weight for cell, weight in cells}
        if height != gui.mouse[1] and self.run.settings | changes != self.run.settings:
            self.run.change(changes)

    def _set_strokes(self, strokes: tuple[Array, ...]) -> None:
        if strokes is not self.run.probe.strokes:
            self.run.ask(replace(self.run.probe, strokes=strokes))

    def draw_input(self, gui: Gui, rest: Box) -> None:
        heading, spraying = rest.cut_top(24, 4), self.source in POINTS
        label = _("Clear")
        cleared = widgets.button(
            gui, "clear", heading.cut_right(widgets.button_width(gui, label), 2), label
        ) or gui.key(pygame.K_c)
        if widgets.button(gui, "undo", heading.cut_right(26), "", "flat", _("Undo"), "undo"):
            self.undo(back=True)
        gui.canvas.text(_("Spray here") if spraying else _("Draw here"), heading, size=SMALL, bold=True)
        side = min(rest.w, 0.48 * rest.h)
        (self._draw_points if spraying else self._draw_pictures)(
            gui, rest.cut_top(side, 10).centred(side, side), rest, cleared
        )

    def _draw_points(self, gui: Gui, pad: Box, rest: Box, cleared: bool) -> None:
        old = self.material if isinstance(self.material, Spray) else NO_POINTS
        new = self._sprayer.draw(gui, pad, old.points, _("Hold the mouse down to spray points."))
        if cleared:
            self.edit("sprayed", NO_POINTS)
        elif new is not None:
            self.edit("sprayed", Spray(np.concatenate((old.points, new))[-MOST_POINTS:]))
        words = _(
            "These are the real points. Spray more, or clear the pad for a shape of your own, and it starts again."
        )
        gui.canvas.paragraph(words, rest, gui.colours.muted)

    def _draw_pictures(self, gui: Gui, pad: Box, rest: Box, cleared: bool) -> None:
        run, album, own = self.run, self.material, self.source == "drawings"
        usual = (
            N_("Draw one, and add it to its class below. Ten of each work well.")
            if own
            else N_("Draw one of the kinds below, at any size. Until then it is shown some that it never learned from.")
        )
        prompt = _(usual if own else PROMPTS.get(run.wanted.agent, usual))
        self._set_strokes(() if cleared else draw_lines(gui, pad, run.probe.strokes, prompt))
        if run.wanted.agent.startswith("pixel") and run.probe.strokes:
            gui.canvas.dashes(pad.midleft, pad.midright, gui.colours.faint)
            gui.canvas.paragraph(_(PROMPTS["pixelcnn"]), rest, gui.colours.muted, gap=6)
        if run.settings.get("edited") and widgets.link(
            gui, "release", rest.cut_top(18, 6), _("Give your kernel back to learning")
        ):
            run.change({"edited": 0})
        if not own and "drawings" in MODELS[run.wanted.agent].sources:
            if widgets.button(
                gui, "teach", rest.cut_bottom(widgets.ROW, 6), _("Teach it your own drawings"), "primary"
            ):
                self.choose(source="drawings")
                self._set_strokes(())
            hint = _("With a subfolder for each class. You can also drop it on the window.")
            if widgets.button(gui, "folder", rest.cut_bottom(widgets.ROW, 8), _("A folder of pictures…"), hint=hint):
                self.documents.ask_for_folder()
        if isinstance(album, Album) and not own:
            draw_examples(gui, rest, album)
        elif isinstance(album, Album):
            match self._classes.draw(gui, rest, album, bool(run.probe.strokes)):
                case Album() as edited:
                    self.edit("drawings", edited)
                case int(label) if run.probe.strokes:
                    self.edit("drawings", with_drawing(album, run.probe.strokes, label))
                    self._set_strokes(())
                case int():
                    self.desk.notice = Notice(_("The pad is empty. Draw something on it first."))
