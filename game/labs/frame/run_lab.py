"""Looking after a lab's run: pausing it, bringing it back, saving it and explaining it."""

import math
import time
from collections.abc import Callable
from functools import partial

import pygame

from game.folders import home
from game.labs.data.studio import Studio
from game.labs.frame.desk import NOT_STARTED, Notice
from game.labs.frame.teaching import UpdateDialog
from game.labs.frame.trouble import draw_unopened
from game.runs import files
from game.runs.client import RunClient
from game.runs.curves_csv import curves_bytes
from game.runs.messages import Diverged
from game.runs.presets import Preset, level_of
from game.runs.record import Recipe, Record
from game.runs.school.scene import Scene
from game.runs.school.standing import Standing, results_of
from game.ui import widgets
from game.ui.gui import Gui
from game.ui.language import _
from game.ui.layout import Box

DOZE_SECONDS = 20


class RunLab:
    def __init__(self, studio: Studio, run: RunClient, name: str) -> None:
        self.run, self.desk, self.documents = run, studio.desk, studio.documents
        self._last_run = home() / f"last-{name}{files.SUFFIX}"
        self._has_last_run = self._last_run.is_file()
        self._paused_by_leaving = self._set_by_scene = False
        self._seen_at = time.perf_counter()

    @property
    def runs(self) -> list[RunClient]:
        return [self.run]

    @property
    def action_names(self) -> list[str]:
        return []

    def poll(self, visible: bool) -> None:
        replaced = self.run.replaced
        for run in self.runs:
            run.poll()
            while run.refusals:
                self.desk.complain(run.refusals.pop())
        if self.run.unopened:
            self.desk.dialog, self.run.unopened = (
                partial(draw_unopened, record=self.run.unopened[0], cause=self.run.unopened[1]),
                None,
            )
        earlier = self.run.replaced if self.run.replaced is not replaced else None
        unremarked, self._set_by_scene = self._set_by_scene, self._set_by_scene and self.run.starting
        if earlier and self.is_missed(earlier) and not unremarked:  # the Open menu still has it
            way_back = _("Bring it back"), lambda: self.open(earlier)
            self.desk.notice = Notice(_("This replaces the run that you had."), action=way_back)
        # Another lab has the processor to itself.
        if (visible and self._paused_by_leaving) or not (visible or self.run.paused):
            self._paused_by_leaving = not visible
            for run in self.runs:
                run.set_pace(run.speed, paused=not visible)
        self._seen_at = time.perf_counter() if visible else self._seen_at
        for run in self.runs:
            (run.doze if time.perf_counter() > self._seen_at + DOZE_SECONDS else run.wake)()

    def is_missed(self, replaced: Record) -> bool:
        """Whether to say that a run has been replaced."""
        return True

    def open(self, record: Record, paused: bool = True) -> None:
        self.run.open(record, paused)

    def scene(self) -> Scene:
        run = self.run
        return Scene(run=run.record.frozen()) if run.record.checkpoints else Scene()

    def set_scene(self, scene: Scene) -> None:
        self._paused_by_leaving, self._set_by_scene = False, True
        if scene.run:
            self.open(scene.run.frozen(), paused=False)
        elif scene.preset:
            self.start_preset(scene.preset, scene.seed)

    def start_preset(self, preset: Preset, seed: int) -> None:
        self.run.open(
            Record(Recipe(preset.world, preset.agent, seed, preset.settings, level_of(preset))), preset.paused
        )

    def standing(self) -> Standing | None:
        run, recipe = self.run, self.run.record.recipe
        if run.starting or not run.ready:
            return None
        results = results_of(run.record) | {
            "finished": run.record.progress.steps >= run.settings.get("steps", math.inf)
        }
        about = recipe.agent, recipe.world, recipe.seed, run.knobs, run.settings
        return Standing(*about, results, run.record.curves, run.card, isinstance(run.trouble, Diverged))

    def retry(self, changes: dict[str, float]) -> None:
        self.run.start_over(settings=self.run.settings | changes)

    def hold(self) -> None:
        self._paused_by_leaving = False
        for run in self.runs:
            run.hold()

    def reopenable(self) -> list[tuple[str, Callable[[], None]]]:
        replaced, sources = self.run.replaced, []
        if replaced:
            sources.append((_("The run before this one"), lambda: self.open(replaced)))
        if self._has_last_run:
            sources.append((_("The run from last time"), lambda: self.documents.open(self._last_run)))
        return sources

    def exportable(self) -> list[tuple[str, Callable[[], None]]]:
        def curves() -> None:
            self.documents.ask_to_export(f"{self._file_name}.csv", partial(curves_bytes, dict(self.run.record.curves)))

        return [(_("The curves, as CSV…"), curves)] * self.run.ready

    @property
    def _file_name(self) -> str:
        return f"{self.run.record.recipe.world}-{self.run.record.recipe.agent}".replace("/", "-")

    def ask_to_save(self) -> None:
        if self.run.ready:
            self.documents.ask_to_save(self._file_name, self.run.record.frozen)
        else:
            self.desk.notice = Notice(_(NOT_STARTED))

    def close(self, keep: bool) -> None:
        for run in self.runs:
            run.close()
        if keep and self.run.record.progress.updates:
            self.documents.keep(self.run.record, self._last_run)

    def draw_explain_button(self, gui: Gui, box: Box) -> None:
        if widgets.button(gui, "explain", box, _("Explain the last update")) or gui.key(pygame.K_e):
            self.desk.dialog = UpdateDialog(self.run, self.action_names)

    def draw_rewound_buttons(self, gui: Gui, row: Box) -> None:
        run = self.run
        if run.rewound:
            label, hint = (
                _("Go on from here"),
                _("Train this agent with the settings as they are now. The old curve stays."),
            )
            if widgets.button(gui, "branch", row.cut_left(widgets.button_width(gui, label), 6), label, "primary", hint):
                run.go_on_from(run.rewound, {})
            label = _("Back to now")
            if widgets.button(gui, "present", row.cut_left(widgets.button_width(gui, label), 6), label) or gui.key(
                pygame.K_ESCAPE
            ):
                run.rewind(None)
