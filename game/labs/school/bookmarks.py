"""Scenes that are kept in order, to step through in a lecture."""

import math
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path

import msgspec
import pygame

from game.folders import home
from game.labs.frame.desk import Desk, Notice
from game.labs.frame.documents import Documents
from game.runs import files
from game.runs.school.scene import Scene
from game.ui import containers, widgets
from game.ui.canvas import SMALL
from game.ui.gui import Gui
from game.ui.language import _
from game.ui.layout import Box
from game.ui.text_field import text_field
from learners.wording import N_, Phrase

ACROSS, REMOVED = 3, ".removed"


@lru_cache(64)
def _thumbnail(path: Path, size: tuple[int, int]) -> pygame.Surface:
    picture = pygame.image.load(path.with_suffix(".jpg"))
    return pygame.transform.smoothscale(picture, picture.get_rect().fit((0, 0), size).size)


class Bookmarks:
    def __init__(self, desk: Desk, documents: Documents) -> None:
        self._desk, self._documents, self._folder = desk, documents, home() / "bookmarks"
        self._index = self._folder / "order.json"
        self.titles: dict[str, str] = {}  # by the stem of each file, in the order of the lecture
        with suppress(OSError, msgspec.DecodeError):
            self.titles = msgspec.json.decode(self._index.read_bytes(), type=dict[str, str])
        self._list()

    def _list(self) -> None:
        places = {stem: place for place, stem in enumerate(self.titles)}
        found = self._folder.glob(f"*{files.SUFFIX}")
        self.paths, self._at = sorted(found, key=lambda path: (places.get(path.stem, len(places)), path)), -1

    def _keep_index(self) -> None:
        self.titles = {path.stem: self.titles.get(path.stem, "") for path in self.paths}
        self._documents.keep_bytes(partial(msgspec.json.encode, dict(self.titles)), self._index)

    def add(self, scene: Scene, picture: bytes) -> None:
        self.paths.append(self._documents.archive(scene, self._folder))
        self._documents.keep_bytes(lambda: picture, self.paths[-1].with_suffix(".jpg"))
        words = _("This is bookmark {number}. PageDown opens each in turn.")
        self._desk.notice = Notice(words.format(number=len(self.paths)))

    def turn(self, by: int) -> None:
        if 0 <= self._at + by < len(self.paths):
            self._go_to(self._at + by)
        else:
            self._desk.notice = Notice(_("There are no more bookmarks that way. Ctrl+B makes one."))

    def _go_to(self, index: int) -> None:
        self._at = index
        self._documents.open(self.paths[index], quietly=True)

    def draw(self, gui: Gui) -> bool:
        height = 110 + 208 * math.ceil(len(self.paths) / ACROSS)
        room = containers.dialog(gui, "bookmarks", (980, height), _("Bookmarks"))
        if room is None:
            return False
        words = _("Ctrl+B bookmarks the lab as it is, with what it has learned. PageDown and PageUp step through them.")
        gui.canvas.paragraph(words, room, gui.colours.muted, gap=10)
        with containers.scrolling(gui, "bookmarks/scroll", room) as rest:
            rows = [rest.cut_top(0.17 * room.w + 36, 12) for _row in range(0, len(self.paths), ACROSS)]
            cells = [cell for row in rows for cell in row.columns([1] * ACROSS, 14)]
            opened = [
                self._draw_one(gui, cell, *one) for one, cell in zip([*enumerate(self.paths)], cells, strict=False)
            ]
        return not any(opened)

    def _draw_one(self, gui: Gui, box: Box, index: int, path: Path) -> bool:
        canvas, name, row = gui.canvas, f"bookmark/{index}", box.cut_bottom(30, 6)
        touch = gui.touch(name, box)
        canvas.rect(box, gui.colours.control)
        with suppress(OSError, pygame.error):  # it may still be on its way to the disk
            picture = _thumbnail(path, canvas.pixels(box).size)
            canvas.surface.blit(picture, picture.get_rect(center=canvas.pixels(box).center))
        if touch.hovered or index == self._at:
            canvas.outline(box.inset(-2), gui.colours.accent, 3)
        if widgets.button(gui, f"{name}/remove", row.cut_right(26, 2), "", "flat", _("Remove"), "clear"):
            self._rename(path, path.with_suffix(REMOVED))
            way_back = _("Bring it back"), partial(self._rename, path.with_suffix(REMOVED), path)
            self._desk.notice = Notice(_("The bookmark has been removed."), action=way_back)
        hint = _("Save it as a file, to open on another computer.")
        if widgets.button(gui, f"{name}/save", row.cut_right(26, 2), "", "flat", hint, "down"):
            self._documents.ask_to_export(f"{index + 1}{files.SUFFIX}", partial(files.content_of, path))
        earlier, hint = row.cut_right(26, 4), _("Move it one place earlier.")
        if index and widgets.button(gui, f"{name}/earlier", earlier, "", "flat", hint, "left"):
            self.paths.insert(index - 1, self.paths.pop(index))
            self._at = -1
            self._keep_index()
        canvas.text(str(index + 1), row.cut_left(22), gui.colours.muted, SMALL, bold=True)
        title = self.titles.get(path.stem, "")
        if (typed := text_field(gui, f"{name}/title", row, title, path.stem[:16])) != title:
            self.titles[path.stem] = typed
            self._keep_index()
        if touch.clicked:
            self._go_to(index)
        return touch.clicked

    def _rename(self, old: Path, new: Path) -> None:
        try:
            old.rename(new)
        except OSError as error:
            self._desk.complain(Phrase(N_("cannot write {path}: {cause}"), path=new, cause=error.strerror))
        self._list()
