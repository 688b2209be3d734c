"""Pictures of a ship, drawn large and shrunk so that their edges are smooth. They have premultiplied alpha."""

import cmath
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import pygame

from game.colours import Colour, Colours, mix
from game.worlds.lander import geometry

REACH = 2.0  # metres from the hull's origin to the edge of the picture
SUPERSAMPLE = 3
_FLAME = np.array([-0.19, -0.25 - 0.22j, -0.19 - 0.5j, -1j, 0.19 - 0.5j, 0.25 - 0.22j, 0.19])
_NOZZLE = np.array([-0.13 - 0.33j, -0.21 - 0.48j, 0.21 - 0.48j, 0.13 - 0.33j])
_SKIRT = np.array([-17 - 2j, -17 - 10j, 17 - 10j, 17 - 2j]) / 30
_SHADED_SIDE = np.array([9 + 17j, 11, 17, 14 + 17j]) / 30


class _Pen:
    """Draws in the hull's frame, in metres."""

    def __init__(self, scale: float, angle: float) -> None:
        self._size = 2 * round(REACH * scale)
        self._large = pygame.Surface((self._size * SUPERSAMPLE,) * 2, pygame.SRCALPHA)
        self._turn = cmath.rect(scale * SUPERSAMPLE, angle)

    def _at(self, point: complex) -> tuple[float, float]:
        turned, middle = point * self._turn, self._large.width / 2
        return middle + turned.real, middle - turned.imag

    def polygon(self, corners: Sequence[complex] | np.ndarray, colour: Colour) -> None:
        pygame.draw.polygon(self._large, colour, [self._at(corner) for corner in corners])

    def circle(self, centre: complex, radius: float, colour: Colour) -> None:
        pygame.draw.circle(self._large, colour, self._at(centre), radius * abs(self._turn))

    def stroke(self, points: Sequence[complex], width: float, colour: Colour) -> None:
        for start, end in pairwise(points):
            across = 0.5j * width * (end - start) / abs(end - start)
            self.polygon((start + across, end + across, end - across, start - across), colour)
        for point in points:
            self.circle(point, width / 2, colour)

    def legs(self, angles: Sequence[float] | np.ndarray, colour: Colour) -> None:
        for pivot, angle in zip(geometry.LEG_PIVOTS, angles, strict=True):
            turn, side, half = cmath.rect(1, angle), -np.sign(pivot.real), 0.5j * geometry.LEG_SIZE[1]
            knee, foot = (half - pivot) * turn, (-half - pivot) * turn
            self.stroke((0.5 * side - 0.02j, knee, foot), 0.085, colour)
            self.stroke((0.5 * side - 0.28j, (knee + foot) / 2), 0.05, colour)
            self.stroke((foot - 0.12, foot + 0.12), 0.075, colour)

    def finish(self) -> pygame.Surface:
        return pygame.transform.smoothscale(self._large, (self._size, self._size))


def _flame(length: float, width: float = 1) -> np.ndarray:
    return width * _FLAME.real + 1j * length * _FLAME.imag


def ship(
    colours: Colours, scale: float, angles: np.ndarray, throttles: np.ndarray, flicker: float, trim: Colour
) -> pygame.Surface:
    """`angles` are the hull's and the legs'. `flicker` runs from 0 to 1."""
    pen, (main, side) = _Pen(scale, angles[0]), throttles
    for size, colour in ((1.0, colours.flame), (0.58, colours.flame_core)):
        if main > 0.05:
            pen.polygon(_flame(size * main * (1.15 + 0.3 * flicker), size) - 0.47j, colour)
        if abs(side) > 0.05:  # the exhaust leaves on the side opposite the push
            jet = _flame(size * abs(side) * (0.6 + 0.15 * flicker), 0.45 * size)
            pen.polygon((jet - 0.52j) * -1j * np.sign(side) + 0.4j, colour)
    pen.legs(angles[1:] - angles[0], colours.strut)
    pen.polygon(_NOZZLE, mix(colours.hull_shade, colours.outline, 0.45))
    pen.stroke((-0.54 + 0.4j, 0.54 + 0.4j), 0.13, colours.strut)
    pen.stroke([*geometry.HULL, geometry.HULL[0]], 0.07, colours.outline)
    tint = 0.6 * (trim == colours.rival)
    pen.polygon(geometry.HULL, mix(colours.hull, trim, tint))
    pen.polygon(_SHADED_SIDE, mix(colours.hull_shade, trim, tint))
    pen.polygon(_SKIRT, trim)
    pen.circle(0.24j, 0.2, colours.hull_shade)
    pen.circle(0.24j, 0.165, colours.glass)
    pen.circle(-0.05 + 0.29j, 0.055, colours.planet_lit)
    return pen.finish()


def ghost(colours: Colours, scale: float, angle: float, firing: bool, tint: Colour | None) -> pygame.Surface:
    pen, body, opacity = _Pen(scale, angle), tint or colours.ghost, 0.2 if tint else 0.1
    if firing:
        pen.polygon(_flame(1.0, 0.8) - 0.36j, colours.flame)
    pen.legs(geometry.LEG_ANGLES, body)
    pen.polygon(geometry.HULL, body)
    pen.circle(0.24j, 0.165, mix(body, colours.sky_top, 0.7))
    sprite = pen.finish()
    sprite.fill((round(255 * opacity),) * 4, special_flags=pygame.BLEND_RGBA_MULT)
    return sprite
