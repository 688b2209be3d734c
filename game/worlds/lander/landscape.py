"""The parts of the lander's picture that do not move: the sky, and the texture of the ground."""

import numpy as np
import pygame
from numpy.typing import NDArray

from game.colours import Colour, Colours, mix


def _gradient(size: tuple[int, int], top: Colour, bottom: Colour, flags: int = 0) -> pygame.Surface:
    column = pygame.Surface((1, size[1]), flags, 32)
    pygame.surfarray.pixels3d(column)[0] = np.linspace(top, bottom, size[1]).round()
    return pygame.transform.scale(column, size)


def cut_along(layer: pygame.Surface, skyline: NDArray[np.floating]) -> None:
    """Make a layer clear above a height in each column of pixels, with a smooth edge."""
    alpha = pygame.surfarray.pixels_alpha(layer).T
    top, bottom = np.clip((int(skyline.min()) - 1, int(skyline.max()) + 1), 0, layer.height)
    alpha[:top], alpha[bottom:] = 0, 255
    rows = np.arange(top + 1, bottom + 1, dtype=np.float32)[:, None]
    alpha[top:bottom] = (255 * rows - 255 * skyline.astype(np.float32)).clip(0, 255)


def sky(size: tuple[int, int], scale: float, colours: Colours) -> pygame.Surface:
    width, height = size
    rng = np.random.default_rng(7)
    surface = _gradient(size, colours.sky_top, colours.sky_low)
    for x, y, brightness in rng.random((130, 3)).tolist():
        place = (int(x * width), int(y * height * 0.75))
        colour = mix(tuple(surface.get_at(place))[:3], colours.star, 0.2 + 0.7 * brightness**3)
        surface.fill(colour, (*place, *[max(1, round(scale * 0.055 * brightness))] * 2))
    surface.blit(_planet(round(1.6 * scale), colours), (width - 3.6 * scale, 1.7 * scale))

    hills = _gradient(size, colours.hills, colours.hills, pygame.SRCALPHA)
    peaks = height - scale * rng.uniform(3.2, 5.2, 16)
    cut_along(hills, np.interp(np.arange(width), np.linspace(0, width, len(peaks)), peaks))
    surface.blit(hills)
    return surface


def _planet(diameter: int, colours: Colours) -> pygame.Surface:
    x, y = np.meshgrid(*[np.linspace(-1, 1, diameter)] * 2, indexing="ij")
    radius = np.hypot(x, y)
    light = (-0.5 * x - 0.5 * y + 0.7 * np.sqrt((1 - radius**2).clip(0))).clip(0, 1)[..., None] ** 1.6
    planet = pygame.Surface((diameter, diameter), pygame.SRCALPHA)
    pygame.surfarray.pixels3d(planet)[:] = light * colours.planet_lit + (1 - light) * colours.planet_dark
    pygame.surfarray.pixels_alpha(planet)[:] = 255 * ((1 - radius) * diameter / 2).clip(0, 1)
    return planet


def soil(size: tuple[int, int], scale: float, colours: Colours) -> pygame.Surface:
    """A layer of ground with craters near its foot, for `cut_along`."""
    surface = _gradient(size, colours.ground_top, colours.ground_low, pygame.SRCALPHA)
    crater = pygame.Surface((160, 160), pygame.SRCALPHA)
    crater.fill((*colours.shade, 0))
    pygame.draw.circle(crater, (*colours.shade, 48), (80, 80), 78)
    pygame.surfarray.pixels_alpha(surface)[:] = 255
    for across, up, girth in np.random.default_rng(3).random((14, 3)).tolist():
        hollow = pygame.transform.smoothscale(crater, ((0.5 + girth) * scale, (0.14 + 0.2 * girth) * scale))
        surface.blit(hollow, (across * size[0], size[1] - (0.45 + 1.6 * up) * scale))
    return surface
