"""The window, with the labs in it."""

import gc
from pkgutil import resolve_name

from game.labs import LABS, lab_for
from game.labs.data.studio import Studio
from game.labs.frame.desk import Desk
from game.labs.frame.documents import Documents
from game.labs.frame.lab import Lab
from game.labs.school.school import School
from game.labs.top_bar import HEIGHT, TopBar
from game.runs.files import Opened, Work
from game.runs.process import return_freed_memory
from game.runs.reserve import reserve
from game.runs.school.bests import Bests
from game.ui.containers import GAP
from game.ui.layout import Box
from game.ui.window import Window
from learners.wording import InputError


class App:
    def __init__(self, lab: str | None, seed: int) -> None:
        """With no lab named, it opens where it was."""
        self.window, self._seed = Window("Learnarium"), seed
        self.desk = Desk(self.window.preferences, lab or next(iter(LABS)))
        self.documents = Documents(self.desk, self.open)
        self.studio = Studio(self.desk, self.documents)
        self._labs: dict[str, Lab] = {}
        self._shown: Lab | None = None
        self.school = School(self.window, self.studio, self.lab_named)
        self._top_bar = TopBar(self.window, self.desk, self.documents, self.school)
        if lab is None and (place := self.school.last_place()):
            self.open(place)

    @property
    def lab(self) -> Lab:
        return self.lab_named(self.desk.lab)

    def lab_named(self, name: str) -> Lab:
        if name not in self._labs:
            self._labs[name] = resolve_name(LABS[name].screen)(self.studio, self._seed)
            gc.freeze()  # the collector then skips all that was imported, which keeps its pauses short
        return self._labs[name]

    def open(self, document: Opened) -> None:
        try:
            if isinstance(document, Work):
                self.desk.lab = lab_for(document)
                self.lab.open(document)
            elif isinstance(document, Bests):
                for key, score in document.scores.items():
                    self.studio.trophies.note(key, score)
            else:
                self.school.open(document)
        except InputError as error:
            self.desk.complain(error.phrase)

    def frame(self) -> None:
        while self.window.dropped:
            self.documents.open(self.window.dropped.pop(0))
        if wish := self.desk.wish:
            self.desk.wish = None
            self.open(wish)
        self.documents.poll()
        self.studio.poll()
        reserve.refill()
        self.school.poll(self.window.gui)
        shown = self.lab
        if shown is not self._shown:
            self._shown = shown
            self.school.changed_lab()
            return_freed_memory()
        for lab in self._labs.values():
            lab.poll(visible=lab is shown)
        with self.window.frame() as gui:
            rest = gui.canvas.box.inset(GAP, 0)
            rest.cut_bottom(GAP)
            with gui.deaf(self.desk.dialog is not None):
                self._top_bar.draw(gui, rest.cut_top(HEIGHT), shown)
                self.school.draw_above(gui, rest)
                shown.draw(gui, Box(rest))
                self.school.draw_over(gui, rest)
            self.desk.draw(gui)
        self.desk.speaker.end_frame()

    def rest(self) -> None:
        busy = self.studio.fits.busy or self.documents.busy or bool(self.school.camera.reel)
        self.window.rest(moving=self.lab.moving or busy)

    def close(self, keep: bool) -> None:
        self.school.close(keep)
        self.window.close()
        for lab in self._labs.values():
            lab.close(keep)
        self.studio.close()
        self.documents.close()
        reserve.close()
