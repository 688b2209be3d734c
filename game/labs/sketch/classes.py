"""The list of an album's classes, each with its newest pictures. A person's own can be added to, named and pruned."""

from functools import partial

import numpy as np
from msgspec.structs import replace

from game.labs.workshop.pictures import draw_ink
from game.ui import containers, widgets
from game.ui.canvas import SMALL
from game.ui.gui import Gui
from game.ui.language import _
from game.ui.layout import Box
from game.ui.text_field import text_field
from learners.images.ink import framed, inked
from learners.material import MOST_CLASSES, Album, album_of
from learners.pictures import Array

THUMB, LONGEST_NAME = 26, 40


def with_drawing(album: Album, strokes: tuple[Array, ...], label: int) -> Album:
    new = album_of(album.names, inked(framed(strokes, album.pen), album.pen, album.pixels.shape[1])[None], [label])
    return replace(
        album,
        **{part: np.concatenate((getattr(album, part), getattr(new, part))) for part in ("pixels", "labels", "hues")},
    )


def _without(album: Album, row: int) -> Album:
    return replace(
        album, **{part: np.delete(getattr(album, part), row, axis=0) for part in ("pixels", "labels", "hues")}
    )


def draw_examples(gui: Gui, room: Box, album: Album) -> None:
    def draw(row: Box, label: int) -> None:
        name, own = album.names[label], np.flatnonzero(album.labels == label)
        gui.canvas.text(_(name) if album.ready_made else name, row.cut_left(margin, 6), size=SMALL - 1)
        gui.canvas.text(f"{len(own):,}", row.cut_right(30, 2), gui.colours.muted, SMALL - 1, "right")
        for at in own[: int(row.w / (THUMB + 2))]:
            draw_ink(gui.canvas, row.cut_left(THUMB, 2), album.pixels[at] / 255)

    margin = min(max(gui.canvas.measure(_(name), SMALL - 1) for name in album.names) + 1, 0.35 * room.w)
    with containers.scrolling(gui, "classes", room) as rest:
        for label in range(len(album.names)):
            if (row := rest.cut_top(THUMB, 3)).colliderect(room):
                gui.kept(f"class/{label}", Box(row), (album,), partial(draw, row, label))


class OwnClasses:
    def __init__(self) -> None:
        self._naming: tuple[int, str] | None = None  # a name that is being typed

    def draw(self, gui: Gui, room: Box, album: Album, ready: bool) -> Album | int | None:
        """Returns the album if it was edited, or the class to which the pad's drawing should be added."""
        done: Album | int | None = None
        if self._naming and gui.editing != f"class/{self._naming[0]}/name":
            (label, name), self._naming = self._naming, None
            if label < len(album.names) and name.strip() not in ("", *album.names):
                return replace(album, names=(*album.names[:label], name.strip(), *album.names[label + 1 :]))
        with containers.scrolling(gui, "classes", room) as rest:
            for label, name in enumerate(album.names):
                row, own, words = rest.cut_top(28, 4), np.flatnonzero(album.labels == label), _("Add")
                hint = _("Add what is on the pad to this class.")
                if widgets.button(
                    gui, f"class/{label}/add", row.cut_right(56, 4), words, "primary" if ready else "outline", hint
                ):
                    done = label
                gui.canvas.text(str(len(own)), row.cut_right(26, 4), gui.colours.muted, SMALL, "centre")
                shown = self._naming[1] if self._naming and self._naming[0] == label else name
                if (typed := text_field(gui, f"class/{label}/name", row, shown, replaced=True)[:LONGEST_NAME]) != shown:
                    self._naming = label, typed
                if (removed := self._draw_pictures(gui, rest, album, own[::-1])) is not None:
                    done = _without(album, removed)
            if len(album.names) < MOST_CLASSES and widgets.link(
                gui, "new class", rest.cut_top(22), _("+ Another class")
            ):
                names = (
                    _("Class {number}").format(number=len(album.names) + more) for more in range(1, MOST_CLASSES + 1)
                )
                done = replace(album, names=(*album.names, next(name for name in names if name not in album.names)))
        return done

    @staticmethod
    def _draw_pictures(gui: Gui, rest: Box, album: Album, rows: Array) -> int | None:
        removed, across = None, max(1, int(rest.w / (THUMB + 2)))
        for start in range(0, len(rows), across):
            line = rest.cut_top(THUMB, 2)
            for at in rows[start : start + across].tolist() if line.colliderect(gui.canvas.visible) else ():
                cell = line.cut_left(THUMB, 2)
                touch = gui.touch(f"picture/{at}", cell, _("Click to remove it. Undo brings it back."), focusable=False)
                draw_ink(gui.canvas, cell, album.pixels[at] / (510 if touch.hovered else 255))
                if touch.hovered:
                    gui.canvas.icon("close", cell.center, gui.colours.bad)
                removed = at if touch.clicked else removed
        rest.cut_top(8 if len(rows) else THUMB + 10)  # so that the first drawing moves no button
        return removed
