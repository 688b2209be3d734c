"""The Data lab's screen."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from game.labs import workshop_for
from game.labs.data import controls, scores, spaces, transport
from game.labs.data.bench import Bench
from game.labs.data.compare import draw_comparison
from game.labs.data.easel import Easel, draw_why
from game.labs.data.exports import export_script, exports_of
from game.labs.data.graph_tab import GraphTab
from game.labs.data.handles import Handles
from game.labs.data.network_view import draw_network
from game.labs.data.pen import undo_keys
from game.labs.data.plot import label_boxes
from game.labs.data.ratings_tab import RatingsTab
from game.labs.data.sheet import ready_made, state_of
from game.labs.data.studio import Studio
from game.labs.data.tree_view import draw_tree
from game.labs.frame import panels
from game.labs.frame.controls import LEFT_WIDTH, restart_buttons
from game.labs.frame.desk import Notice
from game.labs.workshop.lab import WorkshopLab
from game.runs.presets import Preset, presets_of
from game.runs.record import Record
from game.runs.school.scene import Scene
from game.runs.school.standing import Standing
from game.runs.tables.catalogue import LEARNERS, Task, entry
from game.runs.tables.datasets import DATASETS
from game.runs.tables.saved import SavedFit
from game.runs.workshop.catalogue import DATA_TABS, MODELS
from game.runs.workshop.supply import Supply
from game.ui import containers, menus, widgets
from game.ui.canvas import BODY, SMALL
from game.ui.containers import GAP
from game.ui.gui import Gui
from game.ui.language import _, said
from game.ui.layout import Box
from learners import pictures
from learners.tabular.question import FeatureSettings
from learners.wording import N_


class Tab(NamedTuple):
    title: str
    task: Task
    learner: str
    datasets: tuple[str, ...]


TABS = {
    "fruit": Tab(N_("Fruit: which kind?"), "predict", "knn", ("fruit", "apples", "blobs", "circles", "xor", "spirals")),
    "height": Tab(N_("Height: how much?"), "predict", "linear", ("height", "wave", "basketball")),
    "unlabelled": Tab(
        N_("No labels"), "unlabelled", "k-means", ("blobs", "fruit", "apples", "circles", "xor", "spirals")
    ),
    "descent": Tab(N_("Gradient descent"), "descent", "gradient-descent", ("height", "wave")),
    "search": Tab(N_("AutoML"), "search", "automl", ("xor", *(name for name in DATASETS if name != "xor"))),
}
WORKSHOPS: dict[str, Callable[[Studio, int], WorkshopLab]] = {"graph": GraphTab, "ratings": RatingsTab}
SIDE_SHARE, SCORES_HEIGHT, BRIEF_SCORES_HEIGHT = 0.39, 196, 112
LEAST_HEIGHTS = {pictures.TreeDiagram: 232, pictures.NetworkDiagram: 200, pictures.Cloud: 240, pictures.Thumbnails: 190}


def _least_height(panel: pictures.Panel) -> float:
    """With less room the pictures scroll, and with more they stretch."""
    return 26 + 23 * len(panel.bars) if isinstance(panel, pictures.Bars) else LEAST_HEIGHTS.get(type(panel), 105)


class DataLab:
    keys = (
        (N_("Space"), N_("Pause or go on")),
        (".", N_("One step")),
        ("[, ]", N_("Back or forward along the timeline")),
    )

    def __init__(self, studio: Studio, seed: int) -> None:
        self._studio = studio
        self._easels = {
            name: Easel(Bench(studio, "lab/" + name, tab.task, tab.datasets[0], tab.learner, seed))
            for name, tab in TABS.items()
        }
        self._tab, self._comparing, self._handles = "fruit", False, Handles()
        self._preset: Preset | None = None
        self._seed, self._workshops = seed, dict[str, WorkshopLab]()
        self.workshop: WorkshopLab | None = None  # the tab on view, if it is not of a table

    @property
    def easel(self) -> Easel:
        return self._easels[self._tab]

    @property
    def bench(self) -> Bench:
        return self.easel.bench

    @property
    def moving(self) -> bool:
        return self.workshop.moving if self.workshop else self.bench.running

    def poll(self, visible: bool) -> None:
        for workshop in self._workshops.values():
            workshop.poll(visible and workshop is self.workshop)
        export_script(self.bench)
        if self._studio.expanded:
            self._show(*self._studio.expanded)
            self._studio.expanded = None

    def open(self, saved: SavedFit | Record | Supply) -> None:
        if not isinstance(saved, SavedFit):
            self._go_to_workshop(workshop_for(saved) or "").open(saved)
            return
        question = saved.question
        if question.learner:
            entry(question.learner)
        sheet = self._studio.adopt(saved)
        self._show(
            sheet.name, question.learner or ("logistic" if sheet.state.classify else "linear"), question.settings
        )
        if question.learner:
            self.bench.seed, self.bench.starts = question.seed, question.starts
            self.bench.go_to(saved.steps)
        else:
            words = _("Predicting “{column}”. You can choose other columns on the left.")
            self._studio.desk.notice = Notice(words.format(column=sheet.table.columns[sheet.state.target].name))

    def exportable(self) -> list[tuple[str, Callable[[], None]]]:
        return self.workshop.exportable() if self.workshop else exports_of(self.bench)

    def scene(self) -> Scene:
        return self.workshop.scene() if self.workshop else Scene(fit=self._saved())

    def set_scene(self, scene: Scene) -> None:
        preset, fit, studio = scene.preset, scene.fit, self._studio
        if scene.run or (preset and preset.learner in MODELS):
            method = scene.run.recipe.agent if scene.run else preset.learner if preset else ""
            self._go_to_workshop(MODELS[method].lab).set_scene(scene)
        elif preset:
            usual = ready_made(preset.data)
            studio.borrow(preset.data, usual._replace(features=preset.features or usual.features))
            self._show(preset.data, preset.learner, preset.settings)
            self.bench.seed = scene.seed
        elif fit:
            entry(fit.question.learner)
            state = state_of(fit)
            if not np.array_equal(studio.sheet(fit.dataset).table.values, fit.table.values, equal_nan=True):
                studio.borrow(fit.dataset, state)
            self._show(fit.dataset, fit.question.learner, fit.question.settings)
            self.bench.seed, self.bench.starts = fit.question.seed, fit.question.starts
            self.bench.go_to(fit.steps, playing=self.bench.task != "search")

    def standing(self) -> Standing | None:
        return self.workshop.standing() if self.workshop else self.bench.standing()

    def retry(self, changes: dict[str, float]) -> None:
        if self.workshop:
            self.workshop.retry(changes)
        else:
            self.bench.change(changes)
            self.bench.start_over()

    def hold(self) -> None:
        self.bench.playing = False
        if self.workshop:
            self.workshop.hold()

    def reopenable(self) -> list[tuple[str, Callable[[], None]]]:
        if self.workshop:
            return self.workshop.reopenable()
        title, documents = _("The table that you replaced on {when}"), self._studio.documents
        own = [(_("Your own points, which were put aside"), self._studio.give_back)] * self._studio.borrowing
        earlier = self._studio.earlier[:5]
        return own + [(title.format(when=path.stem[:16]), partial(documents.open, path)) for path in earlier]

    def ask_to_save(self) -> None:
        if self.workshop:
            self.workshop.ask_to_save()
            return
        saved = self._saved()
        self._studio.documents.ask_to_save(f"{saved.dataset}-{saved.question.learner}", lambda: saved)

    def _saved(self) -> SavedFit:
        bench = self.bench
        return bench.sheet.saved(bench.question(), bench.fitted.steps if bench.fitted else 1)

    def close(self, keep: bool) -> None:
        """The studio keeps the points."""
        for workshop in self._workshops.values():
            workshop.close(keep)

    def _show(self, dataset: str, learner: str, settings: dict[str, float] | None = None) -> None:
        """Go to the tab that suits a data set and a learner."""
        task, classify = LEARNERS[learner].task, self._studio.sheet(dataset).state.classify
        suited = [name for name, tab in TABS.items() if tab.task == task]
        self._go_to_tab(
            next((name for name in suited if dataset in TABS[name].datasets), suited[0 if classify else -1])
        )
        self.bench.choose(dataset, learner)
        if settings is not None:
            shared = {key: value for key, value in settings.items() if key in FeatureSettings.__struct_fields__}
            self.bench.feature_settings = shared
            self.bench.settings[learner] = {key: value for key, value in settings.items() if key not in shared}

    def _go_to_tab(self, name: str) -> None:
        self._tab, self._comparing, self._preset, self._handles = name, False, None, Handles()
        self.workshop = None
        self._studio.fits.abandon_if_slow()

    def _go_to_workshop(self, name: str) -> WorkshopLab:
        if name not in self._workshops:
            self._workshops[name] = WORKSHOPS[name](self._studio, self._seed)
        self.workshop = self._workshops[name]
        return self.workshop

    def draw(self, gui: Gui, rest: Box) -> None:
        (self.workshop.draw_left if self.workshop else self._draw_left)(
            gui, containers.panel(gui, rest.cut_left(LEFT_WIDTH, GAP))
        )
        self._draw_tabs(gui, rest.cut_top(34, GAP - 2))
        if self.workshop:
            self.workshop.draw_stage(gui, rest)
            return
        if self._comparing:
            if learner := draw_comparison(gui, containers.panel(gui, rest), self.bench):
                self._go_to_tab(self._tab)
                self.bench.choose(learner=learner)
        elif self.bench.task == "descent":
            self._draw_descent(gui, rest)
        else:
            side = rest.cut_right(round(SIDE_SHARE * rest.w), GAP)
            self._draw_stage(gui, containers.panel(gui, rest))
            self._draw_side(gui, side)
        undo_keys(gui, self.bench.sheet)

    def _draw_left(self, gui: Gui, room: Box) -> None:
        start_over, reset = restart_buttons(gui, room, self._studio.desk)
        if start_over:
            self.bench.start_over()
        if reset:
            self.bench.reset_settings()
        with containers.scrolling(gui, "data/left", room) as rest:
            self._draw_presets(gui, rest)
            controls.draw_model(gui, rest, self.bench)
            controls.draw_data(gui, rest, self.bench, TABS[self._tab].datasets)
            controls.draw_target(gui, rest, self.bench)
            controls.draw_columns(gui, rest, self.bench)

    def _draw_presets(self, gui: Gui, rest: Box) -> None:
        presets, bench = presets_of("data"), self.bench
        if self._preset and (self._preset.data, self._preset.learner) != (bench.dataset, bench.learner):
            self._preset = None
        titles, blurbs = ({name: _(getattr(one, part)) for name, one in presets.items()} for part in ("title", "blurb"))
        label = _(self._preset.title) if self._preset else _("Things to try…")
        if name := menus.dropdown(gui, "preset", rest.cut_top(widgets.ROW, 10), label, titles, blurbs):
            preset = presets[name]
            self._show(preset.data, preset.learner, preset.settings)
            sheet, self._preset = self.bench.sheet, preset
            if (~sheet.table.drawn).sum() < len(DATASETS[preset.data].table()):  # the lesson needs its points
                sheet.mark()
                sheet.regenerate(sheet.state.noise)
            if sheet.state.features != (features := preset.features or DATASETS[preset.data].features):
                sheet.do(sheet.state._replace(features=features))

    def _draw_tabs(self, gui: Gui, row: Box) -> None:
        if self.bench.task == "predict" and not self.workshop:
            label = _("Compare")
            style: widgets.Style = "chosen" if self._comparing else "outline"
            box = row.cut_right(widgets.button_width(gui, label), 6)
            if widgets.button(gui, "compare", box, label, style, _("Every model on these points at once.")):
                self._studio.fits.abandon_if_slow()
                self._comparing = not self._comparing
        titles = {name: _(tab.title) for name, tab in TABS.items()} | {
            name: _(title) for name, title in DATA_TABS.items()
        }
        current = next((name for name, one in self._workshops.items() if one is self.workshop), self._tab)
        bar = row.cut_left(min(row.w, sum(widgets.button_width(gui, title) + 12 for title in titles.values())))
        if bar.w < sum(widgets.button_width(gui, title) - 6 for title in titles.values()):
            tab = menus.dropdown(gui, "task", bar.cut_left(220), titles[current], titles)
        else:
            tab = widgets.segmented(gui, "task", bar, titles, current)
        if tab and tab in WORKSHOPS:
            self._go_to_workshop(tab)
        elif tab:
            self._go_to_tab(tab)

    def _draw_blurb_and_transport(self, gui: Gui, rest: Box) -> None:
        if self._preset:
            gui.canvas.paragraph(_(self._preset.blurb), rest, gui.colours.warm, gap=2)
        if self.bench.about and self.bench.about.pace:
            transport.draw_transport(gui, rest.cut_bottom(transport.HEIGHT, 8), self.bench)

    def _draw_stage(self, gui: Gui, rest: Box) -> None:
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
            note = _("The model's own picture and its scores will appear here.")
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
