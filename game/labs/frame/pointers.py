"""The few pointers of the first launch."""

from collections.abc import Sequence
from typing import NamedTuple

from game.ui import containers
from game.ui.gui import Gui
from game.ui.language import _
from game.ui.layout import Box
from game.ui.preferences import Preferences


class Pointer(NamedTuple):
    title: str
    body: str
    target: str  # the region that it rings
    at: tuple[float, float]  # where it sits on the stage


class Pointers:
    def __init__(self, pointers: Sequence[Pointer], preferences: Preferences) -> None:
        self._pointers, self._preferences = pointers, preferences
        self._index = 0

    def draw(self, gui: Gui, stage: Box) -> bool:
        """Says whether one is on the top right corner of the stage."""
        if self._preferences.pointers_seen:
            return False
        pointer, last = self._pointers[self._index], self._index + 1 == len(self._pointers)
        if region := gui.regions.get(pointer.target):
            gui.canvas.outline(region.box.inset(-4), gui.colours.warm)
        words = f"{self._index + 1}/{len(self._pointers)}  {_(pointer.title)}", _(pointer.body)
        actions = [("next", _("Got it") if last else _("Next"))]
        choice = containers.callout(gui, "pointer", stage, words, actions, gui.colours.warm, 250, pointer.at)
        if choice == "next" and not last:
            self._index += 1
        elif choice:
            self._preferences.pointers_seen = True
            self._preferences.save()
        return pointer.at[0] == 1
