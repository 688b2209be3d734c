"""Buttons, choices and sliders. Each draws itself and returns what the person did with it."""

from collections.abc import Mapping
from typing import Literal, TypeVar

import pygame

from game.colours import Colour, mix
from game.ui.canvas import SMALL, TINY
from game.ui.gui import Gui, Touch
from game.ui.layout import Box

K = TypeVar("K")
Style = Literal["outline", "primary", "flat", "chosen"]
ROW, RADIUS, HANDLE = 30, 7, 7


def button(
    gui: Gui,
    name: str,
    box: Box,
    label: str = "",
    style: Style = "outline",
    hint: str = "",
    icon: str = "",
) -> bool:
    canvas, colours, touch = gui.canvas, gui.colours, gui.touch(name, box, hint)
    ink = colours.text
    if style == "primary":
        ink = colours.on_accent
        canvas.rect(box, mix(colours.accent, colours.text, 0.2 * touch.hovered), box.h if icon else RADIUS)
    elif style == "outline":
        canvas.rect(box, colours.hover if touch.hovered else colours.control, RADIUS, colours.line)
    elif style == "chosen" or touch.hovered:
        canvas.rect(box, colours.chosen if style == "chosen" else colours.hover, RADIUS)
    else:
        ink = colours.muted
    if icon:
        canvas.icon(icon, box.center, ink)
    canvas.text(label, box.inset(4, 0), ink, SMALL, "centre", bold=style == "primary")
    return touch.clicked


def button_width(gui: Gui, label: str) -> float:
    return gui.canvas.measure(label, SMALL, bold=True) + 22


def button_from_right(gui: Gui, name: str, row: Box, label: str, style: Style = "outline", hint: str = "") -> bool:
    """As wide as its label, cut off the right of a row."""
    return button(gui, name, row.cut_right(button_width(gui, label) + 8, 6), label, style, hint)


def link(gui: Gui, name: str, box: Box, label: str, hint: str = "") -> bool:
    box = Box(box).cut_left(gui.canvas.measure(label, SMALL))
    touch = gui.touch(name, box, hint)
    gui.canvas.text(label, box, gui.colours.text if touch.hovered else gui.colours.accent, SMALL)
    return touch.clicked


def caption(gui: Gui, box: Box, words: str) -> None:
    gui.canvas.text(words.upper(), box, gui.colours.muted, TINY + 1, bold=True)


def checkbox(gui: Gui, name: str, box: Box, label: str, on: bool, hint: str = "") -> bool:
    """Returns whether it was clicked."""
    touch, rest, colours = gui.touch(name, box, hint), Box(box), gui.colours
    square = rest.cut_left(16, 8).centred(16, 16)
    gui.canvas.rect(
        square,
        colours.accent if on else colours.control,
        4,
        colours.text if touch.hovered else colours.accent if on else colours.faint,
    )
    if on:
        gui.canvas.icon("tick", square.center, colours.on_accent, 12)
    gui.canvas.text(label, rest, colours.text if on else colours.muted, SMALL)
    return touch.clicked


def segmented(
    gui: Gui, name: str, box: Box, options: Mapping[K, str], chosen: K | None, hints: Mapping[K, str] | None = None
) -> K | None:
    """A row of choices. Returns the one that was clicked."""
    canvas, colours, clicked = gui.canvas, gui.colours, None
    canvas.rect(box, colours.control, RADIUS)
    cells = box.inset(2).columns([button_width(gui, label) for label in options.values()])
    for (key, label), cell in zip(options.items(), cells, strict=True):
        touch = gui.touch(f"{name}/{key}", cell, (hints or {}).get(key, ""))
        if key == chosen or touch.hovered:
            canvas.rect(cell, colours.chosen if key == chosen else colours.hover, RADIUS - 1)
        canvas.text(label, cell, colours.text if key == chosen else colours.muted, SMALL, "centre", bold=key == chosen)
        clicked = key if touch.clicked else clicked
    return clicked


def slider(
    gui: Gui, name: str, box: Box, fraction: float, hint: str = "", origin: float = 0, colour: Colour | None = None
) -> tuple[Touch, float]:
    """Returns the touch, and the place from 0 to 1 where it puts the handle. The track is filled from `origin`."""
    touch, track = gui.touch(name, box, hint), box.inset(HANDLE, box.h / 2 - 2)
    wanted = min(max((gui.mouse[0] - track.x) / max(track.w, 1), 0), 1) if touch.held else fraction
    start, end = sorted((origin, fraction))
    gui.canvas.rect(box.inset(0, box.h / 2 - 2), gui.colours.line, 2)
    left = track.x + start * track.w if start else box.x
    gui.canvas.rect(Box(left, track.y, track.x + end * track.w - left, 4), colour or gui.colours.accent, 2)
    gui.canvas.circle(
        (track.x + fraction * track.w, box.centery), HANDLE + (touch.hovered or touch.held), gui.colours.text
    )
    return touch, wanted


def arrow_keys(gui: Gui, touch: Touch) -> int:
    """−1 or +1 if a widget with the focus was given the left or the right key."""
    return touch.focused and gui.key(pygame.K_RIGHT) - gui.key(pygame.K_LEFT)
