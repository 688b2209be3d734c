"""The people and things of the classroom, each in a square from 0 to 1. They have premultiplied alpha."""

from functools import lru_cache

import numpy as np
import pygame

from game.colours import Colour, Colours, mix
from game.worlds.classroom import level as tiles

SUPERSAMPLE = 4


class _Pen:
    def __init__(self, size: int) -> None:
        self._size, self._unit = size, size * SUPERSAMPLE
        self._large = pygame.Surface((self._unit,) * 2, pygame.SRCALPHA)

    def box(self, colour: Colour, left: float, top: float, width: float, height: float, radius: float = 0) -> None:
        rect = [self._unit * part for part in (left, top, width, height)]
        pygame.draw.rect(self._large, colour, rect, border_radius=round(radius * self._unit))

    def disc(self, colour: Colour, x: float, y: float, radius: float) -> None:
        pygame.draw.circle(self._large, colour, (x * self._unit, y * self._unit), radius * self._unit)

    def polygon(self, colour: Colour, corners: np.ndarray) -> None:
        pygame.draw.polygon(self._large, colour, (corners * self._unit).tolist())

    def person(
        self, colours: Colours, shirt: Colour, top: float, looks: tuple[int, int] = (0, 0), bun: bool = False
    ) -> None:
        self.box(colours.outline, 0.255, top + 0.365, 0.49, 0.35, 0.16)
        self.box(shirt, 0.27, top + 0.38, 0.46, 0.32, 0.15)
        if bun:
            self.disc(colours.hair, 0.5 - 0.1 * looks[1], top + 0.05, 0.09)
        self.disc(colours.hair, 0.5, top + 0.22, 0.195)
        if looks[0] >= 0:
            self.disc(colours.skin, 0.5 + 0.035 * looks[1], top + 0.27, 0.155)
            for side in (-0.06, 0.06):
                self.disc(colours.hair, 0.5 + side + 0.075 * looks[1], top + 0.27, 0.02)

    def finish(self) -> pygame.Surface:
        return pygame.transform.smoothscale(self._large, (self._size, self._size))


@lru_cache(64)
def person(who: str, looks: tuple[int, int], size: int, colours: Colours) -> pygame.Surface:
    pen = _Pen(size)
    pen.person(colours, colours.pink if who == "teacher" else colours.rival, 0.14, looks, bun=who == "teacher")
    return pen.finish()


@lru_cache(128)
def tile(kind: str, size: int, colours: Colours) -> pygame.Surface:
    pen = _Pen(size)
    if kind in (tiles.DESK, tiles.FRIEND):
        pen.person(colours, colours.trim if kind == tiles.FRIEND else colours.room_wall, 0.02)
        pen.box(mix(colours.wood, colours.outline, 0.4), 0.08, 0.6, 0.84, 0.34, 0.05)
        pen.box(colours.wood, 0.08, 0.56, 0.84, 0.32, 0.05)
        pen.box(colours.hull, 0.36, 0.62, 0.28, 0.19, 0.02)
        pen.box(colours.hull_shade, 0.492, 0.62, 0.016, 0.19)
    elif kind == tiles.WALL:
        pen.box(mix(colours.room_wall, colours.outline, 0.35), 0, 0, 1, 1)
        for left, top in (
            (-0.25, 0),
            (0.25, 0),
            (0.75, 0),
            (0, 1 / 3),
            (0.5, 1 / 3),
            (-0.25, 2 / 3),
            (0.25, 2 / 3),
            (0.75, 2 / 3),
        ):
            pen.box(colours.room_wall, left + 0.02, top + 0.02, 0.46, 0.295, 0.02)
    elif kind == tiles.GOAL:
        pen.box(mix(colours.floor, colours.good, 0.35), 0, 0, 1, 1)
        pen.box(colours.strut, 0.3, 0.18, 0.05, 0.64)
        pen.polygon(colours.good, np.array([(0.35, 0.18), (0.76, 0.34), (0.35, 0.5)]))
    elif kind == tiles.PIT:
        pen.disc(colours.bad, 0.5, 0.5, 0.4)
        pen.disc(colours.outline, 0.5, 0.51, 0.35)
    elif kind == tiles.CLIFF:
        pen.box(colours.outline, 0, 0, 1, 1)
        pen.polygon(colours.bad, np.array([(0, 0), (1, 0), (1, 0.1), (0.75, 0.24), (0.5, 0.1), (0.25, 0.24), (0, 0.1)]))
    elif kind == tiles.STAR:
        points = np.resize((0.3, 0.13), 10) * np.exp(1j * (np.arange(10) * np.pi / 5 - np.pi / 2))
        pen.polygon(colours.trim, np.column_stack((points.real, points.imag)) + 0.5)
    elif kind == tiles.START:
        for left, top in ((0.05, 0.05), (0.05, 0.91), (0.75, 0.05), (0.75, 0.91)):
            pen.box(colours.rival, left, top, 0.2, 0.04)
            pen.box(colours.rival, top, left, 0.04, 0.2)
    return pen.finish()
