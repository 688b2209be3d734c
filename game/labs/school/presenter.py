"""Presenter mode: the whole screen, large text, and any panel enlarged alone."""

import pygame

from game.labs.frame.desk import Desk, Notice
from game.ui import widgets
from game.ui.gui import Gui
from game.ui.language import _
from game.ui.layout import Box
from game.ui.window import Window

SMALLEST_PANEL = 100


class Presenter:
    def __init__(self, window: Window, desk: Desk) -> None:
        self._window, self._desk = window, desk

    @property
    def on(self) -> bool:
        return self._window.presenting

    def toggle(self) -> None:
        self._window.presenting = not self.on
        words = _("Labs now open paused. Point at a panel and press Z to enlarge it. F5 ends this.")
        self._desk.notice = Notice(words) if self.on else None

    def draw(self, gui: Gui) -> None:
        """A button on the panel under the pointer or, on one that is enlarged, a button to go back."""
        window = self._window
        if spot := window.spotlight:
            corner = Box(spot.right - 24, spot.y + 2, 22, 22)
            left = widgets.button(gui, "spotlight/leave", corner, "", "flat", icon="close")
            if left or gui.key(pygame.K_z, pygame.K_ESCAPE) or self._desk.dialog:
                window.spotlight = None
            return
        panels = [panel for panel in gui.panels if min(panel.size) > SMALLEST_PANEL]
        if self.on and (panel := next((one for one in panels if one.inset(-8).collidepoint(gui.mouse)), None)):
            corner, hint = Box(panel.right - 18, panel.y - 6, 24, 24), _("Enlarge this panel (Z)")
            if widgets.button(gui, "spotlight", corner, "", "chosen", hint, "expand") or gui.key(pygame.K_z):
                window.spotlight = Box(panel)
