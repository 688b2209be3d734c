"""A shape for each class, so that none is told by its colour alone. A held-out point is hollow."""

from functools import lru_cache

import numpy as np
import pygame

from game.colours import Colour, Colours

SUPERSAMPLE = 5
_TURN = np.exp(1j * np.linspace(0, 2 * np.pi, 48, endpoint=False))


def _lump(*bumps: tuple[float, float, float]) -> np.ndarray:
    """A circle with bumps, each a direction in degrees, a height and a width."""
    swell = sum(
        height * np.exp(-((np.angle(_TURN / np.exp(1j * np.radians(at))) / width) ** 2)) for at, height, width in bumps
    )
    return _TURN * (1 + swell)


def _regular(corners: int, turn: float, radii: tuple[float, ...] = (1,)) -> np.ndarray:
    return np.resize(radii, corners) * np.exp(
        1j * (np.linspace(0, 2 * np.pi, corners, endpoint=False) + np.radians(turn))
    )


FRUIT = (
    0.9 * _lump((90, -0.25, 0.3), (270, -0.12, 0.25)) - 0.1j,
    0.72 * _lump((76, 0.42, 0.3), (104, 0.42, 0.3)) - 0.28j,
    0.66 * _lump((0, 0.32, 0.7), (180, 0.32, 0.7), (0, 0.25, 0.16), (180, 0.25, 0.16)),
    0.66 * _lump((55, 0.4, 0.7), (235, 0.4, 0.7)),
    0.7 * _lump((62, 0.4, 0.13), (90, 0.3, 0.1), (118, 0.4, 0.13)),
    0.6 * _lump((30, 0.55, 0.5), (150, 0.55, 0.5), (270, 0.7, 0.5)),
)
PLAIN = (
    0.78 * _TURN,
    _regular(3, 90) - 0.15j,
    0.95 * _regular(4, 45),
    _regular(4, 0),
    _regular(10, 90, (1.05, 0.5)),
    _regular(3, 270) + 0.15j,
    _regular(8, 45, (1.1, 0.42)),  # seven shapes against ten colours, so that many classes still differ
)
STEMMED = (0, 1, 3, 5)


@lru_cache(256)
def marker(kind: int, fruit: bool, size: int, colour: Colour, hollow: bool, colours: Colours) -> pygame.Surface:
    side = (size + 2) * SUPERSAMPLE
    large = pygame.Surface((side, side), pygame.SRCALPHA)
    large.fill((*colours.plot, 0))
    outline = FRUIT[kind % len(FRUIT)] if fruit else PLAIN[kind % len(PLAIN)]

    def at(points: np.ndarray) -> list[list[float]]:
        return (np.column_stack((points.real, -points.imag)) * size * SUPERSAMPLE * 0.47 + side / 2).tolist()

    middle = outline.mean()
    pygame.draw.polygon(large, colours.plot, at(middle + (outline - middle) * (1 + 1.8 / size)))
    pygame.draw.polygon(large, colour, at(outline))
    if hollow:
        pygame.draw.polygon(large, colours.plot, at(middle + (outline - middle) * max(0.4, 1 - 5 / size)))
    if fruit and kind in STEMMED:
        top = outline[12]
        pygame.draw.lines(
            large, colours.text, False, at(top + np.array([-0.05j, 0.14 + 0.38j])), SUPERSAMPLE * size // 12
        )
    return pygame.transform.smoothscale(large, (size + 2, size + 2))
