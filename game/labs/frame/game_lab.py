"""What the labs in which an agent plays have in common: the layout, the side panels, and the agent's pictures."""

from collections.abc import Callable, Sequence

import pygame
from msgspec.structs import replace

from game.labs.data.side_panels import SidePanels, side_panels_of
from game.labs.data.studio import Studio
from game.labs.frame.controls import LEFT_WIDTH
from game.labs.frame.figures import Gallery
from game.labs.frame.run_lab import RunLab
from game.runs.agents import has_policy
from game.runs.client import RunClient
from game.ui import containers, widgets
from game.ui.containers import GAP
from game.ui.gui import Gui
from game.ui.language import _
from game.ui.layout import Box
from learners.wording import N_


def lay_out(gui: Gui, rest: Box, side: SidePanels, curves_share: float) -> tuple[Box, Box]:
    """Draws the side panels, and leaves `rest` as the stage. Returns the room on the left, and the room below."""
    left = containers.panel(gui, rest.cut_left(LEFT_WIDTH, GAP))
    side.draw(gui, rest.cut_right(side.width(gui), GAP))
    return left, containers.panel(gui, rest.cut_bottom(min(max(curves_share * rest.h, 165), 300), GAP))


class GameLab(RunLab):
    keys: Sequence[tuple[str, str]] = (("E", N_("Explain the last update")), ("P", N_("The agent's own pictures")))

    def __init__(self, studio: Studio, run: RunClient, name: str) -> None:
        super().__init__(studio, run, name)
        self.gallery = Gallery(run, self.desk)
        self.side = side_panels_of(studio)

    @property
    def moving(self) -> bool:
        return any(run.starting or not run.paused for run in self.runs) or self.side.moving

    def exportable(self) -> list[tuple[str, Callable[[], None]]]:
        run, recipe = self.run, self.run.record.recipe
        if not run.ready:
            return []

        def policy() -> None:
            state = (run.rewound or run.record.checkpoints[-1]).state
            self.documents.ask_to_export_policy(f"{self._file_name}.pt2", recipe, state)

        return super().exportable() + [(_("The policy, for plain torch…"), policy)] * has_policy(recipe)

    def draw_explain_button(self, gui: Gui, box: Box) -> None:
        super().draw_explain_button(gui, box)
        if gui.key(pygame.K_p):
            self.gallery.enlarge(self.action_names)

    def draw_race_button(self, gui: Gui, row: Box) -> None:
        """Cut off the right of a row."""
        run, label, hint = self.run, _("Race it"), _("Race these settings against others, over several seeds.")
        if widgets.button_from_right(gui, "race", row, label, hint=hint):
            self.desk.lab, self.desk.challenger = (
                "race",
                replace(run.record.recipe, settings=run.world_settings | run.moved_settings),
            )
