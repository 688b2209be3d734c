"""The labs' tabs, and what belongs to the whole app: files, language, theme, text size and the list of keys."""

from collections.abc import Sequence

import pygame

from game.labs import LABS
from game.labs.frame.desk import Desk, Notice
from game.labs.frame.documents import Documents
from game.runs.client import RunClient
from game.ui import containers, widgets
from game.ui.canvas import SMALL
from game.ui.gui import Gui
from game.ui.language import LANGUAGES, _, set_language
from game.ui.layout import Box
from game.ui.window import Window
from learners.wording import N_

HEIGHT = 52
ZOOMS = (1.0, 1.25, 1.5, 1.75, 2.0)
KEYS = (
    (N_("Ctrl+O, Ctrl+S"), N_("Open a run, save this run")),
    (N_("Ctrl +, Ctrl −"), N_("Larger text, smaller text")),
    (N_("Tab, Enter, ← →"), N_("Move between controls, press one, move a slider")),
    ("?", N_("This list")),
)


class TopBar:
    def __init__(self, window: Window, desk: Desk, documents: Documents, run: RunClient) -> None:
        self._window, self._desk, self._documents, self._run = window, desk, documents, run
        self._preferences = window.preferences

    def draw(self, gui: Gui, box: Box, lab: str, lab_keys: Sequence[tuple[str, str]]) -> None:
        canvas, rest = gui.canvas, box.inset(8, 11)
        rest.cut_left(canvas.text("Learnarium", rest, size=18, bold=True), 28)
        title = _(LABS[lab].title)
        tab = rest.cut_left(canvas.measure(title, 15) + 28)
        canvas.rect(tab, gui.colours.control, 8)
        canvas.text(title, tab, gui.colours.accent, 15, "centre")

        def item(name: str, label: str, hint: str = "", icon: str = "") -> tuple[bool, Box]:
            place = rest.cut_right(widgets.button_width(gui, label) if label else 34, 2)
            return widgets.button(gui, name, place, label, "flat", hint, icon), place

        if item("keys", "?", _("Keys"))[0] or gui.typed("?？"):
            self._desk.dialog = lambda gui: _draw_keys(gui, (*lab_keys, *KEYS))
        if item("theme", "", _("Switch between the dark theme and the light one, for projectors."), "theme")[0]:
            self._preferences.theme = "light" if self._preferences.theme == "dark" else "dark"
            self._preferences.save()
        self._zoom(gui, *item("zoom", "Aa", _("Text size")))
        if item("language", LANGUAGES["zh_CN" if self._preferences.language == "en" else "en"])[0]:
            self._preferences.language = "zh_CN" if self._preferences.language == "en" else "en"
            self._preferences.save()
            set_language(self._preferences.language)
        if item("save", _("Save"))[0] or gui.key(pygame.K_s, command=True):
            self._documents.ask_to_save()
        self._open(gui, *item("open", _("Open")))

    def _zoom(self, gui: Gui, clicked: bool, place: Box) -> None:
        zoom = widgets.menu(gui, "zoom", place, clicked, {zoom: f"{zoom:.0%}" for zoom in ZOOMS})
        larger = gui.key(pygame.K_EQUALS, pygame.K_PLUS, pygame.K_KP_PLUS, command=True)
        if change := larger - gui.key(pygame.K_MINUS, pygame.K_KP_MINUS, command=True):
            zoom = min(max(self._preferences.zoom + change / 4, ZOOMS[0]), ZOOMS[-1])
        if zoom:
            self._preferences.zoom = zoom
            self._preferences.save()
            if zoom > self._window.largest_zoom:
                words = _("This window has room for {size:.0%}. The text grows further as the window does.")
                self._desk.notice = Notice(words.format(size=self._window.largest_zoom))

    def _open(self, gui: Gui, clicked: bool, place: Box) -> None:
        options = {"file": _("A file…")}
        if self._run.replaced:
            options["replaced"] = _("The run before this one")
        if self._documents.has_last_run:
            options["last"] = _("The run from last time")
        choice = widgets.menu(gui, "open", place, clicked and len(options) > 1, options)
        if choice == "file" or (clicked and len(options) == 1) or gui.key(pygame.K_o, command=True):
            self._documents.ask_to_open()
        elif choice == "replaced" and self._run.replaced:
            self._run.open(self._run.replaced, paused=True)
        elif choice == "last":
            self._documents.open(self._documents.last_run)


def _draw_keys(gui: Gui, keys: Sequence[tuple[str, str]]) -> bool:
    rest = containers.dialog(gui, "key list", (560, 78 + 26 * len(keys)), _("Keys"))
    if rest is None:
        return False
    for key, action in keys:
        row = rest.cut_top(26)
        gui.canvas.text(_(key), row.cut_left(150), gui.colours.accent, SMALL, bold=True)
        gui.canvas.text(_(action), row, size=SMALL)
    return True
