"""Anti-aliased shapes as cached sprites. Sizes here are in pixels."""

import io
import math
from functools import lru_cache
from itertools import pairwise

import numpy as np
import pygame

from game.colours import Colour

Outline = tuple[tuple[float, float], ...]
SUPERSAMPLE, PHASES = 6, 4


@lru_cache(1024)
def disc(diameter: float, colour: Colour) -> pygame.Surface:
    size = math.ceil(diameter)
    return _disc(size, (size / 2, size / 2), diameter, colour)


@lru_cache(128)
def brush(diameter: float, colour: Colour) -> list[pygame.Surface]:
    """A disc at each of PHASES × PHASES places within a pixel, for stamping smooth curves."""
    size = 2 * math.ceil(diameter / 2) + 1
    shifts = size // 2 + (np.arange(PHASES) + 0.5) / PHASES
    return [_disc(size, (x, y), diameter, colour) for x in shifts for y in shifts]


def _disc(size: int, centre: tuple[float, float], diameter: float, colour: Colour) -> pygame.Surface:
    across = np.arange(size) + 0.5
    coverage = (diameter / 2 + 0.5 - np.hypot(across[:, None] - centre[0], across - centre[1])).clip(0, 1)
    sprite = pygame.Surface((size, size), pygame.SRCALPHA)
    sprite.fill(colour)
    pygame.surfarray.pixels_alpha(sprite)[:] = coverage * pygame.Color(colour).a
    return sprite


def fill_rounded(surface: pygame.Surface, rect: pygame.Rect, radius: int, colour: Colour) -> None:
    """The corners are blended in and the rest is overwritten, which is quick for large panels."""
    for strip in (rect.inflate(-2 * radius, 0), rect.inflate(0, -2 * radius)):
        surface.fill(colour, strip.clip(surface.get_rect()))
    if radius:
        blit_corners(surface, rect, disc(2 * radius, colour))


def blit_corners(surface: pygame.Surface, rect: pygame.Rect, square: pygame.Surface) -> None:
    """Put each quarter of a square into its corner of a rectangle."""
    half = square.width // 2
    for x, source_x in ((rect.left, 0), (rect.right - half, half)):
        for y, source_y in ((rect.top, 0), (rect.bottom - half, half)):
            surface.blit(square, (x, y), (source_x, source_y, half, half))


@lru_cache(32)
def translucent(size: tuple[int, int], radius: int, colour: Colour) -> pygame.Surface:
    sprite = pygame.Surface(size, pygame.SRCALPHA)
    fill_rounded(sprite, sprite.get_rect(), radius, colour)
    return sprite


@lru_cache(32)
def frame(size: tuple[int, int], radius: int, thickness: int, colour: Colour) -> pygame.Surface:
    sprite = translucent(size, min(radius, min(size) // 2), colour).copy()
    inside = sprite.get_rect().inflate(-2 * thickness, -2 * thickness)
    if min(inside.size) > 0:
        hole = translucent(inside.size, min(max(radius - thickness, 0), min(inside.size) // 2), (0, 0, 0))
        sprite.blit(hole, inside, special_flags=pygame.BLEND_RGBA_SUB)
    return sprite


@lru_cache(16)
def corner_mask(radius: int, colour: Colour) -> pygame.Surface:
    """The four corners that a disc leaves of its square."""
    mask = disc(2 * radius, colour).copy()
    alpha = pygame.surfarray.pixels_alpha(mask)
    alpha[:] = 255 - alpha
    return mask


@lru_cache(128)
def glyph(fills: tuple[Outline, ...], strokes: tuple[Outline, ...], size: int, colour: Colour) -> pygame.Surface:
    """Polygons and round-ended lines, given on a grid of 16."""
    large = pygame.Surface((size * SUPERSAMPLE,) * 2, pygame.SRCALPHA)
    large.fill((*colour[:3], 0))
    unit = size * SUPERSAMPLE / 16
    for outline in fills:
        pygame.draw.polygon(large, colour, [(x * unit, y * unit) for x, y in outline])
    for outline in strokes:
        for start, end in pairwise(outline):
            for x, y in np.linspace(start, end, 48) * unit:
                pygame.draw.circle(large, colour, (x, y), 0.85 * unit)
    return pygame.transform.smoothscale(large, (size, size))


def png_bytes(surface: pygame.Surface) -> bytes:
    file = io.BytesIO()
    pygame.image.save(surface, file, "png")
    return file.getvalue()
