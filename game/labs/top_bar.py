"""The labs' tabs, and what belongs to the whole app: files, language, theme, text size and the list of keys."""

from collections.abc import Sequence

import pygame

from game.labs import LABS
from game.labs.frame.desk import Desk, Notice
from game.labs.frame.documents import Documents
from game.labs.frame.lab import Lab
from game.labs.school.school import Menu, School
from game.ui import containers, menus, widgets
from game.ui.canvas import SMALL
from game.ui.gui import Gui
from game.ui.language import LANGUAGES, _, set_language
from game.ui.layout import Box
from game.ui.window import Window
from learners.wording import N_

HEIGHT, LEAST_PADDING = 52, 16
ZOOMS = (1.0, 1.25, 1.5, 1.75, 2.0)
KEYS = (
    (N_("Ctrl+O, Ctrl+S"), N_("Open, save")),
    ("Ctrl+V", N_("Paste a table")),
    (N_("Ctrl+Z, Ctrl+Y"), N_("Undo or redo a change to the points")),
    (N_("Ctrl +, Ctrl −"), N_("Larger text, smaller text")),
    (N_("Tab, Enter, ← →"), N_("Move between controls, press one, move a slider")),
    ("Ctrl+F", N_("Lessons, and finding a method")),
    ("F5, Z", N_("Presenter mode, and enlarging a panel in it")),
    ("Ctrl+B, PageDown", N_("Make a bookmark, open the next")),
    ("M", N_("Sound on or off")),
    ("?, F1", N_("This list")),
)


class TopBar:
    def __init__(self, window: Window, desk: Desk, documents: Documents, school: School) -> None:
        self._window, self._desk, self._documents, self._school = window, desk, documents, school
        self._preferences = window.preferences

    def draw(self, gui: Gui, box: Box, lab: Lab) -> None:
        rest = box.inset(8, 11)
        self._draw_items(gui, rest, lab)
        self._draw_tabs(gui, rest)

    def _draw_tabs(self, gui: Gui, rest: Box) -> None:
        """In a narrow window the name goes first, and then the tabs become a list."""
        canvas, titles = gui.canvas, {name: _(entry.title) for name, entry in LABS.items()}
        spare = rest.w - sum(canvas.measure(title, 15) for title in titles.values())
        if spare > (name_width := canvas.measure("Learnarium", 18, bold=True) + 18) + LEAST_PADDING * len(titles):
            canvas.text("Learnarium", rest.cut_left(name_width), size=18, bold=True)
            spare -= name_width
        if spare < LEAST_PADDING * len(titles):
            self._desk.lab = (
                menus.dropdown(gui, "lab", rest.cut_left(150), titles[self._desk.lab], titles) or self._desk.lab
            )
            return
        for name, title in titles.items():
            tab = rest.cut_left(canvas.measure(title, 15) + min(spare / len(titles) - 2, 28), 2)
            touch, is_open = gui.touch(f"lab/{name}", tab), name == self._desk.lab
            if is_open or touch.hovered:
                canvas.rect(tab, gui.colours.control, 8)
            canvas.text(title, tab, gui.colours.accent if is_open else gui.colours.muted, 15, "centre")
            if touch.clicked:
                self._desk.lab = name

    def _draw_items(self, gui: Gui, rest: Box, lab: Lab) -> None:
        def item(name: str, label: str, hint: str = "", icon: str = "") -> tuple[bool, Box]:
            place = rest.cut_right(widgets.button_width(gui, label) - 6 if len(label) > 1 else 30, 2)
            return widgets.button(gui, name, place, label, "flat", hint, icon), place

        if item("keys", "?", _("Keys"))[0] or gui.typed("?/") or gui.key(pygame.K_F1):
            self._desk.dialog = lambda gui: _draw_keys(gui, (*lab.keys, *KEYS))
        if item("theme", "", _("Switch between the dark theme and the light one, for projectors."), "theme")[0]:
            self._preferences.theme = "light" if self._preferences.theme == "dark" else "dark"
            self._preferences.save()
        if item("sound", "", _("Sound on or off"), "muted" if self._preferences.muted else "sound")[0] or gui.key(
            pygame.K_m
        ):
            self._preferences.muted = not self._preferences.muted
            self._preferences.save()
        self._zoom(gui, *item("zoom", "Aa", _("Text size")))
        if item("language", LANGUAGES["zh_CN" if self._preferences.language == "en" else "en"])[0]:
            self._preferences.language = "zh_CN" if self._preferences.language == "en" else "en"
            self._preferences.save()
            set_language(self._preferences.language)
        school = self._school
        _draw_menu(gui, "class", *item("class", _("Teach")), school.class_menu())
        _draw_menu(gui, "exports", *item("exports", _("Export")), [*lab.exportable(), *school.exportable()])
        if item("save", _("Save"))[0] or gui.key(pygame.K_s, command=True):
            lab.ask_to_save()
        self._open(gui, *item("open", _("Open")), lab)
        label, hint = _("Lessons"), _("Lessons, and a map of every method. Type to find one (Ctrl+F).")
        if widgets.button(
            gui,
            "lessons",
            Box(rest.cut_right(widgets.button_width(gui, label), 10).move(-4, 0)),
            label,
            "primary",
            hint,
        ):
            school.atlas.open()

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
            (_("A run, a lesson, a table, a text or a Go record…"), documents.ask_to_open),
            (_("Paste a text") if self._desk.lab == "words" else _("Paste a table"), documents.paste),
            *lab.reopenable(),
        ]
        _draw_menu(gui, "open", clicked, place, sources)
        if gui.key(pygame.K_o, command=True):
            documents.ask_to_open()
        elif gui.key(pygame.K_v, command=True):
            documents.paste()


def _draw_menu(gui: Gui, name: str, clicked: bool, place: Box, entries: Menu) -> None:
    choice = menus.menu(gui, name, place, clicked, {index: title for index, (title, _do) in enumerate(entries)})
    if choice is not None:
        entries[choice][1]()


def _draw_keys(gui: Gui, keys: Sequence[tuple[str, str]]) -> bool:
    rest = containers.dialog(gui, "key list", (600, 78 + 23 * len(keys)), _("Keys"))
    if rest is None:
        return False
    for key, action in keys:
        row = rest.cut_top(23)
        gui.canvas.text(_(key), row.cut_left(150), gui.colours.accent, SMALL, bold=True)
        gui.canvas.text(_(action), row, size=SMALL)
    return True
