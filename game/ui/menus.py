"""Lists that drop down."""

from collections.abc import Mapping

import pygame

from game.ui.canvas import BODY
from game.ui.containers import scrolling
from game.ui.gui import Gui
from game.ui.layout import Box
from game.ui.widgets import RADIUS, ROW, K

WIDEST = 360


def dropdown(
    gui: Gui, name: str, box: Box, label: str, options: Mapping[K, str], hints: Mapping[K, str] | None = None
) -> K | None:
    touch, rest = gui.touch(name, box), box.inset(10, 0)
    gui.canvas.rect(box, gui.colours.hover if touch.hovered else gui.colours.control, RADIUS, gui.colours.line)
    gui.canvas.icon("chevron", rest.cut_right(12, 4).center, gui.colours.muted)
    gui.canvas.text(label, rest, size=BODY)
    return menu(gui, name, box, touch.clicked, options, hints)


def menu(
    gui: Gui, name: str, under: Box, opened: bool, options: Mapping[K, str], hints: Mapping[K, str] | None = None
) -> K | None:
    """A list that drops from `under` once `opened`. The choice comes back in the frame after its click."""

    def draw() -> None:
        room = gui.canvas.box.inset(4)
        width = max(under.w, *(min(gui.canvas.measure(label), WIDEST) + 44 for label in options.values()))
        box = Box(under.x, under.bottom + 4, width, min(ROW * len(options) + 8, room.h)).clamp(room)
        if gui.block("menu", gui.canvas.box, modal=True).clicked:
            gui.memory["menu"] = None
        gui.canvas.rect(box, gui.colours.control, RADIUS, gui.colours.faint)
        inside = box.inset(4)
        inside.cut_right(8 * (box.h == room.h))
        with scrolling(gui, f"{name}/scroll", inside) as rest:
            for key, label in options.items():
                row = rest.cut_top(ROW)
                touch = gui.touch(f"{name}/{key}", row, (hints or {}).get(key, ""))
                if touch.hovered:
                    gui.canvas.rect(row, gui.colours.chosen, RADIUS - 2)
                if row.colliderect(box):
                    gui.canvas.text(label, row.inset(8, 0))
                if touch.clicked:
                    gui.memory["menu"], gui.memory[f"{name} choice"] = None, key

    if opened:
        gui.memory["menu"] = name
    if gui.memory.get("menu") == name:
        if gui.key(pygame.K_ESCAPE):
            gui.memory["menu"] = None
        else:
            gui.overlay(draw)
    choice: K | None = gui.memory.pop(f"{name} choice", None)
    return choice
