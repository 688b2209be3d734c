"""What the labs in which an agent plays have in common: the layout, and looking after the run."""

from collections.abc import Callable

import pygame

from game.labs.data.side_panels import side_panels_of
from game.labs.data.studio import Studio
from game.labs.frame.controls import LEFT_WIDTH
from game.labs.frame.desk import Notice
from game.runs import files
from game.runs.client import RunClient
from game.runs.record import Record
from game.ui import containers, widgets
from game.ui.containers import GAP
from game.ui.gui import Gui
from game.ui.language import _
from game.ui.layout import Box
from game.ui.preferences import home


class GameLab:
    def __init__(self, studio: Studio, run: RunClient, name: str) -> None:
        self.run, self.desk, self.documents = run, studio.desk, studio.documents
        self.side = side_panels_of(studio)
        self._last_run = home() / f"last-{name}{files.SUFFIX}"
        self._has_last_run = self._last_run.is_file()
        self._paused_by_leaving = False

    @property
    def runs(self) -> list[RunClient]:
        return [self.run]

    @property
    def moving(self) -> bool:
        return any(run.starting or not run.paused for run in self.runs) or self.side.moving

    def poll(self, visible: bool) -> None:
        replaced = self.run.replaced
        for run in self.runs:
            run.poll()
            while run.refusals:
                self.desk.complain(run.refusals.pop())
        if self.run.replaced is not replaced and (earlier := self.run.replaced):
            way_back = _("Bring it back"), lambda: self.open(earlier)
            self.desk.notice = Notice(_("This replaces the run that you had."), action=way_back)
        # Another lab has the processor to itself.
        if (visible and self._paused_by_leaving) or not (visible or self.run.paused):
            self._paused_by_leaving = not visible
            for run in self.runs:
                run.set_pace(run.speed, paused=not visible)

    def open(self, record: Record) -> None:
        self.run.open(record, paused=True)

    def reopenable(self) -> list[tuple[str, Callable[[], None]]]:
        replaced, sources = self.run.replaced, []
        if replaced:
            sources.append((_("The run before this one"), lambda: self.open(replaced)))
        if self._has_last_run:
            sources.append((_("The run from last time"), lambda: self.documents.open(self._last_run)))
        return sources

    def ask_to_save(self) -> None:
        if self.run.ready:
            recipe = self.run.record.recipe
            self.documents.ask_to_save(f"{recipe.world}-{recipe.agent}", lambda: self.run.record.frozen())

    def close(self, keep: bool) -> None:
        for run in self.runs:
            run.close()
        if keep and self.run.record.progress.updates:
            self.documents.keep(self.run.record, self._last_run)

    def lay_out(self, gui: Gui, rest: Box, curves_share: float) -> tuple[Box, Box]:
        """Draws the side panels, and leaves `rest` as the stage. Returns the room on the left, and the room below."""
        left = containers.panel(gui, rest.cut_left(LEFT_WIDTH, GAP))
        self.side.draw(gui, rest.cut_right(self.side.width(gui), GAP))
        return left, containers.panel(gui, rest.cut_bottom(min(max(curves_share * rest.h, 165), 300), GAP))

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
