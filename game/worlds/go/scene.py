"""The wooden board and its stones, in pixels."""

from functools import lru_cache
from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray

from game.colours import Colour, Colours, colours_of
from game.worlds.go.points import BLACK, WHITE, row_and_column, star_points
from game.worlds.go.snapshot import Snapshot

RENDER_SIDE = 400


def _sprite(colours: NDArray[Any], coverage: NDArray[Any]) -> pygame.Surface:
    sprite = pygame.Surface(coverage.shape, pygame.SRCALPHA)
    pygame.surfarray.pixels3d(sprite)[:] = colours.clip(0, 255)
    pygame.surfarray.pixels_alpha(sprite)[:] = 255 * coverage.clip(0, 1)
    return sprite


@lru_cache(64)
def stone(unit: int, colour: Colour, opacity: float = 1) -> pygame.Surface:
    """Lit from the top left, over its shadow. It is centred in a square of an even side."""
    radius, side = 0.485 * unit, 2 * round(0.66 * unit) + 2
    x, y = np.indices((side, side)) + 0.5 - side / 2
    distance = np.hypot(x, y)
    body = (radius + 0.5 - distance).clip(0, 1)
    shadow = (
        0.42 * (0.5 + (radius - np.hypot(x - 0.04 * unit, y - 0.07 * unit)) / (0.16 * unit)).clip(0, 1) * (opacity == 1)
    )
    gleam = np.exp(-((np.hypot(x + 0.34 * radius, y + 0.4 * radius) / (0.5 * radius)) ** 2))
    rim = (np.hypot(x + 0.18 * radius, y + 0.22 * radius) / radius) ** 3
    shaded = np.array(colour) + (0.33 * gleam)[..., None] * (255 - np.array(colour)) - (0.15 * rim)[..., None] * colour
    coverage = body + (1 - body) * shadow
    return _sprite(shaded * (body / coverage.clip(1e-6))[..., None], opacity * coverage)


@lru_cache(16)
def _board(side: int, size: int, unit: int, colours: Colours) -> pygame.Surface:
    rng, across = np.random.default_rng(1), np.arange(side) / side
    drift = across[:, None] + 0.012 * np.sin(5 * across + 9 * across[:, None]) + 0.004 * np.sin(17 * across)
    grain = sum(
        np.interp(drift, np.linspace(0, 1, knots), rng.normal(0, depth, knots))
        for knots, depth in ((9, 3), (70, 2.4), (260, 2))
    )
    board = _sprite(colours.goban + np.multiply.outer(grain, (1, 1.1, 1.25)), np.ones((side, side)))
    first, thick = (side - (size - 1) * unit) // 2, max(1, unit // 48)
    for line in range(size):
        width, at = thick + (line in (0, size - 1) and unit > 20), first + line * unit
        for rect in (
            (at - width // 2, first, width, (size - 1) * unit + 1),
            (first, at - width // 2, (size - 1) * unit + 1, width),
        ):
            board.fill(colours.goban_line, rect)
    for row, column in map(row_and_column, star_points(size) if size > 5 else ()):
        pygame.draw.aacircle(
            board, colours.goban_line, (first + column * unit, first + row * unit), max(2, round(0.07 * unit))
        )
    return board


class Scene:
    def __init__(self, room: pygame.Rect, size: int, colours: Colours, margin: int = 0) -> None:
        """`margin` is left around the outer stones, for coordinates."""
        side, self.size, self.colours = max(min(room.size), 4 * size + 2 * margin), size, colours
        self.rect, self.unit = pygame.Rect(0, 0, side, side), int((side - 2 * margin) / (size + 0.2))
        self.rect.center = room.center
        self._first = (side - (size - 1) * self.unit) // 2

    def centre(self, at: int) -> tuple[int, int]:
        row, column = row_and_column(at)
        return self.rect.x + self._first + column * self.unit, self.rect.y + self._first + (
            self.size - 1 - row
        ) * self.unit

    def draw(self, surface: pygame.Surface, stones: NDArray[np.uint8]) -> None:
        surface.blit(_board(self.rect.w, self.size, self.unit, self.colours), self.rect)
        for at in np.flatnonzero((stones == BLACK) | (stones == WHITE)).tolist():
            self.draw_stone(surface, at, int(stones[at]))

    def draw_stone(self, surface: pygame.Surface, at: int, colour: int, opacity: float = 1) -> None:
        sprite = stone(self.unit, self.colours.black_stone if colour == BLACK else self.colours.white_stone, opacity)
        surface.blit(sprite, sprite.get_rect(center=self.centre(at)))


def rgb_array(snapshot: Snapshot) -> NDArray[np.uint8]:
    surface = pygame.Surface((RENDER_SIDE, RENDER_SIDE))
    Scene(surface.get_rect(), snapshot.size, colours_of("dark")).draw(surface, snapshot.colours)
    return np.ascontiguousarray(pygame.surfarray.array3d(surface).swapaxes(0, 1), np.uint8)
