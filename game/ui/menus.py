"""Lists that drop down."""

from collections.abc import Mapping

import pygame

from game.ui.canvas import BODY, TINY
from game.ui.containers import scrolling
from game.ui.gui import Gui
from game.ui.layout import Box
from game.ui.widgets import RADIUS, ROW, K

WIDEST, WITH_REASONS = 360, 300


def dropdown(
    gui: Gui,
    name: str,
    box: Box,
    label: str,
    options: Mapping[K, str],
    hints: Mapping[K, str] | None = None,
    barred: Mapping[K, str] | None = None,
) -> K | None:
    touch, rest = gui.touch(name, box), box.inset(10, 0)
    gui.canvas.rect(box, gui.colours.hover if touch.hovered else gui.colours.control, RADIUS, gui.colours.line)
    gui.canvas.icon("chevron", rest.cut_right(12, 4).center, gui.colours.muted)
    gui.canvas.text(label, rest, size=BODY)
    return menu(gui, name, box, touch.clicked, options, hints, barred)


def menu(
    gui: Gui,
    name: str,
    under: Box,
    opened: bool,
    options: Mapping[K, str],
    hints: Mapping[K, str] | None = None,
    barred: Mapping[K, str] | None = None,
) -> K | None:
    """A list that drops from `under` once `opened`. The choice comes back in the frame after its click.

    A `barred` option is greyed out, with its reason.
    """
    reasons = barred or {}

    def draw() -> None:
        room = gui.canvas.box.inset(4)
        width = max(under.w, *(min(gui.canvas.measure(label), WIDEST) + 44 for label in options.values()))
        width = max(width, WITH_REASONS * bool(reasons))
        height = ROW * len(options) + sum(gui.canvas.height_of(why, width - 32, TINY) for why in reasons.values())
        box = Box(under.x, under.bottom + 4, width, min(height + 8, room.h)).clamp(room)
        if gui.block("menu", gui.canvas.box, modal=True).clicked:
            gui.memory["menu"] = None
        gui.canvas.rect(box, gui.colours.control, RADIUS, gui.colours.faint)
        inside = box.inset(4)
        inside.cut_right(8 * (box.h == room.h))
        with scrolling(gui, f"{name}/scroll", inside) as rest:
            for key, label in options.items():
                row = rest.cut_top(ROW)
                if key in reasons:
                    gui.block(f"{name}/{key}/barred", row)
                    gui.canvas.text(label, row.inset(8, 0), gui.colours.faint)
                    why = rest.cut_top(gui.canvas.height_of(reasons[key], width - 32, TINY))
                    gui.canvas.paragraph(
                        reasons[key], Box(why.x + 8, why.y - 5, width - 32, 0), gui.colours.muted, TINY
                    )
                    continue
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
    return choice if choice in options else None  # the screen may have changed since the click
