"""A network's tiles as one picture."""

from collections.abc import Sequence

import pygame

from game.colours import colours_of
from game.labs.workshop.tiles import draw_tile, lay_out
from game.ui.canvas import Canvas
from game.ui.containers import GAP, PANEL_RADIUS
from game.ui.shapes import png_bytes
from learners.tiles import Tile

SIZE, SCALE = (2000, 1200), 2


def tiles_png(rows: Sequence[Sequence[Tile]], theme: str) -> bytes:
    pygame.font.init()
    canvas = Canvas(pygame.Surface(SIZE, depth=32), SCALE, colours_of(theme))
    canvas.surface.fill(canvas.colours.backdrop)
    for tile, box in lay_out(canvas.box.inset(GAP), rows):
        canvas.rect(box, canvas.colours.panel, PANEL_RADIUS)
        draw_tile(canvas, box.inset(12), tile)
    return png_bytes(canvas.surface)
