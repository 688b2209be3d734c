"""The window, with a lab in it."""

import gc
from collections.abc import Sequence
from pkgutil import resolve_name
from typing import Protocol

from game.labs import LABS
from game.labs.frame import top_bar
from game.labs.frame.desk import Desk
from game.labs.frame.documents import Documents
from game.runs.client import RunClient
from game.ui.containers import GAP
from game.ui.gui import Gui
from game.ui.layout import Box
from game.ui.window import Window


class Lab(Protocol):
    """Built as `Lab(run, desk)`."""

    keys: Sequence[tuple[str, str]]

    def draw(self, gui: Gui, rest: Box) -> None: ...


class App:
    def __init__(self, lab: str, run: RunClient) -> None:
        self.run, self._lab_name = run, lab
        self.window = Window("Learnarium")
        self.desk = Desk(self.window.preferences)
        self.documents = Documents(run, self.desk)
        self._top_bar = top_bar.TopBar(self.window, self.desk, self.documents, run)
        self.lab: Lab = resolve_name(LABS[lab].screen)(run, self.desk)
        gc.freeze()  # the collector then skips all that was imported, which keeps its pauses short

    def frame(self) -> None:
        self.run.poll()
        self.documents.poll()
        while self.run.refusals:
            self.desk.complain(self.run.refusals.pop())
        while self.window.dropped:
            self.documents.open(self.window.dropped.pop(0))
        with self.window.frame() as gui:
            rest = gui.canvas.box.inset(GAP, 0)
            rest.cut_bottom(GAP)
            self._top_bar.draw(gui, rest.cut_top(top_bar.HEIGHT), self._lab_name, self.lab.keys)
            self.lab.draw(gui, rest)
            self.desk.draw(gui)

    def rest(self) -> None:
        self.window.rest(moving=self.run.starting or not self.run.paused)

    def close(self, keep_run: bool) -> None:
        self.window.close()
        self.documents.close(keep_run)
