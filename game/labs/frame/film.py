"""The picture of a world that draws itself."""

from functools import reduce

import numpy as np
import pygame

from game.colours import colours_of
from game.ui.canvas import Canvas
from game.ui.gui import Gui
from game.ui.language import said
from game.ui.layout import Box
from game.worlds.picture import Picture
from learners.pictures import Array
from learners.wording import Phrase


def draw_picture(gui: Gui, name: str, box: Box, picture: Picture) -> None:
    gui.kept(name, box, (picture,), lambda: _draw(gui.canvas, box, picture))


def _darkened(pixels: Array) -> Array:
    """Light for dark, with each hue kept, for a picture on a white ground."""
    channels = [*np.moveaxis(pixels, 2, 0)]
    return pixels + (255 - reduce(np.maximum, channels) - reduce(np.minimum, channels))[..., None]


def _draw(canvas: Canvas, box: Box, picture: Picture) -> None:
    if isinstance(pixels := picture.pixels, Phrase):
        canvas.paragraph(said(pixels), box.centred(360, 60), canvas.colours.muted)
        return
    rows, columns = pixels.shape[:2]
    scale = min(box.w / columns, box.h / rows)
    place = box.centred(scale * columns, scale * rows)
    rect, source = canvas.pixels(place), pygame.image.frombuffer(pixels.data, (columns, rows), "RGB")
    if canvas.colours is colours_of("dark") and (pixels[[0, -1], [0, -1]] == 255).all():
        source = pygame.image.frombuffer(_darkened(pixels).data, (columns, rows), "RGB")
        source.fill(canvas.colours.plot, special_flags=pygame.BLEND_RGB_MAX)
    stretch = pygame.transform.scale if scale > 3 else pygame.transform.smoothscale  # a tiny picture keeps its pixels
    canvas.surface.blit(stretch(source.convert(canvas.surface), rect.size), rect)
    canvas.round_off(place, 6, canvas.colours.panel)
