"""The labs' tabs, and what belongs to the whole app: files, language, theme, text size and the list of keys."""

from collections.abc import Sequence

import pygame

from game.labs import LABS
from game.labs.frame.desk import Desk, Notice
from game.labs.frame.documents import Documents
from game.labs.frame.lab import Lab
from game.ui import containers, menus, widgets
from game.ui.canvas import SMALL
from game.ui.gui import Gui
from game.ui.language import LANGUAGES, _, set_language
from game.ui.layout import Box
from game.ui.window import Window
from learners.wording import N_

HEIGHT = 52
ZOOMS = (1.0, 1.25, 1.5, 1.75, 2.0)
KEYS = (
    (N_("Ctrl+O, Ctrl+S"), N_("Open, save")),
    ("Ctrl+V", N_("Paste a table")),
    (N_("Ctrl+Z, Ctrl+Y"), N_("Undo or redo a change to the points")),
    (N_("Ctrl +, Ctrl −"), N_("Larger text, smaller text")),
    (N_("Tab, Enter, ← →"), N_("Move between controls, press one, move a slider")),
    ("?, F1", N_("This list")),
)


class TopBar:
    def __init__(self, window: Window, desk: Desk, documents: Documents) -> None:
        self._window, self._desk, self._documents = window, desk, documents
        self._preferences = window.preferences

    def draw(self, gui: Gui, box: Box, lab: Lab) -> None:
        canvas, rest = gui.canvas, box.inset(8, 11)
        rest.cut_left(canvas.text("Learnarium", rest, size=18, bold=True), 28)
        for name, entry in LABS.items():
            tab, is_open = rest.cut_left(canvas.measure(_(entry.title), 15) + 28, 4), name == self._desk.lab
            touch = gui.touch(f"lab/{name}", tab)
            if is_open or touch.hovered:
                canvas.rect(tab, gui.colours.control, 8)
            canvas.text(_(entry.title), tab, gui.colours.accent if is_open else gui.colours.muted, 15, "centre")
            if touch.clicked:
                self._desk.lab = name

        def item(name: str, label: str, hint: str = "", icon: str = "") -> tuple[bool, Box]:
            place = rest.cut_right(widgets.button_width(gui, label) if label else 34, 2)
            return widgets.button(gui, name, place, label, "flat", hint, icon), place

        if item("keys", "?", _("Keys"))[0] or gui.typed("?/") or gui.key(pygame.K_F1):
            self._desk.dialog = lambda gui: _draw_keys(gui, (*lab.keys, *KEYS))
        if item("theme", "", _("Switch between the dark theme and the light one, for projectors."), "theme")[0]:
            self._preferences.theme = "light" if self._preferences.theme == "dark" else "dark"
            self._preferences.save()
        self._zoom(gui, *item("zoom", "Aa", _("Text size")))
        if item("language", LANGUAGES["zh_CN" if self._preferences.language == "en" else "en"])[0]:
            self._preferences.language = "zh_CN" if self._preferences.language == "en" else "en"
            self._preferences.save()
            set_language(self._preferences.language)
        if exports := lab.exportable():
            clicked, place = item("exports", _("Export"))
            choice = menus.menu(
                gui, "exports", place, clicked, {index: title for index, (title, _do) in enumerate(exports)}
            )
            if choice is not None:
                exports[choice][1]()
        if item("save", _("Save"))[0] or gui.key(pygame.K_s, command=True):
            lab.ask_to_save()
        self._open(gui, *item("open", _("Open")), lab)

    def _zoom(self, gui: Gui, clicked: bool, place: Box) -> None:
        zoom = menus.menu(gui, "zoom", place, clicked, {zoom: f"{zoom:.0%}" for zoom in ZOOMS})
        larger = gui.key(pygame.K_EQUALS, pygame.K_PLUS, pygame.K_KP_PLUS, command=True)
        if change := larger - gui.key(pygame.K_MINUS, pygame.K_KP_MINUS, command=True):
            zoom = min(max(self._preferences.zoom + change / 4, ZOOMS[0]), ZOOMS[-1])
        if zoom:
            self._preferences.zoom = zoom
            self._preferences.save()
            if zoom > self._window.largest_zoom:
                words = _("This window has room for {size:.0%}. The text grows further as the window does.")
                self._desk.notice = Notice(words.format(size=self._window.largest_zoom))

    def _open(self, gui: Gui, clicked: bool, place: Box, lab: Lab) -> None:
        documents = self._documents
        sources = [
            (_("A run, a table, a text or a Go record…"), documents.ask_to_open),
            (_("Paste a text") if self._desk.lab == "words" else _("Paste a table"), documents.paste),
            *lab.reopenable(),
        ]
        choice = menus.menu(gui, "open", place, clicked, {index: title for index, (title, _open) in enumerate(sources)})
        if choice is not None:
            sources[choice][1]()
        elif gui.key(pygame.K_o, command=True):
            documents.ask_to_open()
        elif gui.key(pygame.K_v, command=True):
            documents.paste()


def _draw_keys(gui: Gui, keys: Sequence[tuple[str, str]]) -> bool:
    rest = containers.dialog(gui, "key list", (560, 78 + 26 * len(keys)), _("Keys"))
    if rest is None:
        return False
    for key, action in keys:
        row = rest.cut_top(26)
        gui.canvas.text(_(key), row.cut_left(150), gui.colours.accent, SMALL, bold=True)
        gui.canvas.text(_(action), row, size=SMALL)
    return True
