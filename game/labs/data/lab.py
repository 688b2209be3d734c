"""The Data lab's screen."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from game.labs import workshop_for
from game.labs.data import controls
from game.labs.data.bench import Bench
from game.labs.data.compare import draw_comparison
from game.labs.data.easel import Easel
from game.labs.data.exports import export_script, exports_of
from game.labs.data.graph_tab import GraphTab
from game.labs.data.handles import Handles
from game.labs.data.pen import undo_keys
from game.labs.data.ratings_tab import RatingsTab
from game.labs.data.sheet import ready_made, state_of
from game.labs.data.stage import Stage
from game.labs.data.studio import Studio
from game.labs.frame.controls import LEFT_WIDTH, preset_menu, restart_buttons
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
from game.ui.containers import GAP
from game.ui.gui import Gui
from game.ui.language import _
from game.ui.layout import Box
from learners.tabular.question import FeatureSettings
from learners.tabular.table import Table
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


def _same_points(one: Table, other: Table) -> bool:
    return np.array_equal(one.values, other.values, equal_nan=True) and np.array_equal(one.test, other.test)


class DataLab:
    keys = (
        (N_("Space"), N_("Pause or go on")),
        (N_("Full stop"), N_("One step")),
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
            state, wanted = state_of(fit), fit.question
            if not _same_points(studio.sheet(fit.dataset).table, fit.table):
                studio.borrow(fit.dataset, state)
            self._show(fit.dataset, wanted.learner, wanted.settings)
            if self.bench.question().columns != wanted.columns:
                studio.borrow(fit.dataset, state)
                self._show(fit.dataset, wanted.learner, wanted.settings)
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
        else:
            Stage(self.easel, self._handles, self._preset.blurb if self._preset else "").draw(gui, rest)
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
        if name := preset_menu(gui, rest, presets, self._preset):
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
