"""Painting a level while the learning goes on."""

import random
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pygame

from game.labs.classroom.board import Board
from game.ui import menus, widgets
from game.ui.canvas import TINY
from game.ui.gui import Gui, Touch
from game.ui.language import _
from game.ui.layout import Box
from game.worlds.classroom import editing, sprites
from game.worlds.classroom import level as tiles
from game.worlds.classroom.level import Level
from learners.wording import N_

BRUSHES = {
    tiles.FLOOR: N_("Floor"),
    tiles.WALL: N_("Wall"),
    tiles.START: N_("Start"),
    tiles.GOAL: N_("Goal"),
    tiles.STAR: N_("Star"),
    tiles.PIT: N_("Pit"),
    tiles.CLIFF: N_("Cliff"),
    editing.WIND: N_("Wind"),
    editing.ICE: N_("Slippery"),
    tiles.DESK: N_("Desk"),
    tiles.FRIEND: N_("Friend"),
    editing.ROUTE: N_("Route"),
}
FOR_LESSONS = (tiles.FRIEND, editing.ROUTE)
ICONS = {editing.WIND: "gust", editing.ICE: "ice", editing.ROUTE: "eye"}
HINTS = {
    editing.WIND: N_("It blows him up a cell. Paint it again for two."),
    editing.ROUTE: N_(
        "Drag the teacher's whole route in one stroke. She walks it there and back, or round if it closes."
    ),
    tiles.FLOOR: N_("Also takes away wind and slippery floor."),
}
MAZE_SIDES, MAX_UNDOS = (7, 11, 21, 40), 200


class Draft(NamedTuple):
    level: Level
    settings: dict[str, float] | None = None  # kept only where they were replaced along with the level


class Editor:
    def __init__(self, go_to: Callable[[Draft], None], settings: Callable[[], dict[str, float]]) -> None:
        self._go_to, self._settings, self.brush = go_to, settings, tiles.WALL
        self._undos: list[Draft] = []
        self._redos: list[Draft] = []
        self._stroke: list[tiles.Cell] = []

    def note(self, level: Level | None, with_settings: bool = True) -> None:
        """Let undo come back to this level."""
        if level and (draft := Draft(level, self._settings() if with_settings else None)) not in self._undos[-1:]:
            self._undos, self._redos = [*self._undos, draft][-MAX_UNDOS:], []

    def paint(self, gui: Gui, touch: Touch, board: Board, level: Level) -> None:
        cell = board.cell_at(gui.mouse)
        if cell and (touch.hovered or touch.held):
            gui.canvas.outline(board.box(board.index(cell)), gui.colours.text, 3)
        if touch.pressed:
            self._stroke = []
            self.note(level, with_settings=False)
        if (
            not (touch.held and cell)
            or cell in self._stroke[-1:]
            or (self.brush in FOR_LESSONS and not level.is_lesson)
        ):
            return
        if self.brush == editing.ROUTE:
            level = editing.routed(level, cell, afresh=not self._stroke)
        else:  # a quick stroke must leave no gaps
            start = self._stroke[-1] if self._stroke else cell
            steps = 1 + max(abs(cell[0] - start[0]), abs(cell[1] - start[1]))
            for row, column in np.linspace(start, cell, steps).round().astype(int).tolist():
                if (row, column) not in self._stroke:
                    level = editing.painted(level, (row, column), self.brush)
                    self._stroke.append((row, column))
        self._stroke.append(cell)
        self._go_to(Draft(level))

    def draw_tools(self, gui: Gui, rest: Box, level: Level) -> Level | None:
        """Returns a new maze, if one was asked for."""
        canvas, brushes = gui.canvas, [brush for brush in BRUSHES if level.is_lesson or brush not in FOR_LESSONS]
        cells = [cell for _row in range(3) for cell in rest.cut_top(46, 2).columns([1] * 4, 2)]
        for brush, cell in zip(brushes, cells, strict=False):
            hint = _(HINTS[brush]) if brush in HINTS else _("Paint on the map.")
            if widgets.button(
                gui, f"brush/{brush}", cell, style="chosen" if brush == self.brush else "flat", hint=hint
            ):
                self.brush = brush
            canvas.label(_(BRUSHES[brush]), (cell.centerx, cell.bottom - 9), gui.colours.text, TINY)
            sample = cell.cut_top(32).centred(24, 24)
            canvas.rect(sample, gui.colours.floor, 2)
            if brush in ICONS:
                canvas.icon(
                    ICONS[brush], sample.center, gui.colours.pink if brush == editing.ROUTE else gui.colours.accent, 20
                )
            else:
                rect = canvas.pixels(sample)
                canvas.surface.blit(
                    sprites.tile(brush, rect.w, gui.colours), rect, special_flags=pygame.BLEND_PREMULTIPLIED
                )
        row, way = rest.cut_top(widgets.ROW + 4, 6).inset(0, 2), gui.history_key()
        if widgets.button(gui, "level/undo", row.cut_left(32, 2), "", "outline", _("Undo"), "undo") or way == "undo":
            self._travel(self._undos, self._redos, level)
        if widgets.button(gui, "level/redo", row.cut_left(32, 6), "", "outline", _("Redo"), "redo") or way == "redo":
            self._travel(self._redos, self._undos, level)
        side = menus.dropdown(gui, "maze", row, _("New maze"), {side: f"{side} × {side}" for side in MAZE_SIDES})
        return editing.maze(side, random.getrandbits(32)) if side else None

    def _travel(self, source: list[Draft], behind: list[Draft], level: Level) -> None:
        while source and source[-1] in (Draft(level), Draft(level, self._settings())):
            source.pop()
        if source:
            behind.append(Draft(level, None if source[-1].settings is None else self._settings()))
            self._go_to(source.pop())
