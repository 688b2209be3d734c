"""Drawing in points. Its scale, from the text size and the screen's density, turns them into pixels."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import repeat
from typing import Any, Literal

import numpy as np
import pygame
from numpy.typing import NDArray

from game.colours import Colour, Colours, faded
from game.ui import shapes, text
from game.ui.icons import ICONS
from game.ui.layout import Box

Point = tuple[float, float]
Align = Literal["left", "centre", "right"]
BODY, SMALL, TINY, HEADING = 14, 13, 11, 17
LINE_SPACING, MOST_SHRINK = 1.4, 2
_SCRIPTS = re.compile(r"([_^]\{[^}]*\})")


class Canvas:
    def __init__(self, surface: pygame.Surface, scale: float, colours: Colours) -> None:
        self.surface, self.scale, self.colours = surface, scale, colours
        self.box = Box(0, 0, surface.width / scale, surface.height / scale)
        self.visible = Box(self.box)

    def pixels(self, box: Box) -> pygame.Rect:
        left, top = round(box.x * self.scale), round(box.y * self.scale)
        return pygame.Rect(left, top, round(box.right * self.scale) - left, round(box.bottom * self.scale) - top)

    @contextmanager
    def clipped(self, box: Box) -> Iterator[None]:
        outer = self.visible
        self.visible = Box(outer.clip(box))
        self.surface.set_clip(self.pixels(self.visible))
        try:
            yield
        finally:
            self.visible = outer
            self.surface.set_clip(self.pixels(outer))

    def rect(self, box: Box, colour: Colour, radius: float = 0, border: Colour | None = None) -> None:
        rect = self.pixels(box)
        if 1 in box.size:  # hairlines keep one thickness, wherever they fall between pixels
            rect.size = [
                max(1, round(self.scale)) if side == 1 else span for side, span in zip(box.size, rect.size, strict=True)
            ]
        if border:
            self._fill(rect, border, radius)
            self._fill(rect.inflate([-2 * max(1, round(self.scale))] * 2), colour, radius - 1)
        else:
            self._fill(rect, colour, radius)

    def _fill(self, rect: pygame.Rect, colour: Colour, radius: float) -> None:
        if rect.w <= 0 or rect.h <= 0:
            return
        corner = min(round(radius * self.scale), rect.w // 2, rect.h // 2)
        if len(colour) == 4:
            self.surface.blit(shapes.translucent(rect.size, corner, colour), rect)
        else:
            shapes.fill_rounded(self.surface, rect, corner, colour)

    def outline(self, box: Box, colour: Colour, radius: float = 8) -> None:
        rect = self.pixels(box)
        self.surface.blit(shapes.frame(rect.size, round(radius * self.scale), round(2 * self.scale), colour), rect)

    def round_off(self, box: Box, radius: float, behind: Colour) -> None:
        """Give rounded corners to something that has been drawn square."""
        rect, corner = self.pixels(box), round(radius * self.scale)
        shapes.blit_corners(self.surface, rect, shapes.corner_mask(corner, behind))

    def circle(self, centre: Point, radius: float, colour: Colour) -> None:
        sprite = shapes.disc(round(4 * radius * self.scale) / 2, colour)
        half = sprite.width / 2
        self.surface.blit(sprite, (round(centre[0] * self.scale - half), round(centre[1] * self.scale - half)))

    def dots(self, centres: NDArray[Any], radius: float, colour: Colour) -> None:
        self.stamp(centres, shapes.disc(round(4 * radius * self.scale) / 2, colour))

    def stamp(self, centres: NDArray[Any], sprite: pygame.Surface) -> None:
        corners = (centres * self.scale - sprite.width / 2).round().astype(int).tolist()
        self.surface.fblits(zip(repeat(sprite), corners))

    def image(self, colours: NDArray[Any], box: Box, smooth: bool = True) -> None:
        """An array of rows from the bottom up, stretched over a box."""
        small = pygame.Surface(colours.shape[1::-1], depth=32)
        pygame.surfarray.blit_array(small, colours[::-1].swapaxes(0, 1).clip(0, 255).astype(np.uint8))
        rect = self.pixels(box)
        if rect.w > 0 and rect.h > 0:
            self.surface.blit(
                (pygame.transform.smoothscale if smooth else pygame.transform.scale)(small, rect.size), rect
            )

    def line(
        self, points: Sequence[Point] | NDArray[Any], colour: Colour, width: float = 1, dashed: bool = False
    ) -> None:
        """pygame's thick lines are ragged where short pieces join, so these are stamped with a round brush."""
        corners = np.asarray(points) * self.scale
        if len(corners) < 2:
            return
        if width * self.scale < 1.5 and not dashed:
            pygame.draw.aalines(self.surface, colour, False, corners.tolist())
            return
        along = np.concatenate(([0], np.hypot(*np.diff(corners, axis=0).T).cumsum()))
        stops = np.arange(0, along[-1], max(0.8, width * self.scale / 4))
        stops = stops[stops % (9 * self.scale) < 4 * self.scale] if dashed else stops
        stamps = np.column_stack([np.interp(stops, along, column) for column in corners.T])
        whole, phase = np.divmod(np.floor(stamps * shapes.PHASES).astype(int), shapes.PHASES)
        brush = shapes.brush(width * self.scale - 0.3, colour)
        sprites = [brush[index] for index in (phase[:, 0] * shapes.PHASES + phase[:, 1]).tolist()]
        self.surface.fblits(zip(sprites, (whole - brush[0].width // 2).tolist(), strict=True))

    def polygon(self, corners: NDArray[Any], colour: Colour) -> None:
        pixels = (corners * self.scale).tolist()
        pygame.draw.polygon(self.surface, colour, pixels)
        pygame.draw.aalines(self.surface, colour, True, pixels)

    def wash(self, corners: NDArray[Any], colour: Colour, opacity: float) -> None:
        """A polygon through which others show."""
        rect = self.pixels(self.visible)
        sheet = pygame.Surface(rect.size, pygame.SRCALPHA)
        pygame.draw.polygon(sheet, faded(colour, opacity), (corners * self.scale - rect.topleft).tolist())
        self.surface.blit(sheet, rect)

    def links(self, starts: NDArray[Any], ends: NDArray[Any], colours: NDArray[Any]) -> None:
        """Many hairlines, each with its own colour."""
        rows = (colours.astype(int).tolist(), (starts * self.scale).tolist(), (ends * self.scale).tolist())
        for colour, start, end in zip(*rows, strict=True):
            pygame.draw.aaline(self.surface, colour, start, end, max(1, int(self.scale)))

    def dashes(self, start: Point, end: Point, colour: Colour) -> None:
        """A level or upright dashed line."""
        dashes = max(1, int(abs(end[0] - start[0] + end[1] - start[1]) / 8))
        size = (4, 1) if start[1] == end[1] else (1, 4)
        for x, y in np.linspace(start, end, dashes, endpoint=False).tolist():
            self.rect(Box(x, y, *size), colour)

    def glyph(self, name: str, colour: Colour, size: float) -> pygame.Surface:
        return shapes.glyph(*ICONS[name], round(size * self.scale), colour)

    def icon(self, name: str, centre: Point, colour: Colour, size: float = 16) -> None:
        sprite = self.glyph(name, colour, size)
        self.surface.blit(
            sprite, sprite.get_rect(center=(round(centre[0] * self.scale), round(centre[1] * self.scale)))
        )

    def measure(self, words: str, size: float = BODY, bold: bool = False) -> float:
        return text.width(words, round(size * self.scale), bold) / self.scale

    def text(
        self,
        words: str,
        box: Box,
        colour: Colour | None = None,
        size: float = BODY,
        align: Align = "left",
        bold: bool = False,
    ) -> float:
        """One line, centred on the box's height, and made smaller or else shorter to fit. Returns its width."""
        if not words:
            return 0
        rect, em = self.pixels(box), round(size * self.scale)
        if text.width(words, em, bold) > rect.w + 1:
            smaller = range(em - 1, round(max(size - MOST_SHRINK, TINY - 1) * self.scale) - 1, -1)
            em = next((one for one in smaller if text.width(words, one, bold) <= rect.w + 1), em)
        sprite, ascent = text.rendered(
            text.shortened(words, em, bold, rect.w + 1), em, bold, colour or self.colours.text
        )
        x = rect.x + (rect.w - sprite.width) * {"left": 0, "centre": 0.5, "right": 1}[align]
        self.surface.blit(sprite, (x, round(box.centery * self.scale + 0.36 * em) - ascent))
        return sprite.width / self.scale

    def code(self, words: str, box: Box, colour: Colour, size: float) -> float:
        """As `text`, in letters of one width, and never shortened."""
        if not words:
            return 0
        em = round(size * self.scale)
        sprite, ascent = text.rendered(words, em, False, colour, code=True)
        self.surface.blit(sprite, (self.pixels(box).x, round(box.centery * self.scale + 0.36 * em) - ascent))
        return sprite.width / self.scale

    def label(self, words: str, centre: Point, colour: Colour, size: float = BODY, bold: bool = False) -> None:
        """One line, centred on a point."""
        self.text(words, Box(centre[0] - 500, centre[1], 1000, 0), colour, size, "centre", bold)

    def upright(self, words: str, box: Box, colour: Colour, size: float, align: float = 1) -> None:
        """One line that reads upward, placed `align` of the way down its spare room."""
        rect, em = self.pixels(box), round(size * self.scale)
        sprite = pygame.transform.rotate(
            text.rendered(text.shortened(words or " ", em, False, rect.h), em, False, colour)[0], 90
        )
        self.surface.blit(sprite, (rect.centerx - sprite.width // 2, rect.y + align * (rect.h - sprite.height)))

    def height_of(self, words: str, width: float, size: float = SMALL) -> float:
        return len(self._wrap(words, width, size)) * size * LINE_SPACING

    def paragraph(
        self, words: str, rest: Box, colour: Colour | None = None, size: float = SMALL, gap: float = 0
    ) -> None:
        """Wrapped text, cut off the top of `rest`."""
        for line in self._wrap(words, rest.w, size):
            self.text(line, rest.cut_top(size * LINE_SPACING), colour, size)
        rest.cut_top(gap)

    def formula(self, source: str, box: Box, colour: Colour | None = None, size: float = BODY) -> None:
        """One line of the app's own mathematics, with _{subscripts} and ^{superscripts}."""
        rest = Box(box)
        for piece in _SCRIPTS.split(source):
            if _SCRIPTS.fullmatch(piece):
                shifted = Box(rest.move(0, size * (0.3 if piece[0] == "_" else -0.3)))
                rest.cut_left(self.text(piece[2:-1], shifted, colour, size * 0.72))
            else:
                rest.cut_left(self.text(piece, rest, colour, size))

    def _wrap(self, words: str, width: float, size: float) -> tuple[str, ...]:
        return text.wrapped(words, round(size * self.scale), int(width * self.scale))
