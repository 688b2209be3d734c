"""Looking after a lab's run: pausing it, bringing it back, saving it and explaining it."""

from collections.abc import Callable
from functools import partial

import pygame

from game.folders import home
from game.labs.data.studio import Studio
from game.labs.frame.desk import Notice
from game.labs.frame.teaching import UpdateDialog
from game.labs.frame.trouble import draw_unopened
from game.runs import files
from game.runs.client import RunClient
from game.runs.curves_csv import curves_bytes
from game.runs.record import Record
from game.ui import widgets
from game.ui.gui import Gui
from game.ui.language import _
from game.ui.layout import Box


class RunLab:
    def __init__(self, studio: Studio, run: RunClient, name: str) -> None:
        self.run, self.desk, self.documents = run, studio.desk, studio.documents
        self._last_run = home() / f"last-{name}{files.SUFFIX}"
        self._has_last_run = self._last_run.is_file()
        self._paused_by_leaving = False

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
        if self.run.replaced is not replaced and (earlier := self.run.replaced) and self.is_missed(earlier):
            way_back = _("Bring it back"), lambda: self.open(earlier)
            self.desk.notice = Notice(_("This replaces the run that you had."), action=way_back)
        # Another lab has the processor to itself.
        if (visible and self._paused_by_leaving) or not (visible or self.run.paused):
            self._paused_by_leaving = not visible
            for run in self.runs:
                run.set_pace(run.speed, paused=not visible)

    def is_missed(self, replaced: Record) -> bool:
        """Whether to say that a run has been replaced."""
        return True

    def open(self, record: Record) -> None:
        self.run.open(record, paused=True)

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
