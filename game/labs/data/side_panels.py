"""The Fruit and Height panels, which learn beside a game."""

from functools import lru_cache

from game.labs.data import scores
from game.labs.data.bench import Bench
from game.labs.data.easel import Easel
from game.labs.data.pen import undo_keys
from game.labs.data.studio import Studio
from game.runs.tables.datasets import DATASETS
from game.ui import containers, menus, widgets
from game.ui.canvas import SMALL
from game.ui.containers import GAP
from game.ui.gui import Gui
from game.ui.language import _, said
from game.ui.layout import Box
from learners.wording import N_

WIDTH, FOLDED_WIDTH, ROOM_NEEDED = 314, 36, (1180, 600)
TITLES = {"fruit": N_("Fruit"), "height": N_("Height")}
QUESTIONS = {
    "fruit": N_("Point at the plot to ask: what is this fruit?"),
    "height": N_("Point at the plot to ask: how tall?"),
}


class SidePanels:
    def __init__(self, studio: Studio) -> None:
        self._studio, self._preferences = studio, studio.desk.preferences
        learners = {"fruit": "knn", "height": "linear"}
        self.easels = {name: Easel(Bench(studio, name, "predict", name, learner)) for name, learner in learners.items()}
        for name, easel in self.easels.items():
            easel.bench.fixed_features = DATASETS[name].features
        self._last_touched, self._on_view = "fruit", False

    @property
    def moving(self) -> bool:
        return self._on_view and any(easel.bench.running for easel in self.easels.values())

    def width(self, gui: Gui) -> float:
        return FOLDED_WIDTH if self._preferences.side_folded or not self._has_room(gui) else WIDTH

    def _has_room(self, gui: Gui) -> bool:
        box = gui.canvas.box
        return box.w >= ROOM_NEEDED[0] and box.h >= ROOM_NEEDED[1] and not self._studio.desk.in_lesson

    def draw(self, gui: Gui, rest: Box) -> None:
        self._on_view = rest.w > FOLDED_WIDTH
        if not self._on_view:
            self._draw_folded(gui, rest)
            return
        height = (rest.h - GAP) / 2
        for name, easel in self.easels.items():
            self._draw_panel(gui, containers.panel(gui, rest.cut_top(height, GAP)), name, easel)
        undo_keys(gui, self._studio.sheet(self._last_touched))

    def _draw_folded(self, gui: Gui, box: Box) -> None:
        containers.panel(gui, box)
        hint = _("Show the Fruit and Height panels") if self._has_room(gui) else _("Open in the Data lab")
        if widgets.button(
            gui, "unfold", box.inset(4).cut_top(36), "", "flat", hint, "unfold" if self._has_room(gui) else "expand"
        ):
            if self._has_room(gui):
                self._fold(False)
            else:
                self._expand(self.easels["fruit"].bench)

    def _draw_panel(self, gui: Gui, rest: Box, name: str, easel: Easel) -> None:
        canvas, bench, heading = gui.canvas, easel.bench, rest.cut_top(28, 2)
        if widgets.button(gui, f"{name}/fold", heading.cut_right(20), "", "flat", _("Fold these panels away"), "fold"):
            self._fold(True)
        if widgets.button(
            gui, f"{name}/expand", heading.cut_right(26, 2), "", "flat", _("Open in the Data lab"), "expand"
        ):
            self._expand(bench)
        titles = {learner: _(entry.title) for learner, entry in bench.learners.items()}
        if learner := menus.dropdown(gui, f"{name}/model", heading.cut_right(180), _(bench.title), titles):
            bench.choose(learner=learner)
        gui.touch(
            f"{name}/title", heading, _("These points are simulated.") + " " + _(QUESTIONS[name]), focusable=False
        )
        canvas.text(_(TITLES[name]), heading, size=15, bold=True)

        words, state = rest.cut_bottom(34, 2), bench.sheet.state
        easel.pen.draw_tools(gui, name, rest.cut_bottom(26, 4), bench.sheet, bench.question())
        easel.draw(gui, rest, "panel", panels=False)
        if bench.sheet.state is not state:
            self._last_touched = name
        first = words.cut_top(18)
        if bench.view:
            first.cut_right(
                canvas.text(scores.brief(bench.view.scores), first, size=SMALL, align="right", bold=True), 8
            )
        if why := bench.why:
            canvas.text(said(why.answer), first, gui.colours.tone(why.tone), SMALL, bold=True)
            canvas.text(said(why.reason), words, size=SMALL - 1)
        else:
            canvas.text(_("Simulated data"), first, gui.colours.muted, SMALL - 1)
            caption = said(bench.view.picture.caption) if bench.view else ""
            canvas.text(
                caption or _(QUESTIONS[name]), words, gui.colours.text if caption else gui.colours.muted, SMALL - 1
            )

    def _fold(self, folded: bool) -> None:
        self._preferences.side_folded = folded
        self._preferences.save()

    def _expand(self, bench: Bench) -> None:
        self._studio.expanded, self._studio.desk.lab = (bench.dataset, bench.learner), "data"


@lru_cache(1)
def side_panels_of(studio: Studio) -> SidePanels:
    """The same two panels stand beside every game."""
    return SidePanels(studio)
