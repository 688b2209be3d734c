"""The picture of a world that draws itself."""

import pygame

from game.ui.canvas import Canvas
from game.ui.gui import Gui
from game.ui.language import said
from game.ui.layout import Box
from game.worlds.picture import Picture
from learners.wording import Phrase


def draw_picture(gui: Gui, name: str, box: Box, picture: Picture) -> None:
    gui.kept(name, box, (picture,), lambda: _draw(gui.canvas, box, picture))


def _draw(canvas: Canvas, box: Box, picture: Picture) -> None:
    if isinstance(pixels := picture.pixels, Phrase):
        canvas.paragraph(said(pixels), box.centred(360, 60), canvas.colours.muted)
        return
    rows, columns = pixels.shape[:2]
    scale = min(box.w / columns, box.h / rows)
    place = box.centred(scale * columns, scale * rows)
    rect, source = canvas.pixels(place), pygame.image.frombuffer(pixels.data, (columns, rows), "RGB")
    stretch = pygame.transform.scale if scale > 3 else pygame.transform.smoothscale  # a tiny picture keeps its pixels
    canvas.surface.blit(stretch(source.convert(canvas.surface), rect.size), rect)
    canvas.round_off(place, 6, canvas.colours.panel)
