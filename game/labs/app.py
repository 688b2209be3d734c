"""The window, with the labs in it."""

import gc
from pkgutil import resolve_name

from game.labs import LABS, lab_for
from game.labs.data.studio import Studio
from game.labs.frame import top_bar
from game.labs.frame.desk import Desk
from game.labs.frame.documents import Documents
from game.labs.frame.lab import Lab
from game.runs.files import Opened
from game.ui.containers import GAP
from game.ui.window import Window
from learners.wording import InputError


class App:
    def __init__(self, lab: str, seed: int) -> None:
        self.window, self._seed = Window("Learnarium"), seed
        self.desk = Desk(self.window.preferences, lab)
        self.documents = Documents(self.desk, self.open)
        self.studio = Studio(self.desk, self.documents)
        self._top_bar = top_bar.TopBar(self.window, self.desk, self.documents)
        self._labs: dict[str, Lab] = {}

    @property
    def lab(self) -> Lab:
        name = self.desk.lab
        if name not in self._labs:
            self._labs[name] = resolve_name(LABS[name].screen)(self.studio, self._seed)
            gc.freeze()  # the collector then skips all that was imported, which keeps its pauses short
        return self._labs[name]

    def open(self, document: Opened) -> None:
        try:
            self.desk.lab = lab_for(document)
            self.lab.open(document)
        except InputError as error:
            self.desk.complain(error.phrase)

    def frame(self) -> None:
        while self.window.dropped:
            self.documents.open(self.window.dropped.pop(0))
        self.documents.poll()
        self.studio.poll()
        shown = self.lab
        for lab in self._labs.values():
            lab.poll(visible=lab is shown)
        with self.window.frame() as gui:
            rest = gui.canvas.box.inset(GAP, 0)
            rest.cut_bottom(GAP)
            with gui.deaf(self.desk.dialog is not None):
                self._top_bar.draw(gui, rest.cut_top(top_bar.HEIGHT), shown)
                shown.draw(gui, rest)
            self.desk.draw(gui)

    def rest(self) -> None:
        self.window.rest(moving=self.lab.moving or self.studio.fits.busy or self.documents.busy)

    def close(self, keep: bool) -> None:
        self.window.close()
        for lab in self._labs.values():
            lab.close(keep)
        self.studio.close()
        self.documents.close()
